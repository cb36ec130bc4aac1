package cases

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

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
	case e.Op.Rolls() || w.work > mostSurveyWork:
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
	if v.Property != nil {
		return l.ofProperty(w, v.Property)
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
