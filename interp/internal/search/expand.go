package search

import (
	"cmp"
	"math"
	"math/bits"
)

// run leaves label after label, best first, until none is left or the goal's best route is known.
func (s *Search) run() error {
	for n := 1; ; n++ {
		id := s.take()
		if id == 0 || s.goal != nil && s.settled() {
			return nil
		}
		if err := s.expand(id); err != nil {
			return err
		}
		if n%256 == 0 {
			if err := s.watch(); err != nil {
				return err
			}
		}
	}
}

// settled reports whether every label still to be left is worse than the best arrival at the goal.
func (s *Search) settled() bool {
	if s.arrived == 0 {
		return false
	}
	best := s.labels.at(s.heads.peek(arrivals, s.goal.X, s.goal.Y))
	return best.cost < s.queue.floor() || !s.minimizing && best.turn < s.turn
}

// expand tries every step from a label. This is the inner loop: nearly every step is found in the
// tables, and then loses to a route already known.
func (s *Search) expand(id int32) error {
	from := s.labels.at(id)
	from.done = true
	modeID := s.outcomes[from.via].mode
	m := s.modes[modeID]
	if m.menu == nil {
		if err := s.findMenu(modeID); err != nil {
			return s.blame(err, from, nil)
		}
	}
	if from.behind {
		s.promote(id, from)
	}
	x, y := int(from.x), int(from.y)
	cell, parity := y*s.width+x, (x&s.parityX|y&s.parityY)&1
	arcs := m.menu.arcs
	s.work += len(arcs)
	for i := range arcs {
		a := &arcs[i]
		sh := a.shape
		toX, toY := x+sh.dx[parity], y+sh.dy[parity]
		if uint(toX) >= uint(s.width) || uint(toY) >= uint(s.height) {
			continue
		}
		site, via := a.view.site, int32(untried)
		if a.view.root != 0 && s.index != nil {
			site = a.view.known(s.index, cell, parity)
		}
		if table := m.bySite[a.table]; int(site) < len(table) {
			via = table[site]
		}
		if via == untried {
			var err error
			if via, err = s.learn(modeID, a, x, y, parity); err != nil {
				return s.blame(err, from, sh)
			}
		}
		if via != deadEnd && !s.relax(id, from, via, sh, toX, toY) {
			return errTooFine()
		}
	}
	return nil
}

// relax follows those outcomes of a step, from via on, that no known route beats. It reports false
// if a total overflows.
//
// It reads turns, cost, word and wear as the digits of one long number. A label beats a step if it
// has spent no more and that number is no higher, which takes no branch to tell.
func (s *Search) relax(id int32, from *label, via int32, sh *shape, x, y int) bool {
	wear := from.wear + sh.looks
	if sh.heading != from.heading {
		wear += sh.bend
	}
outcomes:
	for more := true; more; via++ {
		o := &s.outcomes[via]
		more = o.more
		// The end of a turn is also an arrival, so it is always followed.
		if !o.endsTurn && !s.packing.overfull {
			cost, word, guards := uint64(from.cost+o.cost), from.word&s.packing.totals+o.word, s.packing.guards
			for rival := s.heads.peek(o.key, x, y); rival != 0; s.work++ {
				old := s.labels.at(rival)
				_, better := bits.Sub64(wear+o.wear, old.wear, 0)
				_, better = bits.Sub64(word, old.word, better)
				if s.minimizing {
					_, better = bits.Sub64(uint64(from.turn), uint64(old.turn), better)
					_, better = bits.Sub64(cost, uint64(old.cost), better)
				} else {
					_, better = bits.Sub64(cost, uint64(old.cost), better)
					_, better = bits.Sub64(uint64(from.turn), uint64(old.turn), better)
				}
				if spentLess := guards &^ ((word | guards) - old.word); better|spentLess == 0 {
					continue outcomes
				}
				rival = old.next
			}
		}
		route := label{
			cost: from.cost + o.cost, wear: min(wear+o.wear, math.MaxInt64), turn: from.turn,
			parent: id, via: via, x: uint16(x), y: uint16(y), heading: cmp.Or(sh.heading, from.heading),
		}
		if !s.follow(from, o, &route) {
			return false
		}
	}
	return true
}

// follow completes the totals of a route that extends a label by an outcome, and offers it.
func (s *Search) follow(from *label, o *outcome, route *label) (fits bool) {
	fits, rest := route.cost >= 0, s.rest
	for i, total := range s.labels.rest(route.parent) {
		rest[i] = total + s.outcomeRest[int(route.via)*s.others+i]
		fits = fits && rest[i] >= 0
	}
	if !fits {
		return false
	}
	s.work += 2
	if route.word = from.word&s.packing.totals + o.word; route.word&s.packing.carries != 0 {
		route.word = s.word(rest, route.wear, o.mode)
	}
	if o.endsTurn {
		if s.goal == nil || s.goal.X == int(route.x) && s.goal.Y == int(route.y) {
			s.arrive(route, rest)
		}
		if route.turn == s.lastTurn {
			return true
		}
		route.turn, route.done = route.turn+1, false
	}
	s.offer(route, rest, o)
	return true
}

// learn returns where the outcomes of a step start, when the quick tables do not say.
func (s *Search) learn(mode int32, a *arc, x, y, parity int) (int32, error) {
	s.work += surveyWork + cellWork*max(a.shape.cells-shortStep, 0)
	site := a.view.find(a.shape, x, y, parity)
	switch table := s.modes[mode].bySite[a.table]; {
	case site == offMap:
		return deadEnd, nil
	case int(site) < len(table) && table[site] != untried:
		return table[site], nil
	}
	return s.fill(mode, a, site)
}
