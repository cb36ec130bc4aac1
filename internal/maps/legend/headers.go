package legend

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// headers returns one error for a first row or column that only numbers the map's cells, and takes
// the names in it off the list of unknown ones. It returns nil if the map has neither.
func (b *binder) headers(m *grid.Map) *source.Diagnostic {
	if len(b.order) == 0 || m.Width == 1 || m.Height == 1 {
		return nil
	}
	row, column := b.numbering(m, grid.Cell{X: 1}, m.Width), b.numbering(m, grid.Cell{Y: 1}, m.Height)
	uses := map[*unknownName]int{}
	for _, s := range slices.Concat(row, column) {
		uses[s]++
	}
	if len(row) == m.Width && len(column) == m.Height {
		uses[row[0]]-- // they share the corner
	}
	// A number that stands among the other cells too is this map's name for a terrain.
	elsewhere := func(s *unknownName) bool { return s.count > uses[s] }
	if len(uses) == 0 || slices.ContainsFunc(slices.Concat(row, column), elsewhere) {
		return nil
	}
	var lines []string
	if row != nil {
		lines = append(lines, fmt.Sprintf("the first row (%s, %s, …)", row[0].name, row[1].name))
	}
	if column != nil {
		lines = append(lines, fmt.Sprintf("the first column (%s, %s, …)", column[0].name, column[1].name))
	}
	b.order = slices.DeleteFunc(b.order, func(s *unknownName) bool { return uses[s] > 0 })
	return &source.Diagnostic{
		Place: slices.Concat(row, column)[0].first, Severity: source.Error, Code: "unknown-terrain",
		Message: "a map has no headers, since its cells are counted from 0,0 at the top left: delete " + strings.Join(lines, " and "),
	}
}

// numbering returns the unknown names along a side of the map if they count up, as A, B, C or
// 1, 2, 3 do, from the corner or from the cell after it.
func (b *binder) numbering(m *grid.Map, along grid.Cell, length int) []*unknownName {
	names := make([]*unknownName, length)
	for i := range names {
		if labels := m.Tiles[m.TileAt(grid.Cell{X: i * along.X, Y: i * along.Y})].Labels; len(labels) == 1 {
			names[i] = b.unknown[unknownKey(terrain, labels[0].Name)]
		}
	}
	for _, run := range [...][]*unknownName{names, names[1:]} {
		if len(run) > 1 && !slices.Contains(run, nil) && countsUp(run) {
			return run
		}
	}
	return nil
}

func countsUp(run []*unknownName) bool {
	fromZero, fromOne, fromA := true, true, true
	for i, s := range run {
		n, err := strconv.Atoi(s.name)
		fromZero, fromOne = fromZero && err == nil && n == i, fromOne && err == nil && n == i+1
		fromA = fromA && strings.EqualFold(s.name, letters(i))
	}
	return fromZero || fromOne || fromA
}

// letters names a spreadsheet's column: A for 0, and AA after Z.
func letters(column int) (name string) {
	for ; column >= 0; column = column/26 - 1 {
		name = string(rune('A'+column%26)) + name
	}
	return name
}
