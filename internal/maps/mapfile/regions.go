package mapfile

import (
	"math"
	"slices"
	"strconv"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// maxRegionWork bounds the cells around a scene's shapes, each counted once for every corner of its shape.
const maxRegionWork = 500_000_000

// A sceneRegion is an area of a Foundry VTT scene.
type sceneRegion struct {
	Name   string
	Shapes []sceneShape
	// Elevation has nil for no bound.
	Elevation struct{ Bottom, Top *float64 }
	Behaviors []struct {
		Type     string
		Disabled bool
		// System has other fields for other types. A nil difficulty is an endless one.
		System struct{ Difficulties map[string]*float64 }
	}
}

// A sceneShape adds to the shapes before it in a region or, as a hole, takes away from them.
type sceneShape struct {
	Type string
	Hole bool
	// X and Y are the top left corner of a rectangle, and the centre of anything round. Rotation is in
	// degrees clockwise about the centre.
	X, Y, Width, Height, Radius, RadiusX, RadiusY, Rotation float64
	Points                                                  []float64
}

// factor returns what the region multiplies the cost of walking by, at ground level.
func (r *sceneRegion) factor() float64 {
	factor := 1.0
	if bottom, top := r.Elevation.Bottom, r.Elevation.Top; bottom != nil && *bottom > 0 || top != nil && *top < 0 {
		return factor
	}
	for _, b := range r.Behaviors {
		switch walk, given := b.System.Difficulties["walk"]; {
		case b.Disabled || b.Type != "modifyMovementCost" || !given:
		case walk == nil:
			return math.Inf(1)
		default:
			factor *= max(*walk, 0)
		}
	}
	return factor
}

// outline returns a box around the shape, and a test for the points inside it. The test is nil for an unknown type.
func (s *sceneShape) outline() (low, high grid.Point, holds func(grid.Point) bool) {
	centre, half := grid.Point{X: s.X, Y: s.Y}, grid.Point{X: s.RadiusX, Y: s.RadiusY}
	inside := func(x, y float64) bool { return x*x+y*y <= 1 }
	switch s.Type {
	case "polygon":
		low, high = grid.Point{X: math.Inf(1), Y: math.Inf(1)}, grid.Point{X: math.Inf(-1), Y: math.Inf(-1)}
		for i := 1; i < len(s.Points); i += 2 {
			x, y := s.Points[i-1], s.Points[i]
			low, high = grid.Point{X: min(low.X, x), Y: min(low.Y, y)}, grid.Point{X: max(high.X, x), Y: max(high.Y, y)}
		}
		return low, high, s.polygonHolds
	case "rectangle":
		half = grid.Point{X: s.Width / 2, Y: s.Height / 2}
		centre, inside = grid.Point{X: s.X + half.X, Y: s.Y + half.Y}, func(x, y float64) bool { return -1 <= min(x, y) && max(x, y) < 1 }
	case "circle":
		half = grid.Point{X: s.Radius, Y: s.Radius}
	case "ellipse":
	default:
		return low, high, nil
	}
	sin, cos := math.Sincos(s.Rotation * math.Pi / 180)
	wide, tall := math.Abs(half.X*cos)+math.Abs(half.Y*sin), math.Abs(half.X*sin)+math.Abs(half.Y*cos)
	return grid.Point{X: centre.X - wide, Y: centre.Y - tall}, grid.Point{X: centre.X + wide, Y: centre.Y + tall}, func(p grid.Point) bool {
		x, y := p.X-centre.X, p.Y-centre.Y
		return inside((x*cos+y*sin)/half.X, (y*cos-x*sin)/half.Y)
	}
}

// polygonHolds counts the sides that pass to the right of p.
func (s *sceneShape) polygonHolds(p grid.Point) (inside bool) {
	n := len(s.Points) &^ 1
	for i := 0; i < n; i += 2 {
		x0, y0, x1, y1 := s.Points[i], s.Points[i+1], s.Points[(i+2)%n], s.Points[(i+3)%n]
		if y0 > p.Y != (y1 > p.Y) && p.X < x0+(p.Y-y0)*(x1-x0)/(y1-y0) {
			inside = !inside
		}
	}
	return inside
}

// A costLayer holds the product of the factors of the regions over each cell's centre.
type costLayer struct {
	*builder
	canvas
	factors []float32
	// inside marks the cells of the region at hand, all of which are among touched.
	inside, listed []bool
	touched        []int32
	work           int
	skipped        bool
}

func (s *scene) addRegions(b *builder, c canvas) error {
	m := b.m
	regions := slices.DeleteFunc(s.Regions, func(r sceneRegion) bool { return r.factor() == 1 })
	if len(regions) == 0 {
		m.Tiles = []grid.Tile{{Count: m.Width * m.Height, First: b.place(excerpt{})}}
		return nil
	}
	n := m.Width * m.Height
	layer := costLayer{builder: b, canvas: c, factors: slices.Repeat([]float32{1}, n), inside: make([]bool, n), listed: make([]bool, n)}
	for i := range regions {
		if err := layer.add(&regions[i]); err != nil {
			return err
		}
	}
	m.Index, m.Fallbacks = make([]uint16, n), map[string]grid.Fallback{}
	var tile uint16
	for i, factor := range layer.factors {
		at := grid.Cell{X: i % m.Width, Y: i / m.Width}
		if i == 0 || factor != layer.factors[i-1] {
			var err error
			name := costName(factor)
			if tile, err = b.tile(name, excerpt{}, at, func() (grid.Tile, error) { return layer.newTile(name, factor), nil }); err != nil {
				return err
			}
		}
		b.set(at, tile)
	}
	return nil
}

func (l *costLayer) add(r *sceneRegion) error {
	m := l.m
	for i := range r.Shapes {
		shape := &r.Shapes[i]
		low, high, holds := shape.outline()
		if holds == nil {
			l.skip(r, shape)
			continue
		}
		first, last := l.nearestCell(low, -1), l.nearestCell(high, 1)
		if l.work += max(last.X-first.X+1, 0) * max(last.Y-first.Y+1, 0) * max(len(shape.Points)/2, 4); l.work > maxRegionWork {
			return l.tooLarge(excerpt{}, "this scene's regions are past the limit of %d million cells times corners", maxRegionWork/1_000_000)
		}
		for y := first.Y; y <= last.Y; y++ {
			for x := first.X; x <= last.X; x++ {
				p, cell := m.Geometry.Centre(grid.Cell{X: x, Y: y}), y*m.Width+x
				if !holds(grid.Point{X: l.corner.X + p.X*l.canvas.size, Y: l.corner.Y + p.Y*l.canvas.size}) {
					continue
				}
				if l.inside[cell] = !shape.Hole; !l.listed[cell] {
					l.listed[cell], l.touched = true, append(l.touched, int32(cell))
				}
			}
		}
	}
	factor := float32(r.factor())
	for _, cell := range l.touched {
		// What cannot be entered stays so, even in a region that is free.
		if product := l.factors[cell] * factor; l.inside[cell] && math.IsNaN(float64(product)) {
			l.factors[cell] = float32(math.Inf(1))
		} else if l.inside[cell] {
			l.factors[cell] = product
		}
		l.inside[cell], l.listed[cell] = false, false
	}
	l.touched = l.touched[:0]
	return nil
}

func (l *costLayer) skip(r *sceneRegion, shape *sceneShape) {
	if !l.skipped {
		l.note(grid.Always, "", "the region %q changes the cost of movement, but its shape of the type %q is left out, as are all but "+
			"rectangles, circles, ellipses and polygons", source.Clip(r.Name), source.Clip(shape.Type))
	}
	l.skipped = true
}

// nearestCell returns the cell on the map that is nearest to a pixel, once that is moved by some cells down and to the right.
func (l *costLayer) nearestCell(pixel grid.Point, by int) grid.Cell {
	held := func(v float64) float64 {
		if v > 0 {
			return min(v, 2*MaxSide)
		}
		return 0
	}
	p := l.point(pixel.X, pixel.Y)
	c := l.m.Geometry.CellAt(grid.Point{X: held(p.X), Y: held(p.Y)})
	return grid.Cell{X: min(max(c.X+by, 0), l.m.Width-1), Y: min(max(c.Y+by, 0), l.m.Height-1)}
}

const difficult = "difficult"

// costName is the name of ground that costs so many times as much as usual.
func costName(factor float32) string {
	switch {
	case factor == 1:
		return ""
	case factor == 2:
		return difficult
	case math.IsInf(float64(factor), 1):
		return "impassable"
	default:
		return "cost_x" + strconv.FormatFloat(float64(factor), 'f', -1, 32)
	}
}

// newTile also says what its name means to rules that lack it.
func (l *costLayer) newTile(name string, factor float32) grid.Tile {
	const guess = "the way leads through a region that multiplies the cost of walking by %v, which is priced as %s; to price it otherwise, give %v"
	switch {
	case name == "":
		return grid.Tile{}
	case name == difficult:
	case math.IsInf(float64(factor), 1):
		l.m.Fallbacks[name] = grid.Fallback{Names: []string{grid.Wall}, Ground: grid.Solid}
	case factor > 1:
		l.m.Fallbacks[name] = grid.Fallback{Names: []string{difficult}}
		l.note(grid.Entered, name, guess, factor, difficult, rename(name, "TERRAIN"))
	default:
		l.m.Fallbacks[name] = grid.Fallback{Ground: grid.Plain}
		l.note(grid.Entered, name, guess, factor, "the rules' first terrain", rename(name, "TERRAIN"))
	}
	return grid.Tile{Labels: []grid.Label{{Name: name, Level: 1}}}
}
