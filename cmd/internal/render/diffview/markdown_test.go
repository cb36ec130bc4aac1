package diffview_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulec/rulec/cmd/internal/render/diffview"
	"github.com/rulec/rulec/interp/diff"
)

func TestACommentFitsGitHub(t *testing.T) {
	const limit, files = 65_536, 90
	report := &diff.Report{Verdict: diff.Different, Direction: diff.Harder, Exhaustive: true}
	for range 20 {
		report.Changes = append(report.Changes, diff.Change{Subject: strings.Repeat("walk ", 40), Effect: "1 → 2", Summary: "a change"})
	}
	for _, all := range []bool{false, true} {
		set := &diffview.Set{Old: "old", New: "new", All: all}
		for i := range files {
			set.Add(diffview.File{Name: fmt.Sprint("game", i, ".rule"), Status: diffview.Changed, Diff: &diffview.View{Report: report, All: all}})
		}
		var out strings.Builder
		set.Markdown(&out)
		text := out.String()
		if (len(text) > limit) != all || strings.Contains(text, "left out") == all || strings.Count(text, "| changed |") != files {
			t.Errorf("with all=%v, there are %d bytes:\n%.2000s", all, len(text), text)
		}
	}
}
