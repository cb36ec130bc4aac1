package web

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/source"
)

// A stroke is one drag of a brush. The page keeps strokes and not cells, so that they can be
// undone, and can be laid over a map that another program has changed.
type stroke struct {
	// Paint is "terrain", "feature", "elevation", "raise", "edge", "figure", "link", "one-way" for such a link,
	// "neighbours" for areas, "unlink", "start" for where the mover starts, or "door" to open or close one.
	Paint string `json:"paint"`
	// Name is what to put there. For a feature, edge or figure, an empty one takes away what is there.
	Name string `json:"name"`
	// Level is a feature's level, a link's length, an elevation, how far to raise it, or 1 to open a door.
	Level int `json:"level"`
	// Size and Reach are a figure's, as in a board.Figure.
	Size  int `json:"size,omitempty"`
	Reach int `json:"reach,omitempty"`
	// Line is that of a door, as the ground gives it.
	Line *[2]point `json:"line,omitempty"`
	// Cells are in pairs for an edge or a link. Those off the map are passed over.
	Cells []grid.Cell `json:"cells"`
}

// paints returns the names that the rules have for each paint that takes one.
func paints(r *ir.Ruleset) map[string][]string {
	cells, links := append(ir.Spellings(r.Terrains), ir.Spellings(r.Features)...), ir.Spellings(r.Links)
	edges := append([]string{"wall", "door"}, ir.Spellings(r.Edges)...)
	return map[string][]string{"terrain": cells, "feature": cells, "edge": edges, "figure": ir.Spellings(r.Figures), "link": links, "one-way": links}
}

// A painter changes its own copy of a map.
type painter struct {
	*grid.Map
	geometry grid.Geometry
	meaning  func(grid.Label) legend.Meaning
	// usual is the terrain of a cell that names none.
	usual string
	// known finds a tile by its labels and elevation.
	known map[string]uint16
	// edges are those on each side, once a stroke has touched any.
	edges map[[2]grid.Cell][]grid.Edge
	// figures are what strokes have left on a cell, where nil is nothing.
	figures map[grid.Cell]*grid.Figure
	// links are those between each pair of cells that a stroke has touched.
	links map[[2]grid.Cell][]grid.Link
}

// paint returns m with the strokes on it. The rules tell a cell's terrain from its features.
func paint(m *grid.Map, r *ir.Ruleset, renames map[string]string, strokes []stroke) (*grid.Map, error) {
	meaning, err := legend.Meanings(r, renames)
	if err != nil {
		return nil, err
	}
	if len(m.Headings) > 0 {
		l, err := legend.Bind(r, m, renames)
		if err != nil {
			return nil, err
		}
		m = l.Map
	}
	p := &painter{
		Map: new(*m), geometry: geometryOf(m, r), meaning: meaning, usual: r.Terrains[0].Name,
		known: map[string]uint16{}, figures: map[grid.Cell]*grid.Figure{},
	}
	p.Headings, p.Tiles, p.Index = nil, slices.Clone(m.Tiles), make([]uint16, m.Width*m.Height)
	copy(p.Index, m.Index)
	painted := 0
	for i := range strokes {
		if painted += len(strokes[i].Cells); painted > maxPainted {
			return nil, tooMany("painted cells", maxPainted)
		}
		if err := p.apply(&strokes[i]); err != nil {
			return nil, err
		}
	}
	p.recount()
	p.settleLinks()
	p.settleEdges()
	return p.Map, p.settleFigures()
}

func (p *painter) apply(s *stroke) error {
	const longestName, highestLevel = 200, 1000
	if len(s.Name) > longestName || s.Level > highestLevel || s.Level < -highestLevel {
		return fmt.Errorf("a brush's name has a limit of %d bytes, and its level of %d", longestName, highestLevel)
	}
	switch s.Paint {
	case "edge":
		return p.paintEdges(s)
	case "link", "one-way", "neighbours", "unlink":
		return p.paintLinks(s)
	case "door":
		p.settleEdges()
		swing(p.Map, p.geometry, s)
		return nil
	case "start":
		if len(s.Cells) == 1 && p.Contains(s.Cells[0]) {
			moveStart(p.Map, s.Cells[0])
		}
		return nil
	case "figure":
		return p.paintFigures(s)
	case "terrain", "feature", "elevation", "raise":
		return p.paintCells(s)
	}
	return fmt.Errorf("there is no paint %q", source.Clip(s.Paint))
}

func (p *painter) paintCells(s *stroke) error {
	becomes := map[uint16]uint16{}
	for _, c := range s.Cells {
		if !p.Contains(c) {
			continue
		}
		cell := &p.Index[c.Y*p.Width+c.X]
		if _, ok := becomes[*cell]; !ok {
			tile, err := p.intern(p.changed(p.Tiles[*cell], s))
			if err != nil {
				return err
			}
			becomes[*cell] = tile
		}
		*cell = becomes[*cell]
	}
	return nil
}

// changed keeps whatever the stroke is not about, such as a road through new woods.
func (p *painter) changed(old grid.Tile, s *stroke) grid.Tile {
	t := grid.Tile{Labels: old.Labels, Elevation: old.Elevation}
	without := func(drop func(grid.Label, legend.Meaning) bool) []grid.Label {
		return slices.DeleteFunc(slices.Clone(old.Labels), func(l grid.Label) bool { return drop(l, p.meaning(l)) })
	}
	switch s.Paint {
	case "elevation":
		t.Elevation = s.Level
	case "raise":
		t.Elevation += s.Level
	case "terrain":
		if p.isOnly(old, s.Name) {
			return t
		}
		t.Labels = without(func(l grid.Label, m legend.Meaning) bool { return m.Terrain != "" || m.Feature == "" && !l.Optional })
		if s.Name != "" {
			t.Labels = slices.Insert(t.Labels, 0, grid.Label{Name: s.Name, Level: 1})
		}
	case "feature":
		if slices.ContainsFunc(old.Labels, func(l grid.Label) bool {
			return s.Name != "" && p.meaning(l).Feature == s.Name && l.Level == cmp.Or(s.Level, 1)
		}) {
			return t
		}
		t.Labels = without(func(l grid.Label, m legend.Meaning) bool {
			return l.Name == s.Name || m.Terrain == "" && m.Feature != "" && (s.Name == "" || m.Feature == s.Name)
		})
		if s.Name != "" {
			t.Labels = append(t.Labels, grid.Label{Name: s.Name, Level: cmp.Or(s.Level, 1)})
		}
	}
	return t
}

// isOnly reports whether a tile has one terrain and no other, by whichever name. One that names none has the first.
func (p *painter) isOnly(t grid.Tile, terrain string) bool {
	named := false
	for _, l := range t.Labels {
		switch m := p.meaning(l); {
		case m.Terrain == terrain && terrain != "":
			named = true
		case m.Terrain != "" || m.Feature == "" && !l.Optional:
			return false
		}
	}
	return named || terrain == p.usual
}

func (p *painter) intern(t grid.Tile) (uint16, error) {
	const mostLabels = 32
	key := fmt.Sprintf("%d %#v", t.Elevation, t.Labels)
	if _, ok := p.known[key]; !ok {
		if len(p.Tiles) == math.MaxUint16 {
			return 0, tooMany("different cells", math.MaxUint16)
		} else if len(t.Labels) > mostLabels {
			return 0, tooMany("features in a cell", mostLabels)
		}
		p.known[key], p.Tiles = uint16(len(p.Tiles)), append(p.Tiles, t)
	}
	return p.known[key], nil
}

// recount drops the tiles that were painted over.
func (p *painter) recount() {
	old, renumbered := p.Tiles, make([]int, len(p.Tiles)) // from 1
	p.Tiles = nil
	for i, tile := range p.Index {
		if renumbered[tile] == 0 {
			t := old[tile]
			t.Count, t.FirstAt = 0, grid.Cell{X: i % p.Width, Y: i / p.Width}
			p.Tiles = append(p.Tiles, t)
			renumbered[tile] = len(p.Tiles)
		}
		p.Index[i] = uint16(renumbered[tile] - 1)
		p.Tiles[p.Index[i]].Count++
	}
}

func compareCells(a, b grid.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// side names the side between two cells in one way, whichever comes first.
func side(cells [2]grid.Cell) [2]grid.Cell {
	slices.SortFunc(cells[:], compareCells)
	return cells
}

func (p *painter) paintFigures(s *stroke) error {
	for _, c := range s.Cells {
		if p.figures[c] = nil; s.Name == "" || !p.Contains(c) {
			continue
		}
		p.figures[c] = &grid.Figure{Kind: s.Name, At: c, Size: cmp.Or(s.Size, -1), Reach: cmp.Or(s.Reach, -1)}
		if s.Reach < 0 {
			p.figures[c].Reach = 0
		}
		if err := mapfile.CheckFigure(*p.figures[c]); err != nil {
			return err
		}
	}
	return nil
}

func (p *painter) settleFigures() error {
	p.Figures = slices.DeleteFunc(slices.Clone(p.Figures), func(f grid.Figure) bool {
		_, painted := p.figures[f.At]
		return painted
	})
	kept := len(p.Figures)
	for _, f := range p.figures {
		if f != nil {
			p.Figures = append(p.Figures, *f)
		}
	}
	slices.SortFunc(p.Figures[kept:], func(a, b grid.Figure) int { return compareCells(a.At, b.At) })
	if len(p.Figures) > mapfile.MaxFigures {
		return tooMany("figures", mapfile.MaxFigures)
	}
	return nil
}

// moveStart gives a map places of its own, with the start in a cell.
func moveStart(m *grid.Map, to grid.Cell) {
	name, ok := mapfile.Named(m, "start")
	if !ok {
		name = "start"
	}
	if !slices.Contains(m.Places[name], to) {
		places := map[string][]grid.Cell{}
		maps.Copy(places, m.Places)
		places[name], m.Places = []grid.Cell{to}, places
	}
}
