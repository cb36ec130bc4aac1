package picture

import (
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/rulec/rulec/internal/maps/grid"
)

// tint is a tile's colour, browner the higher it lies in the view.
func (v *view) tint(tile int) rgba {
	height := float64(v.Map.Tiles[tile].Elevation-v.lowest) / float64(max(v.highest-v.lowest, 4))
	return v.theme.groundColor(v.ground[tile].color).mix(v.theme.contour, v.theme.relief*height)
}

func (d *drawing) drawGround() {
	if d.image != nil {
		d.bitmap(d.image)
	}
	var fills, hatches batch[rgba]
	var lines, rim []path
	var steps [2][]path // of one level, and of more
	for c := range d.each() {
		tile := d.Map.TileAt(c)
		if d.image == nil || len(d.Map.Tiles[tile].Labels) > 0 {
			fills.add(d.tint(tile), d.outline(c))
		}
		if l := d.ground[tile]; l.solid && d.cell >= labelledCell {
			color := d.theme.groundColor(l.color)
			hatches.add(color.mix(color.lettering(), 0.2), hatching(d.centre(c), d.cell*0.3)...)
		}
		for direction, next := range d.across(c) {
			switch {
			case !d.shows(next) && d.framed && d.Map.Contains(next):
			case !d.shows(next):
				rim = append(rim, d.side(c, next))
			case direction >= 180:
			case d.elevation(c) == d.elevation(next):
				lines = append(lines, d.side(c, next))
			default:
				rise := d.elevation(c) - d.elevation(next)
				steep := min(max(rise, -rise), 2) - 1
				steps[steep] = append(steps[steep], d.side(c, next))
			}
		}
	}
	fills.each(d.fill)
	hatches.each(func(c rgba, paths ...path) { d.stroke(c, 1.2, paths...) })
	d.stroke(d.theme.ink.alpha(0.16), min(d.cell/24, 1), lines...)
	d.stroke(d.theme.contour.alpha(0.75), max(d.cell/36, 0.8), steps[0]...)
	d.stroke(d.theme.contour, max(d.cell/17, 1.3), steps[1]...)
	d.stroke(d.theme.rim, 1.2, rim...)
	d.drawDetails()
}

func hatching(middle point, size float64) []path {
	return []path{polygon(middle, size, -1, 0, 0, -1), polygon(middle, size, -1, 1, 1, -1), polygon(middle, size, 0, 1, 1, 0)}
}

// drawDetails keeps the middle of a cell free for its cost: the terrain's motif and the features go
// below, and the elevation above.
func (d *drawing) drawDetails() {
	var motifs batch[rgba]
	for c := range d.each() {
		tile, middle := d.Map.TileAt(c), d.centre(c)
		shown := slices.DeleteFunc(slices.Clone(d.features[tile]), func(l *look) bool { return l.path && d.spots == nil })
		shown = shown[:min(len(shown), 2)]
		if l := d.ground[tile]; l.motif != 0 && d.cell >= labelledCell {
			shown = append([]*look{l}, shown...)
		}
		size, drop := d.cell*0.1, d.cell*0.32
		if d.cell < labelledCell || d.mark(c) == nil && len(d.Routes) == 0 && len(shown) < 3 {
			size, drop = d.cell*0.14, d.cell*0.05
		}
		for i, l := range shown {
			color := d.theme.lineColor(l.color)
			if l == d.ground[tile] {
				color = d.tint(tile).mix(d.tint(tile).lettering(), 0.5)
			}
			motifs.add(color, l.motif.lines(middle.plus((float64(i)-float64(len(shown)-1)/2)*size*2.3, drop), size)...)
		}
		if level := d.elevation(c); level != 0 && d.cell >= labelledCell {
			d.drawLevel(middle.plus(0, -d.cell*0.33), max(d.cell*0.2, 7), level, d.tint(tile).lettering().mix(d.theme.contour, 0.35))
		}
	}
	motifs.each(func(c rgba, paths ...path) { d.stroke(c, max(d.cell/38, 0.8), paths...) })
}

// drawLevel writes an elevation after a triangle that points up, or down for a hollow.
func (d *drawing) drawLevel(at point, size float64, level int, color rgba) {
	text, up := strconv.Itoa(max(level, -level)), math.Copysign(1, float64(level))
	at.x -= (textWidth(text, size) - size*0.8) / 2
	d.fill(color, polygon(at.plus(-size*0.45, 0), size*0.33, 0, -up, 1, up*0.85, -1, up*0.85))
	d.text(at, font{size: size, color: color}, text)
}

// drawShades tints the cells in reach, and draws a line round each shade.
func (d *drawing) drawShades() {
	var fills, fronts batch[rgba]
	var beyond []path
	for c := range d.each() {
		m := d.mark(c)
		if m == nil && d.theme.veil > 0 && len(d.Marks) > 0 {
			beyond = append(beyond, d.outline(c))
		}
		if m == nil || d.comparing && m.Change == Unchanged && d.cell >= labelledCell && !d.framed {
			continue
		}
		fills.add(d.shade(m), d.outline(c))
		for _, next := range d.across(c) {
			if other := d.mark(next); other == nil || d.shade(other) != d.shade(m) && (other.Band > m.Band || d.comparing) {
				fronts.add(d.shade(m), d.side(c, next))
			}
		}
	}
	strength := d.theme.shading
	switch {
	case d.cell < labelledCell:
		strength = d.theme.wash
	case d.comparing:
		strength = 0.2
	case d.Odds:
		strength = 0.4
	}
	d.fill(d.theme.paper.alpha(d.theme.veil), beyond...)
	fills.each(func(c rgba, paths ...path) { d.fill(c.alpha(strength), paths...) })
	fronts.each(func(c rgba, paths ...path) { d.stroke(c, max(d.cell/22, 1), paths...) })
}

// drawCoarse paints the ground and the shades pixel by pixel, so that the size of the picture does
// not grow with the map.
func (d *drawing) drawCoarse() {
	layer := image.NewNRGBA(image.Rect(0, 0, max(int(d.area.width()), 1), max(int(d.area.height()), 1)))
	tints := make([]rgba, len(d.ground))
	for tile, l := range d.ground {
		if l != nil {
			tints[tile] = d.tint(tile)
		}
	}
	var under image.Image
	if d.image != nil && d.framed {
		d.bitmap(d.image)
	} else if d.image != nil {
		under = d.image.scaled(int(d.image.area.width()), int(d.image.area.height()))
	}
	for p := range cellsOf(layer.Rect) {
		c := d.g.CellAt(grid.Point{X: d.corner.X + (float64(p.X)+0.5)/d.cell, Y: d.corner.Y + (float64(p.Y)+0.5)/d.cell})
		color := d.theme.paper
		switch {
		case under != nil && image.Point(p).In(under.Bounds()):
			r, g, b, _ := under.At(p.X, p.Y).RGBA()
			color = rgba(r>>8<<24 | g>>8<<16 | b>>8<<8 | 0xff)
		case d.image != nil && d.framed:
			color = 0 // the screen has the image, and it shows through
		case d.shows(c):
			color = tints[d.Map.TileAt(c)]
		}
		if m := d.mark(c); m != nil {
			if color = color.mix(d.shade(m), 0.6); color.parts().A != 0xff {
				color = d.shade(m).alpha(0.6)
			}
			if m.Risky && (p.X+p.Y)%4 == 0 {
				color = warning
			}
		}
		layer.SetNRGBA(p.X, p.Y, color.parts())
	}
	b := &bitmap{area: d.area, pixels: layer, part: layer.Rect}
	if under != nil {
		b.format = d.image.format
	}
	d.bitmap(b)
	if !d.g.IsHex() && !d.framed {
		d.stroke(faint, 1, d.area.outline().closed())
	}
}
