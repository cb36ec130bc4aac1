package frontier

import (
	"cmp"

	"github.com/rulec/rulec/interp/internal/search/transition"
)

// A labelling is Dijkstra's algorithm with a list of labels at each node.
type labelling struct {
	tracks
	agenda agenda
}

// Labels finds the routes of fewest turns, and then of least amounts. With costFirst the first amount
// ranks before turns, and there must be no limit of turns and no bound. With a bound it is A*.
func Labels(p Problem, costFirst bool, bound Bound) (Routes, error) {
	c, every, f := p.Cache, p.Goal.Every(), &labelling{}
	f.begin(p, costFirst)
	f.agenda = agenda{labels: &f.store, cache: c, meter: p.Meter, turn: 1, waiting: make([][]int32, c.Layers()), every: every, layered: every}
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
func (f *labelling) extend(id int32) error {
	from, c := f.at(id), f.Cache
	if from.done = true; from.behind {
		f.promote(id, from)
	}
	mode := c.At(from.via).Mode
	arcs, exits, err := f.exits(from, mode)
	if err != nil {
		return err
	}
	for i := range exits {
		e := &exits[i]
		a, via := &arcs.All[e.Arc], e.Via
		if via == transition.Untried {
			if via, err = c.Learn(mode, e.Arc, arcs.Fan.Survey(from.node, *e)); err != nil {
				return c.Blame(err, from.node, e.To, from.turn)
			}
		}
		tie := from.tieAlong(a)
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
			var route label
			if !f.onward(id, a, e.To, via, &route) {
				return f.Meter.Overflow()
			}
			f.follow(&route, t)
		}
	}
	return nil
}

// follow offers a route whose last transition is t.
func (f *labelling) follow(route *label, t *transition.Transition) {
	if t.EndsTurn {
		if f.Goal.Accepts(route.node, t) {
			f.arrive(route, f.sums)
		}
		if int(route.turn) == f.Turns {
			return
		}
		route.turn, route.done = route.turn+1, false
	}
	f.offer(route, f.sums, t)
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
