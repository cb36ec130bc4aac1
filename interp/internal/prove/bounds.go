package prove

import (
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// This file bounds what play can come to: how much a pool pays, in what unit, and how a mover turns.

// The limits on the work of one bound, and of all that one question of this file needs.
const boundWork, questionWork = 5_000, 200_000

// Bounds returns a set that holds every value of an expression in a scene.
func (p *Prover) Bounds(scene Scene, e *ir.Expr) (s Set) {
	p.Always(scene, boundWork, func() bool { s = p.Eval(e); return true })
	return s
}

// highest returns a number that something is never above. It tells cases apart until each has a bound.
func (p *Prover) highest(scene Scene, bound func() float64) (most float64) {
	if !p.Always(scene, boundWork, func() bool {
		x := bound()
		if !math.IsInf(x, 1) {
			most = max(most, x)
		}
		return !math.IsInf(x, 1)
	}) {
		return math.Inf(1)
	}
	return most
}

// MostSpent returns numbers that what a turn pays from a pool, and what one phase does, are never above.
func (p *Prover) MostSpent(pool *ir.Pool) (inTurn, inPhase float64) {
	m, limit := p.m, p.Work+questionWork
	budget := func(move *ir.Move, clauses *step.Clauses) float64 {
		if p.Work > limit {
			return math.Inf(1)
		}
		return p.highest(Scene{Move: move}, func() float64 { return p.Budget(clauses, pool) })
	}
	var phases, moves float64
	fees := false
	for i, phase := range m.Phases {
		most := budget(nil, m.InPhase[i])
		if inPhase = max(inPhase, most); phase.Times != nil && most > 0 {
			most *= min(max(p.Bounds(Scene{}, phase.Times).High(), 1), step.MaxTimes)
		}
		_, phases = sum(phases, most)
		fees = fees || pays(m.InPhase[i], pool)
	}
	for i, move := range m.Moves {
		if fees || pays(m.OnMove[i], pool) {
			moves = max(moves, budget(move, m.OnMove[i]))
		}
	}
	if pays(m.AfterPhase, pool) || pays(m.AfterTurn, pool) {
		moves = max(moves, budget(nil, m.Stepless))
	}
	inTurn = min(phases, moves, p.highest(Scene{}, func() float64 { return p.Allowance(pool) }))
	return inTurn, min(inTurn, inPhase)
}

func pays(clauses *step.Clauses, pool *ir.Pool) bool {
	c := &clauses.Pools[pool.Index]
	return len(c.Costs)+len(c.Fees)+len(c.Shapes) > 0
}

// PriceUnit returns the greatest number that divides another, which may be 0, and each payment from a
// pool. It reports false if it finds none.
func (p *Prover) PriceUnit(pool *ir.Pool, unit value.Value) (value.Value, bool) {
	m, limit, ok := p.m, p.Work+questionWork, true
	take := func(move *ir.Move, values func() Set) {
		if ok = ok && p.Work < limit; ok {
			unit, ok = p.divisor(Scene{Move: move}, unit, values)
		}
	}
	// A move that spans phases, and a rule after one, may pay just what is left under a limit.
	partly := pays(m.AfterPhase, pool) || pays(m.AfterTurn, pool)
	for i, clauses := range slices.Concat(m.OnMove, m.InPhase, []*step.Clauses{m.AfterPhase, m.AfterTurn}) {
		var move *ir.Move
		if i < len(m.Moves) {
			move = m.Moves[i]
		}
		if partly = partly || len(clauses.Spans) > 0; pays(clauses, pool) {
			take(move, func() Set { return p.Price(clauses, pool) })
		}
	}
	limits := []*ir.Expr{pool.Allowance, pool.Recovers}
	for _, clauses := range append(slices.Clone(m.InPhase), m.Stepless) {
		for _, c := range clauses.Pools[pool.Index].Budgets {
			limits = append(limits, c.Value)
		}
	}
	for _, e := range limits {
		if partly && e != nil {
			take(nil, func() Set { return p.Eval(e) })
		}
	}
	return unit, ok
}

// divisor returns the greatest number that it can show to divide another and some values.
func (p *Prover) divisor(scene Scene, unit value.Value, values func() Set) (_ value.Value, ok bool) {
	ok = true
	take := func(x value.Value) {
		for value.Sign(x) != 0 && !value.IsImpassable(x) && ok {
			rest, err := value.Mod(unit, value.Abs(x))
			unit, x, ok = value.Abs(x), rest, err == nil
		}
	}
	if p.Always(scene, boundWork, func() bool {
		s := values()
		if s.wide {
			parts, err := value.Div(value.Frac(1, max(s.grain, 1)), unit)
			_, whole := value.Whole(parts)
			return s.grain > 0 && err == nil && whole
		}
		for _, x := range s.list {
			take(x)
		}
		return true
	}) {
		return unit, ok
	}
	p.Always(scene, boundWork, func() bool {
		grain := values().widen().grain
		ok = ok && grain > 0
		take(value.Frac(1, max(grain, 1)))
		return true
	})
	return unit, ok
}

// GridAngle returns the degrees from one direction of a grid to the next.
func GridAngle(kind grid.Kind) int64 {
	return [...]int64{grid.Square: 45, grid.Hex: 60, grid.Free: 1, grid.NoGrid: 360}[kind]
}

// Turns returns a number of degrees that divides every facing which the rules can give a mover, if
// it starts at a multiple of another. That must divide 360.
func (p *Prover) Turns(start int64) int64 {
	m, b, limit := p.m, &p.m.Builtin, p.Work+questionWork
	multiples := func(of, upTo int64) (all []value.Value) {
		for angle := int64(0); angle <= upTo; angle += of {
			all = append(all, value.Int(angle))
		}
		return all
	}
	unit := start
	for before := int64(0); before != unit && unit > 1; {
		before = unit
		for i, clauses := range append(slices.Clone(m.OnMove), m.AfterPhase, m.AfterTurn) {
			scene, ways := Scene{}, value.GCD(unit, GridAngle(m.Grid.Kind))
			if i < len(m.Moves) {
				if scene.Move = m.Moves[i]; scene.Move.AnyDirection {
					ways = 1
				}
			}
			for _, c := range clauses.Changes {
				if c.State != b.Facing {
					continue
				}
				scene.Only = map[*ir.Var][]value.Value{b.Facing: multiples(unit, 359), b.Direction: multiples(ways, 359), b.Bearing: multiples(ways, 180)}
				x, ok := p.divisor(scene, value.Int(unit), func() Set { return p.Eval(c.Value) })
				n, whole := value.Whole(x)
				if unit = n; !ok || !whole || p.Work > limit {
					return 1
				}
			}
		}
	}
	return unit
}
