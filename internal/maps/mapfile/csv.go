package mapfile

import (
	"slices"
	"strings"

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
	s.explainEmptyCells(titled)
	return s.checkGaps(titled)
}

func (s *sheet) isEmpty(tile uint16) bool {
	return len(s.m.Tiles[tile].Labels) == 0 && s.m.Tiles[tile].Elevation == 0
}

// explainEmptyCells says what they are taken for: rock in a dungeon from donjon, and otherwise the first terrain.
func (s *sheet) explainEmptyCells(titleRows int) {
	inTitle := func(t grid.Tile) bool { return t.FirstAt.Y < titleRows }
	if codes := donjonCodes(slices.DeleteFunc(slices.Clone(s.m.Tiles), inTitle)); codes != nil {
		s.m.Fallbacks = codes
		s.note(grid.Unnamed, "", "this looks like a dungeon from donjon, so its empty cells are solid, and its doors and stairs are floor unless "+
			"the rules name their codes; give %v to confirm that, or another terrain for the empty cells", rename("", grid.Wall))
		return
	}
	s.note(grid.Entered, "", "the way leads over empty cells, which are taken for the rules' first terrain; "+
		"to say what they are, give %v or another terrain after the =", rename("", grid.Wall))
}

// donjonCodes returns the meanings of donjon's codes, or nil unless the tiles are its floor and its doors or stairs.
func donjonCodes(tiles []grid.Tile) map[string]grid.Fallback {
	codes := map[string]grid.Fallback{"": {Names: []string{grid.Wall}, Ground: grid.Solid}}
	for _, tile := range tiles {
		if len(tile.Labels) == 0 {
			continue
		}
		// A door is D, then S if it is secret or P for a portcullis, and then its side. Stairs go up or down.
		name := tileText(tile)
		door := strings.HasPrefix(name, "D") && slices.Contains([]string{"D", "DS", "DP"}, name[:len(name)-1]) && strings.ContainsAny(name[len(name)-1:], "TBLR")
		if !door && !slices.Contains([]string{"F", "SU", "SUU", "SD", "SDD"}, name) {
			return nil
		}
		codes[name] = grid.Fallback{Names: []string{"F"}, Ground: grid.Plain}
	}
	if _, floor := codes["F"]; !floor || len(codes) < 3 {
		return nil
	}
	return codes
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
