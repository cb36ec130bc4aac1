// Package picture draws a map with an answer on it: in a terminal, as SVG, as PNG and as shapes for the
// workbench's page. Fill in a [Scene], then call [Text], [SVG], [PNG] or [MapLayers]. A [Chart] is drawn on the same canvas.
package picture

import (
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// A Scene is everything that a picture shows. Only Map is required. Its texts may come from anyone's files.
type Scene struct {
	// Title and Subtitle head an image. Text leaves them to its caller.
	Title, Subtitle string
	Map             *grid.Map
	Geometry        grid.Geometry
	// View is the cells to show. If it is empty, a large map is cropped to what matters.
	View image.Rectangle
	// Tiles has one Ground for each of Map.Tiles. Without them, the map's own labels are shown.
	Tiles []Ground
	// Terrains are all that the rules have, on the map or not, for a Palette.
	Terrains []Ground
	// The colours are by the names in Map.Edges, Map.Links, Figures and Tiles, and may lack any. A feature that is
	// "transparent" is left out.
	EdgeColors, LinkColors, FigureColors, FeatureColors map[string]string
	// Undeclared has the names of the edges that the rules have no edge for. They are drawn as walls,
	// or lightly if they are passable.
	Undeclared map[string]bool
	// Palette may be nil. Then looks are handed out to the things in view, as they come.
	Palette *Palette
	// Figures have their sizes resolved. An image outlines the reach of those that have any.
	Figures []grid.Figure
	// Walled has the kinds whose reach stops at walls.
	Walled map[string]bool
	// Bands names the shades of Marks in the legend, nearest first.
	Bands  []string
	Marks  []Mark
	Routes []Route
	// Numbers says what the labels of Marks count, for a screen. An image has it in its Subtitle.
	Numbers string
	// Odds says that the bands are OddsBands, and the labels chances.
	Odds bool
	// Comparing has the marks shaded by their changes, even if none has one.
	Comparing bool
	// Start and Goal may be nil. Goals are further cells, any of which would do as well as Goal.
	Start, Goal *grid.Cell
	Goals       []grid.Cell
	// Footprint is the mover's width in cells.
	Footprint int
	// Facing, if not nil, is drawn on the mover. It is in degrees clockwise from north.
	Facing *float64
}

// Ground is what a ruleset makes of a tile.
type Ground struct {
	// Color is #rgb, #rrggbb or a CSS name. For anything else one is chosen by the terrain's name.
	Terrain, Color string
	Impassable     bool
	Features       []string
}

// A Mark is a cell that can be reached.
type Mark struct {
	At grid.Cell
	// Band is an index into Scene.Bands.
	Band int
	// Label is the cost or the chance, in a few characters.
	Label string
	// Risky is for a cell that needs a check or has an effect.
	Risky  bool
	Change Change
}

// Otherwise labels a cell that is reached with none of the pool that is counted, as by a teleport.
const Otherwise = "*"

// Text is what is written in the cell: a sign, so that a change does not rest on colour, and the cost.
func (m *Mark) Text() string { return changeSign(m.Change) + printable(m.Label, 9) }

// Change is how a cell fares under new rules.
type Change uint8

// The changes.
const (
	Unchanged Change = iota
	Gained
	Lost
	Cheaper
	Dearer
	Likelier
	Riskier
	changeCount
)

// String returns the word for a legend.
func (c Change) String() string {
	return [...]string{"unchanged", "gained", "lost", "cheaper", "dearer", "odds rose", "odds fell"}[c]
}

// A Route is a way across the map. Of several, the last is drawn on top.
type Route struct {
	Name string
	// Cells begins at the start. They need not be neighbours, and may repeat.
	Cells []grid.Cell
	// TurnEnds and Risky are indexes into Cells.
	TurnEnds, Risky []int
	// Rolls has, by such an index, the chance of passing the checks there, in a few characters.
	Rolls map[int]string
	// Links has, by such an index, the kind of link that led there, and Forced whether a forced step did.
	Links  map[int]string
	Forced map[int]bool
	// Dotted is for a route that is no answer, such as one to a cell out of reach.
	Dotted bool
}

// ForFile returns SVG or PNG, by the extension of a file's name.
func ForFile(name string) (func(io.Writer, *Scene) error, error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".svg":
		return SVG, nil
	case ".png":
		return PNG, nil
	}
	return nil, fmt.Errorf("a picture's name must end in .svg or .png, and %q does not", source.Clip(filepath.Base(name)))
}

// printable makes somebody's text safe for a terminal and for XML, and at most so many characters long.
func printable(text string, most int) string {
	var kept []rune
	for _, r := range text {
		switch {
		case len(kept) == most:
			return string(kept[:most-1]) + "…"
		case unicode.IsSpace(r):
			r = ' '
		case !unicode.IsGraphic(r):
			r = unicode.ReplacementChar
		}
		kept = append(kept, r)
	}
	return string(kept)
}
