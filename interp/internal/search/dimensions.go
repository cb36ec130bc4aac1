package search

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

func (r *relevance) classifyPools() {
	pools := r.f.M.Pools
	r.turnLimited, r.phaseLimited, r.exact = make([]bool, len(pools)), make([]bool, len(pools)), make([]bool, len(pools))
	drained := make([]bool, len(pools))
	for _, c := range r.live {
		inPhase := c.move == nil && c.Rule == nil
		switch {
		case c.Kind == ir.Spans:
			r.spans = true
		case c.Kind == ir.Budget && inPhase:
			r.phaseLimited[c.Pool.Index] = true
		case c.Kind == ir.Budget:
			r.turnLimited[c.Pool.Index] = true
		case c.Kind == ir.Fee && inPhase:
			r.fees = true
		case c.Pool != nil && c.move == nil:
			drained[c.Pool.Index] = true
		}
	}
	for i, p := range pools {
		// A rule after a phase takes only what is left, so that having more left can cost more.
		r.exact[i] = r.matters[p.Spent.Index] || r.matters[p.SpentInPhase.Index] || r.matters[p.Left.Index] ||
			r.spans && r.phaseLimited[i] || drained[i]
		r.turnLimited[i] = r.turnLimited[i] || p.Allowance != nil && (r.exact[i] || !r.phasesFit(p))
	}
}

// phasesFit reports whether the phases' budgets together stay within a pool's allowance, which then
// never refuses a step.
func (r *relevance) phasesFit(p *ir.Pool) bool {
	m := r.f.M
	allowance, fixed := r.constant(p.Allowance)
	total, _ := r.f.Peek(p.Spent)
	for _, phase := range m.Phases {
		budget, times := value.Impassable(), value.Int(1)
		for _, c := range m.InPhase[phase.Index].Pools[p.Index].Budgets {
			if x, known := r.constant(c.Value); known && r.always(c) {
				budget = value.Min(budget, value.Max(x, value.Int(0)))
			}
		}
		if phase.Times != nil {
			times, _ = r.f.Peek(m.Times[phase.Index])
		}
		most, err := value.Mul(budget, times)
		if err == nil {
			total, err = value.Add(total, most)
		}
		fixed = fixed && err == nil
	}
	return fixed && p.Recovers == nil && value.Compare(total, allowance) <= 0
}

// idle reports whether a move can never help: it stays in place, sets nothing that matters, and
// could at most use up what is better kept.
func (r *relevance) idle(move *ir.Move) bool {
	return inPlace(move) && !slices.ContainsFunc(r.live, func(c liveClause) bool {
		pays := c.Pool != nil && c.Kind != ir.Budget
		return c.move == move && (c.State != nil && r.matters[c.State.Index] || pays && (r.fees || r.spans || r.exact[c.Pool.Index]))
	})
}

// readBy returns what may be read in a step of a move, or with nil, when a phase ends.
func (r *relevance) readBy(move *ir.Move) []bool {
	flags, all := make([]bool, len(r.read)), r.moves
	defer func() { r.moves = all }()
	if r.moves = nil; move != nil {
		r.moves = []*ir.Move{move}
	}
	r.markAll(flags, true, func(c liveClause) bool { return c.move == nil || c.move == move })
	return flags
}

// A part says how a variable of the position bears on which of two positions is better.
type part uint8

const (
	// carried may differ between equally good positions. It is kept so that routes replay as found.
	carried part = iota
	// keyed must be equal for positions to be compared at all.
	keyed
	// resource is an amount spent, of which less is at least as good.
	resource
	// burdensome is state that is at least as good at one end as at the other.
	burdensome
)

type dimension struct {
	v    *ir.Var
	part part
	// pool is a resource's, and burden says which end of burdensome state is the worse.
	pool   int
	burden trend
	// values numbers those that the search has met.
	values numbering[value.Value]
}

// mostBurdens bounds the states that are looked at for a lighter end, each of which takes a pass over the rules.
const mostBurdens = 32

// dimensions lists the variables of a position, beside its cell.
func (r *relevance) dimensions() (dims []dimension) {
	m := r.f.M
	add := func(v *ir.Var, wanted bool, p part, pool int) {
		if wanted {
			dims = append(dims, dimension{v: v, part: p, pool: pool})
		}
	}
	for _, v := range m.Vars {
		if v.Role != ir.State && v.Role != ir.TurnChoice || !r.varies[v.Index] {
			continue
		}
		d := dimension{v: v, part: carried, burden: either}
		if r.matters[v.Index] {
			d.part = keyed
			if len(dims) < mostBurdens {
				d.burden = r.burden(v)
			}
		}
		if d.burden == rises || d.burden == falls {
			d.part = burdensome
		}
		dims = append(dims, d)
	}
	add(m.Builtin.Phase, len(m.Phases) > 1, keyed, 0)
	add(m.Nth, slices.ContainsFunc(m.Times, func(v *ir.Var) bool { return v != nil }), keyed, 0)
	add(m.Drawn, r.fees, keyed, 0)
	for i, p := range m.Pools {
		amount := func(v *ir.Var, limited bool) {
			switch {
			case v == nil:
			case r.matters[v.Index] || limited && r.exact[i]:
				add(v, true, keyed, i)
			case limited:
				add(v, true, resource, i)
			default:
				add(v, r.read[v.Index], carried, i)
			}
		}
		amount(p.Spent, r.turnLimited[i])
		amount(p.SpentInPhase, r.phaseLimited[i])
		amount(m.Owed[i], true)
	}
	return dims
}
