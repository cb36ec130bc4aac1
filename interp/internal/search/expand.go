package search

import (
	"cmp"
	"math"
	"math/bits"
)

// run leaves label after label, best first, until none is left or the goal's best route is known.
func (s *Search) run() error {
	defer s.openHorizon()()
	for n := 0; ; n++ {
		if n%256 == 0 {
			if err := cmp.Or(s.chartOn(), s.watch()); err != nil {
				return err
			}
		}
		id := s.take()
		if id == 0 || s.goal != nil && s.settled() {
			return nil
		}
		if s.horizon.stride > 0 && s.park(id) {
			continue
		}
		if err := s.expand(id); err != nil {
			return err
		}
		if err := s.watchIfDue(); err != nil {
			return err
		}
	}
}

// settled reports whether every label still to be left is worse than the best arrival at the goal.
func (s *Search) settled() bool {
	if s.arrived == 0 {
		return false
	}
	best := s.labels.at(s.heads.peek(arrivals, s.goal.X, s.goal.Y))
	return best.cost < s.queue.floor() || !s.minimizing && best.turn < max(s.turn, s.level)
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
	parity := s.parity(x, y)
	ways := m.menu.ways[parity]
	for _, e := range s.exits(ways, m.bySite, x, y) {
		w, via := &ways[e.way], e.via
		if via == untried {
			var err error
			if via, err = s.learn(modeID, w.arc, s.siteOf(w, x, y, parity)); err != nil {
				return s.blame(err, from, w.arc.shape)
			}
		}
		toX, toY, wear := x+w.dx, y+w.dy, from.wear+w.looks
		if w.heading != from.heading {
			wear += w.bend
		}
		for more := via != deadEnd; more; via++ {
			o := &s.outcomes[via]
			if more = o.more; more {
				if err := s.watchIfDue(); err != nil {
					return err
				}
			}
			if rival := s.heads.peek(o.key, toX, toY); rival != 0 && !o.endsTurn && s.beaten(rival, from, o, wear) {
				continue
			}
			route := label{
				cost: from.cost + o.cost, wear: min(wear+o.wear, math.MaxInt64), turn: from.turn,
				parent: id, via: via, x: uint16(toX), y: uint16(toY), heading: cmp.Or(w.heading, from.heading),
			}
			if !s.follow(from, o, &route) {
				return s.tooFine()
			}
		}
	}
	return nil
}

// beaten reports whether offer would turn a step down for some label, from rival on along its list.
func (s *Search) beaten(rival int32, from *label, o *outcome, wear uint64) bool {
	if s.packing.overfull {
		return false
	}
	turn, cost := uint64(from.turn), uint64(from.cost+o.cost)
	word := from.word&s.packing.totals + o.word
	for wear += o.wear; rival != 0; s.work++ {
		old := s.labels.at(rival)
		// Turns, cost, word and wear are the digits of one long number, so subtracting compares them all.
		_, better := bits.Sub64(wear, old.wear, 0)
		_, better = bits.Sub64(word, old.word, better)
		if s.minimizing {
			_, better = bits.Sub64(turn, uint64(old.turn), better)
			_, better = bits.Sub64(cost, uint64(old.cost), better)
		} else {
			_, better = bits.Sub64(cost, uint64(old.cost), better)
			_, better = bits.Sub64(turn, uint64(old.turn), better)
		}
		if better|s.packing.beyond(old.word, word) == 0 {
			return true
		}
		rival = old.next
	}
	return false
}

// follow completes the totals of a route that extends a label by an outcome, and offers it.
func (s *Search) follow(from *label, o *outcome, route *label) (fits bool) {
	fits, rest := route.cost >= 0, s.rest
	prices := s.restOf(route.via)
	for i, total := range s.labels.rest(route.parent) {
		rest[i] = total + prices[i]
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
