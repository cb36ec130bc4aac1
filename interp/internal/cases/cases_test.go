package cases_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

func machine(r *interp.Ruleset) *step.Machine { return step.New(ir.Open((*ir.Sealed)(r.Program()))) }

func space(t *testing.T, texts ...string) *cases.Space {
	t.Helper()
	var machines []*step.Machine
	for _, text := range texts {
		r, err := interp.Compile(lang.Source{Name: "t.rule", Data: []byte("pool mp\n" + text)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		machines = append(machines, machine(r))
	}
	return cases.NewSpace(machines...)
}

// plans prices the move "go" on every side, and lists the cases as plans.
func plans(t *testing.T, s *cases.Space, q cases.Question) ([]string, cases.Coverage) {
	t.Helper()
	var found []string
	w := s.NewWalker()
	q.Move = "go"
	cover := w.Each(t.Context(), q, func(c *cases.Case) bool {
		for _, f := range w.Frames {
			_, _ = f.Price(f.M.OnMove[0], f.M.Pools[0], f.M.NewOutcome(false))
		}
		found = append(found, s.Plan(0, "go", c.Picks()))
		return true
	})
	return found, cover
}

func TestCases(t *testing.T) {
	for _, tc := range []struct {
		name  string
		sides []string
		want  []string
	}{
		{"only what is read", []string{"input a = false\ninput b: 1..3\ninput c: 1..9\nmove go { cost = if a then b else 1 }"},
			[]string{"go", "go a=true", "go a=true b=2", "go a=true b=3"}},
		{"values that are alike", []string{"input a: 1..100\nmove go { cost = 1 when a > 40 }"}, []string{"go", "go a=41"}},
		{"a long range", []string{"input a: 1..900000\nmove go { cost = 1 when a == 777 }"},
			[]string{"go", "go a=2", "go a=776", "go a=777", "go a=778", "go a=899999", "go a=900000"}},
		{"a window", []string{"move go { cost = 1 when rise * 2 == 80 }"}, []string{"go", "go rise=1", "go rise=40"}},
		{"in place", []string{"move go { range = 0; cost = corners; cost = 1 when diagonal }"}, []string{"go"}},
		{"a range", []string{"input far: 2..3\nmove go { range = 2..far; cost = distance }"},
			[]string{"go distance=2", "go distance=2 far=3", "go distance=3 far=3"}},
		{"shared values", []string{"input a: 1..4 = 3\nmove go { cost = a }", "input a: 3..9\nmove go { cost = 2 }"}, []string{"go", "go a=4"}},
		{"either side's constants", []string{"input a: 1..9\nmove go { cost = 1 when a > 3 }", "input a: 1..9\nmove go { cost = 1 when a > 4 }"},
			[]string{"go", "go a=4", "go a=5"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got, cover := plans(t, space(t, tc.sides...), cases.Question{})
			if !slices.Equal(got, tc.want) || cover.Sampled {
				t.Errorf("got %q (sampled: %v), want %q", got, cover.Sampled, tc.want)
			}
		})
	}
}

func TestOnlyAndKeep(t *testing.T) {
	s := space(t, "input a: 1..9\ninput b: 1..9\nmove go { cost = a + b }")
	got, _ := plans(t, s, cases.Question{
		Only: map[string][]value.Value{"a": {value.Int(4), value.Int(7)}}, Keep: func(*cases.Variable) bool { return true },
	})
	if want := []string{"go a=4", "go a=7"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProofNeedsACompleteWindow(t *testing.T) {
	for condition, want := range map[string]bool{"rise > 2": true, "rise % 7 == 5": false} {
		_, cover := plans(t, space(t, "move go { cost = 1 when "+condition+" }"), cases.Question{})
		if cover.Proved() != want || len(cover.Bounds) != 1 || cover.Bounds[0].Name != "rise" {
			t.Errorf("%s: %+v", condition, cover)
		}
	}
}

func TestSamplingIsSaidAndRepeats(t *testing.T) {
	s := space(t, "input a: 1..999\ninput b: 1..999\ninput c: 1..999\nmove go { cost = a * b * c }")
	first, cover := plans(t, s, cases.Question{Limit: 50_000})
	again, _ := plans(t, s, cases.Question{Limit: 50_000})
	if !cover.Sampled || cover.Work > 51_000 || !slices.Equal(first, again) {
		t.Errorf("coverage %+v; the same twice: %v", cover, slices.Equal(first, again))
	}
}

// A case's plan must play as the case did, or no witness could be trusted.
func TestPlansReplay(t *testing.T) {
	for _, name := range []string{"powersuit", "category", "sweat", "maso", "action",
		"../../../examples/fifth.rule", "../../../examples/mech.rule", "../../../examples/wargame.rule", "../../../examples/three_action.rule"} {
		r, err := interp.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		s := cases.NewSpace(machine(r))
		w, legal := s.NewWalker(), 0
		for _, move := range s.Machines[0].Moves {
			w.Each(t.Context(), cases.Question{Move: move.Name, Limit: 60_000}, func(c *cases.Case) bool {
				o := s.Machines[0].NewOutcome(false)
				if err := w.Frames[0].Step(move, step.Way{}, o); err != nil || o.Refused() {
					return true
				}
				legal++
				plan := s.Plan(0, move.Name, c.Picks())
				a, err := r.Cost(plan)
				if err != nil || !a.Legal || fmt.Sprint(a.Cost[0].Value) != fmt.Sprint(o.Price[0]) {
					t.Errorf("%s: %s should cost %s, but: %v %+v", name, plan, o.Price[0], err, a)
					return false
				}
				return true
			})
		}
		if legal == 0 {
			t.Errorf("%s: no case was legal", name)
		}
	}
}
