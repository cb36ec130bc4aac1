package picture

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
)

// Sizes in pixels.
const (
	margin      = 24
	axisSize    = 11
	widestMap   = 1500
	largestCell = 60
	// Below these widths of a cell, its numbers and then its outline are left out.
	labelledCell = 22
	outlinedCell = 10
	narrowest    = 520
	longestTitle = 120
)

// A drawing lays a view out on a page: the title, the map between its axes, and the legend.
type drawing struct {
	*view
	canvas
	image  *bitmap    // the map's own
	cell   float64    // the width of a cell
	corner grid.Point // what lies at the top left of area
	area   box
	size   point
	header []caption
	legend legend
	// framed is for a drawing that is a part of the map on a screen, with no title, axes or legend.
	framed bool
	// borders are the map's edges that are in view, and zones the outlines of its figures' reach.
	borders, zones batch[*look]
}

// A caption is text with its place on the page.
type caption struct {
	at   point
	font font
	text string
}

func newDrawing(s *Scene) (*drawing, error) {
	const wholeUpTo, context = 36, 20
	cells := s.crop(3, context)
	if max(s.Map.Width, s.Map.Height) <= wholeUpTo {
		cells = s.crop(3, wholeUpTo)
	}
	d := &drawing{view: newPrintedView(s, cells)}
	extent := d.extent()
	longer := max(extent.width(), extent.height())
	d.corner, d.cell = grid.Point{X: extent.min.x, Y: extent.min.y}, min(max(880/longer, 40), largestCell, widestMap/longer)
	if d.cell >= 1 {
		d.cell = math.Floor(d.cell)
	}
	gutter := textWidth(strconv.Itoa(-max(cells.Max.Y, -cells.Min.Y)), axisSize) + 4
	d.size.x = math.Ceil(max(2*margin+gutter+extent.width()*d.cell, narrowest))
	y := d.write(&d.header, margin, font{size: 21, color: ink, bold: true}, s.Title)
	y = d.write(&d.header, y, font{size: 14, color: faint}, s.Subtitle)
	d.area.min = point{math.Round((d.size.x + gutter - extent.width()*d.cell) / 2), math.Round(y + 26)}
	d.area.max = d.area.min.plus(extent.width()*d.cell, extent.height()*d.cell)
	var err error
	if d.image, err = d.backdrop(); err != nil {
		return nil, err
	}
	d.collectLines()
	d.size.y = math.Ceil(d.layOutLegend(d.area.max.y+18) + margin - 6)
	return d, nil
}

// extent returns the bounds of the cells in view, in cell widths. Two rows and columns at each end decide it.
func (d *drawing) extent() box {
	if d.spots != nil {
		return d.window
	}
	var corners path
	for _, end := range []image.Point{d.cells.Min, d.cells.Max} {
		for c := range cellsOf(image.Rectangle{Min: end, Max: end}.Inset(-2).Intersect(d.cells)) {
			for _, p := range d.g.Corners(c) {
				corners = append(corners, point{p.X, p.Y})
			}
		}
	}
	return bounds(corners)
}

// write wraps text to the page from y down, and returns where it ends.
func (d *drawing) write(lines *[]caption, y float64, f font, text string) float64 {
	room := d.size.x - 2*margin
	for words := strings.Fields(printable(text, 2*longestTitle)); len(words) > 0; y += f.size * 1.4 {
		n := 1
		for n < len(words) && textWidth(strings.Join(words[:n+1], " "), f.size) <= room {
			n++
		}
		row := strings.Join(words[:n], " ")
		for most := len(row); textWidth(row, f.size) > room; most-- {
			row = printable(row, most)
		}
		*lines, words = append(*lines, caption{point{margin, y + f.size/2}, f, row}), words[n:]
	}
	return y
}

func (d *drawing) place(p grid.Point) point {
	return d.area.min.plus((p.X-d.corner.X)*d.cell, (p.Y-d.corner.Y)*d.cell)
}

// locate is the opposite of place.
func (d *drawing) locate(p point) grid.Point {
	return grid.Point{X: d.corner.X + (p.x-d.area.min.x)/d.cell, Y: d.corner.Y + (p.y-d.area.min.y)/d.cell}
}

func (d *drawing) centre(c grid.Cell) point {
	if d.spots != nil {
		return d.place(d.spots[c.X])
	}
	return d.place(d.g.Centre(c))
}

func (d *drawing) outline(c grid.Cell) (p path) {
	if d.spots != nil {
		return circle(d.centre(c), d.cell*areaRadius)
	}
	for _, corner := range d.g.Corners(c) {
		p = append(p, d.place(corner))
	}
	return p
}

func (d *drawing) side(a, b grid.Cell) path {
	from, to, _ := d.g.Side(a, b)
	return path{d.place(from), d.place(to)}
}

func (d *drawing) draw(c canvas) {
	d.canvas = c
	d.fill(paper, box{max: d.size}.outline())
	d.drawLand()
	d.drawRoutes()
	d.drawCosts()
	d.drawPieces()
	d.drawStops()
	if d.spots == nil {
		d.drawAxes()
	}
	for _, l := range slices.Concat(d.header, d.legend.lines) {
		d.text(l.at, l.font, l.text)
	}
	for _, s := range d.legend.swatches {
		s.draw(s.at)
	}
}

func (d *drawing) collectLines() {
	if d.spots == nil {
		d.collectRoads()
		d.collectZones()
	}
	d.collectEdges()
}

// drawLand draws all that lies under the routes.
func (d *drawing) drawLand() {
	switch {
	case d.spots != nil:
		d.drawAreas()
	case d.cell < outlinedCell:
		d.drawCoarse()
	default:
		d.drawGround()
		d.drawShades()
		d.drawLinks()
	}
	d.drawEdges()
	d.zones.each(d.drawZone)
}

func (d *drawing) drawAxes() {
	f, first := font{size: axisSize, color: faint, anchor: centred}, d.cells.Min
	step := every((textWidth(strconv.Itoa(-max(d.cells.Max.X, -first.X)), axisSize) + 2) / d.cell * 1.2)
	for x := first.X; x < d.cells.Max.X; x++ {
		if x%step == 0 {
			d.text(point{d.centre(grid.Cell{X: x, Y: first.Y}).x, d.area.min.y - 10}, f, strconv.Itoa(x))
		}
	}
	f.anchor = rightAligned
	for y := first.Y; y < d.cells.Max.Y; y++ {
		if y%step == 0 {
			d.text(point{d.area.min.x - 7, d.centre(grid.Cell{X: first.X, Y: y}).y}, f, strconv.Itoa(y))
		}
	}
}
