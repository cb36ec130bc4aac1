package handout

import (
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
	bare  bool
	parts int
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
func (w *wording) measure(e *ir.Expr, unit string) Line {
	x, ok := w.worth(e)
	if !ok {
		return Line{Lead: w.amount(e) + prefixed(", in ", unit), Working: w.spread(e)}
	}
	if x == value.Int(1) && unit == plural(w.cell()) {
		unit = w.cell()
	} else if value.IsImpassable(x) {
		unit = ""
	}
	line := Line{Lead: word(x) + prefixed(" ", unit)}
	if e.Op != ir.OpConst {
		w.bare = true
		line.Working, w.bare = w.amount(e), false
	}
	return line
}

func (l Line) plain() string {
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
		return w.size(e.Args[0])
	case ir.OpMin, ir.OpMax:
		return w.extreme(e)
	case ir.OpFloor:
		return arg(0, sum) + ", rounded down", loose
	case ir.OpCeil:
		return arg(0, sum) + ", rounded up", loose
	case ir.OpRound:
		return arg(0, sum) + ", rounded", loose
	case ir.OpClamp:
		return arg(0, sum) + ", kept between " + arg(1, sum) + " and " + arg(2, sum), loose
	case ir.OpChance:
		return "the chance of rolling " + arg(1, sum) + " or more on " + arg(0, tight), loose
	}
	return source.Clip(e.Span.Text()), loose
}

func (w *wording) isVar(e *ir.Expr, v *ir.Var) bool { return e.Op == ir.OpVar && e.Var == v }

func (w *wording) size(of *ir.Expr) (string, int) {
	switch {
	case w.isVar(of, w.Builtin.Rise):
		return "levels gained or lost", tight
	case of.Op == ir.OpSub:
		return "the difference between " + w.within(of.Args[0], sum) + " and " + w.within(of.Args[1], sum), loose
	}
	return w.within(of, sum) + ", ignoring any minus", loose
}

func (w *wording) extreme(e *ir.Expr) (string, int) {
	bound, adjective := ", but at least ", either(len(e.Args) > 2, "the greater of ", "the greatest of ")
	if e.Op == ir.OpMin {
		bound, adjective = ", but at most ", either(len(e.Args) > 2, "the lesser of ", "the least of ")
	}
	if i := slices.IndexFunc(e.Args, func(arg *ir.Expr) bool { return arg.Op == ir.OpConst }); i >= 0 && len(e.Args) == 2 {
		return w.within(e.Args[1-i], sum) + bound + word(e.Args[i].Value), loose
	}
	return adjective + list(w.each(e.Args), "and"), loose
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
	b := &w.Builtin
	switch v {
	case b.Move, b.Phase, b.Stance, b.Terrain:
		return "the " + v.Name
	case b.From:
		return "the terrain being left"
	case b.Distance:
		if w.Grid.Kind == grid.Free {
			return "distance"
		}
		return plural(w.cell()) + " covered"
	case b.Rise:
		return "levels gained"
	case b.Peak:
		return "levels cleared"
	case b.Direction:
		return "the direction of travel"
	case b.Bearing:
		return "the angle from straight ahead"
	case b.Corners:
		return "impassable corners passed"
	}
	kind, thing, dotted := strings.Cut(v.Name, ".")
	switch {
	case v.Role == ir.StepChoice:
		return w.chosen(v)
	case !dotted:
		return name(v.Name)
	case w.figure(v) != nil:
		return "the number of " + name(thing) + " figures " + w.whereabouts(kind)
	}
	return name(thing) + map[string]string{
		"spent": " spent this turn", "spent_in_phase": " spent this phase", "left": " left",
		"terrain": " in " + w.destination(), "from": " in the " + w.cell() + " being left", "crossed": " on the way, at its highest",
	}[kind]
}

// chosen names a step's choice. One named by a preposition, such as "to" or "by", reads better as what it holds.
func (w *wording) chosen(v *ir.Var) string {
	const longestPreposition = 2
	switch {
	case len(v.Name) > longestPreposition:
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

// figure returns the kind of figure that a variable counts, or nil.
func (w *wording) figure(v *ir.Var) *ir.Figure {
	for _, f := range w.Figures {
		if v == f.Occupants || v == f.Crossed || v == f.Near || v == f.WasNear || v == f.Leaving {
			return f
		}
	}
	return nil
}

// whereabouts says where the figures of a count are.
func (w *wording) whereabouts(count string) string {
	switch count {
	case "occupants":
		return "in " + w.destination()
	case "crossed":
		return "in the way"
	case "near":
		return "within striking reach of " + w.destination()
	case "was_near":
		return "within striking reach of the " + w.cell() + " being left"
	}
	return "whose reach the mover leaves"
}
