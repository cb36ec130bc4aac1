package objective

import (
	"math"
	"slices"

	"github.com/rulec/rulec/interp/internal/search/frontier"
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// In the relaxed game the mover keeps nothing of its mode but the way that it faces. It may take any step that
// some mode could take on that ground, at the least price of any. Every real route is one of that game too,
// and no cheaper there.

// mostPoses is how many ways of facing the relaxed game tells apart. Further ones fall together with those.
const mostPoses = 8

// relaxedSteps has an arc for each shape and set of needs.
type relaxedSteps struct {
	arcs  []topology.Arc
	bySet map[*transition.ArcSet][]int
	// cheapest is by arc, survey, and the poses before and after: a transition, or 0.
	cheapest [][]*[mostPoses][mostPoses]int32
	poses    int32
}

// arcsOf returns the relaxed arc for each of a set's.
func (r *relaxedSteps) arcsOf(set *transition.ArcSet) []int {
	if r.bySet == nil {
		r.bySet = map[*transition.ArcSet][]int{}
	}
	for _, a := range set.All[len(r.bySet[set]):] {
		i := slices.IndexFunc(r.arcs, func(other topology.Arc) bool { return other.Shape == a.Shape && other.Needs == a.Needs })
		if i < 0 {
			i = len(r.arcs)
			r.arcs, r.cheapest = append(r.arcs, topology.Arc{Shape: a.Shape, Needs: a.Needs}), append(r.cheapest, nil)
		}
		r.bySet[set] = append(r.bySet[set], i)
	}
	return r.bySet[set]
}

func (r *relaxedSteps) note(p *frontier.Problem, mode int32, arc int, survey, via int32) {
	c, table := p.Cache, &r.cheapest[arc]
	for int(survey) >= len(*table) {
		*table = append(*table, nil)
	}
	if (*table)[survey] == nil {
		(*table)[survey] = new([mostPoses][mostPoses]int32)
		p.Meter.Bytes += 4 * mostPoses * mostPoses
	}
	from, to := c.Pose(mode)%mostPoses, c.Pose(c.At(via).Mode)%mostPoses
	if old := &(*table)[survey][from][to]; *old == 0 || c.At(via).Cost < c.At(*old).Cost {
		*old, r.poses = via, max(r.poses, from+1, to+1)
	}
}

// A relaxedBoard is the nodes that the relaxed game can get to, numbered from 0 at the start. Its graphs
// have a vertex for each pose at each, at number*poses + pose.
type relaxedBoard struct {
	nodes []topology.Node
	// numbers has each node's, plus 1.
	numbers           topology.Table
	poses             int32
	forward, backward graph
}

// layOut returns nil for a board with jumps, or with more edges than are worth their memory.
func (r *relaxedSteps) layOut(p frontier.Problem, farthest int64) (*relaxedBoard, error) {
	const mostEdges, bytesInEdge, mostVertices = 8 << 20, 2 * 16, 250_000
	if slices.ContainsFunc(r.arcs, func(a topology.Arc) bool { return a.Shape.Jumps }) {
		return nil, nil
	}
	board := p.Cache.Topology()
	fan, err := board.Fan(r.arcs)
	if err != nil {
		return nil, err
	}
	box, across := board.Bounds(), 2*min(farthest, math.MaxUint16)+1
	b := &relaxedBoard{numbers: topology.NewTable(box), poses: max(r.poses, 1)}
	nodes := min(int64(box.Width), across) * min(int64(box.Height), across)
	if nodes*int64(b.poses) > mostVertices {
		b.poses = 1
	}
	b.number(p.From)
	g, from := &b.forward, make([]graph, b.poses)
	for n := 0; n < len(b.nodes); n++ { //nolint:intrange // the loop adds nodes
		at := b.nodes[n]
		for _, e := range fan.Exits(at, [][]int32{nil}) {
			if int64(board.Distance(p.From, e.To)) > farthest {
				continue
			}
			table, survey := r.cheapest[e.Arc], fan.Survey(at, e)
			if int(survey) < len(table) && table[survey] != nil {
				b.addEdges(from, p.Cache, table[survey][:r.poses], b.number(e.To), extent(r.arcs[e.Arc].Shape))
			}
		}
		for pose := range from {
			g.first, g.edges, from[pose].edges = append(g.first, int32(len(g.edges))), append(g.edges, from[pose].edges...), from[pose].edges[:0]
		}
		if n == 0 {
			g.edges = slices.Grow(g.edges, int(min(nodes*int64(len(g.edges)), mostEdges)))
		}
		if err := p.Meter.Check(); err != nil || len(g.edges) > mostEdges {
			return nil, err
		}
	}
	g.first = append(g.first, int32(len(g.edges)))
	b.backward = g.reversed()
	p.Meter.Bytes += bytesInEdge * len(g.edges)
	return b, nil
}

// addEdges adds the steps of one arc to the edges from each pose.
func (b *relaxedBoard) addEdges(from []graph, c *transition.Cache, steps [][mostPoses]int32, to int32, length [byCost]int32) {
	for before := range steps {
		for after, via := range steps[before][:len(steps)] {
			if via != 0 {
				cost := int32(min(c.At(via).Cost, math.MaxInt32))
				from[int32(before)%b.poses].add(edge{to*b.poses + int32(after)%b.poses, [...]int32{length[byCells], length[byAxes], cost}})
			}
		}
	}
}

func (b *relaxedBoard) number(n topology.Node) int32 {
	entry := b.numbers.At(0, n)
	if *entry == 0 {
		b.nodes = append(b.nodes, n)
		*entry = int32(len(b.nodes))
	}
	return *entry - 1
}
