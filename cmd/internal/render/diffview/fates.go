package diffview

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/diff"
)

// A Fate is how one character fares under the new rules.
type Fate struct {
	Name string `json:"name"`
	// Outcome is "gains", "loses", "mixed", "untouched", or "unsettled" where no change was found or ruled out.
	Outcome string `json:"outcome"`
	// Changes are the summaries of those that were found to bear on the character.
	Changes []string `json:"changes"`
	// Old and New are nil for whom nothing touches, and where there is no reach to be had.
	Old *Extent `json:"old"`
	New *Extent `json:"new"`
}

// An Extent is how far a character gets.
type Extent struct {
	Cells    int          `json:"cells"`
	Farthest interp.Value `json:"farthest"`
}

// NewFate reads a comparison that was pinned to one character. A change to a profile counts only if it is
// that character's own, and the character is one of the rules'.
func NewFate(name string, r *diff.Report, ownNumbers bool) Fate {
	f, way := Fate{Name: name, Outcome: "untouched", Changes: []string{}}, r.Direction
	var ways []string
	for _, c := range r.Changes {
		if c.Aspect != "profile" || ownNumbers && c.Subject == "the profile "+name {
			f.Changes, ways = append(f.Changes, c.Summary), append(ways, c.Direction)
		}
	}
	if len(ways) < len(r.Changes) && len(slices.Compact(ways)) == 1 {
		way = ways[0]
	}
	switch {
	case len(f.Changes) > 0:
		f.Outcome = cmp.Or(map[string]string{diff.Easier: "gains", diff.Harder: "loses"}[way], "mixed")
	case !r.Exhaustive || r.Verdict == diff.NoneFound:
		f.Outcome = "unsettled"
	}
	return f
}

// Touched reports whether anything plays differently for the character.
func (f *Fate) Touched() bool { return len(f.Changes) > 0 }

func (f *Fate) shift() float64 {
	if f.Old == nil || f.New == nil {
		return 0
	}
	return float64(f.New.Cells-f.Old.Cells) / float64(max(f.Old.Cells, 1))
}

func (f *Fate) row() []string {
	reach, change := "", f.Changes[0]
	switch {
	case f.Old == nil || f.New == nil:
	case *f.Old == *f.New:
		reach = fmt.Sprintf("%d cells in reach, as before", f.New.Cells)
	default:
		reach = fmt.Sprintf("%d → %d cells in reach (%+.0f%%)", f.Old.Cells, f.New.Cells, 100*f.shift())
	}
	if len(f.Changes) > 1 {
		change += fmt.Sprintf(", and %d more", len(f.Changes)-1)
	}
	return []string{source.Clip(f.Name), f.Outcome, reach, change}
}

// fates returns a row for each character who is touched, the greatest gain first, and a line for each other kind.
func (v *View) fates() (rows [][]string, rest string, lines []string) {
	order := []string{"gains", "mixed", "loses"}
	touched := slices.DeleteFunc(slices.Clone(v.Characters), func(f Fate) bool { return !f.Touched() })
	slices.SortStableFunc(touched, func(a, b Fate) int {
		return cmp.Or(slices.Index(order, a.Outcome)-slices.Index(order, b.Outcome), cmp.Compare(b.shift(), a.shift()))
	})
	touched, rest = some(v, touched, mostFiles)
	for _, f := range touched {
		rows = append(rows, f.row())
	}
	for _, kind := range [][2]string{{"untouched", "Nothing touches "}, {"unsettled", "No change was found, or ruled out, for "}} {
		var names []string
		for _, f := range v.Characters {
			if f.Outcome == kind[0] {
				names = append(names, source.Clip(f.Name))
			}
		}
		if names, more := some(v, names, mostFiles); names != nil {
			lines = append(lines, kind[1]+strings.TrimSuffix(strings.Join(names, ", ")+", "+more, ", ")+".")
		}
	}
	return rows, rest, lines
}

func (v *View) printFates(p *term.Printer) {
	if v.Characters == nil {
		return
	}
	heading(p, "By character")
	rows, rest, lines := v.fates()
	t := &term.Table{Indent: "  ", Styles: []term.Style{term.Accent}}
	for _, row := range rows {
		t.Add(row...)
	}
	p.Table(t)
	more(p, "  ", rest)
	for _, line := range lines {
		p.Printf("  %s\n", line)
	}
}

func (v *View) markFates(w io.Writer) {
	if v.Characters == nil {
		return
	}
	rows, rest, lines := v.fates()
	var items []string
	for _, row := range rows {
		items = append(items, row[0]+" "+strings.Replace(row[1], "mixed", "gains and loses", 1)+": "+strings.TrimPrefix(row[2]+"; "+row[3], "; "))
	}
	markList(w, "By character", append(items, lines...), rest)
}
