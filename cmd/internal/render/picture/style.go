package picture

import (
	"fmt"

	"github.com/rulec/rulec/internal/maps/grid"
)

// A Style is how pictures show a thing, for a face that draws the map itself. The functions that
// return one take n, which tells apart things that have no colour of their own.
type Style struct {
	// Color is #rrggbb.
	Color string `json:"color"`
	// Motif is lines through points, about 1 from the middle of the drawing.
	Motif [][][2]float64 `json:"motif"`
	// Solid is impassable ground or a wall, and Path an edge that is drawn across its side, as a road is.
	Solid bool `json:"solid"`
	Path  bool `json:"path"`
}

func (c rgba) css() string { return fmt.Sprintf("#%06x", uint32(c>>8)) }

func (l look) style() Style {
	s := Style{Color: l.color.css(), Motif: [][][2]float64{}, Solid: l.solid, Path: l.path}
	for _, line := range l.motif.lines(point{}, 1) {
		points := make([][2]float64, len(line))
		for i, p := range line {
			points[i] = [2]float64{p.x, p.y}
		}
		s.Motif = append(s.Motif, points)
	}
	return s
}

// TerrainStyles returns a style for each of a ruleset's terrains.
func TerrainStyles(all []Ground) (styles []Style) {
	var ls looks
	for _, g := range all {
		styles = append(styles, ls.get(g.Terrain, func(int) look { return terrainLook(g, ls.list) }).style())
	}
	return styles
}

// FeatureStyle returns the style of a feature.
func FeatureStyle(name, color string, n int) Style { return featureLook(name, color, n).style() }

// EdgeStyle returns the style of a closed edge.
func EdgeStyle(name, color string, n int) Style {
	return edgeLook(&grid.Edge{Label: grid.Label{Name: name}}, color, n).style()
}

// FigureStyle returns the style of a kind of figure.
func FigureStyle(kind, color string, n int) Style { return figureLook(kind, color, n).style() }

// BandColor returns the shade of one of so many bands, as #rrggbb.
func BandColor(band, bands int) string { return bandColor(band, bands).css() }

// Color returns the shade of a change, as #rrggbb.
func (c Change) Color() string { return changeColor(c).css() }

// Sign returns what goes before a cost, so that a change does not rest on colour.
func (c Change) Sign() string { return changeSign(c) }
