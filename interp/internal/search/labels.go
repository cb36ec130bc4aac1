package search

import (
	"cmp"
)

// A label is a position that the search has reached, and the best route to it so far.
type label struct {
	// cost is the route's total in the pool that ranks first; labels.rest has the others.
	cost int64
	wear uint64
	// word has the other totals and the mode's resources, packed.
	word uint64
	turn int32
	// via is the outcome that led here from parent. It also holds the label's mode.
	parent, via int32
	// next links the labels of one cell and key, none of which is as good as another in all respects.
	next int32
	x, y uint16
	// heading is that of the last step that went somewhere.
	heading uint8
	// done is set once the label has been left, or is beaten. It does not change after that.
	done bool
	// behind is whether the label may have others in its list.
	behind bool
	// parked is whether it has been taken from the queue and put off to a later level.
	parked bool
}

// Wear decides between routes of equal turns and cost. From most to least: checks and effects, the
// length drawn on the map, cells skipped (so that a walk beats a jump of the same price), the number
// of steps, changes of direction, moves that are declared late, and moving late in a turn.
const (
	riskWear = 1 << 46
	cellWear = 1 << 16
	skipWear = 1 << 14
	stepWear = 1 << 13
	bendWear = 1 << 11
	moveWear = 1 << 6
	// The most that count of a move's place in the file, and of the phases gone by.
	lastMove, lastLayer = 15, 32
)

// rank orders two routes of equal turns by their costs, and then by their checks and effects.
func rank(costA, costB int64, restA, restB []int64, wearA, wearB uint64) int {
	if costA != costB {
		return cmp.Compare(costA, costB)
	}
	for i, a := range restA {
		if a != restB[i] {
			return cmp.Compare(a, restB[i])
		}
	}
	return cmp.Compare(wearA/riskWear, wearB/riskWear)
}

const chunkBits = 10

// labels are numbered from 1, and stay where they are as more are added.
type labels struct {
	chunks []*[1 << chunkBits]label
	rests  [][]int64
	others int
	len    int32
}

func (ls *labels) at(id int32) *label { return &ls.chunks[id>>chunkBits][id&(1<<chunkBits-1)] }

// rest returns a label's totals in the pools after the first.
func (ls *labels) rest(id int32) []int64 {
	if ls.others == 0 {
		return nil
	}
	return ls.rests[id>>chunkBits][int(id&(1<<chunkBits-1))*ls.others:][:ls.others]
}

func (ls *labels) add() int32 {
	if int(ls.len>>chunkBits) == len(ls.chunks) {
		ls.chunks = append(ls.chunks, new([1 << chunkBits]label))
		ls.rests = append(ls.rests, make([]int64, ls.others<<chunkBits))
	}
	ls.len++
	return ls.len - 1
}

// compare orders a kept label against a route whose other totals are rest. Less is better.
func (s *Search) compare(id int32, route *label, rest []int64) int {
	old := s.labels.at(id)
	if old.turn != route.turn && (!s.minimizing || old.cost == route.cost) {
		return cmp.Compare(old.turn, route.turn)
	}
	return rank(old.cost, route.cost, s.labels.rest(id), rest, old.wear, route.wear)
}

// offer keeps a route to a position, unless another beats it: one to the same cell and key that is
// no worse a route and has spent no more. It drops those that the new one beats. Looks decide only
// between routes that are equal in all else, or the search would do twice the work for them.
func (s *Search) offer(route *label, rest []int64, o *outcome) {
	head := s.heads.at(o.key, int(route.x), int(route.y))
	reuse := int32(0)
	for link := head; *link != 0; {
		id := *link
		old := s.labels.at(id)
		order := s.compare(id, route, rest)
		wins, loses := order >= 0 && s.thriftier(route, old), order <= 0 && s.thriftier(old, route)
		s.work++
		switch {
		case loses && (!wins || old.wear <= route.wear):
			return
		case wins:
			*link = old.next
			if !old.done && reuse == 0 {
				reuse = id // it has not been left, so no route goes through it
			} else {
				old.done = true
			}
		default:
			link, old.behind = &old.next, true
		}
	}
	id, queued := reuse, false
	if id == 0 {
		id = s.labels.add()
	} else {
		old := s.labels.at(id)
		queued = !old.parked && old.turn == route.turn && s.queue.bucket(old.cost) == s.queue.bucket(route.cost)
	}
	route.next, route.behind, *head = *head, *head != 0, id
	*s.labels.at(id) = *route
	copy(s.labels.rest(id), rest)
	if !queued {
		s.enqueue(id, route, s.modes[o.mode].layer)
	}
}

// promote puts a label that is being left at the head of its list, where it beats most newcomers at
// once. It unlinks the labels left in earlier buckets that have spent no less: whatever they would
// still beat, it beats too. A later level goes back to earlier turns, so there that may let a worse
// route in, which costs work but never an answer.
func (s *Search) promote(id int32, l *label) {
	head := s.heads.at(s.outcomes[l.via].key, int(l.x), int(l.y))
	for link := head; *link != 0; {
		old := s.labels.at(*link)
		earlier := old.cost < s.queue.floor() || old.turn < l.turn && !s.minimizing
		if *link == id || old.done && earlier && s.thriftier(l, old) {
			*link = old.next
		} else {
			link = &old.next
		}
	}
	l.next, *head = *head, id
}

// arrive notes that a turn can end by a route, if that is the best for its cell. Where ending is
// free, the label that it is ended from stands for the route.
func (s *Search) arrive(route *label, rest []int64) {
	best := s.heads.at(arrivals, int(route.x), int(route.y))
	if *best == 0 {
		s.arrived++
	} else if cmp.Or(s.compare(*best, route, rest), cmp.Compare(s.labels.at(*best).wear, route.wear)) <= 0 {
		return
	}
	if *best = route.parent; s.compare(route.parent, route, rest) != 0 {
		*best, route.done = s.labels.add(), true
		*s.labels.at(*best) = *route
		copy(s.labels.rest(*best), rest)
	}
}
