package mapfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// A megaMek reads a .board file: its size, then a line for each hex, row by row.
type megaMek struct {
	*builder
	sides []hexSides // of the hexes so far
	// roadsAvoidPavement is whether a road that lists no exits has none towards pavement.
	roadsAvoidPavement bool
	// labels are the hexes' own, which MegaMek ignores, and misplaced the first that names another hex.
	labels    map[string]bool
	misplaced *grid.Note
}

// hexSides says what lies on the sides of a hex, with a bit for each, clockwise from north.
type hexSides struct {
	roads, cliffs uint8
	// anyRoad is for a road or bridge that lists no exits.
	anyRoad, paved bool
}

const allSides = 63

func readMegaMek(b *builder, text string) error {
	if err := b.layout(excerpt{}, grid.OddQ); err != nil {
		return err
	}
	r, ended := &megaMek{builder: b, labels: map[string]bool{}}, false
	var last excerpt
	for line := range lines(text) {
		var err error
		switch word, rest := boardWord(line); strings.ToLower(word.text()) {
		case "size":
			err = r.readSize(line, rest)
		case "option":
			if name, rest := boardWord(rest); strings.EqualFold(name.text(), "exit_roads_to_pavement") {
				setting, _ := boardWord(rest)
				r.roadsAvoidPavement = strings.EqualFold(setting.text(), "false")
			}
		case "hex":
			err = r.readHex(line, rest)
		case "end":
			ended = true
		}
		if last = line; err != nil {
			return err
		} else if ended {
			break
		}
	}
	if b.m.Index == nil {
		return b.fail(excerpt{}, "a MegaMek board begins with its size, as in: size 16 17")
	}
	// Labels that repeat are plainly not meant as places.
	if r.misplaced != nil && len(r.labels) == len(r.sides) {
		b.m.Notes = append(b.m.Notes, *r.misplaced)
	}
	if err := r.fillUp(last, ended); err != nil {
		return err
	}
	return r.addSides()
}

// boardWord splits off a word, a number or a text in quotes. After a # there is none.
func boardWord(line excerpt) (word, rest excerpt) {
	text := line.text()
	if strings.HasPrefix(text, `"`) {
		word, rest, _ = line.from(1).cut(`"`)
		return word, rest
	}
	end := strings.IndexFunc(text+" ", func(r rune) bool { return isSpace(r) || r == '"' || r == '#' })
	return line.part(0, end), line.from(end)
}

func (r *megaMek) readSize(line, rest excerpt) error {
	first, rest := boardWord(rest)
	second, _ := boardWord(rest)
	width, okWidth := whole(first.text())
	height, okHeight := whole(second.text())
	switch {
	case r.m.Index != nil:
		return r.fail(line, "the board's size is given twice")
	case !okWidth || !okHeight:
		return r.fail(line, "the size must be two whole numbers, as in: size 16 17")
	}
	return r.size(line, width, height)
}

func (r *megaMek) cell(i int) grid.Cell { return grid.Cell{X: i % r.m.Width, Y: i / r.m.Width} }

// hexName is the label that MegaMek shows for a cell.
func hexName(c grid.Cell) string { return fmt.Sprintf("%02d%02d", c.X+1, c.Y+1) }

func (r *megaMek) readHex(line, rest excerpt) error {
	switch {
	case r.m.Index == nil:
		return r.fail(line, "the board's size must come before its hexes, as in: size 16 17")
	case len(r.sides) == len(r.m.Index):
		return r.fail(line, "a board of %d by %d has no room for this hex; hexes go by the order of their lines", r.m.Width, r.m.Height)
	}
	c := r.cell(len(r.sides))
	label, rest := boardWord(rest)
	elevation, rest := boardWord(rest)
	terrains, _ := boardWord(rest)
	if strings.Count(rest.text(), `"`) == 1 {
		return r.fail(rest, "this list of terrains has no closing quote")
	}
	tile, sides, err := parseHex(elevation.text(), terrains.text())
	if err != nil {
		return r.fail(line, "hex %s: %v", source.Clip(label.text()), err)
	}
	index, err := r.tile(tileText(tile), terrains, c, func() (grid.Tile, error) { return tile, nil })
	if err != nil {
		return err
	}
	r.set(c, index)
	r.sides, r.labels[label.text()] = append(r.sides, sides), true
	if name := hexName(c); r.misplaced == nil && len(label.text()) == 4 && len(name) == 4 && label.text() != name {
		r.misplaced = &grid.Note{Place: r.place(label), Text: source.Phrasef(
			"this line is hex %s, whatever its label: as in MegaMek, hexes go row by row in the order of their lines", name)}
	}
	return nil
}

// parseHex reads an elevation and a list of name:level or name:level:exits.
func parseHex(elevation, terrains string) (tile grid.Tile, sides hexSides, err error) {
	if len(terrains) > maxCellText {
		return tile, sides, longCell()
	}
	if tile.Elevation, err = bounded("elevation", elevation); err != nil {
		return tile, sides, err
	}
	for terrain := range strings.SplitSeq(terrains, ";") {
		parts := strings.Split(trim(terrain), ":")
		label, name := grid.Label{Name: source.Canonical(parts[0]), Level: 1}, strings.ToLower(parts[0])
		if name == "" || strings.HasSuffix(name, "fluff") {
			continue
		}
		if len(parts) > 1 {
			if label.Level, err = bounded("level of "+source.Clip(name), parts[1]); err != nil {
				return tile, sides, err
			}
		}
		if err = sides.add(name, parts[min(len(parts), 2):]); err != nil {
			return tile, sides, err
		}
		// A hex has each terrain once, and the last level counts.
		tile.Labels = slices.DeleteFunc(tile.Labels, func(old grid.Label) bool { return old.Name == label.Name })
		label.Optional = isAttribute(name)
		tile.Labels = append(tile.Labels, label)
	}
	if len(tile.Labels) > maxLabels {
		return tile, sides, manyLabels()
	}
	tile.Labels = append(tile.Labels, derivedLabels(&tile)...)
	return tile, sides, nil
}

// add notes what a terrain puts on the sides of its hex. Exits holds its mask of them, if it has one.
func (s *hexSides) add(name string, exits []string) error {
	mask, ok := 0, true
	if len(exits) > 0 {
		mask, ok = whole(exits[0])
	}
	switch name {
	case "road", "bridge":
		s.roads, s.anyRoad = s.roads|uint8(mask&allSides), s.anyRoad || len(exits) == 0
	case "cliff_top":
		s.cliffs = uint8(mask & allSides)
	case "pavement":
		s.paved = true
	}
	if !ok && name == "road" {
		return fmt.Errorf("a road's exits must be a whole number, not %q", source.Clip(exits[0]))
	}
	return nil
}

// derivedLabels give rules two things that they cannot work out from a hex's own: that its road
// goes only where edges say, and how high its building reaches, hill and all.
func derivedLabels(tile *grid.Tile) (labels []grid.Label) {
	if slices.ContainsFunc(tile.Labels, func(l grid.Label) bool { return l.Name == "road" || l.Name == "bridge" }) {
		labels = append(labels, grid.Label{Name: "road_exits", Level: 1, Optional: true})
	}
	if i := slices.IndexFunc(tile.Labels, func(l grid.Label) bool { return l.Name == "bldg_elev" || l.Name == "fuel_tank_elev" }); i >= 0 {
		labels = append(labels, grid.Label{Name: "roof_level", Level: tile.Elevation + tile.Labels[i].Level, Optional: true})
	}
	return labels
}

// isAttribute reports whether a name only describes another terrain or the slope of the hex, or stands for nothing.
func isAttribute(name string) bool {
	return name == "none" || strings.HasSuffix(name, "_elev") || slices.ContainsFunc(
		[]string{"bldg_", "bridge_", "cliff_", "fuel_tank_", "incline_"},
		func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// fillUp makes level ground of the last hexes, where a whole file leaves them out.
func (r *megaMek) fillUp(last excerpt, ended bool) error {
	first := len(r.sides)
	if first == len(r.m.Index) {
		return nil
	}
	if !ended {
		return r.fail(last, "the file is cut off: it has no hex %s, and no line that says end", hexName(r.cell(first)))
	}
	tile, err := r.tile("", excerpt{}, r.cell(first), plain)
	for i := first; i < len(r.m.Index) && err == nil; i++ {
		r.set(r.cell(i), tile)
	}
	return err
}

// addSides makes an edge of each road between two hexes, and of each cliff above a lower hex.
func (r *megaMek) addSides() error {
	m := r.m
	for i, here := range r.sides {
		c := r.cell(i)
		for side := range 6 {
			other := grid.OddQ.Step(c, 60*side, 1)
			if !m.Contains(other) {
				continue
			}
			var there hexSides
			if j := other.Y*m.Width + other.X; j < len(r.sides) {
				there = r.sides[j]
			}
			var names []string
			if side < 3 && r.joined(here, there, side) {
				names = append(names, "road")
			}
			if here.cliffs>>side&1 == 1 && m.Tiles[m.TileAt(c)].Elevation > m.Tiles[m.TileAt(other)].Elevation {
				names = append(names, "cliff_top")
			}
			for _, name := range names {
				if err := r.edge(excerpt{}, grid.Edge{Label: grid.Label{Name: name, Level: 1, Optional: true}, Between: [2]grid.Cell{c, other}}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// joined reports whether a road or bridge in one hex meets a road, a bridge or pavement in the next.
func (r *megaMek) joined(here, there hexSides, side int) bool {
	exits := func(from, to hexSides, side int) bool {
		return from.roads>>side&1 == 1 || from.anyRoad && (to.anyRoad || to.roads != 0 || !r.roadsAvoidPavement)
	}
	out, back := exits(here, there, side), exits(there, here, side+3)
	return out && (back || there.paved) || back && here.paved
}
