package interp_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

func compile(t testing.TB, text string) *interp.Ruleset {
	t.Helper()
	r, err := interp.Compile(lang.Source{Name: "t.rule", Data: []byte(text)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func load(t testing.TB, name string) *interp.Ruleset {
	t.Helper()
	r, err := interp.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// TestRuleFiles runs the test blocks of every game, and of the files that pin down the language.
func TestRuleFiles(t *testing.T) {
	names, _ := filepath.Glob("testdata/semantics/*.rule")
	for _, game := range rulefile.Games() {
		names = append(names, game.Name)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			run, err := load(t, name).Test()
			if err != nil || len(run.Tests) == 0 {
				t.Fatalf("no tests ran: %v", err)
			}
			for _, test := range run.Tests {
				for _, failure := range test.Failures {
					t.Errorf("%s: %v", test.Title, failure)
				}
			}
		})
	}
}

func TestErrorsOfEvaluationHaveTheirPlace(t *testing.T) {
	const head = "input n: 0..9 = 0; state s: 0..2; pool p; table t { | k | v |\n| 1 | 1 | }\n"
	for _, c := range []struct{ rules, plan, code, marked string }{
		{"move m { cost = 1 + 6 / n }", "m", "division-by-zero", "6 / n"},
		{"move m { cost = 10 ^ (n * 3) }", "m n=9", "overflow", "10 ^ (n * 3)"},
		{"move m { cost = 2; fee = -n }", "m n=3", "negative-price", "fee = -n"},
		{"move m { cost = t[n].v }", "m n=1; m n=2", "missing-row", "t[n].v"},
		{"move m { add s = 1 }", "m x3", "out-of-domain", "add s = 1"},
		{"move m { set s = 0 }; rule r { set s = n }", "m; m n=1", "two-values", "set s = n"},
		{"move m { round up; round down when n > 0 }", "m n=1", "two-values", "round down when n > 0"},
		{"move m { add facing = n / 2 }", "m n=1", "out-of-domain", "add facing = n / 2"},
		{"phase a times n - 1 { }; move m { }", "m", "bad-times", "n - 1"},
		{"rule r after turn { cost = 1 / n }", "end", "division-by-zero", "1 / n"},
		{"report r = 1 / n", "next", "division-by-zero", "1 / n"},
	} {
		_, err := compile(t, head+c.rules).Cost(c.plan)
		d, ok := errors.AsType[*lang.Diagnostic](err)
		if !ok || d.Code != c.code || d.Line != 3 || d.Source[d.Column-1:d.EndColumn-1] != c.marked {
			t.Errorf("%s: got %+v, want %s at %q", c.rules, err, c.code, c.marked)
		}
	}
}

func TestAdviceFitsHowAStateLeftItsRange(t *testing.T) {
	r := compile(t, "input by = 0; state s: 0..2; move m { add s = by }")
	for plan, want := range map[string]string{"m by=3": "write clamped", "m by=0.5": "a finer step"} {
		if _, err := r.Cost(plan); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", plan, err, want)
		}
	}
}

func TestBadPlansSayWhatToWrite(t *testing.T) {
	r := load(t, "testdata/semantics/turns.rule")
	for plan, want := range map[string]string{
		"wlak":                          "Did you mean walk?",
		"walk walk":                     "Put ; between steps",
		"walk 3":                        "write x3",
		"walk x0":                       "from x1 up",
		"walk x100001":                  "limit of 100000 steps",
		"walk x99999999999999999999999": "limit of 100000 steps",
		"walk bursts=4":                 "bursts can be 1..3, not 4",
		"walk bursts=1.5":               "1..3 in steps of 1, not 1.5",
		"walk bursts=1,5":               "as in 1.5",
		"walk distance=5ft":             "distance=5",
		"walk distance=1.5":             "whole cells",
		"walk length=2":                 "a choice of bound",
		"walk leak=1 leak=2":            "given twice",
		"walk; walk pace=fast":          "chosen for a whole turn",
		"end rise=1":                    "belongs to a move",
		"walk @1,1":                     "--from",
		"walk x9; wlak":                 "Did you mean walk?",
		"walk effort=1":                 "is a formula",
	} {
		if _, err := r.Cost(plan); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", plan, err, want)
		}
	}
}

func TestRulesetIsSafeToShare(t *testing.T) {
	r := load(t, "sweat")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for n, sweat := range []int32{0, 0, 1, 2} {
				a, err := r.Cost(strings.Repeat("walk;", n+1))
				if err != nil || a.Cost.Get("sweat") != interp.Int(sweat) {
					t.Errorf("%d squares: got %+v, %v", n+1, a, err)
				}
			}
			if reach, err := r.Reach(t.Context(), interp.Query{Moves: []string{"walk"}}); err != nil || reach.Len() != 9*9 {
				t.Errorf("got %v, %v", reach, err)
			}
		})
	}
	group.Wait()
}

// TestPricerAgreesWithCost goes through more situations than a pricer or a frame remembers, twice.
func TestPricerAgreesWithCost(t *testing.T) {
	r := compile(t, `input load: 0..9999; input cap: 0..9999 = load + 3; terrain lawn = 1; terrain bog = 4; pool p = cap
		phase a { budget = 20 }; phase b { fee = 1 }
		move m { cost = terrain.cost * (load % 7) + rise; forbid "steep" when rise > 1; check "Grip" when load % 5 == 0; minimum = 0 }`)
	pricer, err := r.Pricer("m", []string{"load", "terrain", "rise"}, "from=bog")
	if err != nil {
		t.Fatal(err)
	}
	for i := range 2 * 9000 {
		values := []interp.Value{interp.Int(int32(i % 9000)), interp.Symbol([]string{"lawn", "bog"}[i%9000%11%2]), interp.Int(int32(i%4 - 1))}
		quote, err := pricer.Price(values...)
		a, failed := r.Cost("m from=bog load=" + values[0].String() + " terrain=" + values[1].String() + " rise=" + values[2].String())
		if err != nil || failed != nil {
			t.Fatal(err, failed)
		}
		cost, why := a.Cost, ""
		if !a.Legal {
			cost, why = a.Refusal.Attempt.Price, a.Refusal.Message
		}
		if quote.Legal != a.Legal || !slices.Equal(quote.Cost, cost) || quote.Refusal != why || quote.Risky != (len(a.Checks) > 0) {
			t.Fatalf("%v: the pricer gives %+v, and Cost %+v", values, quote, a)
		}
	}
	for _, values := range [][]interp.Value{nil, {interp.Int(-1), interp.Symbol("bog"), {}}, {{}, interp.Symbol("sea"), {}}, {{}, {}, {}}} {
		if quote, err := pricer.Price(values...); err == nil {
			t.Errorf("%v was priced as %+v", values, quote)
		}
	}
}

func FuzzPlan(f *testing.F) {
	for _, seed := range []string{
		"walk x2; bound length=4; next x2\nend pace=fast # a comment", "phase=burst spent.movement=1/3; glide; dive leak=9; end x3",
		"walk @1,0 @2,1; hop @4,1; drive @4,2 unit=wheels", `swap a=−1 b = 2; walk bearing=-45 near.foe=1 terrain="floor"`,
	} {
		f.Add(seed)
	}
	var games []*interp.Ruleset
	for _, name := range []string{"turns", "prices", "state"} {
		games = append(games, load(f, "testdata/semantics/"+name+".rule"))
	}
	f.Fuzz(func(t *testing.T, plan string) {
		for _, r := range games {
			onMap := func(plan string) (*interp.Answer, error) { return r.CostOn(interp.Start{}, plan) }
			for _, cost := range []func(string) (*interp.Answer, error){r.Cost, onMap} {
				a, err := cost(plan)
				if d, ok := errors.AsType[*lang.Diagnostic](err); err != nil && (!ok || d.Code == "internal") {
					t.Fatalf("%q: %v", plan, err)
				}
				if err == nil && (a.Legal != (a.Refusal == nil) || !a.Legal && a.Refusal.Step != len(a.Steps)+1) {
					t.Fatalf("%q: %+v", plan, a)
				}
			}
		}
	})
}
