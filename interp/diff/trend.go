package diff

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp/internal/prove"
)

// trendOf returns which ways some expressions may go as the mover gets better off. It goes by the table
// of operators, and knows more than that where the sign or the size of an operand settles the matter.
func (s *slack) trendOf(exprs ...*ir.Expr) (all ir.Trend) {
	for _, e := range exprs {
		if _, known := s.known[e]; !known && e != nil {
			s.known[e] = s.findTrend(e)
		}
		all |= s.known[e]
	}
	return all
}

func (s *slack) findTrend(e *ir.Expr) (t ir.Trend) {
	arg := func(i int) ir.Trend { return s.trendOf(e.Args[i]) }
	switch {
	case e.Op == ir.OpProperty || e.Op == ir.OpVar && e.Var.Property != nil:
		for _, v := range ir.Reads(e) {
			t |= s.trends[v].Through(ir.Either)
		}
	case e.Op == ir.OpVar:
		t = s.trends[e.Var]
	case e.Op == ir.OpFormula:
		t = arg(0)
	case e.Op == ir.OpIf:
		t = s.ordered(arg(0), e.Args[1], e.Args[2]) | arg(1) | arg(2)
	case e.Op == ir.OpAnd || e.Op == ir.OpOr:
		t = s.guarded(e.Args)
	case e.Op == ir.OpEqual || e.Op == ir.OpNotEqual:
		// Where one side is never below the other, as in spent.mp != 0, this is a comparison of size.
		if t = s.ordered(arg(0)|arg(1).Through(ir.Falls), e.Args[0], e.Args[1]); e.Op == ir.OpEqual {
			t = t.Through(ir.Falls)
		}
	case e.Op == ir.OpMul:
		t = s.signed(arg(0), e.Args[1]) | s.signed(arg(1), e.Args[0])
	case e.Op == ir.OpDiv:
		t = s.signed(arg(0), e.Args[1]) | arg(1).Through(ir.Either)
	case e.Op.Operator() != nil:
		trends := e.Op.Operator().Trends
		for i := range e.Args {
			t |= arg(i).Through(trends[min(i, len(trends)-1)])
		}
	default:
		t = s.trendOf(e.Args...).Through(ir.Either)
	}
	return t
}

// bounds returns a set that holds every value of an expression.
func (s *slack) bounds(e *ir.Expr) (values prove.Set) {
	const work = 20_000
	s.prover.Always(prove.Scene{}, work, func() bool {
		values = s.prover.Eval(e)
		return true
	})
	return values
}

// guarded is the trend of conditions of which each decides whether the next is worked out, and so
// whether it fails.
func (s *slack) guarded(conditions []*ir.Expr) (t ir.Trend) {
	for _, e := range conditions {
		if t != ir.Steady && s.bounds(e).Fails {
			t = ir.Either
		}
		t |= s.trendOf(e)
	}
	return t
}

// signed is a trend multiplied by the sign of a factor.
func (s *slack) signed(t ir.Trend, factor *ir.Expr) ir.Trend {
	switch {
	case t == ir.Steady || s.bounds(factor).Low() >= 0:
		return t
	case s.bounds(factor).High() <= 0:
		return t.Through(ir.Falls)
	default:
		return ir.Either
	}
}

// ordered returns t where a is never below b, and its reverse where a is never above b.
func (s *slack) ordered(t ir.Trend, a, b *ir.Expr) ir.Trend {
	if t == ir.Steady {
		return t
	}
	switch x, y := s.bounds(a), s.bounds(b); {
	case x.Fails || y.Fails:
		return ir.Either
	case x.Low() >= y.High():
		return t
	case x.High() <= y.Low():
		return t.Through(ir.Falls)
	default:
		return ir.Either
	}
}
