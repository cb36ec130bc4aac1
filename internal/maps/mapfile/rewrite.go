package mapfile

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// ErrReadOnly is Rewrite's answer for a format that has no writer.
var ErrReadOnly = errors.New("rulec reads maps of this format, but does not write them")

// Rewrite returns a file's text with m in place of the map that it holds, and says what of m the
// text does not hold. Its line breaks are LF. A sketch keeps its comments, its
// characters and every line that m has not changed. The two maps must be of one size.
func Rewrite(name, old string, m *grid.Map) (text string, lost []string, err error) {
	b := &builder{m: &grid.Map{Name: name, Geometry: m.Geometry}}
	switch old = plainBreaks(old); Detect(name, old) {
	case CSV:
		plain := *m
		plain.Geometry = grid.Unstated
		separator := []rune(newRecords(b, old).separator)[0]
		if !strings.ContainsRune(",;\t", separator) {
			separator = ','
		}
		text, lost = WriteCSV(&plain, separator)
		if first, _, _ := strings.Cut(old, "\n"); strings.EqualFold(strings.Trim(first, `"`), "sep="+string(separator)) {
			text = first + "\n" + text
		}
		return text, lost, nil
	case Sketch:
		s := newSketch(b)
		if err := s.read(old); err != nil {
			return "", nil, err
		}
		if s.m.Width != m.Width || s.m.Height != m.Height {
			return "", []string{"the size"}, nil
		}
		text = s.revise(source.Canonical(old), m)
		return text, losses(m, name, text, m.Geometry), nil
	}
	return "", nil, ErrReadOnly
}

// A revision changes the lines of a sketch until they hold another map.
type revision struct {
	*sketch
	to    *grid.Map
	lines []string
	// dropped are the numbers of lines to leave out, and added the new lines of each part.
	dropped map[int]bool
	added   map[string][]string
	// owed counts the entries of the lists that the new map has, and no line that is kept gives.
	owed map[listEntry]int
	// taken are the characters that mean something, and plain those that are only terrain, by tileText.
	taken map[rune]bool
	plain map[string]rune
}

// A listEntry is one place, figure, edge or link, as a line of its own would give it.
type listEntry struct{ part, line string }

func listEntries(m *grid.Map) (entries []listEntry) {
	for part, lines := range map[string][]string{"places": placeLines(m), "figures": figureLines(m), "edges": edgeLines(m), "links": linkLines(m)} {
		for _, line := range lines {
			entries = append(entries, listEntry{part, line})
		}
	}
	return entries
}

func (s *sketch) revise(old string, to *grid.Map) string {
	r := &revision{
		sketch: s, to: to, lines: strings.Split(strings.TrimSuffix(old, "\n"), "\n"),
		dropped: map[int]bool{}, added: map[string][]string{}, owed: map[listEntry]int{}, taken: map[rune]bool{'.': true}, plain: map[string]rune{},
	}
	entries := listEntries(to)
	for _, e := range entries {
		r.owed[e]++
	}
	r.learnCharacters()
	r.reviseLists()
	r.revisePictures()
	r.reviseAreas()
	for _, e := range entries {
		if r.owed[e] > 0 {
			r.owed[e]--
			r.added[e.part] = append(r.added[e.part], e.line)
		}
	}
	return r.text()
}

func (r *revision) learnCharacters() {
	for _, row := range r.rows("map") {
		for character := range characters(row) {
			if r.taken[character] = true; r.legend[character] == nil {
				r.plain[string(character)] = character
			}
		}
	}
	if r.legend['.'] == nil {
		r.plain[""] = '.'
	}
	for _, character := range slices.Backward(slices.Sorted(maps.Keys(r.legend))) {
		if sym := r.legend[character]; sym.places == nil && sym.figures == nil {
			r.plain[tileText(grid.Tile{Labels: sym.tile.Labels})] = character
		}
		r.taken[character] = true
	}
}

// claim reports whether the new map has all that is in some, and if so owes it no longer.
func (r *revision) claim(some *grid.Map) bool {
	entries := listEntries(some)
	if slices.ContainsFunc(entries, func(e listEntry) bool { return r.owed[e] <= 0 }) {
		return false
	}
	for _, e := range entries {
		r.owed[e]--
	}
	return true
}

// scratch returns a sketch of the same cells with nothing on them, to read one line into.
func (r *revision) scratch() *sketch {
	alone := newSketch(&builder{m: &grid.Map{Width: r.m.Width, Height: r.m.Height, Geometry: r.m.Geometry, Areas: r.m.Areas}})
	alone.whole, alone.areas, alone.neighbours = r.m, r.areas, r.neighbours
	return alone
}

// reviseLists drops each line that gives something the new map lacks, all but its comment.
func (r *revision) reviseLists() {
	for part, read := range map[string]func(*sketch, excerpt) error{"places": (*sketch).readPlace, "figures": (*sketch).readFigures, "edges": (*sketch).readEdges, "links": (*sketch).readLinks} {
		// The whole sketch has been read, so no line fails.
		_ = r.each(part, func(line excerpt) error {
			alone := r.scratch()
			if err := read(alone, line); err != nil || r.claim(alone.m) {
				return err
			}
			comment := trim(line.line[line.end:])
			r.lines[line.number-1], r.dropped[line.number] = line.line[:line.start]+comment, comment == ""
			return nil
		})
	}
}

// reviseAreas writes afresh the line of each area that has changed.
func (r *revision) reviseAreas() {
	was, now, c := areaLines(r.m), areaLines(r.to), grid.Cell{}
	// The whole sketch has been read, so no line fails.
	_ = r.each("areas", func(line excerpt) error {
		_, rest, _ := line.cut("=")
		rest, _, _ = r.cutPosition(rest)
		if sym, _ := r.readContents(rest); was[c.X] != now[c.X] || !r.claimOccupants(sym, c) {
			r.lines[line.number-1] = line.line[:line.start] + now[c.X] + line.line[line.end:]
		}
		c.X++
		return nil
	})
}

func (r *revision) revisePictures() {
	heights := r.rows("elevation")
	var layer []string
	raised := false
	for y, row := range r.rows("map") {
		var line strings.Builder
		var levels []string
		end, changed := 0, false
		for old, at := range characters(row) {
			c := grid.Cell{X: len(levels), Y: y}
			was, now := &r.m.Tiles[r.m.TileAt(c)], &r.to.Tiles[r.to.TileAt(c)]
			character := old
			if !slices.Equal(was.Labels, now.Labels) || !r.claimOccupants(r.legend[old], c) {
				character = r.character(now.Labels)
			}
			level := strconv.Itoa(now.Elevation)
			if sym := r.legend[character]; sym == nil && now.Elevation == 0 || sym != nil && sym.tile.Elevation == now.Elevation {
				level = "."
			}
			line.WriteString(row.line[end:at.start] + string(character))
			levels, end = append(levels, level), at.end
			changed, raised = changed || character != old || was.Elevation != now.Elevation, raised || level != "."
		}
		r.lines[row.number-1] = line.String() + row.line[end:]
		if heights == nil {
			layer = append(layer, strings.Join(levels, " "))
		} else if changed {
			r.lines[heights[y].number-1] = levelRow(heights[y], levels)
		}
	}
	if raised && heights == nil {
		r.added["elevation"] = layer
	}
}

// claimOccupants is claim for the places and figures that a character puts on a cell.
func (r *revision) claimOccupants(sym *symbol, c grid.Cell) bool {
	if sym == nil || sym.places == nil && sym.figures == nil {
		return true
	}
	alone := r.scratch()
	return alone.addOccupants(sym, excerpt{}, c) == nil && r.claim(alone.m)
}

// levelRow writes a row of elevations in the manner of the old one.
func levelRow(old excerpt, levels []string) string {
	row := strings.Join(levels, "")
	if len(row) > len(levels) || strings.ContainsFunc(old.text(), isSpace) {
		row = strings.Join(levels, " ")
	}
	return old.line[:old.start] + row
}

// character returns one that stands for the labels alone, and adds it to the legend if it is new.
func (r *revision) character(labels []grid.Label) rune {
	text := tileText(grid.Tile{Labels: labels})
	if r.plain[text] == 0 {
		r.plain[text] = freeCharacter(text, r.taken)
		r.added["legend"] = append(r.added["legend"], string(r.plain[text])+" = "+text)
	}
	return r.plain[text]
}

// freeCharacter takes a character for a tile's text, from the text if one of those is free.
func freeCharacter(text string, taken map[rune]bool) rune {
	wishes, chosen := []rune(text+strings.ToUpper(text)), 'A'
	if i := slices.IndexFunc(wishes, func(r rune) bool { return !taken[r] && (unicode.IsLetter(r) || len(text) == 1) }); i >= 0 {
		chosen = wishes[i]
	} else {
		for taken[chosen] || !unicode.IsLetter(chosen) || source.Canonical(string(chosen)) != string(chosen) {
			chosen++
		}
	}
	taken[chosen] = true
	return chosen
}

// text puts new lines at the end of their part, or under a new heading at the end of the sketch.
func (r *revision) text() string {
	var out, tail strings.Builder
	after := map[int]string{}
	for _, part := range headings() {
		if old := r.parts[part]; old == nil {
			writeList(&tail, part, r.added[part])
		} else if r.added[part] != nil {
			// A comment at the end of a part may be about the next.
			last := old[len(old)-1]
			for _, line := range old {
				if !isProse(line.text()) {
					last = line
				}
			}
			for _, line := range r.added[part] {
				after[last.number] += last.line[:last.start] + line + "\n"
			}
		}
	}
	if len(r.heads) == 0 && tail.Len() > 0 {
		out.WriteString("map\n")
	}
	for i, line := range r.lines {
		if !r.dropped[i+1] {
			out.WriteString(line + "\n")
		}
		out.WriteString(after[i+1])
	}
	return out.String() + tail.String()
}
