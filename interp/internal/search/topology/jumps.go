package topology

import (
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/ground"
)

// jumps are the steps that are no lines on a grid: along links, and between areas. A shape of them is a
// kind and a length, and each node lists where those lead from it.
type jumps struct {
	// all has those of one node after another. lists has, for each node that has been looked at, its first
	// under the key 0 and its end plus 1 under the key 1.
	all   []jump
	lists Table
	// surveys is by the ID of some Surveys and then by jump, or 0 where that is not yet taken.
	surveys [][]int32
	// byTiles is likewise by the tiles of two neighbours, where nothing else tells their steps apart.
	byTiles [][]int32
	// ofLink has the shapes of each kind, shortest first, and ofShape the links of each shape.
	ofLink  map[*ir.Link][]*Shape
	ofShape map[*Shape][]int32
	// rings has the shape for each distance between areas, from 1.
	rings []*Shape
	// ends are the cells that links lead to, and nearestEnd remembers how far a node is from them.
	ends       []grid.Cell
	nearestEnd map[Node]int
}

type jump struct {
	shape    *Shape
	from, to Node
}

// findLinks makes the shapes of all the links.
func (g *Grid) findLinks() {
	linked := g.field.Linked()
	if linked == nil && g.field.Geometry != grid.Areas {
		return
	}
	g.lists, g.ofLink, g.ofShape, g.nearestEnd = NewTable(g.Box), map[*ir.Link][]*Shape{}, map[*Shape][]int32{}, map[Node]int{}
	shapes := map[ground.Stride]*Shape{}
	for _, c := range linked {
		from, _ := g.Node(c)
		*g.lists.At(0, from) = int32(len(g.all))
		for _, j := range g.field.Jumps(c) {
			sh := shapes[j.Stride()]
			if sh == nil {
				sh = &Shape{Stride: j.Stride(), Cells: 1, Length: 1, Jumps: true}
				shapes[sh.Stride], g.ofLink[j.Kind] = sh, append(g.ofLink[j.Kind], sh)
			}
			to, _ := g.Node(j.To)
			g.ofShape[sh], g.ends = append(g.ofShape[sh], int32(len(g.all))), append(g.ends, j.To)
			g.all = append(g.all, jump{sh, from, to})
		}
		*g.lists.At(1, from) = int32(len(g.all)) + 1
	}
	for _, list := range g.ofLink {
		slices.SortFunc(list, func(a, b *Shape) int { return value.Compare(a.Stride.Distance, b.Stride.Distance) })
	}
	g.meter.Work += 8 * len(g.all)
	g.meter.Tables = append(g.meter.Tables, func() int { return g.lists.Bytes + (40+4*len(g.surveys))*len(g.all) + 300*len(shapes) })
}

func (g *Grid) linkShapes(link *ir.Link, nearest, farthest value.Value, visit func(*Shape) error) error {
	for _, sh := range g.ofLink[link] {
		if value.Compare(sh.Stride.Distance, nearest) < 0 || value.Compare(sh.Stride.Distance, farthest) > 0 {
			continue
		}
		if err := visit(sh); err != nil {
			return err
		}
	}
	return nil
}

func (g *Grid) growRings(most int) {
	for len(g.rings) < most {
		n := len(g.rings) + 1
		g.rings = append(g.rings, &Shape{Stride: ground.Stride{Distance: value.Int(int64(n))}, Cells: n, Length: float64(n), Jumps: true})
	}
}

func (g *Grid) areaShapes(least, most int, visit func(*Shape) error) (err error) {
	g.growRings(most)
	for cells := least; cells <= most && err == nil; cells++ {
		if cells == 0 {
			err = visit(g.Stay(Node{}).Shape)
		} else {
			err = visit(g.rings[cells-1])
		}
	}
	return err
}

// jumpsFrom returns the stretch of all that a node has. That of an area is listed when first asked for,
// and again once a range has grown.
func (g *Grid) jumpsFrom(n Node) (first, end int32) {
	if g.ofLink == nil {
		return 0, 0
	}
	first, end = g.lists.Get(0, n), max(g.lists.Get(1, n)-1, 0)
	within := max(len(g.rings), 1)
	if g.field.Geometry != grid.Areas || int(g.lists.Get(2, n)) == within {
		return first, end
	}
	g.growRings(within)
	start := int32(len(g.all))
	for i := first; i < end && g.all[i].shape.Stride.Link != nil; i++ {
		g.all = append(g.all, g.all[i])
	}
	g.field.Around(g.Cell(n), within, func(to grid.Cell, steps int) {
		g.all = append(g.all, jump{g.rings[steps-1], n, Node{X: uint16(to.X)}})
	})
	*g.lists.At(0, n), *g.lists.At(1, n), *g.lists.At(2, n) = start, int32(len(g.all))+1, int32(within)
	g.meter.Work += 2 * (len(g.all) - int(start))
	return start, int32(len(g.all))
}

// surveyJump returns the number of a jump's survey among some.
func (g *Grid) surveyJump(s *Surveys, i int32) int32 {
	for int(s.ID) >= len(g.surveys) {
		g.surveys = append(g.surveys, nil)
	}
	known := &g.surveys[s.ID]
	if missing := len(g.all) - len(*known); missing > 0 {
		*known = append(*known, make([]int32, missing)...)
	}
	if j := &g.all[i]; (*known)[i] == 0 {
		(*known)[i] = s.take(g.Cell(j.from), g.Cell(j.to), j.shape.Stride.Link != nil)
	}
	return (*known)[i]
}

// byLink is at most the cells that a route to a node covers if it takes some link.
func (g *Grid) byLink(n Node) int {
	if g.ends == nil {
		return math.MaxInt32
	}
	if g.nearestEnd[n] == 0 {
		g.nearestEnd[n] = 1 + g.field.Apart(g.ends...)(g.Cell(n))
		g.meter.Work += len(g.ends) / 4
	}
	return g.nearestEnd[n]
}

// A jumpArc is one of a fan's arcs whose shape jumps.
type jumpArc struct {
	arc, table int32
}

// HasJumps reports whether any of the fan's arcs jumps.
func (f *GridFan) HasJumps() bool { return f.jumpArcs != nil }

// Jumps is Exits for those arcs alone. It appends to a list.
func (f *GridFan) Jumps(from Node, tables [][]int32, exits []Exit) []Exit {
	byTiles := len(f.rings) == 1 && f.field.NeighboursByTiles()
	var i, end int32
	if !byTiles {
		i, end = f.jumpsFrom(from)
	} else if exits = f.toNeighbours(from, tables, exits); f.ends != nil {
		i, end = f.lists.Get(0, from), max(f.lists.Get(1, from)-1, 0)
	}
	f.meter.Work += int(end - i)
	for ; i < end; i++ {
		j := &f.all[i]
		a, ok := f.jumpArcs[j.shape]
		if !ok || byTiles && j.shape.Stride.Link == nil {
			continue
		}
		e := Exit{Arc: a.arc, To: j.to, jump: i}
		if survey, table := f.surveyJump(f.surveysOf[a.arc], i), tables[a.table]; int(survey) < len(table) {
			e.Via = table[survey]
		}
		if e.Via != Closed {
			exits = append(exits, e)
		}
	}
	return exits
}

// unlisted is the jump of an exit that is not among all.
const unlisted = -1

// toNeighbours appends the steps to the next areas without listing them, where their tiles say all about them.
func (f *GridFan) toNeighbours(from Node, tables [][]int32, exits []Exit) []Exit {
	a, ok := f.jumpArcs[f.rings[0]]
	if !ok {
		return exits
	}
	next, table, known := f.field.Neighbours(int(from.X)), tables[a.table], f.surveysByTile(f.surveysOf[a.arc], from)
	f.meter.Work += len(next)
	for _, x := range next {
		e, survey := Exit{Arc: a.arc, To: Node{X: uint16(x)}, jump: unlisted}, &known[f.field.Index[x]]
		if *survey == 0 {
			*survey = f.surveysOf[a.arc].take(f.Cell(from), f.Cell(e.To), false)
		}
		if int(*survey) < len(table) {
			e.Via = table[*survey]
		}
		if e.Via != Closed {
			exits = append(exits, e)
		}
	}
	return exits
}

// surveysByTile returns those of the steps from an area to its neighbours, by the tile entered. One not yet taken is 0.
func (g *Grid) surveysByTile(s *Surveys, from Node) []int32 {
	tiles := len(g.field.Tiles)
	for int(s.ID) >= len(g.byTiles) {
		g.byTiles = append(g.byTiles, make([]int32, tiles*tiles))
	}
	return g.byTiles[s.ID][int(g.field.Index[from.X])*tiles:][:tiles]
}

// linksAnywhere lists the surveys of the links of an arc.
func (f *GridFan) linksAnywhere(arc int32, sh *Shape) (surveys []int32) {
	for _, i := range f.ofShape[sh] {
		if f.field.Holds(f.Cell(f.all[i].from)) {
			surveys = append(surveys, f.surveyJump(f.surveysOf[arc], i))
		}
	}
	f.meter.Work += 2 * len(surveys)
	slices.Sort(surveys)
	return slices.Compact(surveys)
}
