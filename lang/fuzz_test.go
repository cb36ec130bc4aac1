package lang_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang"
)

// seed gives a fuzzer the test files, whole and in short runs of lines.
func seed(f *testing.F) {
	for _, path := range glob(f, "testdata/*/*.rule") {
		var lines []string
		for line := range strings.Lines(string(read(f, path).Data)) {
			if !strings.Contains(line, "#^") {
				lines = append(lines, line)
			}
		}
		f.Add(strings.Join(lines, ""))
		for i := 0; i < len(lines); i += 4 {
			run := strings.Join(lines[i:min(i+4, len(lines))], "")
			if strings.HasPrefix(run, "  ") {
				run = "pool mp\nmove m {\n" + run + "}"
			}
			f.Add(run)
		}
	}
}

func FuzzCheck(f *testing.F) {
	seed(f)
	base := read(f, "testdata/bases/base.rule")
	f.Fuzz(func(t *testing.T, file string) {
		p, err := lang.Check(text(file), func(string, string, bool) (lang.Source, error) { return base, nil })
		if err == nil {
			checkWhole(t, ir.Open((*ir.Sealed)(p)))
			_, err = p.Expression(file[strings.LastIndexAny(file, "=#")+1:])
		}
		found, ok := errors.AsType[lang.Diagnostics](err)
		if ok != (err != nil) {
			t.Fatalf("the error is %T", err)
		}
		for _, d := range found {
			if d.Code == "" || d.File == "" || strings.Contains(d.Message, "%!") && !strings.Contains(file, "%") {
				t.Fatalf("a malformed diagnostic: %+v", d)
			}
		}
	})
}

// checkWhole makes sure that a ruleset lacks nothing that package ir promises.
func checkWhole(t *testing.T, r *ir.Ruleset) {
	needed := []*ir.Expr{r.Grid.Size, r.Grid.Footprint}
	var clauses []*ir.Clause
	for _, v := range r.Vars {
		if v.Role <= ir.TurnChoice {
			needed = append(needed, v.Default)
		}
	}
	for _, terrain := range r.Terrains {
		needed = append(needed, r.TerrainProperties[0].Values[terrain.Symbol])
	}
	for _, formula := range append(r.Reports, r.Formulas...) {
		if formula.Params == nil {
			needed = append(needed, formula.Body)
		}
	}
	for _, m := range r.Moves {
		clauses = append(clauses, m.Clauses...)
		for _, choice := range m.Choices {
			needed = append(needed, choice.Default)
		}
	}
	for _, phase := range r.Phases {
		clauses = append(clauses, phase.Clauses...)
	}
	for _, rule := range r.Rules {
		clauses = append(clauses, rule.Clauses...)
	}
	for _, c := range clauses {
		if c.Kind != ir.Spans && c.Kind != ir.Forbid && c.Kind != ir.Check {
			needed = append(needed, c.Value)
		}
		if c.Kind >= ir.Cost && c.Kind <= ir.Budget && c.Pool == nil || (c.Kind == ir.Set || c.Kind == ir.Add) && c.State == nil {
			t.Fatalf("%q lacks its pool or state", c.Span.Text())
		}
	}
	for _, test := range r.Tests {
		for _, trial := range test.Trials {
			for _, expect := range trial.Expects {
				needed = append(needed, expect.Claim)
			}
		}
	}
	for _, e := range needed {
		if e == nil {
			t.Fatal("an expression is missing, and no mistake was reported")
		}
		e.Walk(func(e *ir.Expr) bool {
			for _, arg := range e.Args {
				if arg == nil || arg.Type.Kind == value.Symbol && len(arg.Type.Symbols) == 0 {
					t.Fatalf("%q lacks an argument or its type", e.Span.Text())
				}
			}
			return true
		})
	}
}

func FuzzFormat(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, file string) {
		if _, err := lang.Format(text(file)); err == nil {
			checkFormat(t, text(file))
		}
	})
}
