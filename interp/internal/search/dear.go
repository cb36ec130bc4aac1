package search

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// tooDear reports whether an action takes more than is left of some pool, whatever the step's facts are.
func (s *Search) tooDear(a *action) bool {
	if !a.skippable {
		return false
	}
	defer s.frame.Undo(s.frame.Mark())
	_, _, err := s.frame.Range(a.move)
	return err == nil && slices.ContainsFunc(s.frame.M.Pools, func(pool *ir.Pool) bool {
		s.out.Clear()
		price, err := s.frame.Price(s.frame.M.OnMove[a.move.Index], pool, s.out)
		if err != nil || value.Sign(price) == 0 {
			return false
		}
		left, err := s.frame.Left(pool)
		return err == nil && value.Compare(price, left.Amount) > 0
	})
}

// skippable reports whether a move is to be left out of the menus in which it is too dear. That makes
// menus differ by what is left, so it must spare many arcs. And nothing that the step function would
// evaluate before refusing it may fail, since that error would go unseen.
func (s *Search) skippable(move *ir.Move) bool {
	return move.AnyDirection && !slices.ContainsFunc(move.Clauses, func(c *ir.Clause) bool {
		switch c.Kind {
		case ir.Set, ir.Add, ir.Check, ir.Effect:
			return false
		case ir.Forbid, ir.Budget:
			return slices.ContainsFunc(append(guards(c), c.Value), mayFail)
		case ir.Cost, ir.Fee, ir.Multiplier:
			return slices.ContainsFunc(guards(c), mayFail) || !s.neverNegative(c.Value)
		default:
			return true
		}
	})
}

func mayFail(e *ir.Expr) (fails bool) {
	e.Walk(func(e *ir.Expr) bool {
		switch e.Op {
		case ir.OpDiv, ir.OpMod, ir.OpPow, ir.OpChance, ir.OpLookup, ir.OpProperty:
			fails = true
		default:
			fails = fails || e.Op == ir.OpVar && e.Var.Role == ir.Ledger
		}
		return !fails
	})
	return fails
}

// neverNegative knows only sums and products of constants and the distance.
func (s *Search) neverNegative(e *ir.Expr) bool {
	switch e.Op {
	case ir.OpConst:
		return value.Sign(e.Value) >= 0
	case ir.OpAdd, ir.OpMul, ir.OpFormula:
		return !slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return !s.neverNegative(arg) })
	default:
		return e.Var == s.frame.M.Builtin.Distance
	}
}
