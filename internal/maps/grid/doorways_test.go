package grid

import "testing"

func TestADoorOpensOnlyItsOwnSide(t *testing.T) {
	wall, door := Label{Name: "wall", Level: 1}, Label{Name: "Door", Level: 1}
	eachGeometry(t, func(t *testing.T, g Geometry) {
		a := Cell{3, 3}
		var ring []Edge
		for _, d := range g.Directions() {
			if g.IsHex() || d%90 == 0 {
				ring = append(ring, Edge{Label: wall, Between: [2]Cell{a, g.Step(a, d, 1)}})
			}
		}
		for _, opened := range ring {
			m := &Map{Width: 8, Height: 8, Edges: append([]Edge{{Label: door, Between: opened.Between, Open: true}}, ring...)}
			cut := m.WithDoorways(g)
			if cut.WithDoorways(g) != cut || len(m.Edges) != len(ring)+1 {
				t.Errorf("cutting changed its map, or left something to cut")
			}
			for _, side := range ring {
				if edges, _ := NewBarriers(cut, g).Crossed(a, side.Between[1], nil); (len(edges) == 0) != (side == opened) {
					t.Errorf("door towards %v, step to %v: crosses %v", opened.Between[1], side.Between[1], edges)
				}
			}
		}
	})
}
