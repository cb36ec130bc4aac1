package mapfile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/maps/grid"
)

const (
	// maxHeadings is how many first rows may turn out to be a title.
	maxHeadings = 8
	// formulaSigns make a spreadsheet run a cell, unless an apostrophe comes first.
	formulaSigns = "=+-@"
)

// A sheet is a spreadsheet's rows, before it is known how wide the map is.
type sheet struct {
	*builder
	rows  [][]uint16
	width int
	// top is the first rows as they were written, and broken those of their cells that are no terrain.
	top    [][]field
	broken []brokenCell
	// gaps are where blank lines stand between rows, by the number of rows above them.
	gaps map[int]excerpt
}

type brokenCell struct {
	row int
	err error
}

func readCSV(b *builder, text string) error {
	s, r := &sheet{builder: b, gaps: map[int]excerpt{}}, newRecords(b, text)
	for {
		row, err := r.next()
		switch {
		case err != nil:
			return err
		case row == nil:
			return s.finish()
		case len(row) > 1 || row[0].at.text() != "":
			err = s.add(row)
		default:
			s.gaps[len(s.rows)] = row[0].at
		}
		if err != nil {
			return err
		}
	}
}

func (s *sheet) add(fields []field) error {
	y := len(s.rows)
	if err := s.checkSize(fields[0].at, len(fields), y+1); err != nil {
		return err
	}
	row := make([]uint16, len(fields))
	for x, f := range fields {
		if x > 0 && f.text == fields[x-1].text {
			row[x] = row[x-1]
			continue
		}
		c := grid.Cell{X: x, Y: y}
		var err error
		if row[x], err = s.tile(f.text, f.at, c, func() (grid.Tile, error) { return s.read(f, c) }); err != nil {
			return err
		}
	}
	if y < maxHeadings {
		s.top = append(s.top, slices.Clone(fields))
	}
	s.rows, s.width = append(s.rows, row), max(s.width, len(row))
	return nil
}

// read puts off the errors of the first rows, because a title need not read as terrain.
func (s *sheet) read(f field, c grid.Cell) (grid.Tile, error) {
	text := f.text
	if len(text) > 1 && text[0] == '\'' && strings.Contains(formulaSigns, text[1:2]) {
		text = text[1:]
	}
	tile, err := parseTile(text)
	if err != nil && c.Y < maxHeadings && len(text) <= maxCellText {
		s.broken = append(s.broken, brokenCell{c.Y, s.fail(f.at, "cell %v: %v", c, err)})
		return grid.Tile{Labels: []grid.Label{{Name: text, Level: 1}}}, nil
	}
	return tile, err
}

func (s *sheet) finish() error {
	if len(s.rows) == 0 {
		return s.fail(excerpt{}, "this map has no rows")
	}
	if err := s.size(excerpt{}, s.width, len(s.rows)); err != nil {
		return err
	}
	for y, row := range s.rows {
		for x, tile := range row {
			s.set(grid.Cell{X: x, Y: y}, tile)
		}
		if len(row) == s.width {
			continue
		}
		empty, err := s.tile("", excerpt{}, grid.Cell{X: len(row), Y: y}, plain)
		if err != nil {
			return err
		}
		for x := len(row); x < s.width; x++ {
			s.set(grid.Cell{X: x, Y: y}, empty)
		}
	}
	titled := s.findHeadings()
	for _, cell := range s.broken {
		if cell.row >= titled {
			return cell.err
		}
	}
	return s.checkGaps(titled)
}

func (s *sheet) isEmpty(tile uint16) bool {
	return len(s.m.Tiles[tile].Labels) == 0 && s.m.Tiles[tile].Elevation == 0
}

// spelledOut reports whether most cells from a row on are filled in, as they are where the
// author writes the default terrain out. It skips empty rows at the start.
func (s *sheet) spelledOut(from int) bool {
	cells, filled := 0, 0
	for _, row := range s.rows[from:] {
		for _, tile := range row {
			if !s.isEmpty(tile) {
				filled++
			}
		}
		if filled > 0 {
			cells += s.width
		}
	}
	return filled*4 > cells*3
}

// findHeadings notes the first rows that are shaped like a title, and returns how many they take up.
func (s *sheet) findHeadings() (rows int) {
	for y, fields := range s.top[:min(len(s.top), len(s.rows)-1)] {
		h, texts := grid.Heading{Rows: y + 1}, []string(nil)
		for x, f := range fields {
			if f.text == "" {
				continue
			}
			tile := s.m.Tiles[s.rows[y][x]]
			if tile.Count > 1 || len(tile.Labels) == 0 {
				return rows
			}
			texts = append(texts, f.text)
			for _, label := range tile.Labels {
				name, _, _ := strings.Cut(label.Name, ":")
				h.Names = append(h.Names, trim(name))
			}
		}
		if len(texts) == 0 {
			// An empty row under a title only sets it off, unless empty cells are this map's ground.
			if rows > 0 && s.spelledOut(y) {
				rows, s.m.Headings[len(s.m.Headings)-1].Rows = y+1, y+1
			}
			continue
		}
		h.Text = strings.Join(texts, ", ")
		_, gap := s.gaps[y+1]
		prose := strings.ContainsFunc(texts[0], isSpace)
		// One word in small letters is more likely a terrain that the rules lack than a title.
		first, _ := utf8.DecodeRuneInString(texts[0])
		alone := len(texts) == 1 && s.width > 1 && !unicode.IsLower(first)
		if !prose && !gap && !alone || len(texts) > max(s.width/2, 2) || !prose && !gap && len(fields) > 1 && !s.spelledOut(y+1) {
			return rows
		}
		rows, s.m.Headings = y+1, append(s.m.Headings, h)
	}
	return rows
}

// checkGaps refuses a blank line that could as well be a row of empty cells as nothing.
func (s *sheet) checkGaps(from int) error {
	var inside []excerpt
	for y := from + 1; y < len(s.rows); y++ {
		if at, ok := s.gaps[y]; ok {
			inside = append(inside, at)
		}
	}
	doubleSpaced := len(inside) > 1 && len(inside) == len(s.rows)-from-1
	if len(inside) == 0 || s.width > 1 && (doubleSpaced || s.spelledOut(from)) {
		return nil
	}
	return s.fail(inside[0], "this blank line could be a row of the default terrain or no row at all; write a terrain in it, or remove it")
}
