package grid

// openRadius is how far open ground runs from 0,0.
const openRadius = 1 << 14

// OpenGround returns level ground of the default terrain, all around 0,0.
func OpenGround(g Geometry) *Map {
	return &Map{
		Name: "open ground", Geometry: g, Origin: Cell{X: -openRadius, Y: -openRadius},
		Width: 2 * openRadius, Height: 2 * openRadius, Tiles: []Tile{{Count: 1}},
	}
}

// IsOpenGround reports whether m is from OpenGround, so that its border stands for no real one.
func (m *Map) IsOpenGround() bool { return m.Origin.X == -openRadius }

// Window returns the part of open ground that holds two cells and a margin around them.
func (m *Map) Window(a, b Cell, margin int) *Map {
	w := *m
	w.Origin = Cell{X: (min(a.X, b.X) - margin) &^ 1, Y: (min(a.Y, b.Y) - margin) &^ 1}
	w.Width, w.Height = max(a.X, b.X)+margin+1-w.Origin.X, max(a.Y, b.Y)+margin+1-w.Origin.Y
	return &w
}
