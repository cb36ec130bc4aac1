package cases

import (
	"cmp"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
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
		s.aim(e.Args[0], []value.Value{value.Frac(1, 2), value.Int(1)})
	case ir.OpLookup:
		s.aim(e.Args[0], column(e.Table, 0))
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

// likely remembers some values that each expression may take, its extremes among them. They place
// windows, and prove nothing.
type likely map[*ir.Expr][]value.Value

func (l likely) of(w *Walker, e *ir.Expr) []value.Value {
	if values, ok := l[e]; ok {
		return values
	}
	var values []value.Value
	switch {
	case e.Op == ir.OpConst:
		values = []value.Value{e.Value}
	case e.Type.Kind == value.Boolean || e.Type.Kind == value.Symbol || e.Op == ir.OpAnswer:
	case e.Op == ir.OpVar:
		values = l.ofVar(w, w.sides[e.Var], e.Var)
	case e.Op == ir.OpFormula:
		values = l.of(w, e.Args[0])
	case e.Op == ir.OpIf:
		values = slices.Concat(l.of(w, e.Args[1]), l.of(w, e.Args[2]))
	case e.Op == ir.OpProperty:
		values = l.ofProperty(w, e.Property)
	case e.Op == ir.OpLookup:
		for i, name := range e.Table.Columns {
			if e.Args[1].Op != ir.OpConst && e.Table.Types[i].Kind == e.Type.Kind || e.Args[1].Value == value.Sym(name) {
				values = append(values, column(e.Table, i)...)
			}
		}
	case e.Op == ir.OpChance || w.work > mostSurveyWork:
		values = []value.Value{{}, value.Int(1)}
	case e.Op == ir.OpClamp:
		values = combine(ir.OpMin, combine(ir.OpMax, l.of(w, e.Args[0]), l.of(w, e.Args[1])), l.of(w, e.Args[2]))
	case len(e.Args) == 1:
		values = combineAll(e.Op, l.of(w, e.Args[0]))
	default:
		values = l.of(w, e.Args[0])
		for _, arg := range e.Args[1:] {
			w.work += pairWork * len(values) * len(l.of(w, arg))
			values = combine(e.Op, values, l.of(w, arg))
		}
	}
	l[e] = thin(values)
	return l[e]
}

func (l likely) ofProperty(w *Walker, p *ir.Property) []value.Value {
	values := []value.Value{value.Empty(p.Type.Kind)}
	for _, given := range Values(p) {
		values = append(values, l.of(w, given)...)
	}
	return values
}

func (l likely) ofVar(w *Walker, side int, v *ir.Var) []value.Value {
	for _, p := range w.Machines[side].TerrainProperties {
		if p.Crossed == v {
			return l.ofProperty(w, p)
		}
	}
	d := w.domain(side, v)
	switch n := d.Len(); {
	case n > 0:
		values := make([]value.Value, min(n, mostLikely))
		for i := range values {
			values[i] = d.At(i * (n - 1) / max(len(values)-1, 1))
		}
		return values
	case v.Default != nil:
		return l.of(w, v.Default)
	case v.Type.Kind == value.Number:
		return []value.Value{{}, value.Int(1)}
	default:
		return nil
	}
}

func column(t *ir.Table, i int) []value.Value {
	cells := make([]value.Value, len(t.Rows))
	for j := range t.Rows {
		cells[j] = t.Rows[j].Cells[i]
	}
	return cells
}

// constant works out an expression that reads one variable, where that is x. It reports false if
// the expression fails.
func (w *Walker) constant(e *ir.Expr, x value.Value) (value.Value, bool) {
	if w.probe == nil {
		w.probe = w.compiler.NewFrame(len(w.Variables))
	}
	w.probe.Supply = func(*ir.Var) (value.Value, error) { return x, nil }
	seen, err := w.probe.Eval(e)
	w.probe.Undo(0)
	w.work += w.probe.Work
	w.probe.Work = 0
	return seen, err == nil
}

// mostLikely bounds each set of likely values.
const mostLikely = 32

// pairWork is the work of combining and sorting one pair of values. After mostSurveyWork, windows
// keep to the marks that they have.
const pairWork, mostSurveyWork = 4, 1_000_000

func thin(values []value.Value) []value.Value {
	return spread(sorted(slices.Clone(values)), mostLikely)
}

// spread keeps at most n of sorted values: the lowest half of n, and the rest at even distances.
func spread(values []value.Value, n int) []value.Value {
	if len(values) <= n {
		return values
	}
	kept, rest := slices.Clone(values[:n/2]), values[n/2:]
	for i := range n / 2 {
		kept = append(kept, rest[i*(len(rest)-1)/(n/2-1)])
	}
	return kept
}

// combine applies an operator to every pair, and keeps some of the results.
func combine(op ir.Op, as, bs []value.Value) []value.Value {
	var results []value.Value
	for _, b := range bs {
		results = append(results, combineAll(op, as, b)...)
	}
	return spread(sorted(results), mostLikely)
}

// combineAll applies an operator to each number, with any further operands, and drops what fails.
func combineAll(op ir.Op, as []value.Value, rest ...value.Value) []value.Value {
	results := make([]value.Value, 0, len(as))
	operands := append([]value.Value{{}}, rest...)
	for _, operands[0] = range as {
		if x, err := eval.Operate(op, operands); err == nil && value.KindOf(operands[0]) == value.Number {
			results = append(results, x)
		}
	}
	return results
}

// sorted sorts values in place and drops repeats.
func sorted(values []value.Value) []value.Value {
	slices.SortFunc(values, func(a, b value.Value) int {
		if value.KindOf(a) == value.Number && value.KindOf(b) == value.Number {
			// Floats settle most pairs, and spare large fractions their slow comparison.
			if x, y := a.Float64(), b.Float64(); math.Abs(x-y) > 1e-9*math.Abs(x) {
				return cmp.Compare(x, y)
			}
			return value.Compare(a, b)
		}
		return cmp.Or(cmp.Compare(value.KindOf(a), value.KindOf(b)), cmp.Compare(a.String(), b.String()))
	})
	return slices.Compact(values)
}

// near returns the finite numbers, each with the whole numbers on either side of it.
func near(values []value.Value) []value.Value {
	var around []value.Value
	for _, x := range values {
		if !value.IsImpassable(x) {
			around = append(around, plus(value.Ceil(x), -1), x, plus(value.Floor(x), 1))
		}
	}
	return around
}

// gaps returns a number between each two neighbours that have no whole number between them.
func gaps(values []value.Value) []value.Value {
	values = sorted(slices.Clone(values))
	var middles []value.Value
	for i := 1; i < len(values); i++ {
		if value.Compare(plus(value.Floor(values[i-1]), 1), values[i]) >= 0 {
			middles = append(middles, combineAll(ir.OpDiv, combineAll(ir.OpAdd, values[i:i+1], values[i-1]), value.Int(2))...)
		}
	}
	return middles
}

// plus returns x + n, or x where that overflows.
func plus(x value.Value, n int64) value.Value {
	if sum, err := value.Add(x, value.Int(n)); err == nil {
		return sum
	}
	return x
}

func union(values []value.Value, x value.Value) []value.Value {
	if slices.Contains(values, x) {
		return values
	}
	return append(slices.Clone(values), x)
}

// usualFirst puts the usual value before the others, and negative numbers after them, so that
// the first case to show something is a plain one.
func usualFirst(values []value.Value, usual value.Value) []value.Value {
	values = slices.DeleteFunc(values, func(x value.Value) bool { return x == usual })
	negative := 0
	for negative < len(values) && value.KindOf(values[negative]) == value.Number && value.Sign(values[negative]) < 0 {
		negative++
	}
	slices.Reverse(values[:negative])
	return slices.Concat([]value.Value{usual}, values[negative:], values[:negative])
}
