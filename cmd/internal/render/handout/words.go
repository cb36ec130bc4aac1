package handout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// mostParts is how much of one clause is put into words. Nobody reads more, and formulas that call
// formulas can be vast.
const mostParts = 300

// longestInline is the most parts of a formula with parameters that is written out where it is used.
const longestInline = 30

// extent counts the parts of an expression, no further than one past longestInline.
func extent(e *ir.Expr) (n int) {
	e.Walk(func(*ir.Expr) bool { n++; return n <= longestInline })
	return n
}

// A wording says the expressions of one clause in English.
type wording struct {
	*sheet
	// still is set where there is no step, as after a turn.
	still bool
	// bare leaves out what things come to.
	bare bool
	// linked is set where the step goes along a link.
	linked bool
	parts  int
}

func (s *sheet) wording() *wording { return &wording{sheet: s} }

// How tightly a phrase holds together, which says where it needs brackets.
const (
	loose = iota
	sum
	product
	tight
)

// amount says a value.
func (w *wording) amount(e *ir.Expr) string { return w.within(e, loose) }

func (w *wording) within(e *ir.Expr, least int) string {
	text, level := w.annotated(e)
	return bracketed(text, level < least)
}

// measure says an amount of a unit. One that inputs decide leads with its number.
func (w *wording) measure(e *ir.Expr, unit string) Phrase {
	x, ok := w.worth(e)
	if !ok {
		return Phrase{Lead: w.amount(e) + prefixed(", in ", unit), Working: w.spread(e)}
	}
	switch {
	case x == value.Int(1) && unit == plural(w.cell()):
		unit = w.cell()
	case x == value.Int(1):
		unit = name(strings.TrimPrefix(value.Amount(x, unit), "1"))
	case value.IsImpassable(x):
		unit = ""
	}
	line := Phrase{Lead: oneLine(word(x) + " " + unit)}
	if e.Op != ir.OpConst {
		w.bare = true
		line.Working, w.bare = w.amount(e), false
	}
	return line
}

func (l Phrase) plain() string {
	return oneLine(l.Lead + " " + bracketed(l.Working, l.Working != "") + " " + l.Text)
}

func bracketed(text string, needed bool) string {
	if needed {
		return "(" + text + ")"
	}
	return text
}

// annotated follows a number that only inputs decide with what it comes to, as in "speed [6]".
func (w *wording) annotated(e *ir.Expr) (string, int) {
	if w.parts++; w.parts > mostParts {
		return "…", tight
	}
	if w.bare || e.Op == ir.OpConst || e.Type.Kind != value.Number {
		return w.phrase(e)
	}
	x, ok := w.worth(e)
	if !ok {
		return w.phrase(e)
	}
	w.bare = true
	text, level := w.phrase(e)
	w.bare = false
	return bracketed(text, level < tight) + " [" + word(x) + "]", tight
}

func (w *wording) phrase(e *ir.Expr) (text string, level int) {
	switch {
	case e.Op == ir.OpConst:
		return word(e.Value), tight
	case e.Op == ir.OpVar:
		return w.noun(e.Var), tight
	case e.Op == ir.OpFormula && e.Formula.Params == nil:
		return name(e.Formula.Name), tight
	case e.Op == ir.OpFormula && extent(e) > longestInline:
		_, args, _ := strings.Cut(strings.TrimSuffix(e.Span.Text(), ")"), "(")
		return name(e.Formula.Name) + " for " + source.Clip(name(args)), sum
	case e.Op == ir.OpFormula:
		return w.annotated(e.Args[0])
	case e.Op == ir.OpProperty:
		return w.property(e), tight
	case e.Op == ir.OpLookup && e.Args[1].Op == ir.OpConst:
		return "the " + word(e.Args[1].Value) + " for " + w.within(e.Args[0], tight) + " in the " + name(e.Table.Name) + " table", loose
	case e.Op == ir.OpLookup:
		return "the " + name(e.Table.Name) + " table's entry for " + w.within(e.Args[0], tight) + " and " + w.within(e.Args[1], tight), loose
	case e.Op == ir.OpIf:
		return w.choice(e), loose
	case e.Type.Kind == value.Boolean:
		return "yes " + w.when(e, "if"), loose
	}
	return w.arithmetic(e)
}

func (w *wording) choice(e *ir.Expr) string {
	text := w.within(e.Args[1], sum) + " " + w.when(e.Args[0], "if")
	if e.Args[2].Op == ir.OpIf {
		return text + "; " + w.amount(e.Args[2])
	}
	return text + "; otherwise " + w.amount(e.Args[2])
}

func (w *wording) arithmetic(e *ir.Expr) (text string, level int) {
	arg := func(i, least int) string { return w.within(e.Args[i], least) }
	switch e.Op {
	case ir.OpAdd:
		return arg(0, sum) + " + " + arg(1, sum), sum
	case ir.OpSub:
		return arg(0, sum) + " − " + arg(1, product), sum
	case ir.OpMul:
		return arg(0, product) + " × " + arg(1, product), product
	case ir.OpDiv:
		return arg(0, product) + " ÷ " + arg(1, tight), product
	case ir.OpMod:
		return "the remainder of " + arg(0, product) + " ÷ " + arg(1, tight), loose
	case ir.OpPow:
		return arg(0, tight) + " to the power of " + arg(1, tight), loose
	case ir.OpNeg:
		if w.isVar(e.Args[0], w.Builtin.Rise) {
			return "levels lost", tight
		}
		return "minus " + arg(0, tight), product
	case ir.OpAbs:
		if of := e.Args[0]; w.isVar(of, w.Builtin.Rise) {
			return "levels gained or lost", tight
		} else if of.Op == ir.OpSub {
			return "the difference between " + w.within(of.Args[0], sum) + " and " + w.within(of.Args[1], sum), loose
		}
	case ir.OpMin, ir.OpMax:
		return w.extreme(e), loose
	}
	if o := e.Op.Operator(); o != nil && o.Words != "" {
		var operands []any
		for _, text := range w.each(e.Args) {
			operands = append(operands, text)
		}
		return fmt.Sprintf(o.Words, operands...), loose
	}
	return source.Clip(e.Span.Text()), loose
}

func (w *wording) isVar(e *ir.Expr, v *ir.Var) bool { return e.Op == ir.OpVar && e.Var == v }

func (w *wording) extreme(e *ir.Expr) string {
	switch i, least := slices.IndexFunc(e.Args, func(arg *ir.Expr) bool { return arg.Op == ir.OpConst }), e.Op == ir.OpMin; {
	case len(e.Args) > 2:
		return fmt.Sprintf(e.Op.Operator().Words, list(w.each(e.Args), "and"))
	case len(e.Args) == 2 && i >= 0:
		return w.within(e.Args[1-i], sum) + either(least, ", but at least ", ", but at most ") + word(e.Args[i].Value)
	default:
		return either(least, "the greater of ", "the lesser of ") + list(w.each(e.Args), "and")
	}
}

func (w *wording) each(args []*ir.Expr) (texts []string) {
	for _, arg := range args[:min(len(args), mostParts+1)] {
		texts = append(texts, w.within(arg, sum))
	}
	return texts
}

func (w *wording) property(e *ir.Expr) string {
	switch owner, property := e.Args[0], name(e.Property.Name); {
	case w.isVar(owner, w.Builtin.Terrain):
		return "terrain " + property
	case w.isVar(owner, w.Builtin.Stance):
		return "stance " + property
	default:
		return "the " + property + " of " + w.within(owner, tight)
	}
}

// noun names a variable.
func (w *wording) noun(v *ir.Var) string {
	switch _, thing, _ := strings.Cut(v.Name, "."); {
	case v.Role == ir.StepChoice:
		return w.chosen(v)
	case w.linked && v == w.Builtin.Distance:
		return "the link's length"
	case v.Builtin == nil, v.Measure() == ir.Length && w.Grid.Kind == grid.Free:
		return name(v.Name)
	case v.Measure() == ir.Figures:
		return "the number of " + name(thing) + " figures " + w.builtin(v)
	}
	return w.builtin(v)
}

// builtin fills in the words for a built-in. For a count of figures, they say where those are.
func (w *wording) builtin(v *ir.Var) string {
	if v.Figure != nil && v == v.Figure.Crossed {
		return "in the way"
	}
	_, thing, _ := strings.Cut(v.Name, ".")
	return strings.NewReplacer("{name}", name(thing), "{cell}", w.cell(), "{cells}", plural(w.cell()), "{here}", w.destination()).Replace(v.Builtin.Words)
}

// chosen names a step's choice. One named by a preposition, such as "to" or "by", reads better as what it holds.
func (w *wording) chosen(v *ir.Var) string {
	switch {
	case !slices.Contains([]string{"to", "by", "at", "of", "on", "in", "as", "n"}, v.Name):
		return "the chosen " + name(v.Name)
	case v.Type.Kind == value.Number:
		return "the chosen amount"
	}
	return "the one chosen"
}

func (w *wording) destination() string {
	if w.still {
		return "the mover's " + w.cell()
	}
	return "the " + w.cell() + " entered"
}
