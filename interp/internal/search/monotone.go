package search

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// A trend is which ways an expression may go as one variable grows, with false below true.
type trend uint8

const (
	steady trend = 0
	rises  trend = 1
	falls  trend = 2
	either       = rises | falls
)

func (t trend) reversed() trend { return t&rises<<1 | t&falls>>1 }

func trendOf(v *ir.Var, exprs ...*ir.Expr) (t trend) {
	for _, e := range exprs {
		if e == nil {
			continue
		}
		switch e.Op {
		case ir.OpVar:
			if e.Var == v {
				t |= rises
			}
		case ir.OpFormula, ir.OpAnd, ir.OpOr, ir.OpAdd, ir.OpMin, ir.OpMax, ir.OpClamp, ir.OpFloor, ir.OpCeil, ir.OpRound:
			t |= trendOf(v, e.Args...)
		case ir.OpNot, ir.OpNeg:
			t |= trendOf(v, e.Args[0]).reversed()
		case ir.OpSub, ir.OpGreater, ir.OpGreaterEqual:
			t |= trendOf(v, e.Args[0]) | trendOf(v, e.Args[1]).reversed()
		case ir.OpLess, ir.OpLessEqual:
			t |= trendOf(v, e.Args[0]).reversed() | trendOf(v, e.Args[1])
		case ir.OpIf:
			if t |= trendOf(v, e.Args[1:]...); trendOf(v, e.Args[0]) != steady {
				return either
			}
		default:
			if trendOf(v, e.Args...) != steady {
				return either
			}
		}
	}
	return t
}

// burden returns how refusals go as a state grows, if that is all the state does: it is read only by
// forbids that all lean one way, and by its own sets, which keep two values in order. Of two
// positions that differ only there, the one at the lighter end can then do all that the other can,
// at the same price. Otherwise it returns either.
func (r *relevance) burden(v *ir.Var) (t trend) {
	m := r.f.M
	if v.Role != ir.State || v == m.Builtin.Facing || v.Type.Kind != value.Boolean && !v.Domain.IsRange() {
		return either
	}
	if slices.Contains(r.readElsewhere(), v) {
		return either
	}
	for _, c := range r.live {
		conditions, amount := trendOf(v, guards(c.Clause)...), trendOf(v, c.Value)
		switch {
		case c.Kind == ir.Forbid:
			t |= conditions
		case c.Kind == ir.Add && c.State == v:
			// A counter of steps goes up with what is spent, so neither of two positions would be the better.
			return either
		case conditions != steady, amount != steady && (c.State != v || amount != rises):
			return either
		}
	}
	return t
}

// readElsewhere lists what is read outside clauses.
func (r *relevance) readElsewhere() []*ir.Var {
	if r.elsewhere != nil {
		return r.elsewhere
	}
	m := r.f.M
	var exprs []*ir.Expr
	for _, p := range slices.Concat(m.TerrainProperties, m.StanceProperties) {
		exprs = append(exprs, &ir.Expr{Op: ir.OpProperty, Property: p})
	}
	for _, pool := range m.Pools {
		exprs = append(exprs, pool.Allowance, pool.Recovers)
	}
	for _, move := range r.moves {
		exprs = append(exprs, move.Nearest, move.Farthest)
	}
	for _, v := range m.States {
		exprs = append(exprs, v.Default)
	}
	r.elsewhere = append([]*ir.Var{}, step.MayRead(exprs...)...)
	return r.elsewhere
}

// weight returns how far a value of a state is from its lighter end, in steps of its domain.
func weight(v *ir.Var, burden trend, x value.Value) int64 {
	n := int64(v.Domain.IndexOf(x))
	if burden == falls {
		return int64(v.Domain.Len()) - 1 - n
	}
	return n
}
