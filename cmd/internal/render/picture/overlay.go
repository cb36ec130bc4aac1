package picture

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
)

// piece is the size to which things that must stay visible are drawn, however small the cells.
func (d *drawing) piece() float64 { return max(d.cell, 28) }

// chip writes text on a rounded patch.
func (d *drawing) chip(at point, height float64, color rgba, text string) {
	size := height * 0.68
	if fits := d.piece() * 0.8; textWidth(text, size) > fits {
		size = max(size*fits/textWidth(text, size), 6)
	}
	half := max(textWidth(text, size)+height*0.4-height, 0) / 2
	line := path{at.plus(-half, 0), at.plus(half, 0)}
	d.stroke(color, height, line)
	if text != "" {
		d.text(at, font{size: size, color: color.lettering(), bold: true, anchor: centred}, text)
	}
}

func (d *drawing) drawCosts() {
	for c := range d.each() {
		m := d.mark(c)
		if m == nil || d.cell < outlinedCell {
			continue
		}
		if text := m.Text(); text != "" && d.cell >= labelledCell {
			d.chip(d.centre(c), min(max(d.cell*0.4, 13), 26), d.shade(m), text)
		}
		if m.Risky {
			d.drawRisk(c, d.cell)
		}
	}
}

func (d *drawing) drawRisk(c grid.Cell, size float64) {
	if d.shows(c) {
		d.warningSign(d.centre(c).plus(size*0.3, -size*0.2), max(size*0.14, 3))
	}
}

func (d *drawing) warningSign(at point, size float64) {
	sign := polygon(at, size, 0, -1, 1.05, 0.85, -1.05, 0.85)
	d.fill(warning, sign)
	d.stroke(ink, size/6, sign.closed(), polygon(at, size, 0, -0.3, 0, 0.2), polygon(at, size, 0, 0.53, 0, 0.55))
}

// rollSign is a die, and the chance of passing what is rolled there.
func (d *drawing) rollSign(at point, height float64, chance string) {
	size := height * 0.74
	left := at.plus(-(textWidth(chance, size)+height*1.2)/2, -height/2)
	tag, die := box{left, point{2*at.x - left.x, left.y + height}}.outline(), left.plus(height/2, height/2)
	d.fill(warning, tag)
	d.stroke(ink, 1, tag.closed())
	d.fill(ink, polygon(die, height*0.34, -1, -1, 1, -1, 1, 1, -1, 1))
	var pips []path
	for _, pip := range polygon(die, height*0.18, -1, 1, 0, 0, 1, -1) {
		pips = append(pips, path{pip, pip})
	}
	d.stroke(white, height*0.15, pips...)
	if chance != "" {
		d.text(left.plus(height*0.97, height/2), font{size: size, color: ink, bold: true}, chance)
	}
}

// routeColor is dark for the last route, which is the answer, and lighter for those it is compared with.
func (d *drawing) routeColor(i int) rgba {
	if i == len(d.Routes)-1 {
		if d.cell < outlinedCell && len(d.Routes) == 1 && !d.framed {
			return 0xc2185bff
		}
		return d.theme.route
	}
	return accent(4 + i)
}

func (d *drawing) drawRoutes() {
	width := min(d.piece(), largestCell) / 11
	for i, route := range d.Routes {
		var steps, jumps, forced []path
		// Routes lie side by side where they share cells.
		shift := (float64(i) - float64(len(d.Routes)-1)/2) * width * 1.5
		for j := 1; j < len(route.Cells); j++ {
			from, to := route.Cells[j-1], route.Cells[j]
			line, ok := d.area.clip(d.centre(from).plus(shift, shift*0.6), d.centre(to).plus(shift, shift*0.6))
			switch {
			case from == to:
			case route.Links[j] != "":
				d.drawJump(d.routeColor(i), width, d.arc(from, to, route.Links[j]))
			case !ok:
			case route.Forced[j]:
				forced = append(forced, line)
			case (route.Dotted || d.spots == nil && d.g.Distance(from, to) > 1) && d.cell >= outlinedCell:
				jumps = append(jumps, line)
			default:
				steps = append(steps, line)
			}
		}
		d.drawForced(d.routeColor(i), width, forced)
		d.drawRoute(d.routeColor(i), width, steps, jumps)
	}
}

// drawRoute dashes the moves that cover several cells, and puts an arrowhead on each that has room.
func (d *drawing) drawRoute(color rgba, width float64, steps, jumps []path) {
	lines, heads := slices.Clone(steps), []path(nil)
	for _, jump := range jumps {
		lines = append(lines, dashes(jump, width*2.6)...)
	}
	for _, line := range slices.Concat(steps, jumps) {
		if line[0].distance(line[1]) > 6*width {
			heads = append(heads, arrowhead(line, width*1.35))
		}
	}
	d.stroke(d.theme.halo().alpha(0.85), width+3, lines...)
	d.stroke(color, width, lines...)
	d.fill(color, heads...)
}

// drawJump draws a route's way along a link.
func (d *drawing) drawJump(color rgba, width float64, arc []path) {
	if arc != nil {
		d.stroke(d.theme.halo().alpha(0.85), width*0.7+3, arc...)
		d.stroke(color, width*0.7, arc...)
		d.fill(color, arrowhead(arc[len(arc)*2/5], width*1.35))
	}
}

// drawForced draws steps that the mover did not choose as hollow lines.
func (d *drawing) drawForced(color rgba, width float64, steps []path) {
	d.stroke(color, width*1.3, steps...)
	d.stroke(d.theme.halo(), width*0.75, steps...)
	for _, line := range steps {
		if line[0].distance(line[1]) > 6*width {
			head := arrowhead(line, width*1.35)
			d.fill(d.theme.halo(), head)
			d.stroke(color, width*0.3, head.closed())
		}
	}
}

// drawPieces draws what stands on the map: its places and figures, the start and the goal.
func (d *drawing) drawPieces() {
	size := d.piece()
	if d.drawLinkEnds(); d.spots != nil {
		d.drawAreaNames()
	} else {
		d.drawPlaces()
	}
	for _, f := range d.Figures {
		if d.shows(f.At) {
			middle, width := d.footprint(f.At, f.Size)
			if d.spots != nil { // an area has room for the mover too
				middle, width = middle.plus(-d.cell*0.42, -d.cell*0.36), width*0.62
			}
			d.figure(middle, max(width*0.72, 7), d.figureLook(f))
		}
	}
	for _, c := range d.goals() {
		if d.shows(c) {
			d.goal(d.centre(c), size*0.74)
		}
	}
	if d.Start != nil && d.shows(*d.Start) {
		if middle, width := d.footprint(*d.Start, d.Footprint); d.Footprint > 1 {
			d.stroke(d.theme.ink.alpha(0.25), width*0.9, path{middle, middle})
		}
		d.start(d.centre(*d.Start), size*0.6)
	}
}

// drawStops numbers the ends of the routes' turns, and marks their risks.
func (d *drawing) drawStops() {
	size := d.piece()
	for i, route := range d.Routes {
		last := point{math.Inf(1), 0}
		stops := route.stops()
		for j, stop := range stops {
			at := d.centre(stop.at)
			if d.framed || d.mark(stop.at) != nil && d.mark(stop.at).Label != "" || len(d.Routes) > 1 || d.Start != nil && stop.at == *d.Start {
				at = at.plus(size*0.3*float64(1-2*((len(d.Routes)-1-i)%2)), size*0.28)
			}
			// On a crowded route, some turns go unnumbered so that the others can be read.
			if d.shows(stop.at) && (at.distance(last) >= size*0.9 || d.cell >= labelledCell || j == len(stops)-1) {
				d.turnEnd(at, min(size, largestCell)*0.4, d.routeColor(i), stop.String())
				last = at
			}
		}
		for _, c := range route.warnings() {
			d.drawRisk(c, size)
		}
		for _, r := range route.rolls() {
			if d.cell < labelledCell {
				d.drawRisk(r.at, size)
			} else if d.shows(r.at) && i == len(d.Routes)-1 {
				d.rollSign(d.centre(r.at).plus(0, -size*0.36), min(max(size*0.28, 12), 20), r.chance)
			}
		}
	}
}

// collectZones outlines the cells within reach of each figure, unless there are too many to tell apart.
func (d *drawing) collectZones() {
	const most = 100
	if d.cell < labelledCell || len(d.Figures) > most {
		return
	}
	for _, f := range d.Figures {
		if f.Reach <= 0 {
			continue
		}
		body := d.g.Zone(f.At, f.Size, 0)
		within := func(c grid.Cell) bool { return d.g.Gap(body, d.g.Zone(c, 1, 0)) <= f.Reach }
		around := image.Rectangle{Min: image.Point(f.At), Max: image.Point(f.At)}.Inset(-f.Size - f.Reach - 1)
		for c := range cellsOf(around.Intersect(d.cells)) {
			if !within(c) {
				continue
			}
			for _, next := range d.across(c) {
				if !within(next) {
					// It lies just inside, clear of the walls and the fronts of shades.
					line := d.side(c, next)
					inward := d.centre(c).towards(d.centre(next), -0.08)
					x, y := inward.x-d.centre(c).x, inward.y-d.centre(c).y
					d.zones.add(d.figureLook(f), path{line[0].plus(x, y), line[1].plus(x, y)})
				}
			}
		}
	}
}

func (d *drawing) drawZone(l *look, lines ...path) {
	var dotted []path
	for _, line := range lines {
		dotted = append(dotted, dashes(line, 7)...)
	}
	d.stroke(d.theme.lineColor(l.color.mix(ink, 0.15)), 2.2, dotted...)
}

func (d *drawing) drawPlaces() {
	const most = 100
	if len(d.Map.Places) > most {
		return
	}
	labelled := map[grid.Cell]bool{}
	for _, name := range slices.Sorted(maps.Keys(d.Map.Places)) {
		c := d.Map.Places[name][len(d.Map.Places[name])/2]
		marked := name == "start" && d.Start != nil && *d.Start == c || name == "goal" && slices.Contains(d.goals(), c)
		if d.shows(c) && !marked && !labelled[c] {
			labelled[c] = true
			const size = 10.5
			// A name stays inside a cell that has room for it, and hangs below a smaller one.
			at := d.centre(c).plus(0, d.piece()*0.5)
			if d.cell >= 4*size {
				at.y -= size * 0.85
			}
			d.label(at, size, name)
		}
	}
}

// label writes a name on a patch of paper.
func (d *drawing) label(at point, size float64, name string) {
	text := printable(name, 20)
	half := textWidth(text, size) / 2
	at.x = min(max(at.x, half+8), d.size.x-half-8)
	d.stroke(d.theme.paper.alpha(0.92), size+4, path{at.plus(3-half, 0), at.plus(half-3, 0)})
	d.text(at, font{size: size, color: d.theme.ink, anchor: centred}, text)
}

// footprint returns the middle and the width of a piece.
func (d *drawing) footprint(anchor grid.Cell, size int) (middle point, width float64) {
	for i, c := range d.g.Footprint(anchor, size) {
		middle = middle.towards(d.centre(c), 1/float64(i+1))
	}
	return middle, d.cell * float64(max(size, 1))
}

func (d *drawing) figure(at point, width float64, l *look) {
	d.stroke(ink, width, path{at, at})
	d.stroke(white, width*0.94-1, path{at, at})
	d.stroke(l.color, width*0.82-1, path{at, at})
	if width >= 14 {
		d.text(at, font{size: width * 0.5, color: l.color.lettering(), bold: true, anchor: centred}, string(l.glyph))
	}
}

// start is the mover, with an arrow for its facing or else a star.
func (d *drawing) start(at point, width float64) {
	d.stroke(white, width+3, path{at, at})
	d.stroke(ink, width, path{at, at})
	polar := func(angle, radius float64) point {
		sin, cos := math.Sincos(angle)
		return at.plus(sin*width*radius, -cos*width*radius)
	}
	var emblem path
	if d.Facing != nil {
		ahead := *d.Facing * math.Pi / 180
		emblem = path{polar(ahead, 0.38), polar(ahead+2.45, 0.36), polar(ahead+math.Pi, 0.13), polar(ahead-2.45, 0.36)}
	}
	for i := 0; i < 10 && d.Facing == nil; i++ {
		emblem = append(emblem, polar(float64(i)*math.Pi/5, 0.38-0.22*float64(i%2)))
	}
	d.fill(white, emblem)
}

func (d *drawing) goal(at point, width float64) {
	lines := []path{circle(at, width*0.45).closed()}
	for _, p := range polygon(at, width*0.62, 1, 0, 0, 1, -1, 0, 0, -1) {
		lines = append(lines, path{p, p.towards(at, 0.4)})
	}
	d.stroke(white, width/12+2.5, lines...)
	d.stroke(ink, width/12, lines...)
}

// turnEnd is square, to tell a turn's number from a cost.
func (d *drawing) turnEnd(at point, height float64, color rgba, text string) {
	half := point{max(height, textWidth(text, height*0.75)+4) / 2, height / 2}
	tag := box{at.plus(-half.x, -half.y), at.plus(half.x, half.y)}.outline()
	d.fill(white, tag)
	d.stroke(color, max(height/9, 1.5), tag.closed())
	d.text(at, font{size: height * 0.75, color: ink, bold: true, anchor: centred}, text)
}
