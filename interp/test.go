package interp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/lang"
)

// A TestRun is the result of a rule file's own test blocks. A variant's base has no part in it.
type TestRun struct {
	Tests []TestResult `json:"tests"`
	// Clauses counts the file's clauses and multipliers, and Uncovered are those whose conditions
	// held in no test.
	Clauses   int          `json:"clauses"`
	Uncovered []lang.Place `json:"uncovered"`
}

// A TestResult is one test block. It passed if it has no failures.
type TestResult struct {
	Title    string             `json:"title"`
	Place    lang.Place         `json:"place"`
	Failures []*lang.Diagnostic `json:"failures"`
}

// maxTestWork bounds the effort of all of a file's tests together, at a few seconds.
const maxTestWork = 100_000_000

// Test runs the rule file's test blocks. It fails only if they, or one of their plans, are past a limit.
func (r *Ruleset) Test() (*TestRun, error) {
	if err := r.loaded(); err != nil {
		return nil, err
	}
	if r.whole != nil {
		whole, err := r.whole()
		if err != nil {
			return nil, err
		}
		return whole.Test()
	}
	run := &TestRun{Tests: []TestResult{}, Uncovered: []lang.Place{}}
	p, applied, work := plan.NewPlayer(r.machine), map[*ir.Clause]bool{}, 0
	for _, test := range r.machine.Tests {
		result := TestResult{Title: test.Name, Place: test.NameSpan.Place(), Failures: []*lang.Diagnostic{}}
		for _, trial := range test.Trials {
			p.Reset()
			p.Applied = func(c *ir.Clause) { applied[c] = true }
			failures := try(p, trial)
			if len(failures) > 0 && failures[0].Code == "limit" {
				return nil, failures[0]
			}
			result.Failures = append(result.Failures, failures...)
			if work += p.Work; work > maxTestWork {
				return nil, source.Errorf(test.NameSpan, "limit",
					"the tests up to here are past the limit of %d million operations; make their plans shorter", maxTestWork/1_000_000)
			}
		}
		run.Tests = append(run.Tests, result)
	}
	for _, c := range ownClauses(r.machine.Ruleset) {
		if run.Clauses++; !applied[c] {
			run.Uncovered = append(run.Uncovered, c.Span.Place())
		}
	}
	return run, nil
}

func ownClauses(r *ir.Ruleset) []*ir.Clause {
	all := slices.DeleteFunc(r.Clauses(), func(c *ir.Clause) bool { return c.Span.File != r.Files[0] })
	slices.SortFunc(all, func(a, b *ir.Clause) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return all
}

// try plays one plan of a test, and returns what did not go as expected.
func try(p *plan.Player, trial *ir.Trial) (failures []*lang.Diagnostic) {
	text := trial.PlanSpan
	if text.File == nil || text.Text() != trial.Plan {
		text = notation.Text("plan", trial.Plan)
	}
	parsed, err := notation.Parse(text)
	var t *plan.Transcript
	if err == nil {
		t, err = plan.Run(p, parsed, nil, grid.Cell{})
	}
	if err != nil {
		return append(failures, failure(err, trial.PlanSpan))
	}
	if t.Refused != nil && !slices.ContainsFunc(trial.Expects, readsLegality) {
		d := source.Errorf(trial.PlanSpan, "refused", "this plan is refused; if it should be, add \"expect not legal\"")
		return append(failures, withRefusal(d, t))
	}
	p.Applied = nil
	p.Answer = func(e *ir.Expr, arg value.Value) (value.Value, error) {
		p.Work += len(t.Steps)
		return t.Field(p.M, e, arg)
	}
	for _, expect := range trial.Expects {
		if ok, err := p.Holds(expect); err != nil {
			failures = append(failures, failure(err, expect.Span))
		} else if !ok {
			failures = append(failures, withRefusal(disappointed(p, expect), t))
		}
	}
	return failures
}

func readsLegality(expect *ir.Expr) (found bool) {
	expect.Walk(func(e *ir.Expr) bool {
		found = found || e.Op == ir.OpAnswer && (e.Field == ir.FieldLegal || e.Field >= ir.FieldRefusalStep && e.Field <= ir.FieldRefusalPrice)
		return !found
	})
	return found
}

// failure places an error within the test, unless it has a place in a rule file.
func failure(err error, at source.Span) *lang.Diagnostic {
	d, ok := errors.AsType[*lang.Diagnostic](err)
	if !ok {
		return source.Errorf(at, "bad-plan", "%v", err)
	}
	if d.File == "" || d.File == "plan" {
		return source.Errorf(at, d.Code, "%s", d.Message)
	}
	return d
}

func withRefusal(d *lang.Diagnostic, t *plan.Transcript) *lang.Diagnostic {
	if t.Refused != nil {
		why := &t.Refused.Outcome.Refusal
		d.Related = append(d.Related, source.Related{
			Place:   why.Span().Place(),
			Message: fmt.Sprintf("step %d, %s, is refused: %s", len(t.Steps)+1, t.Refused.Name, why.Message()),
		})
	}
	return d
}

// disappointed describes a false expectation by the values on its sides.
func disappointed(p *plan.Player, e *ir.Expr) *lang.Diagnostic {
	for e.Op == ir.OpAnd {
		e = e.Args[slices.IndexFunc(e.Args, func(arg *ir.Expr) bool { ok, _ := p.Holds(arg); return !ok })]
	}
	var values []string
	e.Walk(func(part *ir.Expr) bool {
		if o := part.Op.Operator(); o != nil && o.Gives == value.Boolean {
			return true
		}
		if x, err := p.Eval(part); err == nil && part.Op != ir.OpConst {
			text := x.String()
			if part.Type.Kind == value.Text || text == "" {
				text = fmt.Sprintf("%q", source.Clip(text))
			}
			values = append(values, source.Clip(part.Span.Text())+" is "+text)
		}
		return false
	})
	message := "expected " + source.Clip(e.Span.Text())
	if values != nil {
		message += ", but " + source.List(values, "and")
	}
	return source.Errorf(e.Span, "expectation", "%s", message)
}
