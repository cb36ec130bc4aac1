package grid

import (
	"cmp"
	"math"
	"slices"
)

// MaxCoordinate bounds the ends of an edge, in cell widths, so that products of them are exact.
const MaxCoordinate = 100_000

// fine is how many parts a unit of the lattice is cut into for the ends of edges. Rounding to it
// also closes joints that a map editor's arithmetic left a hair apart.
const fine = 2048

// Barriers finds the edges that a step crosses. It is safe for concurrent use, and a nil
// *Barriers has no edges.
type Barriers struct {
	m        *Map
	geometry Geometry
	segments [][2]vector // one for each of m.Edges, with equal ends for one that is left out
	// The map is cut into square buckets, and members[starts[i]:starts[i+1]] may touch bucket i.
	corner        vector
	bucket        int64
	columns, rows int64
	starts        []int32
	members       []int32
	near          []bool // row by row
}

// NewBarriers indexes the edges of m that are not Open. It returns nil if there are none.
// An edge between cells that share no side under g is left out: see [Map.Fits].
func NewBarriers(m *Map, g Geometry) *Barriers {
	return BarriersOf(m, g, func(i int) bool { return !m.Edges[i].Open })
}

// BarriersOf is NewBarriers for the edges that keep picks by their indexes.
func BarriersOf(m *Map, g Geometry, keep func(edge int) bool) *Barriers {
	b := newIndex(m, g, keep)
	if b != nil {
		b.markNear()
	}
	return b
}

// newIndex makes Barriers that answer everything but Near.
func newIndex(m *Map, g Geometry, keep func(edge int) bool) *Barriers {
	b := &Barriers{m: m, geometry: g, segments: make([][2]vector, len(m.Edges))}
	var live []int32
	for i := range m.Edges {
		if s := g.segment(&m.Edges[i]); keep(i) && s[0] != s[1] {
			b.segments[i] = s
			live = append(live, int32(i))
		}
	}
	if len(live) == 0 {
		return nil
	}
	b.fill(live)
	return b
}

func (g Geometry) segment(e *Edge) [2]vector {
	if e.Between[0] != e.Between[1] {
		p, q, _ := g.side(e.Between[0], e.Between[1])
		return [2]vector{p.times(fine), q.times(fine)}
	}
	return [2]vector{g.snap(e.From), g.snap(e.To)}
}

func (g Geometry) snap(p Point) vector {
	unit := g.point(vector{1, 1})
	round := func(v, unit float64) int64 {
		return int64(math.Round(min(max(v, -MaxCoordinate), MaxCoordinate) / unit * fine))
	}
	if g.InRows() {
		return vector{round(p.Y, unit.Y), round(p.X, unit.X)}
	}
	return vector{round(p.X, unit.X), round(p.Y, unit.Y)}
}

func (b *Barriers) fill(live []int32) {
	const mostBuckets = 1 << 20
	m, margin := b.m, vector{4, 4}
	b.corner = b.geometry.lattice(m.Origin).minus(margin).times(fine)
	size := b.geometry.lattice(Cell{m.Origin.X + m.Width, m.Origin.Y + m.Height}).plus(margin).times(fine).minus(b.corner)
	for b.bucket = 2 * fine; (size.x/b.bucket)*(size.y/b.bucket) > mostBuckets; {
		b.bucket *= 2
	}
	b.columns, b.rows = size.x/b.bucket+1, size.y/b.bucket+1
	each := func(visit func(bucket int64, edge int32)) {
		for _, e := range live {
			b.cover(b.segments[e][0], b.segments[e][1], 0, func(first, last int64) {
				for i := first; i <= last; i++ {
					visit(i, e)
				}
			})
		}
	}
	b.starts = make([]int32, b.columns*b.rows+1)
	each(func(i int64, _ int32) { b.starts[i]++ })
	for i := range b.starts[1:] {
		b.starts[i+1] += b.starts[i]
	}
	b.members = make([]int32, b.starts[len(b.starts)-1])
	each(func(i int64, e int32) {
		b.starts[i]--
		b.members[b.starts[i]] = e
	})
}

// cover visits runs of buckets, a run for each column, that together hold the segment pq and a
// margin around it.
func (b *Barriers) cover(p, q vector, margin int64, visit func(first, last int64)) {
	p, q = p.minus(b.corner), q.minus(b.corner)
	for x := max((min(p.x, q.x)-margin)/b.bucket, 0); x <= min((max(p.x, q.x)+margin)/b.bucket, b.columns-1); x++ {
		low, high := heights(p, q, x*b.bucket-margin, (x+1)*b.bucket+margin)
		if low, high = max((low-margin)/b.bucket, 0), min((high+margin)/b.bucket, b.rows-1); low <= high {
			visit(x*b.rows+low, x*b.rows+high)
		}
	}
}

// around returns, ascending and in the space of scratch, some edges among which are all that come
// within a distance of s on the map. It also says how many entries of the index it went through.
func (b *Barriers) around(s stretch, distance float64, scratch []int32) (edges []int32, work int) {
	edges, unit := scratch[:0], b.geometry.point(vector{1, 1})
	margin := int64(distance/min(unit.X, unit.Y)*fine) + 1
	b.cover(b.geometry.snap(s.from), b.geometry.snap(s.to), margin, func(first, last int64) {
		edges = append(edges, b.members[b.starts[first]:b.starts[last+1]]...)
	})
	slices.Sort(edges)
	work = len(edges)
	return slices.Compact(edges), work
}

func (b *Barriers) markNear() {
	m, g := b.m, b.geometry
	b.near = make([]bool, m.Width*m.Height)
	step := vector{g.pitch(), 2}
	for i := range b.near {
		centre := g.lattice(Cell{m.Origin.X + i%m.Width, m.Origin.Y + i/m.Width})
		low, high := centre.minus(step).times(fine).minus(b.corner), centre.plus(step).times(fine).minus(b.corner)
		top, bottom := low.y/b.bucket, high.y/b.bucket
		for x, right := low.x/b.bucket, high.x/b.bucket; x <= right && !b.near[i]; x++ {
			b.near[i] = b.starts[x*b.rows+top] != b.starts[x*b.rows+bottom+1]
		}
	}
}

// Near is a quick test: if it is false, no step from c to a neighbour touches an edge.
func (b *Barriers) Near(c Cell) bool {
	return b != nil && (!b.m.Contains(c) || b.near[(c.Y-b.m.Origin.Y)*b.m.Width+c.X-b.m.Origin.X])
}

// A contact is an edge with an end on a step's line, or with both.
type contact struct {
	edge        int
	first, last int64 // how far along the line
	side        int   // where the other end is: -1, 1, or 0 for on the line
}

// Crossed appends to into the indexes, ascending, of the map's edges that the line between the
// centres of two cells on the map crosses.
//
// Where the line passes exactly through ends of edges, it crosses them only if they lie on both
// sides of it, so that a joint is tight and a doorpost can be passed. If all on one side are
// Passable, it keeps to that side, and crosses none that is not. grazed counts the sides,
// 0 to 2, on which it passed such ends without crossing. A centre that lies exactly on an edge
// counts as just beside it, always on the same side. A OneWay edge is not there for a step from its right.
func (b *Barriers) Crossed(from, to Cell, into []int) (edges []int, grazed int) {
	return b.Trace(from, to, into, new(int))
}

// Trace is Crossed, and adds to work how many edges it looked at.
func (b *Barriers) Trace(from, to Cell, into []int, work *int) (edges []int, grazed int) {
	if b == nil || from == to {
		return into, 0
	}
	start, end := b.geometry.lattice(from).times(fine), b.geometry.lattice(to).times(fine)
	d, edges := end.minus(start), into
	length := d.dot(d)
	contacts := make([]contact, 0, 16)
	b.cover(start, end, 0, func(first, last int64) {
		*work += 1 + int(b.starts[last+1]-b.starts[first])
		for _, e := range b.members[b.starts[first]:b.starts[last+1]] {
			p, q := b.segments[e][0].minus(start), b.segments[e][1].minus(start)
			// The lattice is a mirror image of hexes with pointed tops.
			if turn := q.minus(p).cross(d); b.m.Edges[e].OneWay && turn != 0 && turn < 0 != b.geometry.InRows() {
				continue
			}
			if d.cross(p) != 0 {
				p, q = q, p
			}
			if d.cross(p) != 0 {
				if crosses(d, p, q) {
					edges = append(edges, int(e))
				}
				continue
			}
			c := contact{int(e), d.dot(p), d.dot(p), cmp.Compare(d.cross(q), 0)}
			if c.side == 0 {
				c.first, c.last = min(c.first, d.dot(q)), max(c.first, d.dot(q))
			}
			if c.last >= 0 && c.first <= length {
				contacts = append(contacts, c)
			}
		}
	})
	if len(contacts) > 0 {
		edges, grazed = b.settle(contacts, start, d, edges)
	}
	added := edges[len(into):]
	slices.Sort(added)
	return edges[:len(into)+len(slices.Compact(added))], grazed
}

// settle judges each joint: a group of contacts at one point, or linked by edges along the line.
func (b *Barriers) settle(contacts []contact, start, d vector, edges []int) (_ []int, grazed int) {
	slices.SortFunc(contacts, func(v, w contact) int { return cmp.Compare(v.first, w.first) })
	var passed [3]int
	for len(contacts) > 0 {
		var met, shut [3]bool
		n, last := 0, contacts[0].first
		for ; n < len(contacts) && contacts[n].first <= last; n++ {
			c := contacts[n]
			last = max(last, c.last)
			met[1+c.side], shut[1+c.side] = true, shut[1+c.side] || !b.m.Edges[c.edge].Passable
		}
		onCentre := contacts[0].first <= 0 || last >= d.dot(d)
		for _, c := range contacts[:n] {
			switch s := b.segments[c.edge]; {
			case onCentre:
				if crosses(d, s[0].minus(start), s[1].minus(start)) {
					edges = append(edges, c.edge)
				}
			case shut[0] && shut[2], met[0] && met[2] && !shut[1+c.side]:
				edges = append(edges, c.edge)
			default:
				passed[1+c.side] = 1
			}
		}
		contacts = contacts[n:]
	}
	return edges, passed[0] + passed[2]
}

// crosses reports whether the segment from the origin to d crosses pq, once it is nudged by a
// vanishing amount down, and by far less again to the right. After that nothing merely touches.
func crosses(d, p, q vector) bool {
	s := q.minus(p)
	leftOf := func(line, point vector, nudge int64) bool {
		return cmp.Or(line.cross(point), nudge*line.x, -nudge*line.y) < 0
	}
	return leftOf(d, p, -1) != leftOf(d, q, -1) && leftOf(s, p.times(-1), 1) != leftOf(s, d.minus(p), 1)
}
