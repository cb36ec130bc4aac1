package grid

import (
	"fmt"

	"github.com/rulec/rulec/internal/source"
)

// Partitions returns an edge for each side between Water, Solid and other ground, given each tile's.
func (m *Map) Partitions(g Geometry, grounds []Ground) (edges []Edge, err error) {
	groundAt := func(c Cell) Ground { return max(grounds[m.TileAt(c)], Plain) }
	for _, l := range m.Links {
		if l.Name == "" && groundAt(l.From) != groundAt(l.To) {
			edges = append(edges, Edge{Label: Label{Name: Wall, Level: 1, Optional: true}, Between: [2]Cell{l.From, l.To}})
		}
	}
	directions := g.Directions()
	for i := range m.Width * m.Height {
		c := Cell{i % m.Width, i / m.Width}
		for _, direction := range directions[:len(directions)/2] {
			other := g.Step(c, direction, 1)
			if !g.IsHex() && direction%90 != 0 || !m.Contains(other) || groundAt(c) == groundAt(other) {
				continue
			}
			name := "shore"
			if max(groundAt(c), groundAt(other)) == Solid {
				name = Wall
			}
			edges = append(edges, Edge{Label: Label{Name: name, Level: 1, Optional: true}, Between: [2]Cell{c, other}})
		}
		if len(edges) > MaxEdges {
			return nil, &source.Diagnostic{Place: source.Place{File: m.Name}, Severity: source.Error, Code: "limit", Message: fmt.Sprintf(
				"the walls and shores between this map's cells are past the limit of %d edges; give the rules an impassable terrain, and one for water", MaxEdges)}
		}
	}
	return edges, nil
}
