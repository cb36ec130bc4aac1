package mapfile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

func labelText(l grid.Label) string {
	text := l.Name
	if l.Level != 1 {
		text += "(" + strconv.Itoa(l.Level) + ")"
	}
	if l.Optional {
		text += "?"
	}
	return text
}

// tileText is the inverse of parseTile.
func tileText(t grid.Tile) string {
	names := make([]string, len(t.Labels))
	for i, l := range t.Labels {
		names[i] = labelText(l)
	}
	if t.Elevation == 0 {
		return strings.Join(names, "+")
	}
	return strings.Join(names, "+") + ":" + strconv.Itoa(t.Elevation)
}

// WriteCSV returns m as CSV, or TSV if the separator is a tab, and says what of m the text does not
// hold, in phrases such as "the edges".
func WriteCSV(m *grid.Map, separator rune) (text string, lost []string) {
	cells := make([]string, len(m.Tiles))
	for i, tile := range m.Tiles {
		cells[i] = tileText(tile)
		if strings.IndexAny(cells[i], formulaSigns) == 0 {
			cells[i] = "'" + cells[i]
		}
		if strings.ContainsAny(cells[i], ",;\t\n\"") || cells[i] == "" && m.Width == 1 {
			cells[i] = `"` + strings.ReplaceAll(cells[i], `"`, `""`) + `"`
		}
	}
	var out strings.Builder
	eachRow(m, func(tiles []int) {
		for x, tile := range tiles {
			if x > 0 {
				out.WriteRune(separator)
			}
			out.WriteString(cells[tile])
		}
		out.WriteByte('\n')
	})
	return out.String(), losses(m, "map.csv", out.String(), grid.Unstated)
}

func eachRow(m *grid.Map, visit func(tiles []int)) {
	tiles := make([]int, m.Width)
	for y := range m.Height {
		for x := range tiles {
			tiles[x] = m.TileAt(grid.Cell{X: m.Origin.X + x, Y: m.Origin.Y + y})
		}
		visit(tiles)
	}
}

// WriteSketch returns m as a sketch, and says what of m the text does not hold. That is the image,
// the fallbacks, and any name that a sketch has no way to spell.
func WriteSketch(m *grid.Map) (text string, lost []string) {
	var out strings.Builder
	if m.Title != "" {
		fmt.Fprintf(&out, "title %s\n", m.Title)
	}
	if writeList(&out, "areas", areaLines(m)); m.Areas == nil {
		writePictures(&out, m)
	}
	writeList(&out, "places", placeLines(m))
	writeList(&out, "figures", figureLines(m))
	writeList(&out, "edges", edgeLines(m))
	writeList(&out, "links", linkLines(m))
	text = strings.TrimPrefix(out.String(), "\n")
	blocks := func(t grid.Tile) bool { return m.Fallbacks[tileText(t)].Ground > grid.Plain }
	if lost = losses(m, "map.sketch", text, grid.Unstated); slices.ContainsFunc(m.Tiles, blocks) {
		lost = append(lost, "which cells its format makes impassable")
	}
	return text, lost
}

func writePictures(out *strings.Builder, m *grid.Map) {
	if m.Geometry != grid.Unstated {
		fmt.Fprintf(out, "layout %v\n", m.Geometry)
	}
	characters, legend := chooseCharacters(m)
	writeLayer(out, "map", m, characters)
	writeList(out, "legend", legend)
	if slices.ContainsFunc(m.Tiles, func(t grid.Tile) bool { return t.Elevation != 0 }) {
		levels := make([]string, len(m.Tiles))
		for i, tile := range m.Tiles {
			if levels[i] = "."; tile.Elevation != 0 {
				levels[i] = strconv.Itoa(tile.Elevation)
			}
		}
		writeLayer(out, "elevation", m, levels)
	}
}

// chooseCharacters gives each tile a character, from its name if one is free, and writes the legend.
func chooseCharacters(m *grid.Map) (characters, legend []string) {
	chosen, taken := map[string]string{"": "."}, map[rune]bool{'.': true}
	for _, tile := range m.Tiles {
		text := tileText(grid.Tile{Labels: tile.Labels})
		if chosen[text] == "" {
			chosen[text] = string(freeCharacter(text, taken))
			legend = append(legend, chosen[text]+" = "+text)
		}
		characters = append(characters, chosen[text])
	}
	return characters, legend
}

func writeLayer(out *strings.Builder, heading string, m *grid.Map, cells []string) {
	widest := 1
	for _, cell := range cells {
		widest = max(widest, len([]rune(cell)))
	}
	padded := make([]string, len(cells))
	for i, cell := range cells {
		padded[i] = fmt.Sprintf(" %*s", widest, cell)
	}
	fmt.Fprintf(out, "\n%s\n", heading)
	y := 0
	eachRow(m, func(tiles []int) {
		if m.Geometry.InRows() && m.Geometry.Centre(grid.Cell{Y: y}).X > 0.75 {
			out.WriteByte(' ')
		}
		out.WriteByte(' ')
		for _, tile := range tiles {
			out.WriteString(padded[tile])
		}
		out.WriteByte('\n')
		y++
	})
}

func writeList(out *strings.Builder, heading string, entries []string) {
	if len(entries) > 0 {
		fmt.Fprintf(out, "\n%s\n  %s\n", heading, strings.Join(entries, "\n  "))
	}
}

func placeLines(m *grid.Map) (entries []string) {
	for _, name := range slices.Sorted(maps.Keys(m.Places)) {
		var words []string
		for _, c := range m.Places[name] {
			words = append(words, m.Call(c))
		}
		if m.Areas == nil {
			entries = append(entries, name+" = "+strings.Join(words, " "))
		} else if words[0] != name {
			entries = append(entries, name+" = "+strings.Join(words, ", "))
		}
	}
	return entries
}

func figureLines(m *grid.Map) (entries []string) {
	for _, f := range m.Figures {
		line := f.Kind + " = " + m.Call(f.At)
		if f.Size >= 0 {
			line += " size=" + strconv.Itoa(f.Size)
		}
		if f.Reach >= 0 {
			line += " reach=" + strconv.Itoa(f.Reach)
		}
		entries = append(entries, line)
	}
	return entries
}

func edgeLines(m *grid.Map) (entries []string) {
	g := m.Geometry
	for _, e := range m.Edges {
		where := m.Call(e.Between[0]) + "/" + m.Call(e.Between[1])
		if e.Between[0] == e.Between[1] {
			where = fmt.Sprintf("%v,%v to %v,%v", e.From.X, e.From.Y, e.To.X, e.To.Y)
		}
		if e.OneWay {
			where += " " + oneWay
		}
		for i, d := range g.Directions() {
			if side := sideNames(g)[i]; side != "" && g.Step(e.Between[0], d, 1) == e.Between[1] {
				where = e.Between[0].String() + " " + side
			}
		}
		name := labelText(e.Label)
		if e.Open {
			name = "open " + name
		}
		entries = append(entries, name+" = "+where)
	}
	return entries
}

// losses reads the text back, so that nothing can go missing unreported.
func losses(m *grid.Map, name, text string, layout grid.Geometry) (lost []string) {
	back, err := Parse(name, []byte(text), layout)
	if err != nil {
		return []string{fmt.Sprintf("the whole map, which would not read back (%v)", err)}
	}
	note := func(what string, same bool) {
		if !same {
			lost = append(lost, what)
		}
	}
	note("some cells", sameCells(m, back))
	note("the origin", m.Origin == back.Origin)
	note("the title", m.Title == back.Title)
	note("the layout", m.Geometry == back.Geometry)
	note("the places", maps.EqualFunc(m.Places, back.Places, slices.Equal))
	note("the figures", sameLines(figureLines(m), figureLines(back)))
	note("the edges", maps.Equal(countEdges(m), countEdges(back)))
	note("the links", sameLines(linkLines(m), linkLines(back)))
	note("the areas", slices.Equal(areaLines(m), areaLines(back)))
	note("the image", len(m.Image) == 0)
	return lost
}

func sameCells(a, b *grid.Map) bool {
	same, i := a.Width == b.Width && a.Height == b.Height, 0
	eachRow(a, func(tiles []int) {
		for x := 0; same && x < len(tiles); x, i = x+1, i+1 {
			s, t := &a.Tiles[tiles[x]], &b.Tiles[b.Index[i]]
			same = s.Elevation == t.Elevation && slices.Equal(s.Labels, t.Labels)
		}
	})
	return same
}

func sameLines(a, b []string) bool {
	slices.Sort(a)
	slices.Sort(b)
	return slices.Equal(a, b)
}

func countEdges(m *grid.Map) map[grid.Edge]int {
	counts := map[grid.Edge]int{}
	for _, e := range m.Edges {
		e.Place = source.Place{}
		counts[e]++
	}
	return counts
}
