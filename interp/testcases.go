package interp

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/plan"
)

// prove runs a test for every combination of what it varies, which is once if it varies nothing.
func (t *tester) prove(test *ir.Test, result *TestResult) {
	checked := map[*ir.Expr]bool{}
	var simplest *attempt
	try := func(given []plan.Setting, unusual int) bool {
		if simplest == nil || unusual < simplest.unusual {
			if a := t.attempt(test, given, checked); a.failures != nil {
				simplest, a.unusual = a, unusual
			}
		}
		// The first case has the usual value of everything, so after it none is simpler than 1.
		return (simplest == nil || simplest.unusual > 1) && t.work <= t.allowed
	}
	var untried error
	if test.For == nil {
		try(nil, 0)
	} else {
		result.Cases, untried = t.eachCase(test, try)
	}
	switch {
	case simplest != nil:
		result.Failures, result.Witnesses = simplest.failures, simplest.witnesses
	case untried != nil:
		result.Failures = append(result.Failures, failure(untried, test.NameSpan))
	case t.work > t.allowed && test.For == nil:
		result.Failures = append(result.Failures, tooLong(test.NameSpan, "make its searches smaller, or move it to another file"))
	default:
		for _, trial := range test.Trials {
			for _, expect := range trial.Expects {
				if !checked[expect.Claim] && expect.When != nil {
					result.Unchecked = append(result.Unchecked, expect.When.Span.Place())
				}
			}
		}
	}
}

func tooLong(at source.Span, advice string) *source.Diagnostic {
	return source.Errorf(at, "unproved", "this test was not finished: it is past the limit of %d million operations for one test, or %d million for a file; %s",
		maxProofWork/1_000_000, 2*maxProofWork/1_000_000, advice)
}

// eachCase calls try on every combination that a step can have, until it returns false. unusual
// counts the values that are not their variable's usual one. The error says that some were not tried.
func (t *tester) eachCase(test *ir.Test, try func(given []plan.Setting, unusual int) bool) (tried int, untried error) {
	only := map[string][]value.Value{}
	for _, varied := range test.For {
		values, all := t.valuesOf(test, varied)
		if only[varied.Var.Name] = values; !all && untried == nil {
			untried = source.Errorf(varied.Span, "unproved",
				"%s can be any %s, so not every case can be tried; give it a range here, as in \"for %[1]s: %[3]s\"", varied.Var.Name, kindName(varied.Var), example(varied.Var))
		}
	}
	w := cases.NewSpace(t.machine).NewWalker()
	question := cases.Question{Lone: true, Only: only, Keep: func(*cases.Variable) bool { return true }, Limit: math.MaxInt}
	given := make([]plan.Setting, len(test.For))
	cover := w.Each(context.Background(), question, func(c *cases.Case) bool {
		const perCase = 50
		unusual := 0
		for i, varied := range test.For {
			x, _ := w.Frames[0].Stored(varied.Var) // it is among the values listed, and those cannot fail
			if given[i] = (plan.Setting{Var: varied.Var, Value: x}); x != only[varied.Var.Name][0] {
				unusual++
			}
		}
		if t.work += perCase * len(given); !c.Real() {
			return t.work <= t.allowed
		}
		tried++
		return try(given, unusual)
	})
	switch {
	case untried == nil && cover.Stopped:
		untried = tooLong(test.For[0].Span, "vary fewer names, or give them shorter ranges")
	case tried == 0:
		untried = source.Errorf(test.For[0].Span, "unproved", "no step has these values together, so this test tried nothing")
	}
	return tried, untried
}

// valuesOf lists what a test gives a name, the usual value first. If there is no end to the values it
// lists a few, in case one is a counterexample, and reports false.
func (t *tester) valuesOf(test *ir.Test, varied *ir.Varied) (values []value.Value, all bool) {
	v, d := varied.Var, varied.Domain
	move := t.chooser(test, v)
	if d == nil {
		d = plan.DomainOf(v, move)
	}
	usual, err := ir.Step{Ruleset: t.machine.Ruleset, Reader: ir.Known(func(*ir.Var) (value.Value, bool) { return value.Value{}, true })}.Usual(v)
	if c := move.Choice(v); c != nil {
		usual, err = ir.Fold(c.Default, nil)
	} else if v.Default != nil {
		usual, err = (&Mover{rules: t.Ruleset}).Value(v.Name)
	}
	for i := range d.Len() {
		values = append(values, d.At(i))
	}
	if all = values != nil; !all && v.Type.Kind == value.Symbol {
		values, all = slices.Clone(v.Type.Symbols), true
	} else if !all {
		values = []value.Value{usual}
		for _, by := range []int64{1, -1, 2, -2, 3, -3} {
			if x, err := value.Add(usual, value.Int(by)); err == nil && v.Type.Kind == value.Number && (value.Sign(x) >= 0 || !v.NeverNegative()) {
				values = append(values, x)
			}
		}
	}
	t.work += len(values)
	if i := slices.Index(values, usual); i > 0 && err == nil {
		values = slices.Insert(slices.Delete(values, i, i+1), 0, usual)
	}
	return values, all
}

// chooser returns the move whose domain a step's choice has: the first in the test's plans that has
// the choice, or else the first declared.
func (t *tester) chooser(test *ir.Test, v *ir.Var) *ir.Move {
	var moves []*ir.Move
	for _, trial := range test.Trials {
		if parsed, err := notation.Parse(notation.Text("plan", trial.Plan.Text)); err == nil && v.Role == ir.StepChoice {
			for _, c := range parsed.Commands {
				move, _ := plan.FindMove(t.machine, c.Word.Text())
				moves = append(moves, move)
			}
		}
	}
	for _, move := range append(moves, t.machine.Moves...) {
		if move.Choice(v) != nil {
			return move
		}
	}
	return nil
}

func example(v *ir.Var) string {
	switch {
	case v.Type.Kind == value.Text:
		return `"a" | "b"`
	case v.NeverNegative() || v.Builtin == nil:
		return "0..3"
	}
	return "-3..3"
}

// withCase returns a plan that has a case's values: what lasts before its first step, and facts and
// choices on every step that can take them. What the plan itself gives wins.
func (t *tester) withCase(p *notation.Plan, given []plan.Setting) *notation.Plan {
	if given == nil {
		return p
	}
	b := &t.machine.Builtin
	commands := append(slices.Clone(p.Commands), notation.Command{Assignments: p.Trailing})
	// A plan gives direction or bearing, since each follows from the other.
	isAngle := func(name string) bool { return name == b.Direction.Name || name == b.Bearing.Name }
	moved := false
	for i := range commands {
		c := &commands[i]
		var move *ir.Move
		if name := c.Word.Text(); name == notation.Then {
			continue
		} else if name != "" && name != notation.End && name != notation.Next {
			move, _ = plan.FindMove(t.machine, name)
		}
		own := slices.Clone(c.Assignments)
		for _, s := range given {
			v := s.Var
			takes := v.Lasts() && i == 0 || v.Role == ir.Fact && move != nil || move.Choice(v) != nil || v.Role == ir.Ground && (move != nil || !moved && c.Word.File != nil || len(commands) == 1)
			if takes && !slices.ContainsFunc(own, func(a notation.Assignment) bool {
				return strings.EqualFold(a.Name.Text(), v.Name) || v.Builtin != nil && isAngle(v.Name) && isAngle(a.Name.Text())
			}) {
				own = append(own, notation.Assignment{Name: notation.Text("plan", v.Name), Value: notation.Text("plan", s.Value.String())})
			}
		}
		c.Assignments, moved = own, moved || move != nil
	}
	last := len(commands) - 1
	return &notation.Plan{Commands: commands[:last], Trailing: commands[last].Assignments}
}
