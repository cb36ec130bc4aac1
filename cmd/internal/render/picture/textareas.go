package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// areaTable lists the areas that an answer is about: its route in order, or else those in reach, the nearest first.
func areaTable(s *Scene) string {
	const most = 500
	rows := [][]string{{"area", "ground", "cost", "when", "notes"}}
	if s.Odds {
		rows[0][2] = "chance"
	} else if s.Comparing {
		rows[0][3] = "change"
	}
	figures := map[grid.Cell][]string{}
	for _, f := range s.Figures {
		figures[f.At] = append(figures[f.At], printable(f.Kind, longestName))
	}
	add := func(c grid.Cell, cost, when string, notes ...string) {
		if s.Start != nil && *s.Start == c {
			notes = slices.Insert(notes, 0, "start")
		}
		ground := s.Tiles[s.Map.TileAt(c)]
		rows = append(rows, []string{
			printable(s.Map.AreaName(c), longestName), printable(strings.Join(append([]string{ground.Terrain}, ground.Features...), " + "), longestName),
			cost, when, strings.Join(slices.DeleteFunc(append(notes, figures[c]...), func(n string) bool { return n == "" }), ", "),
		})
	}
	marks := slices.Clone(s.Marks)
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Or(int(b.Change)-int(a.Change), a.Band-b.Band) })
	for _, m := range marks {
		when := ""
		if s.Comparing || m.Change != Unchanged {
			when, rows[0][3] = m.Change.String(), "change"
		} else if !s.Odds && m.Band < len(s.Bands) {
			when = printable(s.Bands[m.Band], longestName)
		}
		add(m.At, printable(m.Label, 9), when, map[bool]string{true: "check or effect"}[m.Risky])
	}
	if len(marks) == 0 && len(s.Routes) > 0 {
		s.Routes[len(s.Routes)-1].tell(add)
	}
	if len(rows) > most+1 {
		return align(rows[:most+1]) + fmt.Sprintf("and %d more areas; --json lists them all\n", len(rows)-most-1)
	}
	return align(rows)
}

// tell words each cell of a route.
func (r Route) tell(add func(c grid.Cell, cost, when string, notes ...string)) {
	turn, risky := 0, map[int]bool{}
	for _, i := range r.Risky {
		risky[i] = true
	}
	for i, c := range r.Cells {
		for turn < len(r.TurnEnds) && r.TurnEnds[turn] < i {
			turn++
		}
		var notes []string
		if link := r.Links[i]; link != "" {
			notes = append(notes, "by "+printable(link, longestName))
		}
		if r.Forced[i] {
			notes = append(notes, "forced")
		}
		if r.Rolls[i] != "" {
			notes = append(notes, "a roll at "+printable(r.Rolls[i], 9))
		} else if risky[i] {
			notes = append(notes, "check or effect")
		}
		add(c, "", fmt.Sprint("turn ", turn+1), notes...)
	}
}

// align sets rows in columns, and leaves out a column that has only its heading.
func align(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows[1:] {
		for i, cell := range row {
			if cell != "" {
				widths[i] = max(widths[i], source.Width(cell), len(rows[0][i]))
			}
		}
	}
	var out strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			if widths[i] > 0 {
				line += cell + strings.Repeat(" ", widths[i]+2-source.Width(cell))
			}
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}
