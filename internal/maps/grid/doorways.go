package grid

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/source"
)

// maxComparisons bounds the work of comparing edges with those near them.
const maxComparisons = 50_000_000

func (m *Map) tooCrowded(purpose string) error {
	return &source.Diagnostic{Place: source.Place{File: m.Name}, Severity: source.Error, Code: "limit", Message: fmt.Sprintf(
		"this map's walls lie too thickly to %s within the limit of %d million comparisons; export it with simpler walls",
		purpose, maxComparisons/1_000_000)}
}

// slantTolerance is how far from a slanted wall a door may lie and still be in it. Few points of such
// a wall can be written exactly, and this allows for one decimal place.
const slantTolerance = 0.1

// A doorway is the part of a wall that a door takes, as shares of the wall's length.
type doorway struct {
	start, end float64
	// posts are the points of the door that are abreast of the two.
	posts [2]Point
}

// WithDoorways returns m with its walls cut away wherever a door or an opening lies along them.
func (m *Map) WithDoorways(g Geometry) (*Map, error) {
	isDoor := func(e Edge) bool { return IsDoor(e.Name) || e.Optional && e.Name == Opening }
	if !slices.ContainsFunc(m.Edges, isDoor) {
		return m, nil
	}
	doors := newIndex(m, g, func(i int) bool { return isDoor(m.Edges[i]) })
	var (
		pieces, whole []Edge
		near          []int32
		spent, work   int
	)
	for _, e := range m.Edges {
		var cuts []doorway
		if wall := g.stretch(&e); doors != nil && strings.EqualFold(e.Name, Wall) && e.Level == 1 && !e.Open {
			near, work = doors.around(wall, slantTolerance, near)
			if spent += work; spent > maxComparisons {
				return nil, m.tooCrowded("find its doorways")
			}
			for _, i := range near {
				if cut, ok := doorwayIn(wall, g.stretch(&m.Edges[i])); ok {
					cuts = append(cuts, cut)
				}
			}
		}
		if cuts == nil {
			whole = append(whole, e)
		} else if pieces = g.appendRemains(pieces, &e, cuts); len(pieces) > 2*MaxEdges {
			return nil, m.tooCrowded("find its doorways")
		}
	}
	if len(whole) == len(m.Edges) {
		return m, nil
	}
	out := *m
	out.Edges = slices.Concat(pieces, whole)
	return &out, nil
}

// doorwayIn returns the part of a wall that runs beside a door, if it keeps close to the door all the way.
func doorwayIn(wall, door stretch) (cut doorway, ok bool) {
	first, last := door.share(wall.from), door.share(wall.to)
	if math.Abs(last-first)*door.length() <= 0.9*wall.length() {
		return cut, false // they are not nearly parallel
	}
	tolerance := slantTolerance
	if d := wall.to.minus(wall.from); d.X == 0 || d.Y == 0 {
		tolerance = pixel
	}
	cut.posts = [2]Point{door.nearest(wall.from), door.nearest(wall.to)}
	cut.start, cut.end = (min(max(first, 0), 1)-first)/(last-first), (min(max(last, 0), 1)-first)/(last-first)
	return cut, (cut.end-cut.start)*wall.length() > hair &&
		wall.at(cut.start).distance(cut.posts[0]) <= tolerance && wall.at(cut.end).distance(cut.posts[1]) <= tolerance
}

// appendRemains appends what is left of a wall between its doorways. Where a door stands a little off
// the wall, a jamb joins the two, so that nothing slips between them.
func (g Geometry) appendRemains(pieces []Edge, e *Edge, cuts []doorway) []Edge {
	slices.SortFunc(cuts, func(a, b doorway) int { return cmp.Compare(a.start, b.start) })
	wall := g.stretch(e)
	pen, reached := wall.from, 0.0
	lineTo := func(p Point) {
		if g.snap(p) != g.snap(pen) {
			pieces = append(pieces, Edge{Label: e.Label, From: pen, To: p, OneWay: e.OneWay, Place: e.Place})
		}
		pen = p
	}
	// corner is where the wall ends at a doorway: on the post itself, if that is in the wall.
	corner := func(share float64, post Point) Point {
		if p := wall.at(share); p.distance(post) > hair {
			return p
		}
		return post
	}
	var last doorway
	for i, cut := range cuts {
		if i > 0 && cut.end <= reached {
			continue
		}
		if i > 0 && cut.start >= reached {
			lineTo(corner(reached, last.posts[1]))
		}
		if i == 0 || cut.start >= reached {
			if cut.start > reached {
				lineTo(corner(cut.start, cut.posts[0]))
			}
			lineTo(cut.posts[0])
		}
		pen, reached, last = cut.posts[1], cut.end, cut
	}
	if reached < 1 {
		lineTo(corner(reached, last.posts[1]))
	}
	lineTo(wall.to)
	return pieces
}
