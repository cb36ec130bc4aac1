package picture

import "math"

// A point is in the pixels of an SVG, with y downward.
type point struct{ x, y float64 }

func (p point) plus(x, y float64) point { return point{p.x + x, p.y + y} }

func (p point) towards(q point, share float64) point {
	return point{p.x + (q.x-p.x)*share, p.y + (q.y-p.y)*share}
}

func (p point) distance(q point) float64 { return math.Hypot(q.x-p.x, q.y-p.y) }

type path []point

// polygon places pairs of coordinates around a middle.
func polygon(middle point, size float64, coordinates ...float64) (p path) {
	for i := 0; i < len(coordinates); i += 2 {
		p = append(p, middle.plus(size*coordinates[i], size*coordinates[i+1]))
	}
	return p
}

func circle(middle point, radius float64) (p path) {
	for i := range 32 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 16)
		p = append(p, middle.plus(sin*radius, cos*radius))
	}
	return p
}

func (p path) closed() path { return append(p[:len(p):len(p)], p[0]) }

type box struct{ min, max point }

func (b box) width() float64  { return b.max.x - b.min.x }
func (b box) height() float64 { return b.max.y - b.min.y }
func (b box) outline() path   { return path{b.min, {b.max.x, b.min.y}, b.max, {b.min.x, b.max.y}} }

func (b box) holds(p point) bool {
	return p.x >= b.min.x && p.x <= b.max.x && p.y >= b.min.y && p.y <= b.max.y
}

func bounds(paths ...path) box {
	b := box{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}}
	for _, p := range paths {
		for _, q := range p {
			b = box{point{min(b.min.x, q.x), min(b.min.y, q.y)}, point{max(b.max.x, q.x), max(b.max.y, q.y)}}
		}
	}
	return b
}

// clip returns the part of the line from p to q that lies in b.
func (b box) clip(p, q point) (path, bool) {
	first, last := 0.0, 1.0
	for _, axis := range [...][4]float64{{p.x, q.x - p.x, b.min.x, b.max.x}, {p.y, q.y - p.y, b.min.y, b.max.y}} {
		start, run, low, high := axis[0], axis[1], axis[2]-0.01, axis[3]+0.01
		if run != 0 {
			s, t := (low-start)/run, (high-start)/run
			first, last = max(first, min(s, t)), min(last, max(s, t))
		} else if start < low || start > high {
			return nil, false
		}
	}
	return path{p.towards(q, first), p.towards(q, last)}, first <= last
}

// dashes cuts a straight line into dashes that are period apart.
func dashes(line path, period float64) []path { return dashesOf(line, period, 0.3) }

// dashesOf gives each dash a share of its period.
func dashesOf(line path, period, share float64) (pieces []path) {
	n := max(math.Round(line[0].distance(line[1])/period), 1)
	for i := range int(n) {
		at := float64(i) + 0.5
		pieces = append(pieces, path{line[0].towards(line[1], (at-share/2)/n), line[0].towards(line[1], (at+share/2)/n)})
	}
	return pieces
}

// An anchor is the share of a text's width that lies left of its point.
type anchor float64

const (
	leftAligned  anchor = 0
	centred      anchor = 0.5
	rightAligned anchor = 1
)

type font struct {
	size   float64
	color  rgba
	bold   bool
	anchor anchor
}

// baseline is how far below its middle a line of digits stands, in font sizes.
const baseline = 0.36

// textWidth is a generous guess, because an SVG's reader picks the typeface.
func textWidth(text string, size float64) (width float64) {
	for _, r := range text {
		switch {
		case r >= 0x2E80 || r == 'm' || r == 'w' || r == 'M' || r == 'W':
			width += 0.95
		case r == ' ' || r == '.' || r == ',' || r == 'i' || r == 'l' || r == 't' || r == 'r' || r == '(' || r == ')' || r == '/':
			width += 0.32
		case r >= 'A' && r <= 'Z':
			width += 0.72
		default:
			width += 0.57
		}
	}
	return width * size
}

// A canvas is what SVG, PNG and the shapes for a page have in common.
type canvas interface {
	// fill paints polygons that all run the same way round.
	fill(color rgba, polygons ...path)
	// stroke draws lines with round ends and joints. A line from a point to itself is a disc.
	stroke(color rgba, width float64, lines ...path)
	// text draws printable text, centred in height on its point.
	text(at point, f font, text string)
	bitmap(b *bitmap)
}

// A batch gathers paths by a key, so that each colour is one element of an SVG.
type batch[K comparable] struct {
	keys  []K
	paths map[K][]path
}

func (b *batch[K]) add(key K, paths ...path) {
	if b.paths == nil {
		b.paths = map[K][]path{}
	}
	if _, ok := b.paths[key]; !ok {
		b.keys = append(b.keys, key)
	}
	b.paths[key] = append(b.paths[key], paths...)
}

func (b *batch[K]) each(draw func(key K, paths ...path)) {
	for _, key := range b.keys {
		draw(key, b.paths[key]...)
	}
}
