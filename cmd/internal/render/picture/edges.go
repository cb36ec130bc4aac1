package picture

import (
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
)

func (d *drawing) collectEdges() {
	// Edges that are shorter than a pixel often fall on the same ones.
	seen := map[[4]int16]bool{}
	for i := range d.Map.Edges {
		e := &d.Map.Edges[i]
		from, to, ok := d.g.Ends(e)
		if d.spots != nil {
			from, to = d.border(e)
			ok = true
		}
		sided := e.Between[0] != e.Between[1]
		line, inView := d.area.clip(d.place(from), d.place(to))
		if !ok || !inView || sided && !d.shows(e.Between[0]) && !d.shows(e.Between[1]) {
			continue
		}
		l := d.edgeLook(e)
		if l.path && sided {
			middle := line[0].towards(line[1], 0.5)
			for end, c := range e.Between {
				if line[end] = middle; d.shows(c) {
					line[end] = d.centre(c)
				}
			}
		}
		key := [4]int16{int16(line[0].x / 2), int16(line[0].y / 2), int16(line[1].x / 2), int16(line[1].y / 2)}
		if d.cell >= outlinedCell || !seen[key] {
			seen[key] = true
			d.borders.add(l, line)
		}
	}
}

func isPath(l *look) bool { return l.path }

// collectRoads joins the cells that have a road as a feature to their like, unless edges say how the roads run.
func (d *drawing) collectRoads() {
	road := func(c grid.Cell) *look {
		if d.shows(c) {
			features := d.features[d.Map.TileAt(c)]
			if i := slices.IndexFunc(features, isPath); i >= 0 {
				return features[i]
			}
		}
		return nil
	}
	if d.cell < outlinedCell {
		return
	}
	linked := map[grid.Cell]bool{}
	for i := range d.Map.Edges {
		if e := &d.Map.Edges[i]; e.Name == "road" && e.Between[0] != e.Between[1] {
			linked[e.Between[0]], linked[e.Between[1]] = true, true
		}
	}
	for c := range d.each() {
		l := road(c)
		if l == nil || linked[c] {
			continue
		}
		d.borders.add(l, path{d.centre(c), d.centre(c)})
		for _, direction := range d.g.Directions() {
			next := d.g.Step(c, direction, 1)
			shortcut := !d.g.IsHex() && direction%90 != 0 && (road(d.g.Step(c, direction-45, 1)) != nil || road(d.g.Step(c, direction+45, 1)) != nil)
			if road(next) != nil && !shortcut && (direction < 180 || linked[next]) {
				d.borders.add(l, path{d.centre(c), d.centre(next)})
			}
		}
	}
}

// drawEdges draws roads over rivers, as bridges are, and doors over walls.
func (d *drawing) drawEdges() {
	for _, layer := range []func(*look) bool{
		func(l *look) bool { return l.solid },
		func(l *look) bool { return !l.solid && !l.path },
		func(l *look) bool { return !l.solid && l.path },
	} {
		d.borders.each(func(l *look, lines ...path) {
			if layer(l) {
				d.drawEdge(l, max(d.cell/9, 1.2), lines...)
			}
		})
	}
}

func (d *drawing) drawEdge(l *look, width float64, lines ...path) {
	color := l.color
	if color == ink {
		color = d.theme.ink
	}
	if l.thin {
		width /= 3
	}
	if d.image != nil {
		d.stroke(d.theme.halo().alpha(0.8), width+2.5, lines...)
	}
	switch {
	case l.open:
		var dotted []path
		for _, line := range lines {
			dotted = append(dotted, dashes(line, width*1.7)...)
		}
		d.stroke(color, width*0.6, dotted...)
	case l.path:
		d.stroke(color, width*1.2, lines...)
		d.stroke(color.mix(paper, 0.75), width*0.65, lines...)
	case l.door:
		d.stroke(color.mix(ink, 0.6), width*1.5, lines...)
		d.stroke(color.mix(paper, 0.25), width*0.95, lines...)
	default:
		d.stroke(color, width, lines...)
	}
	if l.oneWay && d.cell >= outlinedCell {
		d.fill(color, passages(lines, d.cell, width*2.2)...)
	}
}

// passages returns arrowheads along some lines. They point to the left, as the steps that may cross do.
func passages(lines []path, spacing, size float64) (heads []path) {
	for _, line := range lines {
		length := line[0].distance(line[1])
		if length < size {
			continue
		}
		x, y := (line[1].x-line[0].x)/length, (line[1].y-line[0].y)/length
		for _, spot := range dashesOf(line, spacing, 0) {
			heads = append(heads, polygon(spot[0], size, -0.7*x, -0.7*y, y, -x, 0.7*x, 0.7*y))
		}
	}
	return heads
}
