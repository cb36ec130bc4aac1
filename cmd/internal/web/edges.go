package web

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
)

// rivals reports whether painting one edge takes another off its side. Most lie together, as a bridge
// does on a river, but a side is a wall or a door, and not both.
func rivals(a, b string) bool {
	masonry := func(name string) bool { return strings.EqualFold(name, grid.Wall) || grid.IsDoor(name) }
	return strings.EqualFold(a, b) || masonry(a) && masonry(b)
}

func (p *painter) paintEdges(s *stroke) error {
	if len(s.Cells)%2 == 1 {
		return fmt.Errorf("an edge lies between two cells, but this stroke has %d", len(s.Cells))
	}
	if p.edges == nil {
		p.edges = map[[2]grid.Cell][]grid.Edge{}
		for _, e := range p.Edges {
			p.edges[side(e.Between)] = append(p.edges[side(e.Between)], e)
		}
	}
	for pair := range slices.Chunk(s.Cells, 2) {
		between := side([2]grid.Cell(pair))
		there := p.edges[between]
		if !p.Contains(pair[0]) || !p.Contains(pair[1]) || !p.adjoin(between) || slices.ContainsFunc(there, func(e grid.Edge) bool { return e.Name == s.Name }) {
			continue
		}
		if there = slices.DeleteFunc(there, func(e grid.Edge) bool { return s.Name == "" || rivals(s.Name, e.Name) }); s.Name != "" {
			there = append(there, grid.Edge{Label: grid.Label{Name: s.Name, Level: 1}, Between: between})
		}
		p.edges[between] = there
	}
	return nil
}

// settleEdges keeps the map's own edges in their order, and puts new ones after them.
func (p *painter) settleEdges() {
	own := map[grid.Edge]bool{}
	p.Edges = slices.DeleteFunc(slices.Clone(p.Edges), func(e grid.Edge) bool {
		own[e] = true
		return p.edges != nil && e.Between[0] != e.Between[1] && !slices.Contains(p.edges[side(e.Between)], e)
	})
	for _, between := range slices.SortedFunc(maps.Keys(p.edges), compareSides) {
		p.Edges = append(p.Edges, slices.DeleteFunc(p.edges[between], func(e grid.Edge) bool { return own[e] })...)
	}
	p.Edges, p.edges = slices.DeleteFunc(p.Edges, func(e grid.Edge) bool { return p.Areas != nil && !p.adjoin(side(e.Between)) }), nil
}

func compareSides(a, b [2]grid.Cell) int { return slices.CompareFunc(a[:], b[:], compareCells) }

// A door is one that a click opens or closes.
type door struct {
	Line [2]point `json:"line"`
	Open bool     `json:"open"`
}

// doorAt reports whether an edge is a door, and where it is drawn.
func doorAt(g grid.Geometry, e *grid.Edge) (line [2]point, ok bool) {
	if !grid.IsDoor(e.Name) && (e.Name != grid.Opening || !e.Optional) {
		return line, false
	}
	from, to, ok := g.Ends(e)
	if line = [2]point{{from.X, from.Y}, {to.X, to.Y}}; slices.Compare(line[0][:], line[1][:]) > 0 {
		slices.Reverse(line[:])
	}
	return line, ok
}

// swing opens or closes a door among edges that are the map's own. A VTT's open portal is closed as a door.
func swing(m *grid.Map, g grid.Geometry, s *stroke) {
	for i := range m.Edges {
		e := &m.Edges[i]
		if line, ok := doorAt(g, e); ok && s.Line != nil && line == *s.Line {
			if e.Open = s.Level == 1; !e.Open && e.Name == grid.Opening {
				e.Name, e.Optional = grid.Door, false
			}
		}
	}
}

func swings(strokes []stroke) bool {
	return slices.ContainsFunc(strokes, func(s stroke) bool { return s.Paint == "door" })
}

// withOpenDoors opens the doors of a painted map, but for those that have been closed by hand.
func withOpenDoors(m *grid.Map, r *ir.Ruleset, renames map[string]string, strokes []stroke) (*grid.Map, error) {
	if m = m.WithOpenDoors(); !swings(strokes) {
		return m, nil
	}
	l, err := legend.Bind(r, m, renames)
	if err != nil {
		return nil, err
	}
	for i := range m.Edges {
		m.Edges[i].Open = l.Map.Edges[i].Open
	}
	m.DoorsOpen = false
	for i := range strokes {
		if strokes[i].Paint == "door" {
			swing(m, l.Geometry, &strokes[i])
		}
	}
	return m, nil
}
