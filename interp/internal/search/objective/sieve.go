package objective

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp/internal/search/frontier"
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// A sieve admits only the positions from which the relaxed game can get to an open node, one that still
// lacks its answer, in the turns that are left and within some slack. A route's slack at a node is what it
// costs above the node's floor, which is the least that the relaxed game pays to get there.
type sieve struct {
	*relaxedBoard
	frontier.Problem
	ranges [measures]span
	// fromStart is by measure and node, and toOpen by measure and vertex. toSlack is what the cheapest way
	// on to an open node adds to a route's cost, less that node's floor.
	fromStart, toOpen [measures][]int64
	floor, toSlack    []int64
	open              []int32
	// poseOf is by mode.
	poseOf []int32
	// lane, if not nil, flags the only nodes that a round may use.
	lane []bool

	turns int32
	slack int64
	// over is the least slack that was turned down, or far.
	over int64
}

func newSieve(p *pace) (*sieve, error) {
	farthest := int64(far)
	if p.Turns > 0 {
		farthest = int64(p.Turns) * p.ranges[byCells].perTurn
	}
	b, err := p.relaxed.layOut(p.Problem, farthest)
	if b == nil {
		return nil, err
	}
	s := &sieve{relaxedBoard: b, Problem: p.Problem, ranges: p.ranges}
	s.poseOf = make([]int32, len(p.met))
	for _, mode := range p.found {
		s.poseOf[mode] = p.Cache.Pose(mode) % mostPoses % b.poses
	}
	for measure, r := range s.ranges {
		if r.perTurn == 0 && measure != byCost {
			continue
		}
		distances := slices.Repeat([]int64{far}, len(b.nodes)*int(b.poses))
		distances[s.poseOf[p.Cache.At(transition.FirstStart).Mode]] = 0
		b.forward.spread(measure, distances)
		for poses := range slices.Chunk(distances, int(b.poses)) {
			s.fromStart[measure] = append(s.fromStart[measure], slices.Min(poses))
		}
	}
	s.floor = s.fromStart[byCost]
	if !p.Goal.Every() {
		// Any node of the goal will do, so they have one floor.
		least := int64(far)
		for _, n := range s.wanted(far) {
			least = min(least, s.floor[n])
		}
		s.floor = slices.Repeat([]int64{least}, len(b.nodes))
	}
	return s, nil
}

// toAny gives the distances to some nodes, each less that node's credit.
func (s *sieve) toAny(nodes []int32, measure int, credits []int64) []int64 {
	distances := slices.Repeat([]int64{far}, len(s.nodes)*int(s.poses))
	for _, n := range nodes {
		for vertex := n * s.poses; vertex < (n+1)*s.poses; vertex++ {
			if distances[vertex] = 0; credits != nil {
				distances[vertex] = -credits[n]
			}
		}
	}
	s.backward.spread(measure, distances)
	s.Meter.Work += len(s.backward.edges) / 2
	return distances
}

// soonest is the fewest turns that a route to a node can take.
func (s *sieve) soonest(n int32) int64 {
	turns := int64(1)
	for measure, r := range s.ranges {
		if r.perTurn > 0 {
			turns = max(turns, (s.fromStart[measure][n]+r.perTurn-1)/r.perTurn)
		}
	}
	return turns
}

// wanted lists the goal's nodes that a route might get to in some turns.
func (s *sieve) wanted(turns int64) (nodes []int32) {
	for n, node := range s.nodes {
		if s.fromStart[byCost][n] < far && s.Goal.Accepts(node, &transition.Transition{}) && s.soonest(int32(n)) <= turns {
			nodes = append(nodes, int32(n))
		}
	}
	return nodes
}

// aim makes some nodes the open ones.
func (s *sieve) aim(open []int32) {
	if slices.Equal(open, s.open) {
		return
	}
	s.open, s.toSlack = open, s.toAny(open, byCost, s.floor)
	for measure, r := range s.ranges {
		if r.perTurn > 0 {
			s.toOpen[measure] = s.toAny(open, measure, nil)
		}
	}
}

// round returns one that has every route to an open node within some turns and slack.
func (s *sieve) round(turns int, slack int64) frontier.Round {
	s.turns, s.slack, s.over = int32(turns), slack, far
	return frontier.Round{Turns: turns, Admits: s.admits}
}

func (s *sieve) admits(cost int64, turn, mode int32, at topology.Node) bool {
	n := s.numbers.Get(0, at) - 1
	if n < 0 || s.lane != nil && !s.lane[n] {
		return false
	}
	n = n*s.poses + s.poseOf[mode]
	slack := min(cost, far/2) + s.toSlack[n]
	if slack >= s.over {
		return false
	}
	for measure := range s.ranges {
		if r := &s.ranges[measure]; r.perTurn > 0 && s.toOpen[measure][n] > r.rest[mode]+int64(s.turns-turn)*r.perTurn {
			return false
		}
	}
	if slack > s.slack {
		s.over = slack
	}
	return slack <= s.slack
}

// findLane flags the nodes close to one cheapest way to an open node: the way that keeps nearest to a straight line.
func (s *sieve) findLane() []bool {
	const margin = 2
	lane, start, goal := make([]bool, len(s.nodes)), s.From, s.nodes[s.open[0]]
	aside := func(vertex int32) int {
		at := s.nodes[vertex/s.poses]
		cross := (int(at.X)-int(start.X))*(int(goal.Y)-int(start.Y)) - (int(at.Y)-int(start.Y))*(int(goal.X)-int(start.X))
		return max(cross, -cross)
	}
	box, g, seen := s.Cache.Topology().Bounds(), &s.forward, map[int32]bool{}
	for vertex := s.poseOf[s.Cache.At(transition.FirstStart).Mode]; vertex >= 0; {
		seen[vertex] = true
		at := box.Cell(s.nodes[vertex/s.poses])
		for i := range (2*margin + 1) * (2*margin + 1) {
			if node, ok := box.Node(grid.Cell{X: at.X + i%(2*margin+1) - margin, Y: at.Y + i/(2*margin+1) - margin}); ok && s.numbers.Get(0, node) > 0 {
				lane[s.numbers.Get(0, node)-1] = true
			}
		}
		var best *edge
		for i := g.first[vertex]; i < g.first[vertex+1]; i++ {
			e := &g.edges[i]
			cheapest := s.toSlack[e.to]+int64(e.length[byCost]) == s.toSlack[vertex]
			if cheapest && !seen[e.to] && (best == nil || cmp.Or(int(e.length[byCells]-best.length[byCells]), aside(e.to)-aside(best.to)) < 0) {
				best = e
			}
		}
		if vertex = -1; best != nil {
			vertex = best.to
		}
	}
	return lane
}
