package grid

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/value"
)

func (e *Edge) isDoor() bool { return strings.EqualFold(e.Name, "door") }
func (e *Edge) isWall() bool { return strings.EqualFold(e.Name, "wall") && e.Level == 1 && !e.Open }

// A line is an endless one on the lattice, in the one form that all segments along it share.
type line struct {
	direction vector
	offset    int64
}

// A tip is an end of a wall or door, with what it adds to the number of each along its line.
type tip struct {
	at           vector
	edge         int
	walls, doors int
}

// WithDoorways returns m with its walls cut away wherever a door lies along them.
func (m *Map) WithDoorways(g Geometry) *Map {
	if !slices.ContainsFunc(m.Edges, func(e Edge) bool { return e.isDoor() }) {
		return m
	}
	replaced, pieces := make([]bool, len(m.Edges)), []Edge(nil)
	for _, tips := range m.tipsByLine(g) {
		left, cut := m.uncovered(g, tips)
		if !cut {
			continue
		}
		pieces = append(pieces, left...)
		for _, t := range tips {
			replaced[t.edge] = t.walls != 0
		}
	}
	if !slices.Contains(replaced, true) {
		return m
	}
	out := *m
	out.Edges = pieces
	for i, e := range m.Edges {
		if !replaced[i] {
			out.Edges = append(out.Edges, e)
		}
	}
	return &out
}

// tipsByLine groups the ends of walls and doors by the line that they lie on, in order along it.
func (m *Map) tipsByLine(g Geometry) (groups [][]tip) {
	order := func(v, w vector) int { return cmp.Or(cmp.Compare(v.x, w.x), cmp.Compare(v.y, w.y)) }
	numbers := map[line]int{} // from 1
	for i := range m.Edges {
		t := tip{edge: i}
		if m.Edges[i].isDoor() {
			t.doors = 1
		} else if m.Edges[i].isWall() {
			t.walls = 1
		}
		ends := g.segment(&m.Edges[i])
		if t.walls+t.doors == 0 || ends[0] == ends[1] {
			continue
		}
		slices.SortFunc(ends[:], order)
		d := ends[1].minus(ends[0])
		common := value.GCD(min(d.x, abs(d.y)), max(d.x, abs(d.y)))
		d = vector{d.x / common, d.y / common}
		l := line{d, d.cross(ends[0])}
		if numbers[l] == 0 {
			groups = append(groups, nil)
			numbers[l] = len(groups)
		}
		t.at = ends[0]
		groups[numbers[l]-1] = append(groups[numbers[l]-1], t, tip{ends[1], i, -t.walls, -t.doors})
	}
	for _, tips := range groups {
		slices.SortStableFunc(tips, func(s, t tip) int { return order(s.at, t.at) })
	}
	return groups
}

// uncovered returns the stretches of wall on one line that have no door, and whether any has one.
func (m *Map) uncovered(g Geometry, tips []tip) (pieces []Edge, cut bool) {
	point := func(v vector) Point {
		p := g.point(v)
		return Point{p.X / fine, p.Y / fine}
	}
	var walls, doors int
	var wall *Edge
	for i, t := range tips[:len(tips)-1] {
		if walls, doors = walls+t.walls, doors+t.doors; t.walls > 0 {
			wall = &m.Edges[t.edge]
		}
		switch next := tips[i+1].at; {
		case walls == 0 || next == t.at:
		case doors > 0:
			cut = true
		default:
			pieces = append(pieces, Edge{Label: wall.Label, From: point(t.at), To: point(next), Place: wall.Place})
		}
	}
	return pieces, cut
}
