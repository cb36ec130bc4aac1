package picture

import "github.com/rulec/rulec/internal/maps/grid"

// A Palette settles the looks of things before any is on the map, so that they stay the same while
// the map is painted. Each method takes one thing in and describes its look. The zero value is empty.
type Palette struct{ terrains, features, edges, links, figures looks }

// A Style describes a look, for the brush that paints it.
type Style struct {
	// Color is #rrggbb, and Dark the same for a terrain on a dark screen.
	Color string `json:"color"`
	Dark  string `json:"dark"`
	// Motif is lines through points, about 1 from the middle of the drawing.
	Motif [][][2]float64 `json:"motif"`
	// Solid is impassable ground or a wall, and Path an edge that is drawn across its side, as a road is.
	Solid bool `json:"solid"`
	Path  bool `json:"path"`
	// Hidden is a feature that pictures leave out.
	Hidden bool `json:"hidden"`
}

func (l *look) style() Style {
	s := Style{Color: l.color.css(), Dark: screenTheme(true).groundColor(l.color).css(), Motif: [][][2]float64{}, Solid: l.solid, Path: l.path}
	for _, line := range l.motif.lines(point{}, 1) {
		points := make([][2]float64, len(line))
		for i, p := range line {
			points[i] = [2]float64{p.x, p.y}
		}
		s.Motif = append(s.Motif, points)
	}
	return s
}

// Terrain takes in a terrain.
func (p *Palette) Terrain(g Ground) Style {
	return p.terrains.get(g.Terrain, func(int) look { return terrainLook(g, p.terrains.list) }).style()
}

// Feature takes in a feature.
func (p *Palette) Feature(name, color string) Style {
	s := p.features.get(name, func(n int) look { return featureLook(name, color, n) }).style()
	s.Hidden = transparent(color)
	return s
}

// Edge takes in a closed edge.
func (p *Palette) Edge(name, color string) Style {
	return p.edges.get(name, func(n int) look { return edgeLook(&grid.Edge{Label: grid.Label{Name: name}}, color, n) }).style()
}

// Link takes in a kind of link.
func (p *Palette) Link(name, color string) Style {
	return p.links.get(name, func(n int) look { return linkLook(color, n) }).style()
}

// Figure takes in a kind of figure.
func (p *Palette) Figure(kind, color string) Style {
	return p.figures.get(kind, func(n int) look { return figureLook(kind, color, n) }).style()
}

// A Shade is a line of the legend of marks: a band or, where rules are compared, a change.
type Shade struct {
	Name string `json:"name"`
	// Color is #rrggbb, and Dark the same on a dark screen.
	Color string `json:"color"`
	Dark  string `json:"dark"`
	// Count is how many cells have it.
	Count int `json:"count"`
}

// Shades returns every shade that the scene's marks could have, and a function that gives a mark's index among them.
func (s *Scene) Shades() (shades []Shade, index func(*Mark) int) {
	light, dark := screenTheme(false), screenTheme(true)
	shades, index = []Shade{}, func(m *Mark) int { return m.Band }
	if s.Comparing {
		index = func(m *Mark) int { return int(m.Change) }
		for c := Unchanged; c < changeCount; c++ {
			shades = append(shades, Shade{Name: c.String(), Color: light.changeColor(c).css(), Dark: dark.changeColor(c).css()})
		}
	} else {
		for i, name := range s.Bands {
			shades = append(shades, Shade{Name: name, Color: s.bandColor(light, i).css(), Dark: s.bandColor(dark, i).css()})
		}
	}
	for i := range s.Marks {
		shades[index(&s.Marks[i])].Count++
	}
	return shades, index
}
