package grid

// Axes returns a cell's place along the axes of the grid: two on squares, where the third is 0, and
// three on hexes. The distance between two cells is the greatest of their differences.
func (g Geometry) Axes(c Cell) [3]int {
	if !g.IsHex() {
		return [3]int{c.X, c.Y}
	}
	v := g.lattice(c)
	column := (v.x+1)/3 - 1
	return [3]int{int(column), int((v.y + column) >> 1), int((v.y - column) >> 1)}
}

// A Zone is the cells whose Axes lie from Low to High: a rectangle of squares, or a hexagon of hexes.
type Zone struct{ Low, High [3]int }

// Zone returns the cells within some reach of a piece that is size cells wide.
func (g Geometry) Zone(anchor Cell, size, reach int) Zone {
	core, size := [...]Cell{anchor, anchor, anchor}, max(size, 1)
	switch {
	case !g.IsHex():
		core[1] = Cell{anchor.X + size - 1, anchor.Y + size - 1}
	case size%2 == 0 && g.InRows():
		core[1], core[2] = g.Step(anchor, 90, 1), g.Step(anchor, 150, 1)
	case size%2 == 0:
		core[1], core[2] = g.Step(anchor, 120, 1), g.Step(anchor, 180, 1)
	}
	if g.IsHex() {
		reach += (size - 1) / 2
	}
	var z Zone
	a, b, c := g.Axes(core[0]), g.Axes(core[1]), g.Axes(core[2])
	for i := range a {
		z.Low[i], z.High[i] = min(a[i], b[i], c[i])-reach, max(a[i], b[i], c[i])+reach
	}
	return z
}

// Holds reports whether the cell with some Axes is in the zone.
func (z *Zone) Holds(at [3]int) bool {
	for i, x := range at {
		if x < z.Low[i] || x > z.High[i] {
			return false
		}
	}
	return true
}

// Touching returns the anchors at which a piece that is size cells wide has a cell in a zone.
func (g Geometry) Touching(z Zone, size int) Zone {
	piece, anchor := g.Zone(Cell{}, size, 0), g.Axes(Cell{})
	for i, x := range anchor {
		z.Low[i], z.High[i] = z.Low[i]-(piece.High[i]-x), z.High[i]+(x-piece.Low[i])
	}
	return z
}

// Gap returns the least [Geometry.Distance] between a cell of one zone and a cell of another.
func (g Geometry) Gap(a, b Zone) (cells int) {
	for i := range a.Low {
		if gap := max(a.Low[i]-b.High[i], b.Low[i]-a.High[i], 0); g == FourWay {
			cells += gap
		} else {
			cells = max(cells, gap)
		}
	}
	return cells
}
