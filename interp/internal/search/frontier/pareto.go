package frontier

import (
	"cmp"
	"container/heap"
	"errors"
	"slices"

	"github.com/rulec/rulec/interp/internal/odds"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// A front keeps, at each position, every route that could still win.
type front struct {
	tracks
	// table is nil if odds do not count, and runs has each label's run in it.
	table *odds.Table
	runs  []odds.ID
	// hopeful holds while no check has been met that is sure to fail. A route that is likelier than
	// another then stays so, whatever follows, and their costs do not matter.
	hopeful bool
	waiting []int32
}

var errHopeless = errors.New("a check is sure to fail")

// Pareto ranks routes by their chance, if it has a table for that, and then as a [Labelling] does. Unlike
// that, it takes a limit of turns together with costFirst. Every check must have a roll.
func Pareto(p Problem, costFirst bool, table *odds.Table) (Routes, error) {
	for hopeful := true; ; hopeful = false {
		f := &front{table: table, runs: []odds.ID{odds.Certain}, hopeful: hopeful}
		f.begin(p, costFirst)
		if err := f.run(); !errors.Is(err, errHopeless) {
			f.sortStops()
			return frontRoutes{&f.store, f}, err
		}
	}
}

func (f *front) run() error {
	for via := int32(transition.FirstStart); via < f.Cache.Starts(); via++ {
		f.offer(&label{packed: f.Cache.At(via).Packed, turn: 1, via: via, node: f.From}, odds.Certain)
	}
	for every := f.Goal.Every(); len(f.waiting) > 0; {
		id := heap.Pop((*byRank)(f)).(int32)
		switch {
		case f.at(id).done:
			continue
		case !every && f.best != 0 && f.rank(f.best, id) < 0:
			return nil // no step makes a route better
		}
		if err := f.extend(id); err != nil {
			return err
		}
		if f.table != nil {
			f.Meter.Work, f.Meter.Bytes = f.Meter.Work+f.table.Work, f.Meter.Bytes+f.table.Bytes
			f.table.Work, f.table.Bytes = 0, 0
		}
		if err := f.Meter.Check(); err != nil {
			return err
		}
	}
	return nil
}

func (f *front) extend(id int32) error {
	from, c := f.at(id), f.Cache
	from.done = true
	mode := c.At(from.via).Mode
	arcs, exits, err := f.exits(from, mode)
	for i := 0; i < len(exits) && err == nil; i++ {
		e := &exits[i]
		via := e.Via
		if via == transition.Untried {
			if via, err = c.Learn(mode, e.Arc, arcs.Fan.Survey(from.node, *e)); err != nil {
				return c.Blame(err, from.node, e.To, from.turn)
			}
		}
		for more := via != transition.DeadEnd; more && err == nil; via++ {
			var route label
			if more = c.At(via).More; !f.onward(id, &arcs.All[e.Arc], e.To, via, &route) {
				return f.Meter.Overflow()
			}
			err = cmp.Or(f.follow(&route), f.Meter.CheckIfDue())
		}
	}
	return err
}

// follow makes the rolls of a route's last transition, and offers it.
func (f *front) follow(route *label) (err error) {
	t, run := f.Cache.At(route.via), f.runs[route.parent]
	if f.table != nil && (t.Tie >= transition.RiskTie || t.EndsTurn) {
		if made, _ := f.Cache.Rolls(route.via); f.hopeful && slices.ContainsFunc(made, (*odds.Roll).Hopeless) {
			return errHopeless
		}
		if run, err = f.Cache.Run(f.table, run, route.via); err != nil {
			return err
		}
	}
	if t.EndsTurn {
		if f.Goal.Accepts(route.node, t) {
			f.arrive(route, run)
		}
		if int(route.turn) == f.Turns {
			return nil
		}
		route.nextTurn()
	}
	f.offer(route, run)
	return nil
}

func (f *front) keep(route *label, run odds.ID) int32 {
	id := f.add()
	*f.at(id), f.runs = *route, append(f.runs, run)
	copy(f.rest(id), f.sums)
	return id
}

// arrive notes that a route may stop, if it is the best for its node.
func (f *front) arrive(route *label, run odds.ID) {
	best := f.heads.At(stop, route.node)
	if *best == 0 {
		f.stops = append(f.stops, route.node)
	} else if cmp.Or(f.likelier(run, f.runs[*best]), f.compare(*best, route, f.sums), cmp.Compare(f.at(*best).tie, route.tie)) <= 0 {
		return
	}
	if *best = f.keep(route, run); f.best == 0 || f.rank(*best, f.best) <= 0 {
		f.best = *best
	}
}

// likelier is above 0 if a has the greater chance.
func (f *front) likelier(a, b odds.ID) int {
	if a == b {
		return 0
	}
	return f.table.Compare(a, b)
}

// rank is below 0 if a is the better route.
func (f *front) rank(a, b int32) int {
	if order := f.likelier(f.runs[b], f.runs[a]); order != 0 {
		return order
	}
	return f.Compare(Route(a), Route(b))
}

// offer keeps a route to a position unless another dominates it, and drops those that it dominates.
func (f *front) offer(route *label, run odds.ID) {
	head := f.heads.At(f.Cache.At(route.via).Key, route.node)
	for link := head; *link != 0; {
		old, oldRun := f.at(*link), f.runs[*link]
		chance, order := f.likelier(run, oldRun), 0
		if chance == 0 || !f.hopeful {
			order = f.compare(*link, route, f.sums)
		}
		wins := chance >= 0 && order >= 0 && f.outlasts(route, old, run, oldRun)
		loses := chance <= 0 && order <= 0 && f.outlasts(old, route, oldRun, run)
		f.Meter.Work += f.compareWork
		switch {
		case loses && (!wins || old.tie <= route.tie):
			return
		case wins:
			*link, old.done = old.next, true
		default:
			link = &old.next
		}
	}
	route.next = *head
	*head = f.keep(route, run)
	heap.Push((*byRank)(f), *head)
	f.Meter.Work += 8
}

// outlasts reports whether a can take every step that b can, with no worse a chance of passing them all.
func (f *front) outlasts(a, b *label, runA, runB odds.ID) bool {
	return (f.Turns == 0 || a.turn <= b.turn) && f.spentNoMore(a, b) && (runA == runB || f.table.Covers(runA, runB))
}

// byRank is the heap of a front's waiting labels. Equal ones come out in the order in which they were found.
type byRank front

func (h *byRank) Len() int      { return len(h.waiting) }
func (h *byRank) Swap(i, j int) { h.waiting[i], h.waiting[j] = h.waiting[j], h.waiting[i] }
func (h *byRank) Push(id any)   { h.waiting = append(h.waiting, id.(int32)) }

func (h *byRank) Less(i, j int) bool {
	a, b := h.waiting[i], h.waiting[j]
	order := (*front)(h).rank(a, b)
	return order < 0 || order == 0 && a < b
}

func (h *byRank) Pop() any {
	last := h.waiting[len(h.waiting)-1]
	h.waiting = h.waiting[:len(h.waiting)-1]
	return last
}

// frontRoutes are a store whose routes compare by their chance first.
type frontRoutes struct {
	*store
	front *front
}

func (r frontRoutes) Compare(a, b Route) int { return r.front.rank(int32(a), int32(b)) }
