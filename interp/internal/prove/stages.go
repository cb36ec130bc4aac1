package prove

import (
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// This file bounds what the stages of package step can give. It decides no step, and a test holds
// it against the stages themselves.

// Applies returns whether a clause's conditions hold: its rule's, then its own.
func (p *Prover) Applies(c *ir.Clause) Set {
	p.Work += 2
	return p.Eval(c.Condition())
}

// Amount returns a clause's value where it applies, and otherwise the other set.
func (p *Prover) Amount(c *ir.Clause, otherwise Set) Set {
	return choose(p.Applies(c), func() Set { return p.Eval(c.Value) }, func() Set { return otherwise })
}

// OutOfRange reports whether the distance is surely outside the range of the scene's move.
func (p *Prover) OutOfRange() bool {
	move := p.scene.Move
	if move == nil || move.Nearest == nil && (p.m.Grid.Kind == grid.Free || move.Along != nil) {
		return false
	}
	nearest, farthest := One(value.Int(1)), One(value.Int(1))
	if move.Nearest != nil {
		nearest, farthest = p.Eval(move.Nearest), p.Eval(move.Farthest)
	}
	v := p.m.Builtin.Distance
	distance := p.Get(v)
	p.hintAt(v, farthest)
	p.hintAt(v, nearest)
	return distance.High() < nearest.Low() || distance.Low() > farthest.High() || nearest.Low() > farthest.High()
}

// Refused reports whether a step of the scene's move is surely refused before it is priced.
func (p *Prover) Refused() bool {
	if p.OutOfRange() {
		return true
	}
	if p.m.MayBlock() {
		terrain := &ir.Expr{Op: ir.OpVar, Var: p.m.Builtin.Terrain}
		if p.Eval(&ir.Expr{Op: ir.OpProperty, Property: p.m.TerrainProperties[0], Args: []*ir.Expr{terrain}}).Is(value.Impassable()) {
			return true
		}
	}
	return p.Forbidden(p.m.OnMove[p.scene.Move.Index])
}

// Stopped reports whether the scene's step is surely refused or, at rest, whether one of some forbids holds.
func (p *Prover) Stopped(atRest *step.Clauses) bool {
	if p.scene.Move != nil {
		return p.Refused()
	}
	return atRest != nil && p.Forbidden(atRest)
}

// Forbidden reports whether one of the forbids surely holds.
func (p *Prover) Forbidden(clauses *step.Clauses) bool {
	return slices.ContainsFunc(clauses.Forbids, func(c *ir.Clause) bool { return p.Applies(c).Holds() })
}

// Price returns the prices in one pool of the steps that are not refused as impassable. If there
// are none, its Low is infinite. It Fails if a price may be negative.
func (p *Prover) Price(clauses *step.Clauses, pool *ir.Pool) Set {
	c := &clauses.Pools[pool.Index]
	zero, one := One(value.Int(0)), One(value.Int(1))
	price := zero
	for _, cost := range c.Costs {
		price = p.apply(ir.OpAdd, price, p.Amount(cost, zero).finite())
	}
	for _, m := range c.Multipliers {
		if len(c.Costs) == 0 {
			break
		}
		by := p.Amount(m, one)
		if m.Name != "" || !price.none() && price.May(value.Int(0)) { // outdone, or with no cost to scale
			by = union(by, one)
		}
		price = p.apply(ir.OpMul, price, by)
	}
	for _, fee := range c.Fees {
		price = p.apply(ir.OpAdd, price, p.Amount(fee, zero).finite())
	}
	price = p.shape(c.Shapes, price).finite()
	price.Fails = price.Fails || price.Low() < 0
	return price
}

func (p *Prover) shape(shapes []*ir.Clause, price Set) Set {
	unrounded, roundings := price, 0
	for _, c := range shapes {
		if c.Kind == ir.Minimum || c.Kind == ir.Maximum {
			continue
		}
		price = choose(p.Applies(c), func() Set {
			op, multiple := [...]ir.Op{ir.OpCeil, ir.OpFloor, ir.OpRound}[c.Kind-ir.RoundUp], p.Eval(c.Value)
			rounded := p.apply(ir.OpMul, p.apply(op, p.apply(ir.OpDiv, unrounded, multiple)), multiple)
			roundings++
			rounded.Fails = rounded.Fails || price.Fails || multiple.Low() <= 0 || roundings > 1
			return rounded
		}, func() Set { return price })
	}
	for _, kind := range [...]ir.ClauseKind{ir.Minimum, ir.Maximum} {
		for _, c := range shapes {
			if op := [...]ir.Op{ir.OpMax, ir.OpMin}[kind-ir.Minimum]; c.Kind == kind {
				price = choose(p.Applies(c), func() Set { return p.apply(op, price, p.Eval(c.Value)) }, func() Set { return price })
			}
		}
	}
	return price
}

// Budget returns a number that the tightest of some budgets is never above.
func (p *Prover) Budget(clauses *step.Clauses, pool *ir.Pool) float64 {
	most := math.Inf(1)
	for _, c := range clauses.Pools[pool.Index].Budgets {
		most = min(most, p.Amount(c, One(value.Impassable())).High())
	}
	return max(most, 0)
}

// Allowance returns a number that a pool's allowance is never above.
func (p *Prover) Allowance(pool *ir.Pool) float64 {
	if pool.Allowance == nil {
		return math.Inf(1)
	}
	return max(p.Eval(pool.Allowance).High(), 0)
}

// Changed returns a state's values after its sets and adds, before any clamping. It Fails if two
// sets may disagree, or if a value may be outside the domain.
func (p *Prover) Changed(v *ir.Var, changes []*ir.Clause) Set {
	var set Set
	sets, sure, fails := 0, false, false
	for _, c := range changes {
		if c.Kind != ir.Set {
			continue
		}
		applies := p.Applies(c)
		if sure, fails = sure || applies.Holds(), fails || applies.Fails; applies.MayHold() {
			set = union(set, p.Eval(c.Value))
			sets++
		}
	}
	fails = fails || sets > 1 && !set.settled()
	s, adds := set, slices.ContainsFunc(changes, func(c *ir.Clause) bool { return c.Kind == ir.Add })
	if !sure {
		before := len(p.open)
		if s = union(s, p.Get(v)); !adds { // what is left alone is in its domain
			p.open = p.open[:before]
		}
	}
	for _, c := range changes {
		if c.Kind == ir.Add {
			s = p.apply(ir.OpAdd, s, p.Amount(c, One(value.Int(0))))
			set = s
		}
	}
	s.Fails = s.Fails || fails || !p.Fits(v, &v.Domain, set)
	return s
}

// Fits reports whether every value is in a variable's domain, once it is wrapped or clamped.
func (p *Prover) Fits(v *ir.Var, d *ir.Domain, s Set) bool {
	if v == p.m.Builtin.Facing {
		return s.widen().grain == 1 && !s.widen().wall
	}
	if v.Clamped && d.IsRange() {
		s = p.apply(ir.OpMin, p.apply(ir.OpMax, s, One(d.Low)), One(d.High))
	}
	p.Work += len(s.list) * (1 + len(d.Values)/8)
	switch {
	case d.Len() == 0:
		return true
	case !s.wide:
		return !slices.ContainsFunc(s.list, func(x value.Value) bool { return !d.Contains(x) })
	case !d.IsRange() || s.wall || s.grain <= 0:
		return false
	}
	// Every multiple of the grain is a member if two neighbouring ones are.
	next, err := value.Add(d.Low, value.Frac(1, s.grain))
	_, den := d.Low.Fraction()
	return err == nil && s.grain%den == 0 && d.Contains(next) && s.low >= One(d.Low).High() && s.high <= One(d.High).Low()
}
