package grid

import "math"

// A Point is a place on the drawn map, in cell widths, with y downward.
type Point struct{ X, Y float64 }

func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) dot(q Point) float64   { return p.X*q.X + p.Y*q.Y }
func (p Point) cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

func (p Point) distance(q Point) float64 {
	d := p.minus(q)
	return math.Sqrt(d.dot(d))
}

// A stretch is a straight line between two points. It serves questions of true length, which the
// lattice cannot answer.
type stretch struct{ from, to Point }

func (g Geometry) stretch(e *Edge) stretch {
	from, to, _ := g.Ends(e)
	return stretch{from, to}
}

func (s stretch) length() float64 { return s.from.distance(s.to) }

// at returns the point that lies a share of the way along s.
func (s stretch) at(share float64) Point {
	return Point{s.from.X + share*(s.to.X-s.from.X), s.from.Y + share*(s.to.Y-s.from.Y)}
}

// share is how far along s the point abreast of p lies: 0 at its start, and 1 at its end.
func (s stretch) share(p Point) float64 {
	d := s.to.minus(s.from)
	if d == (Point{}) {
		return 0
	}
	return p.minus(s.from).dot(d) / d.dot(d)
}

func (s stretch) nearest(p Point) Point { return s.at(min(max(s.share(p), 0), 1)) }

func (s stretch) distanceTo(p Point) float64 { return s.nearest(p).distance(p) }

// distance returns the least between any points of two stretches.
func (s stretch) distance(t stretch) float64 {
	parts := func(line, ends stretch) bool {
		d := line.to.minus(line.from)
		return d.cross(ends.from.minus(line.from))*d.cross(ends.to.minus(line.from)) < 0
	}
	least := min(s.distanceTo(t.from), s.distanceTo(t.to), t.distanceTo(s.from), t.distanceTo(s.to))
	// Rounding can make two stretches of one line seem to part each other's ends.
	if parts(s, t) && parts(t, s) && math.Abs(s.to.minus(s.from).cross(t.to.minus(t.from))) > hair*hair {
		return 0
	}
	return least
}

const (
	// hair is a length, in cell widths, below which a difference comes from arithmetic.
	hair = 1e-3
	// pixel is how far a map editor may have moved a point by rounding it to its pixels.
	pixel = 0.02
)
