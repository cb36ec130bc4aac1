package mapfile

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// maxSketchLine, in bytes, holds the widest row of the longest elevations.
const maxSketchLine = 64 << 10

// A sketch is rulec's own map format: parts under headings, in any order. docs/maps.md describes it.
type sketch struct {
	*builder
	// whole is the map whose places a line may name.
	whole  *grid.Map
	parts  map[string][]excerpt // the lines under each heading
	heads  map[string]excerpt
	legend map[rune]*symbol
	// placed counts the cells of places.
	placed int
	// areas finds them by their folded names, and links has the length of each way that is linked.
	areas map[string]grid.Cell
	links map[linkWay]int
	// neighbours has the pairs of areas that are, once an edge has asked.
	neighbours map[[2]grid.Cell]bool
}

func headings() []string {
	return []string{"map", "legend", "elevation", "places", "figures", "edges", "links", "areas"}
}

func headingName(line string) string {
	if len(line) > len("elevation :") {
		return ""
	}
	return strings.ToLower(trim(strings.TrimSuffix(line, ":")))
}

func isHeading(line string) bool { return slices.Contains(headings(), headingName(line)) }

// isNewerHeading reports whether a heading is one that the first release read as a row of a picture.
func isNewerHeading(line string) bool {
	return headingName(line) == "links" || headingName(line) == "areas"
}

func newSketch(b *builder) *sketch {
	return &sketch{builder: b, whole: b.m, parts: map[string][]excerpt{}, heads: map[string]excerpt{}, legend: map[rune]*symbol{}}
}

func readSketch(b *builder, text string) error { return newSketch(b).read(text) }

func (s *sketch) read(text string) error {
	if err := s.split(text); err != nil {
		return err
	}
	if err := s.each("", s.readSetting); err != nil {
		return err
	}
	if err := s.each("legend", s.readSymbol); err != nil {
		return err
	}
	if err := s.readCells(); err != nil {
		return err
	}
	if err := s.each("places", s.readPlace); err != nil {
		return err
	}
	if err := s.each("figures", s.readFigures); err != nil {
		return err
	}
	if err := s.each("links", s.readLinks); err != nil {
		return err
	}
	return s.each("edges", s.readEdges)
}

func (s *sketch) readCells() error {
	if _, ok := s.heads["areas"]; ok {
		return s.readAreas()
	}
	return s.readPicture()
}

// couldBeBarePicture reports whether a text that begins with a newer heading goes on in rows of that length.
func couldBeBarePicture(text string) bool {
	width := 0
	for line := range lines(text) {
		if width == 0 && !isNewerHeading(line.text()) {
			break
		} else if n := countCells(line); width != 0 && n != width && !isProse(line.text()) {
			return false
		}
		width = len("areas")
	}
	return !strings.Contains(text, "=")
}

// split sorts the lines under their headings. A file without any is a bare picture.
func (s *sketch) split(text string) error {
	part, linked, bare := "", hasArrow(text), couldBeBarePicture(text)
	for line := range lines(text) {
		if len(line.line) > maxSketchLine {
			return s.tooLarge(line, "this line is longer than the limit of %d bytes", maxSketchLine)
		}
		if composed := source.Canonical(line.line); composed != line.line {
			line = excerpt{composed, line.number, 0, len(composed)}.from(0)
		}
		inPicture := part == "map" || part == "elevation" || part == "" && bare
		if !isHeading(line.text()) || isNewerHeading(line.text()) && inPicture && !linked {
			s.parts[part] = append(s.parts[part], line)
			continue
		}
		part = headingName(line.text())
		if first, ok := s.heads[part]; ok && (part == "map" || part == "elevation") {
			return s.fail(line, "a sketch has one %s, and line %d began it", part, first.number)
		}
		s.heads[part] = line
	}
	if len(s.heads) == 0 {
		s.parts = map[string][]excerpt{"map": s.parts[""]}
	} else if s.heads["map"].number+s.heads["areas"].number == 0 {
		return s.fail(excerpt{}, "this sketch has no picture; write a line that says map, and the picture under it")
	}
	return nil
}

// each reads the lines of a part that is not a picture, without their comments.
func (s *sketch) each(part string, read func(line excerpt) error) error {
	for _, line := range s.parts[part] {
		text := line.text()
		if text[0] == '#' && (part != "legend" || !strings.HasPrefix(trim(text[1:]), "=")) {
			continue
		}
		if before, _, ok := line.cut(" # "); ok && !strings.HasSuffix(before.text(), "+") && !strings.HasSuffix(before.text(), "=") {
			line = before
		}
		if err := read(line); err != nil {
			return err
		}
	}
	return nil
}

func (s *sketch) readSetting(line excerpt) error {
	end := strings.IndexFunc(line.text()+" ", func(r rune) bool { return !unicode.IsLetter(r) })
	value := line.from(end)
	if strings.IndexAny(value.text(), "=:") == 0 {
		value = value.from(1)
	}
	switch strings.ToLower(line.text()[:end]) {
	case "title":
		s.m.Title = strings.Trim(value.text(), `"“”`)
		return nil
	case "layout":
		g, err := grid.ParseLayout(value.text())
		if err != nil {
			return s.fail(value, "%v", err)
		}
		return s.layout(value, g)
	}
	return s.misplaced(line, "only a title and a layout stand above the first heading, as in \"title The crypt\" or \"layout odd-q\"")
}

// misplaced reports a line that does not fit its part, which may be a misspelt heading.
func (s *sketch) misplaced(line excerpt, format string, args ...any) error {
	if meant := source.Nearest(headingName(line.text()), headings()); meant != "" {
		return s.fail(line, "there is no heading %q; did you mean %s?", line.text(), meant)
	}
	if word, _ := firstWord(line.text()); strings.EqualFold(word, "layout") || strings.EqualFold(word, "title") {
		return s.fail(line, "the %s belongs at the top, above the first heading", strings.ToLower(word))
	}
	return s.fail(line, format, args...)
}

// characters yields the cells of a picture's row. Spaces are only for looks.
func characters(row excerpt) iter.Seq2[rune, excerpt] {
	return func(yield func(rune, excerpt) bool) {
		text := row.text()
		for i, r := range text {
			if !isSpace(r) && !yield(r, excerpt{row.line, row.number, row.start + i, row.start + i + utf8.RuneLen(r)}) {
				return
			}
		}
	}
}

func countCells(row excerpt) (n int) {
	for range characters(row) {
		if n++; n > MaxSide {
			break
		}
	}
	return n
}

// rows returns a picture without its comments. # is also the favourite character for a wall, so a
// comment here is "# " and a word, and not a line that fits between its neighbours as a row.
func (s *sketch) rows(part string) (rows []excerpt) {
	all := s.parts[part]
	for i, line := range all {
		fits := func(j int) bool {
			return j >= 0 && j < len(all) && all[j].number-line.number == j-i &&
				!isProse(all[j].text()) && countCells(all[j]) == countCells(line)
		}
		if !isProse(line.text()) || fits(i-1) || fits(i+1) {
			rows = append(rows, line)
		}
	}
	return rows
}

func isProse(line string) bool {
	if !strings.HasPrefix(line, "# ") || strings.HasSuffix(line, "#") {
		return false
	}
	letters := 0
	for _, r := range line {
		if letters++; !unicode.IsLetter(r) {
			letters = 0
		} else if letters == 2 {
			return true
		}
	}
	return false
}

func (s *sketch) readPicture() error {
	rows, heights := s.rows("map"), s.rows("elevation")
	if len(rows) == 0 {
		return s.fail(s.heads["map"], "the picture is missing; draw it here, one character for each cell")
	}
	if err := s.size(rows[0], countCells(rows[0]), len(rows)); err != nil {
		return err
	}
	for _, row := range rows {
		if n := countCells(row); n != s.m.Width {
			hint := "spaces do not count, so draw open ground as ."
			if strings.Contains(row.text(), " = ") {
				hint = "if this is the legend, put a line that says legend above it"
			}
			if word := headingName(row.text()); len(word) > 2 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
				hint = "if this is a heading, write " + source.List(headings()[1:len(headings())-1], "or") + "; if it is a row, " + hint
			}
			return s.misplaced(row, "this row has %d cells, but the first has %d; %s", n, s.m.Width, hint)
		}
	}
	if head, ok := s.heads["elevation"]; ok && len(heights) != len(rows) {
		if len(heights) > len(rows) {
			head = heights[len(rows)]
		}
		return s.misplaced(head, "the elevation has %d rows, but the map has %d", len(heights), len(rows))
	}
	known := map[cellText]uint16{}
	for y, row := range rows {
		var levels []excerpt
		if heights != nil {
			if levels = splitLevels(heights[y], s.m.Width); len(levels) != s.m.Width {
				return s.fail(heights[y], "this row should have %d elevations: a digit for each cell, or numbers with spaces between", s.m.Width)
			}
		}
		if err := s.readRow(y, row, levels, known); err != nil {
			return err
		}
	}
	return nil
}

// A cellText is what the two pictures show for a cell.
type cellText struct {
	character rune
	level     string
}

func (s *sketch) readRow(y int, row excerpt, levels []excerpt, known map[cellText]uint16) error {
	c, last, tile := grid.Cell{Y: y}, cellText{character: -1}, uint16(0)
	var sym *symbol
	for character, at := range characters(row) {
		key, level := cellText{character: character}, excerpt{}
		// People copy the map and type digits over the hills, so its own character also means no change.
		if levels != nil && levels[c.X].text() != "." && (levels[c.X].text() != at.text() || unicode.IsDigit(character)) {
			level = levels[c.X]
			key.level = level.text()
		}
		ok := key == last
		if !ok {
			tile, ok = known[key]
			last, sym = key, s.legend[character]
		}
		if !ok {
			var err error
			if tile, err = s.newTile(character, at, level, c); err != nil {
				return err
			}
			if len(known) < maxTiles {
				known[key] = tile
			}
		}
		s.set(c, tile)
		if sym != nil {
			if err := s.addOccupants(sym, at, c); err != nil {
				return err
			}
		}
		c.X++
	}
	return nil
}

func (s *sketch) newTile(character rune, at, level excerpt, c grid.Cell) (uint16, error) {
	var tile grid.Tile
	if sym := s.legend[character]; sym != nil {
		tile, at = sym.tile, sym.at
	} else if character != '.' {
		tile.Labels = []grid.Label{{Name: at.text(), Level: 1}}
	}
	if level.text() != "" {
		var err error
		if tile.Elevation, err = bounded("elevation", level.text()); err != nil {
			return 0, s.fail(level, "cell %v: %v", c, err)
		}
	}
	return s.tile(string(character)+strconv.Itoa(tile.Elevation), at, c, func() (grid.Tile, error) { return tile, nil })
}

// splitLevels takes a row of elevations as words if there is one for each cell, else as characters.
func splitLevels(row excerpt, width int) (levels []excerpt) {
	for rest := row; rest.text() != "" && len(levels) <= width; {
		var word excerpt
		word, rest = rest.word()
		levels = append(levels, word)
	}
	if len(levels) == width {
		return levels
	}
	levels = levels[:0]
	for _, at := range characters(row) {
		if levels = append(levels, at); len(levels) > width {
			break
		}
	}
	return levels
}
