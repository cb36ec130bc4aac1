package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// A reply is one side's answer to a query, as facts that can be compared.
type reply struct {
	facts []*fact
	// failed is set for an error, and rejected too if the fault is in the query's own words.
	failed, rejected, refused bool
	why                       string
	// answer is nil unless a plan was played.
	answer *interp.Answer
}

// A fact is one field of an answer.
type fact struct {
	field, value string
	// said is the fact in a sentence, and expect as a test would state it, if one can.
	said, expect string
	// detail marks what is no outcome of play, and own what a side has only if it declares it.
	detail, own bool
}

func failedReply(err error) reply {
	why, _, _ := strings.Cut(message(err), ". ")
	return reply{failed: true, why: why, rejected: slices.Contains([]string{"bad-plan", "bad-value", "unknown-name", "limit"}, code(err))}
}

func valueReply(expression string, x value.Value, err error) reply {
	if err != nil {
		return failedReply(err)
	}
	return reply{facts: []*fact{{field: "value", value: show(x), said: show(x), expect: equation(expression, x)}}}
}

// equation states that an expression has a value, if a rule file can write that value.
func equation(left string, x value.Value) string {
	switch {
	case value.KindOf(x) == value.Text:
		return left + " == " + quote(x.String())
	case x.String() == "":
		return ""
	default:
		return left + " == " + x.String()
	}
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ", "\r", " ").Replace(text) + `"`
}

func answerReply(a *interp.Answer, err error) reply {
	if err != nil {
		return failedReply(err)
	}
	r := reply{refused: !a.Legal, facts: legality(a), answer: a}
	add := func(f fact) { r.facts = append(r.facts, &f) }
	for _, paid := range a.Cost {
		add(fact{
			field: "cost." + paid.Name, value: show(paid.Value), said: show(paid.Value) + " " + paid.Name,
			expect: equation("cost."+paid.Name, paid.Value), own: value.Sign(paid.Value) == 0,
		})
	}
	add(checks(a.Checks))
	add(forcedFact(a.Steps))
	for _, list := range []struct {
		field  string
		values interp.Values
	}{{"effects.", a.Effects}, {"state.", a.State}, {"reports.", a.Reports}} {
		for _, x := range list.values {
			field := list.field + x.Name
			add(fact{field: field, value: show(x.Value), said: x.Name + " " + show(x.Value), expect: equation(field, x.Value), own: list.field != "effects."})
		}
	}
	length := strings.TrimSpace(show(a.Length) + " " + a.Unit)
	add(fact{field: "length", value: show(a.Length), said: "length " + length, expect: equation("length", a.Length)})
	add(fact{field: "unit", value: a.Unit, said: "length " + length, detail: true})
	add(fact{field: "turns", value: fmt.Sprint(a.Turns), said: fmt.Sprint("in turn ", a.Turns), expect: fmt.Sprint("turns == ", a.Turns)})
	if n := len(a.Steps); n > 0 {
		last := a.Steps[n-1]
		phase := strings.TrimSuffix(fmt.Sprint(last.Phase, " ", last.PhaseNumber), " 0")
		add(fact{field: "phase", value: phase, said: "in the phase " + phase, expect: fmt.Sprintf("steps[%d].phase == %s", n-1, last.Phase), detail: true})
		for _, x := range last.Choices {
			add(fact{field: "choice." + x.Name, value: show(x.Value), said: x.Name + " " + show(x.Value), detail: true, own: true})
		}
	}
	return r
}

func legality(a *interp.Answer) []*fact {
	if a.Legal {
		return []*fact{{field: "legal", said: "legal", expect: "legal"}}
	}
	why := a.Refusal
	said := "refused: " + why.Message
	if why.Step > 1 {
		said = fmt.Sprintf("step %d %s", why.Step, said)
	}
	facts := []*fact{
		{field: "legal", value: fmt.Sprint(why.Step), said: said, expect: fmt.Sprintf("not legal and refusal.step == %d", why.Step)},
		{field: "refusal.kind", value: why.Kind, said: said, expect: "refusal.kind == " + why.Kind, detail: true},
	}
	for _, owed := range why.Price {
		field := "refusal.price." + owed.Name
		facts = append(facts, &fact{field: field, value: show(owed.Value), said: said, expect: equation(field, owed.Value), detail: true, own: value.Sign(owed.Value) == 0})
	}
	return facts
}

func checks(rolls []interp.Check) fact {
	const listed = 4
	f, expects := fact{field: "checks", said: "no check"}, []string{fmt.Sprintf("count(checks) == %d", len(rolls))}
	var names []string
	for i, roll := range rolls {
		name := fmt.Sprintf("check %q", roll.Name)
		expects = append(expects, fmt.Sprintf("checks[%d].name == %s", i, quote(roll.Name)))
		if roll.Target != nil {
			name += " = " + show(*roll.Target)
			expects = append(expects, equation(fmt.Sprintf("checks[%d].target", i), *roll.Target))
		}
		f.value, names = fmt.Sprint(f.value, name, roll.Step), append(names, name)
	}
	if len(rolls) > listed {
		names, expects = []string{fmt.Sprintf("%d checks", len(rolls))}, expects[:1]
	}
	if f.expect = strings.Join(expects, " and "); names != nil {
		f.said = strings.Join(names, ", ")
	}
	return f
}

// differences pairs the facts on which two replies disagree. Where only one plan is legal, that is
// all there is to say.
func (p *proof) differences() [][2]*fact {
	pairs := filtered(pairUp(p.replies[0].facts, p.replies[1].facts, func(f *fact) string { return f.field }), func(pair [2]*fact) bool {
		if !both(pair) {
			return p.whole || !either(pair).own
		}
		return pair[0].value != pair[1].value
	})
	if len(pairs) > 0 && either(pairs[0]).field == "legal" {
		return pairs[:1]
	}
	if main := filtered(pairs, func(pair [2]*fact) bool { return !either(pair).detail }); main != nil {
		return main
	}
	return pairs
}

// says is one side's answer, as far as the other's is different.
func (p *proof) says(side int) string {
	if r := p.replies[side]; r.failed {
		return "error: " + r.why
	}
	var said []string
	for _, pair := range p.differences() {
		switch name := either(pair).field; {
		case pair[side] != nil:
			said = append(said, pair[side].said)
		case p.replies[1-side].failed || strings.HasPrefix(name, "refusal."):
		default:
			said = append(said, "no "+name[strings.Index(name, ".")+1:])
		}
	}
	if said == nil {
		return p.replies[side].facts[0].said
	}
	return strings.Join(distinct(said), ", ")
}

// test writes a test block that holds the new rules to their answer, or nothing. It may name what
// no test can read, so [comparison.vetTests] has the last word.
func (p *proof) test(title string) string {
	if p.open || p.replies[1].failed {
		return ""
	}
	var expects []string
	for _, pair := range p.differences() {
		if name, effect := strings.CutPrefix(either(pair).field, "effects."); pair[1] != nil && pair[1].expect != "" {
			expects = append(expects, pair[1].expect)
		} else if effect {
			expects = append(expects, "effects."+name+" == 0")
		}
	}
	if p.replies[1].refused && !slices.ContainsFunc(expects, func(e string) bool { return strings.Contains(e, "refusal.") }) {
		expects = append(expects, "not legal")
	}
	if expects == nil {
		return ""
	}
	block := "test " + quote(title) + " {\n"
	if plan := p.plan(1); plan != "" {
		block += "  plan " + quote(plan) + "\n"
	}
	return block + "  expect " + strings.Join(expects, "\n  expect ") + "\n}\n"
}

// direction weighs a plan by how far each side gets with it.
func (p *proof) direction() string {
	if p.replies[0].answer == nil || p.replies[1].answer == nil {
		return Neither
	}
	return moreIsEasier.direction(onSides(func(side int) outcome {
		return amount(value.Int(int64(len(p.replies[side].answer.Steps))), nil)
	}))
}

// worse reports whether a plan that the other side allows is refused on one side, fails, is dearer or is less likely.
func (p *proof) worse(side int) bool {
	own, other := p.replies[side], p.replies[1-side]
	if other.failed || other.refused || own.rejected {
		return false
	}
	if own.failed || own.refused {
		return true
	}
	if a, b := own.answer.ChanceExact, other.answer.ChanceExact; a != nil && b != nil && a.Cmp(b) < 0 {
		return true
	}
	return slices.ContainsFunc(own.answer.Cost, func(paid interp.Named) bool {
		pool := strings.TrimPrefix(p.between.called(1-side, "cost."+paid.Name), "cost.")
		return value.Compare(paid.Value, other.answer.Cost.Get(pool)) > 0
	})
}
