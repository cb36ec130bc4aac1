package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/interp/diff"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

func rulesOf(r *interp.Ruleset) *ir.Ruleset { return ir.Open((*ir.Sealed)(r.Program())) }

func compile(t testing.TB, text string) *interp.Ruleset {
	t.Helper()
	r, err := interp.Compile(lang.Source{Name: "game.rule", Data: []byte(text)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func compare(t testing.TB, before, after *interp.Ruleset, o diff.Options) *diff.Report {
	t.Helper()
	report, err := diff.Compare(t.Context(), before, after, o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

const anError = "an error"

// replay answers a witness as its command would, and writes out all of the answer that is play.
func replay(r *interp.Ruleset, w *interp.Witness) string {
	if w.Command == "eval" {
		x, err := r.Eval(w.Args[0], w.Args[1:]...)
		return fmt.Sprint(x, err != nil)
	}
	a, err := cost(r, w.Args)
	if err != nil {
		return anError
	}
	text := fmt.Sprint(a.Legal, a.Cost, a.Length, a.Unit, a.Turns, a.Effects, a.State, a.Reports, a.ChanceExact)
	for _, check := range a.Checks {
		text += fmt.Sprint(" ", check.Name, check.Target, check.Step)
	}
	for _, s := range a.Steps {
		if text += fmt.Sprint(" ", s.Turn, s.PhaseNumber, s.Choices); len(rulesOf(r).Phases) > 1 {
			text += s.Phase
		}
		for _, forced := range s.Forced {
			text += fmt.Sprint(" ", forced.Move, forced.Facts, forced.Stopped != "")
		}
	}
	if !a.Legal {
		text += fmt.Sprint(" ", a.Refusal.Step, a.Refusal.Kind, a.Refusal.Price)
	}
	return text
}

func cost(r *interp.Ruleset, args []string) (*interp.Answer, error) {
	flags := slices.Index(args, "--from")
	if flags < 0 {
		return r.Cost(strings.Join(args, " "))
	}
	ground, err := board.OpenGround(board.Options{})
	if at := slices.Index(args, "--figure"); at > 0 && err == nil {
		figure, _ := board.ParseFigure(args[at+1])
		ground, err = ground.With(figure)
	}
	if err != nil {
		return nil, err
	}
	return r.CostOn(interp.Start{Map: ground}, strings.Join(args[:flags], " "))
}

// judgeWitnesses says what is wrong with the witnesses of a report, if anything is.
func judgeWitnesses(report *diff.Report, before, after *interp.Ruleset) string {
	for _, c := range report.Changes {
		if c.Witness == nil {
			// Diff cannot rule out that it matters whether a step is forced after a turn or after its last phase.
			if !c.NeedsMap && (c.Aspect != "forced" || forcesAfterPhase(before) == forcesAfterPhase(after)) {
				return "no witness: " + c.Summary
			}
			continue
		}
		own := [2]*interp.Witness{c.Old.Witness, c.New.Witness}
		for side := range own {
			if own[side] == nil {
				own[side] = c.Witness
			}
		}
		if replay(before, c.Witness) == replay(after, c.Witness) || replay(before, own[0]) == replay(after, own[1]) {
			return fmt.Sprintf("%s: both sides answer %v alike", c.Summary, c.Witness)
		}
	}
	return ""
}

func forcesAfterPhase(r *interp.Ruleset) bool { return len(step.New(rulesOf(r)).AfterPhase.Forces) > 0 }
