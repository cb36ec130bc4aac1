package picture

import (
	"cmp"
	"math"
	"strconv"

	"github.com/rulec/rulec/internal/maps/grid"
)

// linkGlyph stands in a terminal for the end of a link.
const linkGlyph = '≡'

func linkLook(color string, n int) look { return look{color: parseColor(color, accent(n+1))} }

func (v *view) linkLook(l *grid.Link) *look {
	return v.links.get(l.Name, func(n int) look { return linkLook(v.LinkColors[l.Name], n) })
}

// linksInView returns those with an end in view, and gives the named ones their looks.
func (v *view) linksInView() (links []*grid.Link) {
	for i := range v.Map.Links {
		if l := &v.Map.Links[i]; v.shows(l.From) || v.shows(l.To) {
			if links = append(links, l); l.Name != "" {
				v.linkLook(l)
			}
		}
	}
	return links
}

// arc bends the line between two cells, to the same side whichever comes first, so that it is not taken
// for a way through what lies between. Each kind of link has a bend of its own.
func (d *drawing) arc(from, to grid.Cell, link string) (pieces []path) {
	const parts = 16
	p, q := d.centre(from), d.centre(to)
	length := p.distance(q)
	if length == 0 {
		return nil
	}
	bend := 0.0
	for i, l := range d.links.list {
		if l == d.links.byName[link] {
			bend = min(0.3, 3*d.cell/length) * (1 + 0.45*float64(i%3))
		}
	}
	if cmp.Or(from.X-to.X, from.Y-to.Y) > 0 {
		bend = -bend
	}
	aside := func(bend float64) point { return p.towards(q, 0.5).plus((q.y-p.y)*bend, (p.x-q.x)*bend) }
	if d.covered(aside(bend / 2)) {
		bend = -bend
	}
	pull, last := aside(bend), p
	for i := 1.0; i <= parts; i++ {
		next := p.towards(pull, i/parts).towards(pull.towards(q, i/parts), i/parts)
		if line, ok := d.area.clip(last, next); ok {
			pieces = append(pieces, line)
		}
		last = next
	}
	return pieces
}

// arrowhead points along a line, from its middle.
func arrowhead(line path, size float64) path {
	length := math.Max(line[0].distance(line[1]), 1e-9)
	x, y := (line[1].x-line[0].x)/length, (line[1].y-line[0].y)/length
	return polygon(line[0].towards(line[1], 0.5), size, x, y, -x-y, x-y, y-x, -x-y)
}

// drawLinks draws the lines of links. On a grid many would hide the map, and their ends have to do.
func (d *drawing) drawLinks() {
	const mostOnAGrid = 12
	links := d.linksInView()
	if d.spots == nil && len(links) > mostOnAGrid {
		return
	}
	var lines, heads batch[rgba]
	for _, l := range links {
		color, pieces := d.theme.rim, []path(nil)
		if l.Name != "" {
			color, pieces = d.theme.lineColor(d.linkLook(l).color), d.arc(l.From, l.To, l.Name)
			for _, piece := range pieces {
				lines.add(color, dashesOf(piece, 8, 0.45)...)
			}
		} else if line, ok := d.area.clip(d.centre(l.From), d.centre(l.To)); ok {
			pieces = []path{line}
			lines.add(color, line)
		}
		if l.OneWay && pieces != nil {
			heads.add(color, arrowhead(pieces[len(pieces)*2/5], max(d.cell/9, 2)))
		}
	}
	lines.each(func(c rgba, paths ...path) { d.stroke(c, min(max(d.cell/26, 0.6), 2.2), paths...) })
	heads.each(d.fill)
}

// drawLinkEnds gives the two ends of each link on a grid the same number, and writes the lengths of links between areas.
func (d *drawing) drawLinkEnds() {
	size, stacked := min(d.piece(), largestCell), map[grid.Cell]float64{}
	for i := range d.Map.Links {
		l := &d.Map.Links[i]
		if l.Name == "" || !d.shows(l.From) && !d.shows(l.To) {
			continue
		}
		color := d.linkLook(l).color
		if d.spots != nil {
			if pieces := d.arc(l.From, l.To, l.Name); l.Level != 1 && pieces != nil && d.cell >= labelledCell {
				d.linkEnd(pieces[len(pieces)*3/5][0], size*0.3, color, strconv.Itoa(l.Level), false)
			}
			continue
		}
		for _, c := range [...]grid.Cell{l.From, l.To} {
			if d.shows(c) && stacked[c] < 3 {
				at := d.centre(c).plus(-d.cell*0.29, -d.cell*0.29+stacked[c]*size*0.3)
				d.linkEnd(at, size*0.33, color, strconv.Itoa(i+1), l.OneWay && c == l.To)
				stacked[c]++
			}
		}
	}
}

// linkEnd is a diamond. It is hollow where a link only arrives.
func (d *drawing) linkEnd(at point, height float64, color rgba, text string, hollow bool) {
	wide := max(1, textWidth(text, height*0.7)/height*1.4)
	diamond, inside := polygon(at, height*0.66, 0, -1, wide, 0, 0, 1, -wide, 0), color
	if hollow {
		inside = white
	}
	d.fill(inside, diamond)
	d.stroke(color, 1.4, diamond.closed())
	if text != "" {
		d.text(at, font{size: height * 0.7, color: inside.lettering(), bold: true, anchor: centred}, text)
	}
}

func (d *drawing) linkSwatch(l *look) swatch {
	return swatch{name: l.name, draw: func(at point) {
		if d.spots == nil {
			d.linkEnd(at, 13, l.color, "", false)
		} else {
			d.stroke(l.color, 2.2, dashesOf(path{at.plus(-11, 0), at.plus(11, 0)}, 8, 0.45)...)
		}
	}}
}
