package grid

import (
	"cmp"
	"math"
	"slices"
)

// Clearance decides by true widths which walls stop a mover that is more than one cell wide. Walls,
// here, are all edges that are in the way from both sides. It is safe for concurrent use.
//
// The mover is a disc, and two rules hold its centre. It never passes between walls that are closer
// together than the mover is wide. And it keeps from every wall a distance that is half a cell less
// than the disc's radius: a mover goes from cell to cell, so it can miss the middle of a gap by that much.
type Clearance struct {
	m        *Map
	geometry Geometry
	width    float64
	// centre is that of a mover, measured from the centre of its own cell.
	centre Point
	walls  *Barriers
	// gaps has an edge across each gap that is too narrow, and gapWalls a wall beside each.
	gaps     *Barriers
	gapWalls []int
	// near is scratch space for finding the gaps.
	near []int32
}

// NewClearance measures the gaps of a map for a mover of some width. It returns nil where the mover is one
// cell wide, or there are no walls.
func NewClearance(b *Barriers, width int) (*Clearance, error) {
	if b == nil || width < 2 {
		return nil, nil
	}
	m, g := b.m, b.geometry
	c := &Clearance{m: m, geometry: g, width: float64(width), centre: g.FootprintCentre(Cell{}, width).minus(g.Centre(Cell{}))}
	c.walls = newIndex(m, g, func(i int) bool { return b.segments[i][0] != b.segments[i][1] && m.Edges[i].isTwoSided() })
	if c.walls == nil {
		return nil, nil
	}
	return c, c.findGaps()
}

func (e *Edge) isTwoSided() bool { return !e.Passable && !e.OneWay }

// FootprintCentre returns the middle of a piece that is size cells wide.
func (g Geometry) FootprintCentre(anchor Cell, size int) (centre Point) {
	cells := g.Footprint(anchor, size)
	for _, c := range cells {
		p := g.Centre(c)
		centre = Point{centre.X + p.X, centre.Y + p.Y}
	}
	return Point{centre.X / float64(len(cells)), centre.Y / float64(len(cells))}
}

// Decides reports whether an edge is left to Stops alone. One along the sides of cells also stops a
// mover if any of its cells crosses it.
func (c *Clearance) Decides(edge int) bool {
	return c != nil && c.m.Edges[edge].isTwoSided() && !c.onGrid(edge)
}

// onGrid reports whether an edge runs along the sides of cells, from corner to corner.
func (c *Clearance) onGrid(edge int) bool {
	g, e := c.geometry, &c.m.Edges[edge]
	if e.Between[0] != e.Between[1] {
		return true
	}
	if !g.IsHex() {
		whole := func(v float64) bool { return math.Abs(v-math.Round(v)) < hair }
		return whole(e.From.X) && whole(e.From.Y) && whole(e.To.X) && whole(e.To.Y) &&
			min(math.Abs(e.To.X-e.From.X), math.Abs(e.To.Y-e.From.Y)) < hair
	}
	atCorner := func(p Point) bool {
		return slices.ContainsFunc(g.Corners(g.CellAt(p)), func(corner Point) bool { return corner.distance(p) < pixel })
	}
	return math.Abs(e.From.distance(e.To)-2*hexUnit) < 2*pixel && atCorner(e.From) && atCorner(e.To)
}

// byCells reports whether a wall is measured only in cells. A corridor that is walled along hexsides
// zigzags, and is narrower than the hexes that fit through it.
func (c *Clearance) byCells(edge int) bool { return c.geometry.IsHex() && c.onGrid(edge) }

// Stops appends the walls that stop a step, and adds to work how many edges it looked at.
func (c *Clearance) Stops(from, to Cell, into []int, work *int) []int {
	if c == nil {
		return into
	}
	centre := func(at Cell) Point {
		p := c.geometry.Centre(at)
		return Point{p.X + c.centre.X, p.Y + c.centre.Y}
	}
	step, radius := stretch{centre(from), centre(to)}, (c.width-1)/2-pixel
	// A mover that starts too close to something may go anywhere that is no closer.
	blocks := func(e *Edge, distance float64) bool {
		s := c.geometry.stretch(e)
		return s.distance(step) < min(distance, s.distanceTo(step.from)-hair/2)
	}
	near, looked := c.walls.around(step, radius, make([]int32, 0, 64))
	*work += looked
	for _, i := range near {
		if blocks(&c.m.Edges[i], radius) && !c.byCells(int(i)) {
			into = append(into, int(i))
		}
	}
	if c.gaps != nil {
		near, looked = c.gaps.around(step, hair, near)
		*work += looked
		for _, i := range near {
			if blocks(&c.gaps.m.Edges[i], hair/2) {
				into = append(into, c.gapWalls[i])
			}
		}
	}
	return into
}

// A jamb is the nearest point of a wall, or of the map's border, to the end of another wall.
type jamb struct {
	wall     stretch
	at       Point
	distance float64
	byCells  bool
}

// findGaps draws a line across every gap that is too narrow. Two walls are closest at the end of one, so it
// looks around each end.
func (c *Clearance) findGaps() error {
	gaps := &Map{Origin: c.m.Origin, Width: c.m.Width, Height: c.m.Height}
	var jambs []jamb
	spent := 0
	for i, ends := range c.walls.segments {
		if ends[0] == ends[1] {
			continue
		}
		wall, byCells := c.geometry.stretch(&c.m.Edges[i]), c.byCells(i)
		for _, end := range [...]Point{wall.from, wall.to} {
			jambs = c.jambsAround(end, jambs[:0], &spent)
			for n, j := range jambs {
				if j.distance > hair && (!byCells || !j.byCells) && isClear(stretch{end, j.at}, jambs[:n], &spent) {
					gaps.Edges, c.gapWalls = append(gaps.Edges, Edge{From: end, To: j.at}), append(c.gapWalls, i)
				}
			}
			if spent > maxComparisons || len(gaps.Edges) > 4*MaxEdges {
				return c.m.tooCrowded("measure its gaps for a large mover")
			}
		}
	}
	c.gaps = newIndex(gaps, c.geometry, func(int) bool { return true })
	return nil
}

// jambsAround lists those that are too close to a point for the mover to pass, the nearest first.
func (c *Clearance) jambsAround(p Point, jambs []jamb, spent *int) []jamb {
	add := func(wall stretch, byCells func() bool) {
		if at := wall.nearest(p); at.distance(p) < c.width-pixel {
			jambs = append(jambs, jamb{wall, at, at.distance(p), byCells()})
		}
	}
	var work int
	c.near, work = c.walls.around(stretch{p, p}, c.width, c.near)
	*spent += work
	for _, i := range c.near {
		add(c.geometry.stretch(&c.m.Edges[i]), func() bool { return c.byCells(int(i)) })
	}
	if !c.geometry.IsHex() {
		right, bottom := float64(c.m.Width), float64(c.m.Height)
		corners := [...]Point{{}, {right, 0}, {right, bottom}, {0, bottom}}
		for i, corner := range corners {
			add(stretch{corner, corners[(i+1)%len(corners)]}, func() bool { return false })
		}
	}
	slices.SortFunc(jambs, func(a, b jamb) int { return cmp.Compare(a.distance, b.distance) })
	return jambs
}

// isClear reports whether no wall enters the circle that has a line as its diameter. Only then is
// the line the narrowest part of a passage, and not a short cut across the corner of a room.
func isClear(across stretch, nearer []jamb, spent *int) bool {
	middle, radius := across.at(0.5), across.length()/2
	return !slices.ContainsFunc(nearer, func(j jamb) bool {
		*spent++
		return j.wall.distanceTo(middle) < radius-hair*hair
	})
}
