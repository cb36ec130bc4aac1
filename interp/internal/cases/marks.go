package cases

import (
	"math"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// mark notes, for the variables within e, the values at which e's result turns.
func (s *survey) mark(e *ir.Expr) {
	switch e.Op {
	case ir.OpEqual, ir.OpNotEqual, ir.OpLess, ir.OpLessEqual, ir.OpGreater, ir.OpGreaterEqual, ir.OpIn, ir.OpMin, ir.OpMax, ir.OpClamp:
		var others []value.Value
		for _, arg := range e.Args[1:] {
			s.aim(arg, s.w.likely.of(s.w, e.Args[0]))
			others = append(others, s.w.likely.of(s.w, arg)...)
		}
		s.aim(e.Args[0], others)
	case ir.OpDiv, ir.OpMod:
		s.aim(e.Args[1], []value.Value{{}})
		if e.Op == ir.OpMod {
			s.aim(e.Args[0], s.w.likely.of(s.w, e.Args[1]))
		}
	case ir.OpAbs:
		s.aim(e.Args[0], []value.Value{{}})
	case ir.OpFloor, ir.OpCeil, ir.OpRound:
		s.aim(e.Args[0], []value.Value{value.Frac(1, 2), value.Int(1), value.Int(2), value.Int(3)})
	case ir.OpLookup:
		s.aim(e.Args[0], column(e.Table, 0))
	case ir.OpChance, ir.OpChanceAtMost:
		for _, text := range s.w.likely.of(s.w, e.Args[0]) {
			if dice, err := value.ParseDice(text.String()); err == nil {
				s.aim(e.Args[1], dice.Ends())
			}
		}
	}
}

// markShapes notes the values at which a cost or fee meets and passes a minimum or a maximum of its
// price, or falls between two multiples that the price is rounded to.
func (s *survey) markShapes(clauses []*ir.Clause) {
	targets := map[*ir.Pool][]value.Value{}
	for _, c := range clauses {
		switch c.Kind {
		case ir.Minimum, ir.Maximum:
			targets[c.Pool] = append(targets[c.Pool], combine(ir.OpMul, s.w.likely.of(s.w, c.Value), []value.Value{value.Int(1), value.Int(2)})...)
		case ir.RoundUp, ir.RoundDown, ir.RoundNearest:
			targets[c.Pool] = append(targets[c.Pool], combine(ir.OpMul, s.w.likely.of(s.w, c.Value), []value.Value{value.Frac(2, 5), value.Frac(3, 5)})...)
		}
	}
	for _, c := range clauses {
		if c.Kind == ir.Multiplier && targets[c.Pool] != nil {
			targets[c.Pool] = thin(append(targets[c.Pool], combine(ir.OpDiv, targets[c.Pool], s.w.likely.of(s.w, c.Value))...))
		}
	}
	for _, c := range clauses {
		if (c.Kind == ir.Cost || c.Kind == ir.Fee) && targets[c.Pool] != nil {
			s.aim(c.Value, targets[c.Pool])
		}
	}
}

// aim marks the values of the variables within e at which e comes to one of the targets.
func (s *survey) aim(e *ir.Expr, targets []value.Value) {
	const mostAims = 64 // for one node, which formulas may share among many comparisons
	if e.Op == ir.OpVar {
		v := s.w.of[e.Var]
		if s.w.domain(v.side, v.Var()).Values == nil && len(targets) > 0 {
			s.w.work += len(targets)
			s.marks[v] = append(s.marks[v], targets...)
		}
		return
	}
	if s.aimed[e]++; s.sole[e] == nil || s.aimed[e] > mostAims || s.w.work > mostSurveyWork || e.Type.Kind == value.Symbol || e.Type.Kind == value.Boolean {
		return
	}
	targets = thin(targets)
	likely := func(i int) []value.Value { return s.w.likely.of(s.w, e.Args[i]) }
	invert := func(i int, op ir.Op, a, b []value.Value) {
		if s.sole[e.Args[i]] != nil {
			s.w.work += pairWork * len(a) * len(b)
			s.aim(e.Args[i], combine(op, a, b))
		}
	}
	switch e.Op {
	case ir.OpAdd:
		invert(0, ir.OpSub, targets, likely(1))
		invert(1, ir.OpSub, targets, likely(0))
	case ir.OpSub:
		invert(0, ir.OpAdd, targets, likely(1))
		invert(1, ir.OpSub, likely(0), targets)
	case ir.OpPow:
		for _, power := range likely(1) {
			s.aim(e.Args[0], roots(targets, power.Float64()))
		}
	case ir.OpMul:
		if s.sole[e.Args[0]] == s.sole[e.Args[1]] && s.sole[e] != s.several() {
			s.aim(e.Args[0], roots(targets, 2))
		}
		invert(0, ir.OpDiv, targets, likely(1))
		invert(1, ir.OpDiv, targets, likely(0))
	case ir.OpDiv:
		invert(0, ir.OpMul, targets, likely(1))
		invert(1, ir.OpDiv, likely(0), targets)
	case ir.OpNeg:
		invert(0, ir.OpMul, targets, []value.Value{value.Int(-1)})
	case ir.OpAbs:
		invert(0, ir.OpMul, targets, []value.Value{value.Int(-1), value.Int(1)})
	case ir.OpFloor, ir.OpCeil, ir.OpRound:
		invert(0, ir.OpAdd, targets, []value.Value{value.Int(-1), {}, value.Int(1)})
	case ir.OpProperty:
		for _, given := range Values(e.Property) {
			s.aim(given, targets)
		}
	case ir.OpFormula, ir.OpIf, ir.OpMin, ir.OpMax, ir.OpClamp, ir.OpMod:
		for _, arg := range e.Args {
			s.aim(arg, targets)
		}
	}
}

// roots returns the whole numbers, of both signs, whose powers are nearest to some targets.
func roots(targets []value.Value, power float64) (found []value.Value) {
	for _, x := range targets {
		if root := math.Round(math.Pow(math.Abs(x.Float64()), 1/power)); power > 1 && root < math.MaxInt32 {
			found = append(found, value.Int(int64(root)), value.Int(-int64(root)))
		}
	}
	return found
}
