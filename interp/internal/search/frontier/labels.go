package frontier

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// A label is a position that the search has reached, and the best route to it so far.
type label struct {
	// cost, tie and packed are as in a transition, for the whole route.
	cost        int64
	tie, packed uint64
	turn        int32
	// via is the transition that led here from parent. It also holds the label's mode.
	parent, via int32
	// next links the labels of one node and key, none of which is as good as another in all respects.
	next int32
	node topology.Node
	// heading is that of the last step that went somewhere.
	heading uint8
	// done is set once the label has been extended, or is beaten. It does not change after that.
	done bool
	// behind is whether the label may have others in its list.
	behind bool
	// parked is whether it has been taken from the queue and put off to a later level.
	parked bool
}

const chunkBits = 10

// A store numbers labels from 1, and they stay where they are as more are added. It is the [Routes] of a [Labelling].
type store struct {
	chunks []*[1 << chunkBits]label
	// rests has the amounts after the first, of which a label has so many others.
	rests  [][]int64
	others int
	len    int32
	// costFirst is whether the first amount ranks before turns.
	costFirst bool
	// heads has the first label of each key and node. Under the key stop it has the best route that
	// stops at each of the nodes in stops.
	heads topology.Table
	stops []topology.Node
	masks transition.Masks
}

const stop = 0

func (s *store) at(id int32) *label { return &s.chunks[id>>chunkBits][id&(1<<chunkBits-1)] }

func (s *store) rest(id int32) []int64 {
	if s.others == 0 {
		return nil
	}
	return s.rests[id>>chunkBits][int(id&(1<<chunkBits-1))*s.others:][:s.others]
}

func (s *store) add() int32 {
	if int(s.len>>chunkBits) == len(s.chunks) {
		s.chunks = append(s.chunks, new([1 << chunkBits]label))
		s.rests = append(s.rests, make([]int64, s.others<<chunkBits))
	}
	s.len++
	return s.len - 1
}

// compare orders a kept label against a route whose other amounts are rest. Less is better.
func (s *store) compare(id int32, route *label, rest []int64) int {
	old := s.at(id)
	if old.turn != route.turn && (!s.costFirst || old.cost == route.cost) {
		return cmp.Compare(old.turn, route.turn)
	}
	return transition.Compare(old.cost, route.cost, s.rest(id), rest, old.tie, route.tie)
}

func (s *store) Len() int { return len(s.stops) }

func (s *store) At(n topology.Node) (Route, bool) {
	id := s.heads.Get(stop, n)
	return Route(id), id != 0
}

func (s *store) sortStops() {
	slices.SortFunc(s.stops, func(a, b topology.Node) int { return (int(a.Y)-int(b.Y))<<16 + int(a.X) - int(b.X) })
}

func (s *store) All() iter.Seq[Route] {
	return func(yield func(Route) bool) {
		for i := 0; i < len(s.stops) && yield(Route(s.heads.Get(stop, s.stops[i]))); {
			i++
		}
	}
}

func (s *store) Visited() iter.Seq[Route] {
	return func(yield func(Route) bool) {
		for id := int32(1); id < s.len && yield(Route(id)); {
			id++
		}
	}
}

func (s *store) Compare(a, b Route) int { return s.compare(int32(a), s.at(int32(b)), s.rest(int32(b))) }

func (s *store) Amount(r Route, rank int) int64 { return *s.amount(int32(r), rank) }

func (s *store) amount(id int32, rank int) *int64 {
	if rank == 0 {
		return &s.at(id).cost
	}
	return &s.rest(id)[rank-1]
}

func (s *store) Last(r Route) Position {
	l := s.at(int32(r))
	return Position{l.node, l.turn, l.via, Route(l.parent), l.tie >= transition.RiskTie}
}

// One label dominates another at the same node and key if it is no worse a route and has spent no
// more. The rest of the tie decides only between routes that are equal in all else, or the search
// would do twice the work for it.

// head returns the start of the list for a label whose last transition is t. In a prompt round, lists are
// also by how many phases have begun since the last step that went somewhere.
func (f *Labelling) head(l *label, t *transition.Transition) *int32 {
	if !f.round.Prompt {
		return f.heads.At(t.Key, l.node)
	}
	return f.heads.At(3*t.Key+min(f.phasesSince(l), 2), l.node)
}

func (f *Labelling) phasesSince(l *label) int32 {
	return min(f.Cache.Layer(f.Cache.At(l.via).Mode)+1, transition.LastArrival) - int32(l.tie&transition.ArrivalBits/transition.ArrivalTie)
}

// offer keeps a route to a position unless another dominates it, and drops those that it dominates.
func (f *Labelling) offer(route *label, rest []int64, t *transition.Transition) {
	head := f.head(route, t)
	reuse := int32(0)
	for link := head; *link != 0; {
		id := *link
		old := f.at(id)
		order := f.compare(id, route, rest)
		wins, loses := order >= 0 && f.spentNoMore(route, old), order <= 0 && f.spentNoMore(old, route)
		f.Meter.Work += f.compareWork
		switch {
		case loses && (!wins || old.tie <= route.tie):
			return
		case wins:
			*link = old.next
			if !old.done && reuse == 0 {
				reuse = id // it has not been extended, so no route goes through it
			} else {
				old.done = true
			}
		default:
			link, old.behind = &old.next, true
		}
	}
	id, queued := reuse, false
	if id == 0 {
		id = f.add()
	} else {
		queued = f.agenda.holds(f.at(id), route)
	}
	route.next, route.behind, *head = *head, *head != 0, id
	*f.at(id) = *route
	copy(f.rest(id), rest)
	if !queued {
		f.agenda.add(id, route, f.Cache.Layer(t.Mode))
	}
}

// beaten reports whether offer would turn a step down for some label, from rival on along its list.
func (f *Labelling) beaten(rival int32, from *label, t *transition.Transition, tie uint64) bool {
	if f.masks.Overfull {
		return false
	}
	first, second := uint64(from.turn), uint64(from.cost+t.Cost)
	if f.costFirst {
		first, second = second, first
	}
	packed := from.packed&f.masks.Totals + t.Packed
	for tie += t.Tie; rival != 0; f.Meter.Work++ {
		old := f.at(rival)
		oldFirst, oldSecond := uint64(old.turn), uint64(old.cost)
		if f.costFirst {
			oldFirst, oldSecond = oldSecond, oldFirst
		}
		// These are the digits of one long number, so subtracting compares them all.
		_, better := bits.Sub64(tie, old.tie, 0)
		_, better = bits.Sub64(packed, old.packed, better)
		_, better = bits.Sub64(second, oldSecond, better)
		_, better = bits.Sub64(first, oldFirst, better)
		if better|f.masks.SpentMore(old.packed, packed) == 0 {
			return true
		}
		rival = old.next
	}
	return false
}

// promote puts a label that is being extended at the head of its list, where it beats most newcomers
// at once. It unlinks the labels extended in earlier buckets that have spent no less: whatever they
// would still beat, it beats too. A later level goes back to earlier turns, so there that may let a
// worse route in, which costs work but never an answer.
func (f *Labelling) promote(id int32, l *label) {
	head := f.head(l, f.Cache.At(l.via))
	for link := head; *link != 0; {
		old := f.at(*link)
		earlier := old.cost < f.agenda.floor() || old.turn < l.turn && !f.costFirst
		if *link == id || old.done && earlier && f.spentNoMore(l, old) {
			*link = old.next
		} else {
			link = &old.next
		}
	}
	l.next, *head = *head, id
}
