package mapfile

import (
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// readMovingAI reads the maps of the Moving AI benchmarks: a header, then a character for each cell.
func readMovingAI(b *builder, text string) error {
	if err := b.layout(excerpt{}, grid.Squares); err != nil {
		return err
	}
	b.m.Fallbacks = map[string]grid.Fallback{
		".": {Names: []string{"G"}, Ground: grid.Plain},
		"G": {Names: []string{"."}, Ground: grid.Plain},
		"S": {Names: []string{"swamp", "."}, Ground: grid.Plain},
		"W": {Names: []string{"water", "."}, Ground: grid.Water},
		"@": {Names: []string{grid.Wall}, Ground: grid.Solid},
		"O": {Names: []string{"@", grid.Wall}, Ground: grid.Solid},
		"T": {Names: []string{"@", grid.Wall}, Ground: grid.Solid},
	}
	var (
		r      = byteRows{builder: b}
		header = map[string]int{}
		last   excerpt
	)
	for line := range lines(text) {
		var err error
		last = line
		if b.m.Index != nil {
			err = r.row(line)
		} else {
			err = movingAIHeader(b, line, header)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case b.m.Index == nil:
		return b.fail(last, "the header should be followed by a line that says map, and then the rows")
	case r.y < b.m.Height:
		return b.fail(last, "the header promises %d rows, but the file ends after %d", b.m.Height, r.y)
	}
	return nil
}

func movingAIHeader(b *builder, line excerpt, header map[string]int) error {
	word, rest := line.word()
	switch name := strings.ToLower(word.text()); name {
	case "type":
		return nil
	case "width", "height":
		n, ok := whole(rest.text())
		if !ok || n < 1 {
			return b.fail(line, "the %s must be a whole number from 1, not %q", name, source.Clip(rest.text()))
		}
		header[name] = n
		return b.checkSize(line, max(header["width"], 1), max(header["height"], 1))
	case "map":
		if len(header) < 2 {
			return b.fail(line, "the header must give both the height and the width before this line")
		}
		return b.size(line, header["width"], header["height"])
	default:
		return b.fail(word, "a Moving AI header has type, height, width and map, not %q", source.Clip(word.text()))
	}
}

// byteRows reads rows through a table, since a benchmark has a million cells of a few kinds.
type byteRows struct {
	*builder
	y     int
	table [256]uint16 // a character's tile, from 1
}

func (r *byteRows) row(line excerpt) error {
	m, row := r.m, line.text()
	if r.y == m.Height {
		return r.fail(line, "the header promises %d rows, but there are more", m.Height)
	}
	if len(row) != m.Width {
		return r.fail(line, "the header promises %d cells in a row, but this one has %d", m.Width, len(row))
	}
	index := m.Index[r.y*m.Width:][:len(row)]
	for x := 0; ; {
		if x += translate(index[x:], row[x:], &r.table); x == len(row) {
			break
		}
		at, name := excerpt{line.line, line.number, line.start + x, line.start + x + 1}, row[x:x+1]
		if row[x] <= ' ' || row[x] > '~' {
			return r.fail(at, "a cell must be one visible ASCII character, such as . or @")
		}
		tile, err := r.tile(name, at, grid.Cell{X: x, Y: r.y}, func() (grid.Tile, error) { return parseTile(name) })
		if err != nil {
			return err
		}
		r.table[row[x]] = tile + 1
	}
	for i := range m.Tiles {
		m.Tiles[i].Count += strings.Count(row, m.Tiles[i].Labels[0].Name)
	}
	r.y++
	return nil
}

// translate fills index up to the first character that the table lacks, and says how far it got.
func translate(index []uint16, row string, table *[256]uint16) int {
	index = index[:len(row)]
	for x := range index {
		tile := table[row[x]]
		if tile == 0 {
			return x
		}
		index[x] = tile - 1
	}
	return len(row)
}
