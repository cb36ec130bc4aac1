package handout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// mostSteps bounds the steps of all the worked examples together.
const mostSteps = 20_000

// examples makes a row for each plan of each test that passes, and has no "for", map or
// search. They play with the usual numbers,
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
		if len(run.Tests[i].Failures) > 0 || test.For != nil || slices.ContainsFunc(test.Trials, (*ir.Trial).OnGround) {
			continue
		}
		title := Cell{Lines: []Phrase{{Lead: capital(test.Name)}}}
		for _, trial := range test.Trials {
			if s.isOthers(trial) {
				continue
			}
			var settings []string
			who := ""
			if trial.Profile != nil {
				p, _ := s.ruleset.Profiles().Find(trial.Profile.Name) // it is one of them
				settings, who = p.Settings, oneLine(p.Name)+": "
			}
			a, err := s.ruleset.Cost(notation.After(settings, trial.Plan.Text))
			if err != nil {
				continue // in a report, which the test did not need
			}
			if steps += len(a.Steps); steps > mostSteps {
				return out, source.Errorf(test.NameSpan, "limit", "the tests up to here are past a handout's limit of %d steps; leave them out with --no-examples", mostSteps)
			}
			out.add(title, text(who+planWords(trial.Plan.Text)), s.outcome(a, trial.Expects))
			title = Cell{}
		}
	}
	return out, nil
}

// outcome gives the price of a plan or its refusal, and whatever else the test expects.
func (s *sheet) outcome(a *interp.Answer, expects []ir.Expect) (c Cell) {
	switch {
	case a.Refusal != nil && a.Refusal.Step == 1:
		c.Lines = []Phrase{{Lead: "Not allowed:", Text: a.Refusal.Message}}
	case a.Refusal != nil:
		c.Lines = []Phrase{{Lead: fmt.Sprintf("Step %d is not allowed:", a.Refusal.Step), Text: a.Refusal.Message}}
	case len(a.Steps) == 1:
		c.Lines = []Phrase{{Text: name(words.NewReceipt(&a.Steps[0], false).Sums())}}
	case len(a.Steps) > 1:
		c.Lines = []Phrase{{Text: "costs " + name(words.Amounts(a.Cost)) + either(a.Turns > 1, "", fmt.Sprintf(", over %d turns", a.Turns))}}
	}
	var facts []string
	for _, check := range a.Checks {
		fact := "roll " + check.Name
		if check.Target != nil {
			fact += " against " + word(*check.Target)
		}
		facts = append(facts, fact+either(len(a.Steps) > 1, "", fmt.Sprintf(" at step %d", check.Step)))
	}
	if len(a.Checks) > 0 && a.ChanceExact != nil {
		facts = append(facts, "a chance of "+value.Percent(a.ChanceExact)+either(len(a.Checks) > 1, "", " to pass them all"))
	}
	forced := 0
	for _, step := range a.Steps {
		forced += len(slices.DeleteFunc(slices.Clone(step.Forced), func(f interp.ForcedStep) bool { return f.Stopped != "" }))
	}
	if forced > 0 {
		facts = append(facts, words.Count(forced, "forced step"))
	}
	for _, effect := range a.Effects {
		facts = append(facts, name(effect.Name)+" "+word(effect.Value))
	}
	for _, e := range expects {
		if e.When == nil {
			facts = append(facts, s.expected(e.Claim)...)
		}
	}
	if facts != nil {
		c.Lines = append(c.Lines, Phrase{Text: list(facts, "and")})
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

func (a assignment) words() string {
	figureWords := map[string]string{"occupants": "onto %s", "near": "into the reach of %s", "was_near": "from within the reach of %s", "leaving": "out of the reach of %s"}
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
	case kind == "link" && a.value == "true":
		return "along " + name(thing)
	case kind == "terrain" && a.value == "true":
		return "onto ground marked " + name(thing)
	case a.name == "dx":
		return down + either(negative, " east", " west")
	case a.name == "dy":
		return down + either(negative, " south", " north")
	case figureWords[kind] != "" && thing != "":
		return fmt.Sprintf(figureWords[kind], either(x == "1", x+" "+name(thing)+" figures", article(name(thing))))
	case a.value == "true":
		return "with " + label
	case a.value == "false":
		return "without " + label
	}
	return "with " + label + " " + x
}

// planWords says a valid plan as "Walk ×2 into mud; end the turn".
func planWords(text string) string {
	plan, _ := notation.Parse(notation.Text("plan", text))
	var steps []string
	for _, c := range append(plan.Commands, notation.Command{Assignments: plan.Trailing}) {
		action := name(c.Word.Text())
		if action == notation.Next || action == notation.End {
			action = either(action == notation.End, "end the phase", "end the turn")
		}
		if c.Repeats > 1 {
			action += fmt.Sprintf(" ×%d", c.Repeats)
		}
		own := slices.IndexFunc(append(c.Assignments, notation.Assignment{}), func(a notation.Assignment) bool { return !a.Alone })
		steps = append(steps, details(c.Assignments[:own]), oneLine(action+" "+details(c.Assignments[own:])))
	}
	return capital(notation.Join(steps...))
}

func details(assignments []notation.Assignment) string {
	var said []string
	for _, a := range assignments {
		words := assignment{a.Name.Text(), a.Value.Text()}.words()
		if n := len(said); n > 0 && with(said[n-1]) && with(words) {
			said[n-1] += ", " + strings.TrimPrefix(words, "with ")
		} else {
			said = append(said, words)
		}
	}
	return strings.Join(said, ", ")
}

func with(words string) bool { return strings.HasPrefix(words, "with ") }
