// Package diffview shows a comparison of two rulesets: as text, as Markdown, as tests, and on a map.
// Wrap a diff.Report in a [View], and give [View.AddMap] what [CompareOn] finds. A [Set] holds several views.
package diffview

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/diff"
)

// A View is a report with its map, which may be nil. As JSON it is the command's answer.
type View struct {
	*diff.Report
	Map *Map `json:"map,omitempty"`
	// Characters is nil unless profiles were compared.
	Characters []Fate `json:"characters,omitempty"`
	// All lifts the limits on how much is listed.
	All bool `json:"-"`
}

// How much is listed unless All is set: files or rows of a set, items of a list, and lines of one
// declaration or change.
const (
	mostFiles = 100
	mostItems = 20
	mostLines = 6
)

// some returns as much of a list as is shown, and words for the rest.
func some[T any](v *View, list []T, most int) (shown []T, rest string) {
	if v.All || len(list) <= most+1 {
		return list, ""
	}
	return list[:most], fmt.Sprintf("and %d more; --all lists them", len(list)-most)
}

// Headline returns the verdict in a few words, and the sentence that backs it.
func (v *View) Headline() (headline, backing string) {
	ways := map[string]int{}
	for _, c := range v.Changes {
		ways[c.Direction]++
	}
	tried := "Every case that the edits touch was tried."
	switch {
	case !v.Exhaustive:
		tried = "Not every case was settled; " + words.Count(v.Cases, "case") + " were tried."
	case v.Cases == 0 && v.Verdict == diff.Same:
		tried = "The rules are alike, down to all that they read."
	}
	switch {
	case v.Verdict == diff.Same && len(v.Tests.Broken) > 0:
		return "No change in the steps compared, but the edit breaks " + words.Count(len(v.Tests.Broken), "old test"), tried
	case v.Verdict == diff.Same:
		return "Plays the same", tried
	case v.Verdict == diff.NoneFound:
		return "No difference found, but not proved the same", tried
	case v.Direction != diff.Mixed:
		return "Only ever " + v.Direction, tried
	case ways[diff.Easier]+ways[diff.Harder] == 0:
		return "Different, in ways that cannot be called easier or harder", tried
	}
	var counts []string
	for _, way := range []string{diff.Easier, diff.Harder, diff.Neither} {
		if ways[way] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", ways[way], way))
		}
	}
	if len(counts) == 1 {
		return "Mixed: " + counts[0] + ", but a whole plan may not be", tried
	}
	return "Mixed: " + strings.Join(counts, ", "), tried
}

// bounds says what was taken for the things that have no domain.
func (v *View) bounds() string {
	var windows []string
	for _, b := range v.Bounds {
		if _, whole := b.Low.Fraction(); whole == 0 || b.Low == b.High {
			continue
		}
		if dense(b.Values) {
			windows = append(windows, fmt.Sprintf("%s %s..%s", b.Name, b.Low, b.High))
		} else {
			windows = append(windows, fmt.Sprintf("%s at %d points of %s..%s", b.Name, len(b.Values), b.Low, b.High))
		}
	}
	if windows == nil {
		return ""
	}
	return "What has no range was tried within a window: " + source.List(windows, "and") + "."
}

// dense reports whether rising values leave out no whole number between them.
func dense(values []value.Value) bool {
	for i := 1; i < len(values); i++ {
		if next, err := value.Add(value.Floor(values[i-1]), value.Int(1)); err == nil && !value.IsImpassable(values[i]) && value.Compare(values[i], next) > 0 {
			return false
		}
	}
	return true
}

func (v *View) testsHeading() string {
	if len(v.Tests.Broken) == 0 {
		return fmt.Sprintf("Old tests: none of %d breaks", v.Tests.Run)
	}
	return fmt.Sprintf("Old tests that break: %d of %d", len(v.Tests.Broken), v.Tests.Run)
}

// A testList is the tests that were edited in one way.
type testList struct {
	title string
	tests []diff.TestEdit
}

func (v *View) editedTests() []testList {
	all := []testList{{"Tests that are removed", v.Tests.Removed}, {"Tests that are changed", v.Tests.Changed}}
	return slices.DeleteFunc(all, func(l testList) bool { return len(l.tests) == 0 })
}

// command writes a witness as it would be typed, with a placeholder for the ruleset.
func command(w *interp.Witness, rules string) string {
	return words.Witness(w, rules)
}

// commands returns what to type to see a change: one command for both sides, or one for each.
func commands(c *diff.Change) []string {
	switch {
	case c.Witness == nil:
		return nil
	case c.Old.Witness != nil:
		return []string{command(c.Old.Witness, "OLD"), command(c.Witness, "NEW")}
	case c.New.Witness != nil:
		return []string{command(c.Witness, "OLD"), command(c.New.Witness, "NEW")}
	default:
		return []string{command(c.Witness, "RULES")}
	}
}

// excuse says why a change has no witness.
func excuse(c *diff.Change) string {
	if c.Aspect == "profile" {
		return "any question with --as shows this"
	} else if c.NeedsMap {
		return "it takes a map to show this"
	}
	return "no plan was found that shows this, but it could not be ruled out"
}

// A list is some sentences under a title.
type list struct {
	title string
	items []string
}

func (v *View) lists() []list {
	notes := v.Notes
	if v.Map != nil {
		notes = slices.Concat(notes, v.Map.Notes)
	}
	return []list{{"Notes", notes}, {"Not settled", v.Unsettled}, {"Why this is mixed", v.Doubts}}
}

// where is a line's file and number. The file is without its folders, unless that hides which side it is of.
func (v *View) where(at source.Place) string {
	base := func(name string) string { return path.Base(filepath.ToSlash(strings.TrimPrefix(name, "bundled:"))) }
	if at.Line == 0 {
		return ""
	}
	if (at.File == v.Old || at.File == v.New) && base(v.Old) != base(v.New) {
		at.File = base(at.File)
	}
	return fmt.Sprintf("%s:%d", at.File, at.Line)
}

// A signedLine is a line of the old rules, under -, or of the new, under +.
type signedLine struct {
	sign string
	diff.Line
}

// signed lists the lines of both sides, without those that read the same on the other.
func signed(before, after []diff.Line) (lines []signedLine) {
	for side, list := range [][]diff.Line{before, after} {
		shared := map[string]bool{}
		for _, other := range [][]diff.Line{after, before}[side] {
			shared[other.Text] = true
		}
		for _, line := range list {
			if !shared[line.Text] {
				lines = append(lines, signedLine{"-+"[side : side+1], line})
			}
		}
	}
	return lines
}

// AsTests writes each witness as a test block that the new rules pass.
func (v *View) AsTests(p *term.Printer) {
	for i, c := range v.Changes {
		if i > 0 {
			p.Printf("\n")
		}
		if c.Test == "" {
			p.Printf("# No test can show this: %s\n", c.Summary)
			continue
		}
		p.Printf("# The old rules say: %s\n%s", c.Old.Answer, term.Styled(term.CleanLines(c.Test)))
	}
}
