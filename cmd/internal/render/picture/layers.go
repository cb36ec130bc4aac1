package picture

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
)

// A Frame is the part of a map that a screen asks for.
type Frame struct {
	// The sides are in cell widths, as a grid.Point is.
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
	// Cell is the width of a cell, in pixels.
	Cell float64 `json:"cell"`
	Dark bool    `json:"dark"`
}

// Layers are a drawing as shapes for a script to paint, in pixels from the top left of their Frame,
// which may differ from the one that was asked for. To put a route on a map, paint the map's Under, the
// route's Under, the map's Over and the route's Over.
type Layers struct {
	Frame Frame   `json:"frame"`
	Under []Shape `json:"under"`
	Over  []Shape `json:"over"`
}

// A Shape is one call on a canvas. Its Kind is "fill", "stroke", "text", "pixels", or "backdrop" for the map's own image.
type Shape struct {
	Kind string `json:"kind"`
	// Color is #rrggbbaa.
	Color string `json:"color,omitempty"`
	// Path is SVG path data. A stroke has round ends and joints.
	Path string `json:"path,omitempty"`
	// Size is the width of a stroke, or the height of a font.
	Size float64 `json:"size,omitempty"`
	// At is the x and y of a text's baseline at its Anchor, which is 0 at its left and 1 at its right.
	// For an image it is the x, y, width and height.
	At     []float64 `json:"at,omitempty"`
	Anchor float64   `json:"anchor,omitempty"`
	Bold   bool      `json:"bold,omitempty"`
	Text   string    `json:"text,omitempty"`
	// Pixels is a PNG.
	Pixels []byte `json:"pixels,omitempty"`
}

// MapLayers draws a part of a scene as SVG and PNG do, without its routes, title, axes and legend.
func MapLayers(s *Scene, f Frame) (*Layers, error) {
	return layers(s, f, func(d *drawing) { d.collectLines(); d.drawLand() }, func(d *drawing) { d.drawCosts(); d.drawPieces() })
}

// RouteLayers draws only the routes of a part of a scene.
func RouteLayers(s *Scene, f Frame) (*Layers, error) {
	return layers(s, f, (*drawing).drawRoutes, (*drawing).drawStops)
}

func layers(s *Scene, f Frame, under, over func(*drawing)) (*Layers, error) {
	const smallest, largest = 0.01, 1000
	if !(f.Cell >= smallest && f.Cell <= largest) {
		return nil, fmt.Errorf("a frame's cell must be from %v to %v pixels wide", smallest, largest)
	}
	d := newFramedDrawing(s, f)
	c := &shapeCanvas{shapes: []Shape{}}
	d.canvas = c
	under(d)
	split := len(c.shapes)
	over(d)
	first, last := d.locate(point{}), d.locate(d.size)
	return &Layers{Frame{first.X, first.Y, last.X, last.Y, d.cell, f.Dark}, c.shapes[:split], c.shapes[split:]}, c.err
}

// newFramedDrawing chooses looks from all of the map, so that they stay the same while the frame moves.
func newFramedDrawing(s *Scene, f Frame) *drawing {
	const mostPixels, border = 16_000_000, 40
	whole, g := s.whole(), s.geometry()
	cellAt := func(x, y float64) image.Point {
		near := func(v float64, low, high int) float64 { return min(max(v, float64(low)), float64(high)) }
		return image.Point(g.CellAt(grid.Point{X: near(x, whole.Min.X, whole.Max.X), Y: near(y, whole.Min.Y, whole.Max.Y)}))
	}
	first, last := cellAt(min(f.Left, f.Right), min(f.Top, f.Bottom)), cellAt(f.Right, f.Bottom)
	// A frame beside the map gets the nearest cells.
	first = image.Pt(min(first.X, whole.Max.X), min(first.Y, whole.Max.Y))
	cells := image.Rectangle{Min: first, Max: last}.Canon().Inset(-2).Intersect(whole)
	if s.Map.Areas != nil {
		cells = whole
	}
	d := &drawing{view: newView(s, cells, screenTheme(f.Dark)), framed: true}
	if d.spots != nil {
		all := around(d.spots, slices.Collect(cellsOf(whole)))
		first := point{min(max(f.Left, 0), all.max.x-1), min(max(f.Top, 0), all.max.y-1)}
		d.window = box{first, point{max(min(f.Right, all.max.x), first.x+1), max(min(f.Bottom, all.max.y), first.y+1)}}
	}
	d.chooseAllLooks()
	extent := d.extent()
	d.corner, d.cell = grid.Point{X: extent.min.x, Y: extent.min.y}, min(f.Cell, math.Sqrt(mostPixels/extent.width()/extent.height()))
	d.area = box{point{border, border}, point{border + extent.width()*d.cell, border + extent.height()*d.cell}}
	d.size = d.area.max.plus(border, border)
	if len(s.Map.Image) > 0 {
		d.image = &bitmap{area: box{d.place(grid.Point{}), d.place(d.imageEnd())}}
	}
	return d
}

// A shapeCanvas keeps what is drawn on it.
type shapeCanvas struct {
	shapes []Shape
	err    error
}

func (c *shapeCanvas) add(color rgba, s Shape) {
	if s.Path != "" || s.Text != "" {
		s.Color = fmt.Sprintf("#%08x", uint32(color))
		c.shapes = append(c.shapes, s)
	}
}

func (c *shapeCanvas) fill(color rgba, polygons ...path) {
	c.add(color, Shape{Kind: "fill", Path: string(pathData(polygons))})
}

func (c *shapeCanvas) stroke(color rgba, width float64, lines ...path) {
	// A browser's canvas leaves out a line of no length, which is how a disc is drawn.
	lines = slices.Clone(lines)
	for i, line := range lines {
		if len(line) == 2 && line[0].distance(line[1]) < 0.15 {
			lines[i] = path{line[0].plus(-0.1, 0), line[0].plus(0.1, 0)}
		}
	}
	c.add(color, Shape{Kind: "stroke", Path: string(pathData(lines)), Size: tenths(width)})
}

func (c *shapeCanvas) text(at point, f font, text string) {
	c.add(f.color, Shape{Kind: "text", At: []float64{tenths(at.x), tenths(at.y + baseline*f.size)}, Size: tenths(f.size), Anchor: float64(f.anchor), Bold: f.bold, Text: text})
}

func (c *shapeCanvas) bitmap(b *bitmap) {
	s := Shape{Kind: "backdrop", At: []float64{b.area.min.x, b.area.min.y, b.area.width(), b.area.height()}}
	if b.pixels != nil {
		var file bytes.Buffer
		c.err = cmp.Or(c.err, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, b.pixels))
		s.Kind, s.Pixels = "pixels", file.Bytes()
	}
	c.shapes = append(c.shapes, s)
}
