package starter

import (
	"strings"
	"testing"

	"github.com/rulec/rulec/cmd/internal/render/handout"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/lint"
	"github.com/rulec/rulec/lang"
)

// passes requires a clean and tidy file, tests that pass and cover it, and a suggested plan that is legal.
func passes(t *testing.T, file File, err error) *interp.Ruleset {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	src := lang.Source{Name: "mine.rule", Data: []byte(file.Text)}
	r, err := interp.Compile(src, nil)
	if err != nil {
		t.Fatal(err)
	}
	if report, err := lint.Check(t.Context(), src, rulefile.Resolve); err != nil || len(report.Findings) > 0 {
		t.Errorf("lint says %+v, %v", report, err)
	}
	if tidy, err := lang.Format(src); err != nil || string(tidy) != file.Text {
		t.Errorf("fmt makes it (%v):\n%s", err, tidy)
	}
	run, err := r.Test()
	if err != nil || len(run.Tests) != 2 || len(run.Tests[0].Failures)+len(run.Tests[1].Failures)+len(run.Uncovered) > 0 {
		t.Errorf("want two passing tests that cover it, got %+v, %v:\n%s", run, err, file.Text)
	}
	if a, err := r.Cost(file.Plan); err != nil || !a.Legal {
		t.Errorf("the plan %q is not legal: %v", file.Plan, err)
	}
	return r
}

func TestEveryGridHasAStarter(t *testing.T) {
	for _, grid := range []string{"square", "hex", "free"} {
		file, err := New(`games/night_"raid".rule`, grid)
		if r := passes(t, file, err); r.Title() != "Night raid" || !strings.Contains(file.Text, "\ngrid "+grid) {
			t.Errorf("%s:\n%s", grid, file.Text)
		}
	}
}

func TestAdviceToTheAuthorStaysOffTheHandout(t *testing.T) {
	for _, grid := range []string{"square", "hex", "free"} {
		file, err := New("mine.rule", grid)
		h, err := handout.New(passes(t, file, err), handout.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, advice := range []string{"rulec", "the file", "first terrain"} {
			if strings.Contains(string(h.Markdown()), advice) {
				t.Errorf("%s: the players read about %q", grid, advice)
			}
		}
	}
}

func TestEveryGameGetsTwoHouseRules(t *testing.T) {
	for _, game := range rulefile.Games() {
		t.Run(game.Name, func(t *testing.T) {
			base, err := interp.Load(game.Name)
			if err != nil {
				t.Fatal(err)
			}
			file, err := Variant("mine.rule", base)
			passes(t, file, err)
			if !strings.Contains(file.Text, "\noverride ") || !strings.Contains(file.Text, "\nmultiplier ") {
				t.Errorf("want an override and a multiplier:\n%s", file.Text)
			}
		})
	}
}
