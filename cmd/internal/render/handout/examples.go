package handout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// mostSteps bounds the steps of all the worked examples together.
const mostSteps = 20_000

// examples makes a row for each plan of each test that passes. They play with the usual numbers,
// whatever the sheet was given, since that is what the tests vouch for.
func (s *sheet) examples() (Section, error) {
	out := Section{Title: "Worked examples", Header: []string{"Example", "What you do", "What happens"}, appendix: true}
	if s.given != nil {
		out.Caption = "The examples are for a mover with the game's usual numbers, except where they say otherwise."
	}
	run, err := s.ruleset.Test()
	if err != nil {
		return out, err
	}
	steps := 0
	for i, test := range s.Tests {
		if len(run.Tests[i].Failures) > 0 {
			continue
		}
		title := Cell{Lines: []Line{{Lead: capital(test.Name)}}}
		for _, trial := range test.Trials {
			a, err := s.ruleset.Cost(trial.Plan)
			if err != nil {
				continue // in a report, which the test did not need
			}
			if steps += len(a.Steps); steps > mostSteps {
				return out, source.Errorf(test.NameSpan, "limit", "the tests up to here are past a handout's limit of %d steps; leave them out with --no-examples", mostSteps)
			}
			out.add(title, text(planWords(trial.Plan)), s.outcome(a, trial.Expects))
			title = Cell{}
		}
	}
	return out, nil
}

// outcome gives the price of a plan or its refusal, and whatever else the test expects.
func (s *sheet) outcome(a *interp.Answer, expects []*ir.Expr) (c Cell) {
	switch {
	case a.Refusal != nil && a.Refusal.Step == 1:
		c.Lines = []Line{{Lead: "Not allowed:", Text: a.Refusal.Message}}
	case a.Refusal != nil:
		c.Lines = []Line{{Lead: fmt.Sprintf("Step %d is not allowed:", a.Refusal.Step), Text: a.Refusal.Message}}
	case len(a.Steps) == 1:
		c.Lines = []Line{{Text: name(words.NewReceipt(&a.Steps[0], false).Sums())}}
	case len(a.Steps) > 1:
		c.Lines = []Line{{Text: "costs " + name(words.Amounts(a.Cost)) + either(a.Turns > 1, "", fmt.Sprintf(", over %d turns", a.Turns))}}
	}
	var facts []string
	for _, check := range a.Checks {
		fact := "roll " + check.Name
		if check.Target != nil {
			fact += " against " + word(*check.Target)
		}
		facts = append(facts, fact+either(len(a.Steps) > 1, "", fmt.Sprintf(" at step %d", check.Step)))
	}
	for _, effect := range a.Effects {
		facts = append(facts, name(effect.Name)+" "+word(effect.Value))
	}
	for _, e := range expects {
		facts = append(facts, s.expected(e)...)
	}
	if facts != nil {
		c.Lines = append(c.Lines, Line{Text: list(facts, "and")})
	}
	return c
}

// expected says the parts of an expectation that speak of state and formulas, not of the answer's fields.
func (s *sheet) expected(e *ir.Expr) []string {
	if e.Op == ir.OpAnd {
		return append(s.expected(e.Args[0]), s.expected(e.Args[1])...)
	}
	answers, calls := false, false
	e.Walk(func(part *ir.Expr) bool {
		answers, calls = answers || part.Op == ir.OpAnswer, calls || part.Op == ir.OpFormula && part.Formula.Params != nil
		return part.Op != ir.OpFormula
	})
	w := &wording{sheet: s, still: true, bare: true}
	switch {
	case answers:
		return nil
	case calls:
		return []string{strings.Replace(name(e.Span.Text()), " == ", " is ", 1)}
	case e.Op == ir.OpNot && e.Args[0].Op <= ir.OpFormula:
		return []string{w.amount(e.Args[0]) + ": no"}
	case e.Op <= ir.OpFormula:
		return []string{w.amount(e) + ": yes"}
	}
	return []string{joined(w.claims(e, false, ir.OpAnd), " and ").text}
}

// An assignment is a name=value of a plan.
type assignment struct{ name, value string }

// planFields splits a step of a valid plan into its words.
func planFields(step string) []string {
	step, _, _ = strings.Cut(step, "#")
	return strings.Fields(strings.NewReplacer(" = ", "=", " =", "=", "= ", "=").Replace(strings.Join(strings.Fields(step), " ")))
}

func assignments(text string) (found []assignment) {
	for _, field := range planFields(strings.ReplaceAll(text, ";", " ")) {
		if name, x, ok := strings.Cut(field, "="); ok {
			found = append(found, assignment{name, x})
		}
	}
	return found
}

func (a assignment) words() string {
	label, x := name(strings.ReplaceAll(a.name, ".", " ")), strings.Replace(name(a.value), "-", "−", 1)
	down, negative := strings.CutPrefix(a.value, "-")
	kind, thing, _ := strings.Cut(a.name, ".")
	switch {
	case a.name == "terrain":
		return "into " + x
	case a.name == "from":
		return "out of " + x
	case a.name == "to" || a.name == "by":
		return label + " " + x
	case a.name == "rise" && a.value != "0":
		return either(negative, "up ", "down ") + down + either(down == "1", " levels", " level")
	case a.name == "bearing":
		return x + "° from straight ahead"
	case kind == "edge" && a.value == "true":
		return "across " + article(name(thing))
	case a.value == "true":
		return "with " + label
	case a.value == "false":
		return "without " + label
	}
	return "with " + label + " " + x
}

// planWords says a plan as "Walk ×2 into mud; end the turn".
func planWords(plan string) string {
	var steps []string
	for line := range strings.Lines(plan) {
		line, _, _ = strings.Cut(line, "#")
		for step := range strings.SplitSeq(line, ";") {
			var action, details []string
			for _, field := range planFields(step) {
				count, repeats := strings.CutPrefix(field, "x")
				if _, err := value.Parse(count); repeats && err == nil && action != nil {
					action = append(action, "×"+count)
				} else if label, x, ok := strings.Cut(field, "="); !ok {
					action = append(action, name(field))
				} else if words := (assignment{label, x}).words(); slices.ContainsFunc(details[max(len(details)-1, 0):], with) && with(words) {
					details[len(details)-1] += ", " + strings.TrimPrefix(words, "with ")
				} else {
					details = append(details, words)
				}
			}
			if len(action) > 0 && (action[0] == "next" || action[0] == "end") {
				action[0] = either(action[0] == "end", "end the phase", "end the turn")
			}
			if said := oneLine(strings.Join(action, " ") + " " + strings.Join(details, ", ")); said != "" {
				steps = append(steps, said)
			}
		}
	}
	return capital(strings.Join(steps, "; "))
}

func with(words string) bool { return strings.HasPrefix(words, "with ") }
