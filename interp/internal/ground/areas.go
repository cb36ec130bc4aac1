package ground

import (
	"math"
	"slices"
	"sync"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
)

// areas says which are neighbours. An area's number is its cell's X.
type areas struct {
	// onward has where each area's unnamed links lead, and around also where they come from.
	onward graph
	around func() graph
	// borders has the edges between two areas, the lower first.
	borders map[[2]int][]int
}

// A graph lists the neighbours of one area after another. Those of an area begin at its entry in first.
type graph struct{ first, all []int32 }

func (g graph) of(area int32) []int32 { return g.all[g.first[area]:g.first[area+1]] }

func graphOf(l *legend.Legend, bothWays bool) graph {
	links := l.Map.Links
	ways, first := make([][2]int32, 0, 2*len(links)), make([]int32, l.Map.Width+2)
	for i := range links {
		if from, to := int32(links[i].From.X), int32(links[i].To.X); l.Links[i] == legend.Neighbours {
			if ways = append(ways, [2]int32{from, to}); bothWays || !links[i].OneWay {
				ways = append(ways, [2]int32{to, from})
			}
		}
	}
	for _, way := range ways {
		first[way[0]+2]++
	}
	for i := 1; i < len(first); i++ {
		first[i] += first[i-1]
	}
	all := make([]int32, len(ways))
	for _, way := range ways {
		all[first[way[0]+1]] = way[1]
		first[way[0]+1]++
	}
	return graph{first, all}
}

func areasOf(l *legend.Legend, inTheWay func(edge int) bool) *areas {
	m := l.Map
	a := &areas{onward: graphOf(l, false), around: sync.OnceValue(func() graph { return graphOf(l, true) })}
	for i, e := range m.Edges {
		if key := border(e.Between[0].X, e.Between[1].X); inTheWay(i) {
			if a.borders == nil {
				a.borders = map[[2]int][]int{}
			}
			a.borders[key] = append(a.borders[key], i)
		}
	}
	return a
}

func border(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

// A spread is a search over neighbours from some areas, which goes on ring by ring as it is asked to.
type spread struct {
	// found lists the areas, nearest first, and extended counts those whose neighbours are among them.
	found    []int32
	extended int
	// steps is by area: its distance plus 1, or 0. before is the area before it on a shortest way, and open
	// whether nothing impassable lies on that. An open way is preferred.
	steps, before []int32
	open          []bool
}

func (s *spread) begin(count int, from ...int32) {
	if s.steps == nil {
		s.steps, s.before, s.open = make([]int32, count), make([]int32, count), make([]bool, count)
	}
	for _, area := range s.found {
		s.steps[area] = 0
	}
	s.found, s.extended = s.found[:0], 0
	for _, area := range from {
		if s.steps[area] == 0 {
			s.steps[area], s.open[area], s.found = 1, true, append(s.found, area)
		}
	}
}

// widen goes on until every area within some steps is found, or while more says so. f may be nil, for distances alone.
func (s *spread) widen(neighbours graph, f *Field, more func(steps int) bool) {
	for ; s.extended < len(s.found) && more(int(s.steps[s.found[s.extended]])); s.extended++ {
		at := s.found[s.extended]
		passes := f != nil && s.open[at] && (s.steps[at] == 1 || !f.solid[f.Index[at]])
		for _, next := range neighbours.of(at) {
			open := passes && !slices.ContainsFunc(f.areas.borders[border(int(at), int(next))], func(edge int) bool { return !f.Edges[edge].Passable })
			if s.steps[next] == 0 {
				s.steps[next], s.found = s.steps[at]+1, append(s.found, next)
			} else if s.steps[next] <= s.steps[at] || s.open[next] || !open {
				continue
			}
			s.before[next], s.open[next] = at, open
		}
		if f != nil {
			f.effort.ticks += 4 + 4*len(neighbours.of(at))
		}
	}
}

// from starts a spread at an area, unless it was started there last.
func (s *spread) from(c grid.Cell, count int) *spread {
	if len(s.found) == 0 || s.found[0] != int32(c.X) {
		s.begin(count, int32(c.X))
	}
	return s
}

// NeighboursByTiles reports whether the map is of areas with few kinds of tile, and the survey of a step
// to a neighbour depends on nothing but the two tiles.
func (f *Field) NeighboursByTiles() bool {
	const mostTiles = 256
	return f.areas != nil && f.areas.borders == nil && len(f.crowds) == 0 && len(f.Tiles) <= mostTiles
}

// Neighbours returns the areas that the unnamed links of one lead to.
func (b *Board) Neighbours(area int) []int32 { return b.areas.onward.of(int32(area)) }

// Around calls visit with each other area that is within some steps of one, nearest first.
func (f *Field) Around(c grid.Cell, within int, visit func(to grid.Cell, steps int)) {
	s := f.onward.from(c, f.Width)
	s.widen(f.areas.onward, f, func(steps int) bool { return steps <= within })
	for i := 1; i < len(s.found) && int(s.steps[s.found[i]]) <= within+1; i++ {
		visit(grid.Cell{X: int(s.found[i])}, int(s.steps[s.found[i]])-1)
	}
}

// areaWay returns a shortest way between two areas, backwards and with both ends, or nil. It is good until the next call.
func (f *Field) areaWay(from, to grid.Cell) []grid.Cell {
	s, end := f.onward.from(from, f.Width), int32(to.X)
	s.widen(f.areas.onward, f, func(steps int) bool { return s.steps[end] == 0 || steps < int(s.steps[end]) })
	if s.steps[end] == 0 {
		return nil
	}
	f.cells.way = append(f.cells.way[:0], to)
	for at := end; s.steps[at] > 1; at = s.before[at] {
		f.cells.way = append(f.cells.way, grid.Cell{X: int(s.before[at])})
	}
	return f.cells.way
}

// surveyAreas notes the areas and edges on the way from one to another.
func (f *Field) surveyAreas(from, to grid.Cell, s *Survey) {
	way := f.areaWay(from, to)
	for i := 1; i < len(way); i++ {
		if f.edges = append(f.edges[:0], f.areas.borders[border(way[i-1].X, way[i].X)]...); i > 1 {
			f.cells.crossed = append(f.cells.crossed, way[i-1])
		}
		f.noteEdges(s, func(int) bool { return false })
	}
}

// Apart returns a function that tells how many steps between neighbours lie between a cell and the nearest of
// some, whatever is in the way. It is below 0 for an area that no neighbours lead to, either way round.
func (b *Board) Apart(cells ...grid.Cell) func(grid.Cell) int {
	if b.areas == nil {
		return func(c grid.Cell) int {
			least := math.MaxInt32
			for _, other := range cells {
				least = min(least, b.Geometry.Distance(c, other))
			}
			return least
		}
	}
	var s spread
	from := make([]int32, len(cells))
	for i, c := range cells {
		from[i] = int32(c.X)
	}
	s.begin(b.Width, from...)
	s.widen(b.areas.around(), nil, func(int) bool { return true })
	return func(c grid.Cell) int { return int(s.steps[c.X]) - 1 }
}
