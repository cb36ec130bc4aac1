package picture

import (
	"slices"

	"github.com/rulec/rulec/cmd/internal/render/picture/arrange"
	"github.com/rulec/rulec/internal/maps/grid"
)

// Sizes on a map of areas, in the widths that a cell would have.
const (
	areaSpacing = 2.3
	areaRadius  = 0.55
	areaMargin  = 1.1
)

// smallGraph is the most areas that are always printed whole.
const smallGraph = 150

// Spots returns where each of a map's areas is drawn, in cell widths from 0,0. It is nil for a grid.
func Spots(m *grid.Map) (spots []grid.Point) {
	if m.Areas == nil {
		return nil
	}
	links, given := make([]arrange.Link, len(m.Links)), map[int]arrange.Point{}
	for i, l := range m.Links {
		links[i] = arrange.Link{A: l.From.X, B: l.To.X, Far: l.Name != ""}
	}
	for i, a := range m.Areas {
		if a.At != nil {
			given[i] = complex(a.At.X, a.At.Y)
		}
	}
	for _, p := range arrange.Graph(len(m.Areas), links, given) {
		spots = append(spots, grid.Point{X: real(p)*areaSpacing + areaMargin, Y: imag(p)*areaSpacing + areaMargin})
	}
	return spots
}

// around returns the bounds of some areas, with room for their names.
func around(spots []grid.Point, cells []grid.Cell) box {
	var all path
	for _, c := range cells {
		all = append(all, point{spots[c.X].X, spots[c.X].Y})
	}
	b := bounds(all)
	return box{b.min.plus(-areaMargin, -areaMargin), b.max.plus(areaMargin, areaMargin)}
}

// areasShown returns the part of a graph to print: all of a small one, and of a large one what the answer is about.
func (s *Scene) areasShown(spots []grid.Point) box {
	cells := s.concerned()
	if len(spots) <= smallGraph || len(cells) <= 1 {
		return around(spots, slices.Collect(cellsOf(s.whole())))
	}
	b := around(spots, cells)
	return box{b.min.plus(-areaSpacing, -areaSpacing), b.max.plus(areaSpacing, areaSpacing)}
}

// drawAreas draws a disc for each area, ringed in its shade, over the links between them.
func (d *drawing) drawAreas() {
	d.drawLinks()
	var discs, rings batch[rgba]
	var rims, beyond []path
	for c := range d.each() {
		disc := d.outline(c)
		discs.add(d.tint(d.Map.TileAt(c)), disc)
		if m := d.mark(c); m != nil {
			rings.add(d.shade(m), disc.closed())
		} else if rims = append(rims, disc.closed()); len(d.Marks) > 0 {
			beyond = append(beyond, disc)
		}
	}
	discs.each(d.fill)
	d.fill(d.theme.paper.alpha(d.theme.veil), beyond...)
	d.stroke(d.theme.rim, min(d.cell/20, 1.2), rims...)
	rings.each(func(c rgba, paths ...path) { d.stroke(c, max(d.cell/11, 1.5), paths...) })
	if d.cell >= outlinedCell {
		d.drawDetails()
	}
}

// covered reports whether an area of a small graph lies over a point.
func (d *drawing) covered(p point) bool {
	return len(d.spots) <= smallGraph && slices.ContainsFunc(d.spots, func(s grid.Point) bool { return d.place(s).distance(p) < d.cell*(areaRadius+0.2) })
}

// border returns the line that stands for an edge between two areas: a bar across the way from one to the other.
func (d *drawing) border(e *grid.Edge) (from, to grid.Point) {
	a, b := d.spots[e.Between[0].X], d.spots[e.Between[1].X]
	middle, scale := grid.Point{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2}, 0.3/point{a.X, a.Y}.distance(point{b.X, b.Y})
	x, y := (b.Y-a.Y)*scale, (a.X-b.X)*scale
	return grid.Point{X: middle.X + x, Y: middle.Y + y}, grid.Point{X: middle.X - x, Y: middle.Y - y}
}

func (d *drawing) drawAreaNames() {
	for c := range d.each() {
		if size := min(d.cell*0.24, 14); d.cell >= labelledCell {
			size = max(size, 9)
			d.label(d.centre(c).plus(0, d.cell*areaRadius+size*0.95), size, d.Map.AreaName(c))
		}
	}
}
