package frontier

import (
	"cmp"

	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// A Labelling is Dijkstra's algorithm with a list of labels at each node. It finds the routes of fewest
// turns, and then of least amounts. It may be run for several rounds, and keeps the routes that it is told to.
type Labelling struct {
	tracks
	agenda agenda
	round  Round
	// first is the round's first label, and kept has the routes of earlier rounds at the nodes in keptAt.
	first  int32
	kept   topology.Table
	keptAt []topology.Node
}

// A Round is one search, among the routes that it allows.
type Round struct {
	// Turns is the most that a route may take, or 0 for any number.
	Turns int
	// Prompt leaves out the routes that let a phase go by and then go on, and Safe those with a check or an effect.
	Prompt, Safe bool
	// Admits, if not nil, reports whether a route to a position is worth keeping.
	Admits func(cost int64, turn, mode int32, at topology.Node) bool
	// With a Bound it is A*.
	Bound Bound
	// Quits, if not nil, is asked now and then whether to leave the round unfinished.
	Quits func() bool
}

// spares reports whether the round leaves a step out. The end of a turn is first given to the goal.
func (r *Round) spares(from *label, t *transition.Transition, to topology.Node) bool {
	return r.Safe && t.Tie >= transition.RiskTie || r.Admits != nil && !t.EndsTurn && !r.Admits(from.cost+t.Cost, from.turn, t.Mode, to)
}

// NewLabelling has found nothing yet. With costFirst the first amount ranks before turns, and a round
// must have no limit of turns and no bound.
func NewLabelling(p Problem, costFirst bool) *Labelling {
	f := &Labelling{kept: topology.NewTable(p.Cache.Topology().Bounds())}
	f.begin(p, costFirst)
	return f
}

// Run searches afresh. What it finds is then the [Routes] of the labelling, until the next round.
func (f *Labelling) Run(r Round) (finished bool, _ error) {
	c, every, bound := f.Cache, f.Goal.Every(), r.Bound
	f.round, f.Turns, f.first = r, r.Turns, f.len
	f.forget()
	f.agenda = agenda{labels: &f.store, cache: c, meter: f.Meter, turn: 1, waiting: make([][]int32, c.Layers()), every: every, layered: every}
	clear(f.sums)
	for via := int32(transition.FirstStart); via < c.Starts(); via++ {
		f.offer(&label{packed: c.At(via).Packed, turn: 1, via: via, node: f.From}, f.sums, c.At(via))
	}
	for n, bounded := 0, false; ; n++ {
		var err error
		if n%256 == 0 {
			if bound != nil && !bounded {
				if bounded, err = bound.Advance(); bounded {
					f.agenda.beginLevels()
				}
			}
			if err := cmp.Or(err, f.Meter.Check()); err != nil || r.Quits != nil && r.Quits() {
				return false, err
			}
		}
		id := f.agenda.take()
		if id == 0 || !every && f.best != 0 && f.agenda.allWorseThan(f.at(f.best)) {
			f.sortStops()
			return true, nil
		}
		if l := f.at(id); bounded && f.agenda.park(id, l.turn+bound.TurnsLeft(c.At(l.via).Mode, l.node)) {
			continue
		}
		if err = f.extend(id); err == nil {
			err = f.Meter.CheckIfDue()
		}
		if err != nil {
			return false, err
		}
	}
}

// extend tries every step from a label. This is the inner loop: nearly every step is found in the
// cache, and then loses to a route already known.
func (f *Labelling) extend(id int32) error {
	from, c := f.at(id), f.Cache
	if from.done = true; from.behind {
		f.promote(id, from)
	}
	mode := c.At(from.via).Mode
	arcs, exits, err := f.exits(from, mode)
	if err != nil {
		return err
	}
	sifted, idled := f.round.Safe || f.round.Admits != nil, f.round.Prompt && f.phasesSince(from) > 1
	for i := range exits {
		e := &exits[i]
		a, via := &arcs.All[e.Arc], e.Via
		if a.Clears != 0 && idled {
			continue
		}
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
			if sifted && f.round.spares(from, t, e.To) {
				continue
			}
			if rival := f.heads.Get(t.Key, e.To); rival != 0 && !t.EndsTurn && !f.round.Prompt && f.beaten(rival, from, t, tie) {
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
func (f *Labelling) follow(route *label, t *transition.Transition) {
	if t.EndsTurn {
		if f.Goal.Accepts(route.node, t) {
			f.arrive(route, f.sums)
		}
		if int(route.turn) == f.Turns {
			return
		}
		route.nextTurn()
		route.done = false
	}
	if !t.EndsTurn || f.round.Admits == nil || f.round.Admits(route.cost, route.turn, t.Mode, route.node) {
		f.offer(route, f.sums, t)
	}
}

// arrive notes that a route may stop, if it is the best for its node. Where ending the turn is
// free, the label that it is ended from stands for the route.
func (f *Labelling) arrive(route *label, rest []int64) {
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
