package frontier

import (
	"cmp"
	"math"

	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// tracks are the labels of a problem, with the ways to take one a step further. Each kind of frontier
// adds an order in which to extend them, and a dominance.
type tracks struct {
	Problem
	store
	// best is the best route that the goal has accepted, or 0.
	best int32
	// sums has the amounts after the first of the route that onward made last.
	sums        []int64
	compareWork int
	forced      [1]topology.Exit
}

func (f *tracks) begin(p Problem, costFirst bool) {
	c, others := p.Cache, p.Cache.Ranks()-1
	*f = tracks{Problem: p, sums: make([]int64, others), compareWork: c.CompareWork()}
	f.store = store{others: others, costFirst: costFirst, heads: topology.NewTable(c.Topology().Bounds()), masks: c.Attach(f)}
	p.Meter.Routes = func() (positions, bytes int) { return int(f.len), f.heads.Bytes + int(f.len)*(52+8*others) }
	f.add()
}

// exits lists where the arcs of a label's mode lead from its node.
func (f *tracks) exits(from *label, mode int32) (*transition.ArcSet, []topology.Exit, error) {
	arcs, tables := f.Cache.Tables(mode)
	if arcs == nil {
		if _, err := f.Cache.Arcs(mode); err != nil {
			return nil, nil, f.Cache.Blame(err, from.node, from.node, from.turn)
		}
		arcs, tables = f.Cache.Tables(mode)
	}
	if arcs.Force.Clause != nil {
		var err error
		f.forced[0], err = f.Cache.Obey(mode, from.node)
		return arcs, f.forced[:], f.Cache.Blame(err, from.node, from.node, from.turn)
	}
	return arcs, arcs.Fan.Exits(from.node, tables), nil
}

// tieAlong returns a label's tie with that of an arc.
func (l *label) tieAlong(a *transition.Arc) uint64 {
	if a.Heading != l.heading {
		return l.tie&^a.Clears + a.Tie + a.Bend
	}
	return l.tie&^a.Clears + a.Tie
}

func (l *label) nextTurn() { l.turn, l.tie = l.turn+1, l.tie&^transition.ArrivalBits }

// onward fills in the route that extends a label by a transition, and reports whether its amounts fit.
func (f *tracks) onward(id int32, a *transition.Arc, to topology.Node, via int32, route *label) (fits bool) {
	from, t := f.at(id), f.Cache.At(via)
	*route = label{
		cost: from.cost + t.Cost, tie: min(from.tieAlong(a)+t.Tie, math.MaxInt64), turn: from.turn,
		parent: id, via: via, node: to, heading: cmp.Or(a.Heading, from.heading),
	}
	fits, step := route.cost >= 0, f.Cache.Rest(via)
	for i, total := range f.rest(id) {
		f.sums[i] = total + step[i]
		fits = fits && f.sums[i] >= 0
	}
	f.Meter.Work += 1 + f.compareWork
	if route.packed = from.packed&f.masks.Totals + t.Packed; fits && route.packed&f.masks.Carries != 0 {
		route.packed = f.Cache.Pack(f.sums, route.tie, t.Mode)
	}
	return fits
}

func (f *tracks) spentNoMore(a, b *label) bool {
	if f.masks.Overfull {
		return f.Cache.SpentNoMore(f.Cache.At(a.via).Mode, f.Cache.At(b.via).Mode)
	}
	return f.masks.SpentMore(a.packed, b.packed) == 0
}

// Rescale is part of [transition.Holder].
func (f *tracks) Rescale(rank int, grow func(*int64)) {
	for id := range f.len {
		grow(f.amount(id, rank))
	}
}

// Repack is part of [transition.Holder].
func (f *tracks) Repack(m transition.Masks, pack func(rest []int64, tie uint64, mode int32) uint64) {
	f.masks = m
	for id := int32(1); id < f.len; id++ {
		l := f.at(id)
		l.packed = pack(f.rest(id), l.tie, f.Cache.At(l.via).Mode)
	}
	f.Meter.Work += int(f.len) - 1
}
