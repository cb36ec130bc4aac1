package frontier

import (
	"cmp"
	"math"

	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// A labelling is Dijkstra's algorithm with a list of labels at each node.
type labelling struct {
	Problem
	store
	agenda agenda
	// best is the best route that the goal has accepted, or 0.
	best int32
	// sums is scratch space for a route's amounts after the first.
	sums        []int64
	compareWork int
}

// Labels finds the routes of fewest turns, and then of least amounts. With costFirst the first amount
// ranks before turns, and there must be no limit of turns and no bound. With a bound it is A*.
func Labels(p Problem, costFirst bool, bound Bound) (Routes, error) {
	c, others, every := p.Cache, p.Cache.Ranks()-1, p.Goal.Every()
	f := &labelling{Problem: p, sums: make([]int64, others), compareWork: c.CompareWork()}
	f.store = store{others: others, costFirst: costFirst, heads: topology.NewTable(c.Topology().Bounds()), masks: c.Attach(f)}
	f.agenda = agenda{labels: &f.store, cache: c, meter: p.Meter, turn: 1, waiting: make([][]int32, c.Layers()), every: every, layered: every}
	p.Meter.Routes = func() (positions, bytes int) { return int(f.len), f.heads.Bytes + int(f.len)*(52+8*others) }
	f.add()
	for via := int32(transition.FirstStart); via < c.Starts(); via++ {
		f.offer(&label{packed: c.At(via).Packed, turn: 1, via: via, node: p.From}, f.sums, c.At(via))
	}
	for n, bounded := 0, false; ; n++ {
		var err error
		if n%256 == 0 {
			if bound != nil && !bounded {
				if bounded, err = bound.Advance(); bounded {
					f.agenda.beginLevels()
				}
			}
			if err := cmp.Or(err, p.Meter.Check()); err != nil {
				return nil, err
			}
		}
		id := f.agenda.take()
		if id == 0 || !every && f.best != 0 && f.agenda.allWorseThan(f.at(f.best)) {
			f.sortStops()
			return &f.store, nil
		}
		if l := f.at(id); bounded && f.agenda.park(id, l.turn+bound.TurnsLeft(c.At(l.via).Mode, l.node)) {
			continue
		}
		if err = f.extend(id); err == nil {
			err = p.Meter.CheckIfDue()
		}
		if err != nil {
			return nil, err
		}
	}
}

// extend tries every step from a label. This is the inner loop: nearly every step is found in the
// cache, and then loses to a route already known.
func (f *labelling) extend(id int32) (err error) {
	from, c := f.at(id), f.Cache
	if from.done = true; from.behind {
		f.promote(id, from)
	}
	mode := c.At(from.via).Mode
	arcs, tables := c.Tables(mode)
	if arcs == nil {
		if _, err = c.Arcs(mode); err != nil {
			return c.Blame(err, from.node, from.node, from.turn)
		}
		arcs, tables = c.Tables(mode)
	}
	exits := arcs.Fan.Exits(from.node, tables)
	for i := range exits {
		e := &exits[i]
		a, via := &arcs.All[e.Arc], e.Via
		if via == transition.Untried {
			if via, err = c.Learn(mode, e.Arc, arcs.Fan.Survey(from.node, *e)); err != nil {
				return c.Blame(err, from.node, e.To, from.turn)
			}
		}
		tie := from.tie + a.Tie
		if a.Heading != from.heading {
			tie += a.Bend
		}
		for more := via != transition.DeadEnd; more; via++ {
			t := c.At(via)
			if more = t.More; more {
				if err := f.Meter.CheckIfDue(); err != nil {
					return err
				}
			}
			if rival := f.heads.Get(t.Key, e.To); rival != 0 && !t.EndsTurn && f.beaten(rival, from, t, tie) {
				continue
			}
			route := label{
				cost: from.cost + t.Cost, tie: min(tie+t.Tie, math.MaxInt64), turn: from.turn,
				parent: id, via: via, node: e.To, heading: cmp.Or(a.Heading, from.heading),
			}
			if !f.follow(from, t, &route) {
				return f.Meter.Overflow()
			}
		}
	}
	return nil
}

// follow completes the amounts of a route that extends a label by a transition, and offers it.
func (f *labelling) follow(from *label, t *transition.Transition, route *label) (fits bool) {
	fits, rest := route.cost >= 0, f.sums
	step := f.Cache.Rest(route.via)
	for i, total := range f.rest(route.parent) {
		rest[i] = total + step[i]
		fits = fits && rest[i] >= 0
	}
	if !fits {
		return false
	}
	f.Meter.Work += 1 + f.compareWork
	if route.packed = from.packed&f.masks.Totals + t.Packed; route.packed&f.masks.Carries != 0 {
		route.packed = f.Cache.Pack(rest, route.tie, t.Mode)
	}
	if t.EndsTurn {
		if f.Goal.Accepts(route.node, t) {
			f.arrive(route, rest)
		}
		if int(route.turn) == f.Turns {
			return true
		}
		route.turn, route.done = route.turn+1, false
	}
	f.offer(route, rest, t)
	return true
}

// arrive notes that a route may stop, if it is the best for its node. Where ending the turn is
// free, the label that it is ended from stands for the route.
func (f *labelling) arrive(route *label, rest []int64) {
	best := f.heads.At(stop, route.node)
	if *best == 0 {
		f.stops = append(f.stops, route.node)
	} else if cmp.Or(f.compare(*best, route, rest), cmp.Compare(f.at(*best).tie, route.tie)) <= 0 {
		return
	}
	if *best = route.parent; f.compare(route.parent, route, rest) != 0 {
		*best, route.done = f.add(), true
		*f.at(*best) = *route
		copy(f.rest(*best), rest)
	}
	if f.best == 0 || f.compare(f.best, route, rest) >= 0 {
		f.best = *best
	}
}

func (f *labelling) Rescale(rank int, grow func(*int64)) {
	for id := range f.len {
		grow(f.amount(id, rank))
	}
}

func (f *labelling) Repack(m transition.Masks, pack func(rest []int64, tie uint64, mode int32) uint64) {
	f.masks = m
	for id := int32(1); id < f.len; id++ {
		l := f.at(id)
		l.packed = pack(f.rest(id), l.tie, f.Cache.At(l.via).Mode)
	}
	f.Meter.Work += int(f.len) - 1
}
