package picture

import (
	"fmt"
	"slices"
)

// mostEntries is how many things of one kind a legend names.
const mostEntries = 24

type legend struct {
	lines    []caption
	swatches []swatch
}

// A swatch is an entry of an image's legend, which draws its sample around a point.
type swatch struct {
	name string
	draw func(at point)
	at   point
}

// layOutLegend sets the legend from y down, each group on rows of its own, and returns where it ends.
func (d *drawing) layOutLegend(y float64) float64 {
	const rowHeight, sample, size = 25, 26, 12.5
	for _, group := range [][]swatch{d.answerSwatches(), append(d.groundSwatches(), d.pieceSwatches()...)} {
		x := float64(margin)
		for _, s := range group {
			width := sample + textWidth(s.name, size)
			if x > margin && x+width > d.size.x-margin {
				x, y = margin, y+rowHeight
			}
			s.at = point{x + 10, y + rowHeight/2}
			d.legend.swatches = append(d.legend.swatches, s)
			d.legend.lines = append(d.legend.lines, caption{point{x + sample, s.at.y}, font{size: size, color: ink}, s.name})
			x += width + 16
		}
		if len(group) > 0 {
			y += rowHeight + 2
		}
	}
	note := font{size: 11.5, color: faint}
	y = d.write(&d.legend.lines, y+4, note, d.cropNote())
	if d.image == nil && len(d.Map.Image) > 0 {
		y = d.write(&d.legend.lines, y, note, "The map's own image could not be read.")
	}
	return y
}

// swatches makes an entry of each item, up to mostEntries.
func swatches[T any](items []T, entry func(T) swatch) (group []swatch) {
	for _, item := range items[:min(len(items), mostEntries)] {
		group = append(group, entry(item))
	}
	if more := len(items) - mostEntries; more > 0 {
		group = append(group, swatch{name: fmt.Sprintf("and %d more", more), draw: func(point) {}})
	}
	return group
}

func (d *drawing) answerSwatches() (group []swatch) {
	if d.Start != nil && d.shows(*d.Start) {
		group = append(group, swatch{name: "start", draw: func(at point) { d.start(at, 17) }})
	}
	if slices.ContainsFunc(d.goals(), d.shows) {
		group = append(group, swatch{name: "goal", draw: func(at point) { d.goal(at, 16) }})
	}
	group = append(group, swatches(d.shades(), func(s shadeEntry) swatch {
		return swatch{name: s.name, draw: func(at point) { d.chip(at, 17, d.shade(s.mark), changeSign(s.mark.Change)) }}
	})...)
	for i, route := range d.Routes {
		group = append(group, swatch{name: route.name(), draw: func(at point) {
			if line := []path{{at.plus(-9.5, 0), at.plus(9.5, 0)}}; route.Dotted {
				d.drawRoute(d.routeColor(i), 3, nil, line)
			} else {
				d.drawRoute(d.routeColor(i), 3, line, nil)
			}
		}})
	}
	if slices.ContainsFunc(d.Routes, func(r Route) bool { return len(r.Forced) > 0 }) {
		group = append(group, swatch{name: "forced step", draw: func(at point) {
			d.drawForced(d.routeColor(len(d.Routes)-1), 4.5, []path{{at.plus(-8, 0), at.plus(8, 0)}})
		}})
	}
	if slices.ContainsFunc(d.Routes, func(r Route) bool { return len(r.TurnEnds) > 0 }) {
		group = append(group, swatch{name: "end of a turn", draw: func(at point) { d.turnEnd(at, 15, d.routeColor(len(d.Routes)-1), "1") }})
	}
	if d.anyRoll && d.cell >= labelledCell {
		group = append(group, swatch{name: "a roll, and its chance", draw: func(at point) { d.rollSign(at, 15, "") }})
	}
	if d.anyRisk || d.anyRoll && d.cell < labelledCell {
		group = append(group, swatch{name: "check or effect", draw: func(at point) { d.warningSign(at, 8) }})
	}
	return group
}

func (d *drawing) groundSwatches() (group []swatch) {
	if d.image == nil || len(d.terrains.list) > 1 {
		group = swatches(d.terrains.list, func(l *look) swatch {
			return swatch{name: l.terrainName(), draw: func(at point) { d.terrainSample(at, l) }}
		})
	}
	group = append(group, swatches(d.extras.list, func(l *look) swatch {
		if l.path && d.spots == nil {
			return d.edgeSwatch(l)
		}
		return swatch{name: l.name, draw: func(at point) { d.stroke(l.color, 1.4, l.motif.lines(at, 6)...) }}
	})...)
	if d.raised() && d.cell >= labelledCell {
		group = append(group, swatch{name: "elevation", draw: func(at point) { d.drawLevel(at, 12, 1, contour) }})
	} else if d.raised() {
		group = append(group, swatch{name: fmt.Sprintf("elevation %d to %d, darker is higher", d.lowest, d.highest), draw: func(at point) {
			for i := range 3 {
				left := at.plus(float64(6*i-9), -9)
				d.fill(paper.mix(contour, 0.1+0.2*float64(i)), box{left, left.plus(6, 18)}.outline())
			}
		}})
	}
	return group
}

func (l *look) terrainName() string {
	if l.solid {
		return l.name + " (impassable)"
	}
	return l.name
}

func (d *drawing) terrainSample(at point, l *look) {
	square := box{at.plus(-9, -9), at.plus(9, 9)}.outline()
	d.fill(l.color, square)
	d.stroke(ink.alpha(0.4), 1, square.closed())
	if d.cell >= labelledCell {
		if l.solid {
			d.stroke(l.color.mix(l.color.lettering(), 0.2), 1.2, hatching(at, 6)...)
		}
		d.stroke(l.color.mix(l.color.lettering(), 0.5), 1.2, l.motif.lines(at, 5)...)
	}
}

func (d *drawing) edgeSwatch(l *look) swatch {
	return swatch{name: l.name, draw: func(at point) { d.drawEdge(l, 4, path{at.plus(-8, 0), at.plus(8, 0)}) }}
}

func (d *drawing) pieceSwatches() []swatch {
	for _, f := range d.Figures {
		if d.shows(f.At) {
			d.figureLook(f)
		}
	}
	return slices.Concat(swatches(d.edges.list, d.edgeSwatch), swatches(d.links.list, d.linkSwatch), swatches(d.figures.list, func(l *look) swatch {
		return swatch{name: l.name, draw: func(at point) { d.figure(at, 20, l) }}
	}), swatches(d.zones.keys, func(l *look) swatch {
		return swatch{name: "reach of " + l.name + map[bool]string{true: ", but for walls"}[d.Walled[l.name]], draw: func(at point) { d.drawZone(l, path{at.plus(-11, 0), at.plus(11, 0)}) }}
	}))
}
