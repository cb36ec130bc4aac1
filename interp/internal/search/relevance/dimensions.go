package relevance

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// A Dimension is a variable that a position holds.
type Dimension struct {
	Var  *ir.Var
	Kind Kind
	// Pool is a resource's, and falls says that ordered state is the worse at its low end.
	Pool  *ir.Pool
	falls bool
}

// A Kind says how a dimension bears on which of two positions is better.
type Kind uint8

const (
	// Carried may differ between equally good positions. It is kept so that routes replay as found.
	Carried Kind = iota
	// Keyed must be equal for positions to be compared at all.
	Keyed
	// Resource is an amount spent, of which less is at least as good.
	Resource
	// Ordered is state that is at least as good at one end as at the other.
	Ordered
)

// Worse returns how far a value of ordered state is from its better end, in steps of its domain.
func (d *Dimension) Worse(x value.Value) int64 {
	n := d.Var.Domain.IndexOf(x)
	if d.falls {
		n = d.Var.Domain.Len() - 1 - n
	}
	return int64(n)
}

func (a *Analysis) dimensions() (dims []Dimension) {
	// mostOrdered bounds the states that are looked at for a better end, each of which takes a pass over the rules.
	const mostOrdered = 32
	m, outside := a.f.M, a.readOutsideClauses()
	add := func(v *ir.Var, wanted bool, kind Kind, pool *ir.Pool) {
		if wanted {
			dims = append(dims, Dimension{Var: v, Kind: kind, Pool: pool})
		}
	}
	for _, v := range m.Vars {
		if v.Role != ir.State && v.Role != ir.TurnChoice || !a.varies[v.Index] {
			continue
		}
		d := Dimension{Var: v}
		if a.matters[v.Index] {
			if d.Kind = Keyed; len(dims) < mostOrdered && !slices.Contains(outside, v) {
				if t := a.refusals(v); t == ir.Rises || t == ir.Falls {
					d.Kind, d.falls = Ordered, t == ir.Falls
				}
			}
		}
		dims = append(dims, d)
	}
	add(m.Builtin.Phase, len(m.Phases) > 1, Keyed, nil)
	add(m.Nth, slices.ContainsFunc(m.Times, func(v *ir.Var) bool { return v != nil }), Keyed, nil)
	add(m.Drawn, a.fees, Keyed, nil)
	add(m.Due, m.Due != nil, Keyed, nil)
	for i, p := range m.Pools {
		amount := func(v *ir.Var, limited bool) {
			switch {
			case v == nil:
			case a.matters[v.Index] || limited && a.exact[i]:
				add(v, true, Keyed, nil)
			case limited:
				add(v, true, Resource, p)
			default:
				add(v, a.Reads[v.Index], Carried, nil)
			}
		}
		amount(p.Spent, a.turnLimited[i])
		amount(p.SpentInPhase, a.phaseLimited[i])
		amount(m.Owed[i], true)
	}
	return dims
}

// refusals returns how refusals go as a state grows, if that is all the state does in clauses: it is
// read only by forbids that all lean one way, and by its own sets, which keep two values in order. Of
// two positions that differ only there, the one at the better end can then do all that the other
// can, at the same price. Otherwise it returns Either.
func (a *Analysis) refusals(v *ir.Var) (t ir.Trend) {
	if v.Role != ir.State || v == a.f.M.Builtin.Facing || v.Type.Kind != value.Boolean && !v.Domain.IsRange() {
		return ir.Either
	}
	for _, c := range a.live {
		conditions, amount := ir.TrendOf(v, c.Conditions()...), ir.TrendOf(v, append(c.Odds.Exprs(), c.Value, c.Toward)...)
		switch {
		case c.Kind == ir.Forbid && !slices.Contains(a.Forcible, c.move): // a forced step may be better refused
			t |= conditions
		case c.Kind == ir.Add && c.State == v:
			// A counter of steps goes up with what is spent, so neither of two positions would be the better.
			return ir.Either
		case conditions != ir.Steady, amount != ir.Steady && (c.State != v || amount != ir.Rises):
			return ir.Either
		}
	}
	return t
}

func (a *Analysis) readOutsideClauses() []*ir.Var {
	m := a.f.M
	exprs := []*ir.Expr{a.Where}
	for _, p := range slices.Concat(m.TerrainProperties, m.StanceProperties) {
		exprs = append(exprs, &ir.Expr{Op: ir.OpProperty, Property: p})
	}
	for _, pool := range m.Pools {
		exprs = append(exprs, pool.Allowance, pool.Recovers)
	}
	for _, move := range a.taken {
		exprs = append(exprs, move.Nearest, move.Farthest)
		for i := 0; i < len(move.Choices) && slices.Contains(a.Forcible, move); i++ {
			exprs = append(exprs, move.Choices[i].Default)
		}
	}
	for _, v := range m.States {
		exprs = append(exprs, v.Default)
	}
	return ir.Reads(exprs...)
}

func (a *Analysis) classifyPools() {
	pools := a.f.M.Pools
	a.turnLimited, a.phaseLimited, a.exact = make([]bool, len(pools)), make([]bool, len(pools)), make([]bool, len(pools))
	for _, c := range a.live {
		inPhase := c.move == nil && c.Rule == nil
		switch {
		case c.Kind == ir.Spans:
			a.spans = true
		case c.Kind == ir.Budget && inPhase:
			a.phaseLimited[c.Pool.Index] = true
		case c.Kind == ir.Budget:
			a.turnLimited[c.Pool.Index] = true
		case c.Kind == ir.Fee && inPhase:
			a.fees = true
		case c.Pool != nil && c.move == nil:
			// A rule after a phase takes only what is left, so that having more left can cost more.
			a.exact[c.Pool.Index] = true
		}
	}
	for _, c := range a.live {
		// A forced step that cannot be paid for leaves the mover in place, which may be better.
		if c.Pool != nil && slices.Contains(a.Forcible, c.move) && c.Kind != ir.Budget && c.Kind != ir.Multiplier {
			for i := range pools {
				a.exact[i] = a.exact[i] || i == c.Pool.Index || a.fees
			}
		}
	}
	for i, p := range pools {
		a.exact[i] = a.exact[i] || a.matters[p.Spent.Index] || a.matters[p.SpentInPhase.Index] || a.matters[p.Left.Index] || a.spans && a.phaseLimited[i]
		a.turnLimited[i] = a.turnLimited[i] || p.Allowance != nil && (a.exact[i] || !a.phasesFit(p))
	}
}

// phasesFit reports whether the phases' budgets together stay within a pool's allowance, which then
// never refuses a step.
func (a *Analysis) phasesFit(p *ir.Pool) bool {
	m, allowance := a.f.M, a.simplify(nil, p.Allowance)
	total, _ := a.f.Peek(p.Spent)
	for _, phase := range m.Phases {
		budget, times := value.Impassable(), value.Int(1)
		for _, c := range m.InPhase[phase.Index].Pools[p.Index].Budgets {
			if x := a.simplify(nil, c.Value); x.Op == ir.OpConst && a.always(nil, c, true) {
				budget = value.Min(budget, value.Max(x.Value, value.Int(0)))
			}
		}
		if phase.Times != nil {
			times, _ = a.f.Peek(m.Times[phase.Index])
		}
		most, err := value.Mul(budget, times)
		if err == nil {
			total, err = value.Add(total, most)
		}
		if err != nil {
			return false
		}
	}
	return allowance.Op == ir.OpConst && p.Recovers == nil && value.Compare(total, allowance.Value) <= 0
}
