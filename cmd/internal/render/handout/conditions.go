package handout

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// A claim is a statement in English. Words taken from a description cannot be negated safely, so a
// claim may be denied instead, and then it follows "unless".
type claim struct {
	text   string
	denied bool
	// joint is " and " or " or " where the text is several statements joined so.
	joint string
}

// when says a condition after a word such as "when" or "if". It is empty for one that always holds.
func (w *wording) when(e *ir.Expr, opener string) string {
	if is(e, true) {
		return ""
	}
	var holds, fails []claim
	for _, c := range w.claims(e, false, ir.OpAnd) {
		if c.denied {
			fails = append(fails, claim{text: c.text, joint: c.joint})
		} else {
			holds = append(holds, c)
		}
	}
	text := prefixed(opener+" ", joined(holds, " and ").text)
	if fails == nil {
		return text
	}
	return strings.TrimPrefix(text+", unless "+joined(fails, " or ").text, ", ")
}

// claims splits e, or its opposite, into the claims that op joins.
func (w *wording) claims(e *ir.Expr, opposite bool, op ir.Op) []claim {
	if w.parts++; w.parts > mostParts {
		return []claim{{text: "…"}}
	}
	switch {
	case e.Op == ir.OpNot:
		return w.claims(e.Args[0], !opposite, op)
	case e.Op == ir.OpFormula && (e.Formula.Params != nil || statement(e.Formula.Doc) == ""):
		return w.claims(e.Args[0], opposite, op)
	case e.Op != ir.OpAnd && e.Op != ir.OpOr:
		return []claim{w.claim(e, opposite)}
	case (e.Op == op) != opposite:
		return append(w.claims(e.Args[0], opposite, op), w.claims(e.Args[1], opposite, op)...)
	}
	other, joint, dual := ir.OpOr, " or ", " and "
	if op == ir.OpOr {
		other, joint, dual = ir.OpAnd, dual, joint
	}
	parts := w.claims(e, opposite, other)
	if slices.ContainsFunc(parts, func(c claim) bool { return !c.denied }) {
		return []claim{joined(parts, joint)}
	}
	for i := range parts {
		parts[i].denied = false
	}
	all := joined(parts, dual)
	all.denied = true
	return []claim{all}
}

func joined(parts []claim, joint string) claim {
	if len(parts) == 1 && !parts[0].denied {
		return parts[0]
	}
	texts := make([]string, len(parts))
	for i, c := range parts {
		mixed := c.joint != "" && c.joint != joint || c.joint == "" && (strings.Contains(c.text, ", or ") || strings.Contains(c.text, ", and "))
		if texts[i] = bracketed(c.text, mixed || c.denied && c.joint != ""); c.denied {
			texts[i] = "it is not true that " + texts[i]
		}
	}
	return claim{text: strings.Join(texts, joint), joint: joint}
}

func (w *wording) claim(e *ir.Expr, opposite bool) claim {
	switch e.Op {
	case ir.OpFormula:
		return claim{text: statement(e.Formula.Doc), denied: opposite}
	case ir.OpVar:
		return w.flag(e.Var, opposite)
	case ir.OpProperty:
		return claim{text: w.amount(e.Args[0]) + either(opposite, " is ", " is not ") + name(e.Property.Name)}
	case ir.OpIn:
		return claim{text: w.among(e.Args[0], w.each(e.Args[1:]), opposite)}
	case ir.OpEqual, ir.OpNotEqual, ir.OpLess, ir.OpLessEqual, ir.OpGreater, ir.OpGreaterEqual:
		return w.comparison(e, opposite)
	}
	return claim{text: w.within(e, tight) + either(opposite, " is yes", " is no")}
}

// flag says that a variable is true.
func (w *wording) flag(v *ir.Var, opposite bool) claim {
	kind, thing, _ := strings.Cut(v.Name, ".")
	// A feature's name may be a noun or an adjective, and "marked" suits both.
	marked := either(opposite, " is marked ", " is not marked ") + name(thing)
	switch {
	case v == w.Builtin.Diagonal:
		return claim{text: either(opposite, "the step is diagonal", "the step is not diagonal")}
	case thing == "" && statement(v.Doc) != "":
		return claim{text: statement(v.Doc), denied: opposite}
	case thing == "":
		return claim{text: w.noun(v) + either(opposite, " applies", " does not apply")}
	case kind == "edge":
		return claim{text: "the step crosses " + either(opposite, article(name(thing)), "no "+name(thing))}
	case v.IsLink():
		return claim{text: either(opposite, "the step goes along ", "the step does not go along ") + name(thing)}
	case kind == "crossed":
		return claim{text: "the step passes over " + either(opposite, "something ", "nothing ") + "marked " + name(thing)}
	case kind == "from":
		return claim{text: "the " + w.cell() + " being left" + marked}
	}
	return claim{text: w.destination() + marked}
}

// among says that a subject is one of some things.
func (w *wording) among(subject *ir.Expr, things []string, opposite bool) string {
	some, b := list(things, "or"), &w.Builtin
	switch {
	case w.isVar(subject, b.Terrain) && !w.still:
		return either(opposite, "the step enters ", "the step enters anything but ") + some
	case w.isVar(subject, b.From) && !w.still:
		return either(opposite, "the step starts in ", "the step does not start in ") + some
	case w.isVar(subject, b.Stance):
		return either(opposite, "the mover is ", "the mover is not ") + some
	}
	if opposite && len(things) > 1 {
		return w.within(subject, sum) + " is neither " + list(things, "nor")
	}
	return w.within(subject, sum) + either(opposite, " is ", " is not ") + some
}

func (w *wording) comparison(e *ir.Expr, opposite bool) claim {
	op, left, right := e.Op, e.Args[0], e.Args[1]
	if opposite {
		op = op.Opposite()
	}
	if _, decided := w.worth(e); decided && !w.bare {
		w.bare = true // "speed [0] is 0" would say nothing
		defer func() { w.bare = false }()
	}
	if text := w.idiom(op, left, right); text != "" {
		return claim{text: text}
	}
	if op == ir.OpEqual || op == ir.OpNotEqual {
		return claim{text: w.among(left, w.each(e.Args[1:]), op == ir.OpNotEqual)}
	}
	return claim{text: w.within(left, sum) + " is " + degree(op) + w.within(right, sum)}
}

func degree(op ir.Op) string {
	return map[ir.Op]string{
		ir.OpEqual: "exactly ", ir.OpNotEqual: "other than ", ir.OpLess: "less than ",
		ir.OpLessEqual: "at most ", ir.OpGreater: "more than ", ir.OpGreaterEqual: "at least ",
	}[op]
}

// idiom says a comparison of a built-in fact as a player would. It is empty for any other.
func (w *wording) idiom(op ir.Op, left, right *ir.Expr) string {
	b := &w.Builtin
	equals := func(n int64) bool { return right.Is(value.Int(n)) }
	levels := func(op ir.Op, n *ir.Expr) string {
		if n.Is(value.Int(1)) {
			return degree(op) + "1 level"
		}
		return degree(op) + w.within(n, tight) + " levels"
	}
	above, exact := op == ir.OpGreater || op == ir.OpGreaterEqual, op == ir.OpEqual || op == ir.OpNotEqual
	switch rise := w.isVar(left, b.Rise); {
	case rise && equals(0):
		return "the step " + map[ir.Op]string{
			ir.OpEqual: "is level", ir.OpNotEqual: "goes up or down", ir.OpGreater: "goes up",
			ir.OpLess: "goes down", ir.OpGreaterEqual: "does not go down", ir.OpLessEqual: "does not go up",
		}[op]
	case rise && !above && !exact && right.Op == ir.OpConst && value.Sign(right.Value) < 0:
		return "the step goes down " + levels(map[ir.Op]ir.Op{ir.OpLess: ir.OpGreater, ir.OpLessEqual: ir.OpGreaterEqual}[op], ir.Constant(value.Abs(right.Value)))
	case rise && above && (right.Op != ir.OpConst || value.Sign(right.Value) > 0):
		return "the step goes up " + levels(op, right)
	case left.Op == ir.OpAbs && w.isVar(left.Args[0], b.Rise):
		return "the step goes up or down " + levels(op, right)
	case w.isVar(left, b.Peak) && op == ir.OpGreater && equals(0):
		return "the step has to clear higher ground"
	case w.isVar(left, b.Peak):
		return "the step has to clear " + levels(op, right)
	case w.isVar(left, b.Bearing) && equals(0) && (exact || op == ir.OpGreater):
		return either(op != ir.OpEqual, "the step is ", "the step is not ") + "straight ahead"
	case w.isVar(left, b.Bearing) && equals(180) && exact:
		return either(op != ir.OpEqual, "the step is ", "the step is not ") + "straight back"
	case w.isVar(left, b.Bearing):
		return "the step is " + degree(op) + w.within(right, tight) + "° from straight ahead"
	case !equals(0) || !exact && op != ir.OpGreater:
		return ""
	case w.isVar(left, b.Corners):
		return "the step cuts " + either(op == ir.OpEqual, "an", "no") + " impassable corner"
	}
	return w.company(left, op == ir.OpEqual)
}

// company says that a sum of counts of figures is above 0, or that it is 0. It is empty for any other sum.
func (w *wording) company(counts *ir.Expr, none bool) string {
	if counts.Op == ir.OpAdd {
		first, second := w.company(counts.Args[0], none), w.company(counts.Args[1], none)
		if first == "" || second == "" {
			return ""
		}
		return first + either(none, ", or ", ", and ") + second
	}
	if counts.Op != ir.OpVar || counts.Var.Measure() != ir.Figures {
		return ""
	}
	thing := counts.Var.Figure.Name
	return "there is " + either(none, article(name(thing)), "no "+name(thing)) + " " + w.builtin(counts.Var)
}
