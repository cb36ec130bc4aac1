package search

import (
	"math"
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
// tables and then loses to a route already known, so those two cases are written out here.
func (s *Search) expand(id int32) error {
	from := s.labels.at(id)
	from.done = true
	modeID := s.outcomes[from.via].mode
	m := s.modes[modeID]
	if m.arcs == nil {
		if err := s.listArcs(modeID); err != nil {
			return s.blame(err, from, nil)
		}
	}
	x, y := int(from.x), int(from.y)
	cell, parity := y*s.width+x, (x&s.parityX|y&s.parityY)&1
	s.work += len(m.arcs)
	for i := range m.arcs {
		a := &m.arcs[i]
		sh := a.shape
		toX, toY := x+sh.dx[parity], y+sh.dy[parity]
		if uint(toX) >= uint(s.width) || uint(toY) >= uint(s.height) {
			continue
		}

		site := sh.site
		if index, tree := s.index, s.sites.tree; sh.root != 0 && index != nil {
			site = tree[sh.root+s.sites.along.of[index[cell]]]
			for j := range sh.probes {
				p := &sh.probes[j]
				site = tree[site+p.of[index[cell+p.offset[parity]]]]
			}
		}
		if site == 0 {
			s.work += surveyWork
			if site = s.sites.find(sh, x, y, parity); site == offMap {
				continue
			}
		}

		via := int32(untried)
		if int(site) < len(a.bySite) {
			via = a.bySite[site]
		}
		if via == untried {
			var err error
			if via, err = s.fill(modeID, a, site); err != nil {
				return s.blame(err, from, sh)
			}
		}
		for more := via != deadEnd; more; via++ {
			o := &s.outcomes[via]
			more = o.more
			if !o.endsTurn {
				if rival := s.heads.peek(o.key, toX, toY); rival != 0 {
					old := s.labels.at(rival)
					if old.cost-o.cost < from.cost && old.turn <= from.turn && (len(m.spent) == 0 || s.thrifty(s.outcomes[old.via].mode, o.mode)) {
						continue
					}
				}
			}
			if !s.follow(id, via, sh, toX, toY) {
				return errTooFine()
			}
		}
	}
	return nil
}

// follow extends the route of a label by an outcome. It reports false if a total overflows.
func (s *Search) follow(parent, via int32, sh *shape, x, y int) bool {
	from, o := s.labels.at(parent), &s.outcomes[via]
	route := label{
		cost: from.cost + o.cost, wear: min(from.wear+o.wear+sh.looks, math.MaxInt64), turn: from.turn,
		parent: parent, via: via, x: uint16(x), y: uint16(y), heading: from.heading,
	}
	if sh.heading != 0 && sh.heading != from.heading {
		route.wear, route.heading = route.wear+bendWear, sh.heading
	}
	fits, rest := route.cost >= 0, s.rest
	for i, total := range s.labels.rest(parent) {
		rest[i] = total + s.outcomeRest[int(via)*s.others+i]
		fits = fits && rest[i] >= 0
	}
	if !fits {
		return false
	}
	s.work += 2
	if o.endsTurn {
		if s.goal == nil || s.goal.X == x && s.goal.Y == y {
			s.arrive(&route, rest)
		}
		if route.turn == s.lastTurn {
			return true
		}
		route.turn, route.done = route.turn+1, false
	}
	s.offer(&route, rest, o)
	return true
}
