package mapfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// A megaMek reads a .board file: its size, then a line for each hex.
type megaMek struct {
	*builder
	next  int    // the index after the latest hex
	seen  []bool // row by row
	roads []road
	exits []uint8 // of roads, row by row: a bit for each side, clockwise from north
}

type road struct {
	cell grid.Cell
	at   excerpt
}

func readMegaMek(b *builder, text string) error {
	if err := b.layout(excerpt{}, grid.OddQ); err != nil {
		return err
	}
	r, ended := &megaMek{builder: b}, false
	var last excerpt
	for line := range lines(text) {
		var err error
		switch word, rest := line.word(); strings.ToLower(word.text()) {
		case "size":
			err = r.readSize(line, rest)
		case "hex":
			err = r.readHex(line, rest)
		case "end":
			ended = true
		}
		if last = line; err != nil {
			return err
		}
	}
	if r.seen == nil {
		return b.fail(excerpt{}, "a MegaMek board begins with its size, as in: size 16 17")
	}
	if err := r.fillGaps(last, ended); err != nil {
		return err
	}
	return r.joinRoads()
}

func (r *megaMek) readSize(line, rest excerpt) error {
	first, rest := rest.word()
	second, _ := rest.word()
	width, okWidth := whole(first.text())
	height, okHeight := whole(second.text())
	switch {
	case r.seen != nil:
		return r.fail(line, "the board's size is given twice")
	case !okWidth || !okHeight:
		return r.fail(line, "the size must be two whole numbers, as in: size 16 17")
	}
	if err := r.size(line, width, height); err != nil {
		return err
	}
	r.seen, r.exits = make([]bool, width*height), make([]uint8, width*height)
	return nil
}

func (r *megaMek) readHex(line, rest excerpt) error {
	if r.seen == nil {
		return r.fail(line, "the board's size must come before its hexes, as in: size 16 17")
	}
	label, rest := rest.word()
	c, err := r.locate(label)
	if err != nil {
		return err
	}
	elevation, rest := rest.word()
	terrains, _ := rest.word()
	if strings.HasPrefix(rest.text(), `"`) {
		var closed bool
		if terrains, _, closed = rest.from(1).cut(`"`); !closed {
			return r.fail(rest, "this list of terrains has no closing quote")
		}
	}
	tile, exits, err := parseHex(elevation.text(), terrains.text())
	if err != nil {
		return r.fail(line, "hex %s: %v", label.text(), err)
	}
	index, err := r.tile(tileText(tile), terrains, c, func() (grid.Tile, error) { return tile, nil })
	if err != nil {
		return err
	}
	r.set(c, index)
	i := c.Y*r.m.Width + c.X
	r.next, r.seen[i], r.exits[i] = i+1, true, exits
	if exits != 0 {
		r.roads = append(r.roads, road{c, terrains})
	}
	return nil
}

// locate finds the hex that a label means. Past 99 columns and rows a label may mean two, and
// then the order of the file decides.
func (r *megaMek) locate(at excerpt) (grid.Cell, error) {
	label, m := at.text(), r.m
	var free []grid.Cell
	taken := false
	for cut := 2; cut <= len(label)-2 && len(label) <= 8; cut++ {
		x, errX := strconv.Atoi(label[:cut])
		y, errY := strconv.Atoi(label[cut:])
		c := grid.Cell{X: x - 1, Y: y - 1}
		switch i := c.Y*m.Width + c.X; {
		case errX != nil || errY != nil || !m.Contains(c):
		case r.seen[i]:
			taken = true
		case i == r.next:
			return c, nil
		default:
			free = append(free, c)
		}
	}
	switch {
	case len(free) == 1:
		return free[0], nil
	case len(free) > 1:
		return grid.Cell{}, r.fail(at, "hex %s could be cell %v or %v; list the hexes row by row", label, free[0], free[1])
	case taken:
		return grid.Cell{}, r.fail(at, "hex %s is given twice", label)
	}
	return grid.Cell{}, r.fail(at, "there is no hex %q on this board, whose hexes run from 0101 to %02d%02d", source.Clip(label), m.Width, m.Height)
}

// parseHex reads an elevation and a list of name:level or name:level:exits.
func parseHex(elevation, terrains string) (tile grid.Tile, roadExits uint8, err error) {
	if len(terrains) > maxCellText {
		return tile, 0, longCell()
	}
	if tile.Elevation, err = bounded("elevation", elevation); err != nil {
		return tile, 0, err
	}
	for terrain := range strings.SplitSeq(terrains, ";") {
		parts := strings.Split(trim(terrain), ":")
		label, name := grid.Label{Name: source.Canonical(parts[0]), Level: 1}, strings.ToLower(parts[0])
		if name == "" || strings.HasSuffix(name, "fluff") {
			continue
		}
		if len(parts) > 1 {
			if label.Level, err = bounded("level of "+source.Clip(name), parts[1]); err != nil {
				return tile, 0, err
			}
		}
		if name == "road" {
			exits, ok := 63, true // a road that names no exits joins every road beside it
			if len(parts) > 2 {
				exits, ok = whole(parts[2])
			}
			if !ok {
				return tile, 0, fmt.Errorf("a road's exits must be a whole number, not %q", source.Clip(parts[2]))
			}
			roadExits |= uint8(exits & 63)
		}
		label.Optional = isAttribute(name)
		tile.Labels = append(tile.Labels, label)
	}
	if len(tile.Labels) > maxLabels {
		return tile, 0, manyLabels()
	}
	return tile, roadExits, nil
}

// isAttribute reports whether a name only describes another terrain, or the slope of the hex.
func isAttribute(name string) bool {
	return strings.HasSuffix(name, "_elev") || slices.ContainsFunc(
		[]string{"bldg_", "bridge_", "cliff_", "fuel_tank_", "incline_"},
		func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// fillGaps makes level ground of the hexes that a whole file leaves out.
func (r *megaMek) fillGaps(last excerpt, ended bool) error {
	first := slices.Index(r.seen, false)
	if first < 0 {
		return nil
	}
	c := grid.Cell{X: first % r.m.Width, Y: first / r.m.Width}
	if !ended {
		return r.fail(last, "the file is cut off: it has no hex %02d%02d, and no line that says end", c.X+1, c.Y+1)
	}
	tile, err := r.tile("", excerpt{}, c, plain)
	for i, seen := range r.seen {
		if !seen && err == nil {
			r.set(grid.Cell{X: i % r.m.Width, Y: i / r.m.Width}, tile)
		}
	}
	return err
}

func (r *megaMek) joinRoads() error {
	exits := func(c grid.Cell, side int) bool {
		return r.m.Contains(c) && r.exits[c.Y*r.m.Width+c.X]>>side&1 == 1
	}
	for _, road := range r.roads {
		for side := range 3 {
			other := grid.OddQ.Step(road.cell, 60*side, 1)
			if !exits(road.cell, side) || !exits(other, side+3) {
				continue
			}
			e := grid.Edge{Label: grid.Label{Name: "road", Level: 1, Optional: true}, Between: [2]grid.Cell{road.cell, other}}
			if err := r.edge(road.at, e); err != nil {
				return err
			}
		}
	}
	return nil
}
