package frontier

import (
	"container/heap"
	"math"
	"math/bits"

	"github.com/rulec/rulec/interp/internal/search/meter"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// An agenda gives the order in which labels are extended: by turn unless cost ranks first, and
// within a turn by cost.
//
// A turn may also be taken in layers, one for each phase. No step leads back to an earlier one, so the
// routes are the same, but far fewer positions are in use at once. The price is that a goal cannot end
// the turn's search early.
//
// With a bound this is A*: it goes through the turns once for each level, with only the labels that
// might be at the goal by the turn of that number. The first level to get there has the fewest turns,
// and has seen every route that takes so few.
type agenda struct {
	labels *store
	cache  *transition.Cache
	meter  *meter.Meter
	queue
	// revision is the cache's when the queue was filled.
	revision int
	// waiting holds the labels of this turn's later layers, and later those of the next turn.
	waiting     [][]int32
	later       []int32
	turn, layer int32
	// every is whether the goal wants every node, and layered whether this turn is taken in layers.
	every, layered bool
	// level is the turn by which a label must be able to reach the goal, and parked has those that
	// cannot, by level and then turn: an entry's bucket is level<<32 | turn.
	level  int32
	parked farHeap
}

// add queues a label, or holds it back if it belongs to a later turn or layer.
func (a *agenda) add(id int32, l *label, layer int32) {
	switch {
	case l.turn > a.turn && !a.labels.costFirst:
		a.later = append(a.later, id)
	case layer > a.layer && a.layered:
		a.waiting[layer] = append(a.waiting[layer], id)
	default:
		a.push(id, l.cost)
	}
}

// holds reports whether a label is already queued where a route that takes it over belongs.
func (a *agenda) holds(old, route *label) bool {
	return !old.parked && old.turn == route.turn && a.bucket(old.cost) == a.bucket(route.cost)
}

// allWorseThan reports whether every label still to be extended is a worse route than one.
func (a *agenda) allWorseThan(l *label) bool {
	return l.cost < a.floor() || !a.labels.costFirst && l.turn < max(a.turn, a.level)
}

// refill queues labels afresh, in buckets that suit the prices met so far.
func (a *agenda) refill(ids []int32) {
	cheapest, revision := a.cache.Cheapest()
	a.shift, a.revision = shiftFor(cheapest), revision
	least := int64(-1)
	for _, id := range ids {
		if l := a.labels.at(id); !l.done && (least < 0 || l.cost < least) {
			least = l.cost
		}
	}
	a.current = a.bucket(max(least, 0))
	for _, id := range ids {
		if l := a.labels.at(id); !l.done {
			a.push(id, l.cost)
		}
	}
	a.meter.Work += len(ids)
}

// take returns the next label to extend, or 0 when there is none.
func (a *agenda) take() int32 {
	if _, revision := a.cache.Cheapest(); revision != a.revision {
		var ids []int32
		for id := a.pop(); id != 0; id = a.pop() {
			ids = append(ids, id)
		}
		a.refill(ids)
	}
	for {
		id := a.pop()
		switch {
		case id != 0 && !a.labels.at(id).done:
			return id
		case id != 0:
		case a.layered && int(a.layer)+1 < len(a.waiting):
			a.layer++
			a.refill(a.waiting[a.layer])
			a.waiting[a.layer] = a.waiting[a.layer][:0]
		case len(a.later) == 0 && len(a.parked) == 0:
			return 0
		default:
			a.nextTurn()
		}
	}
}

func (a *agenda) beginLevels() { a.level = a.turn }

// park puts a label off, and reports so, if the soonest turn that it can be at the goal is past this level.
func (a *agenda) park(id, soonest int32) bool {
	l := a.labels.at(id)
	if l.parked = soonest > a.level; l.parked {
		heap.Push(&a.parked, farLabel{int64(soonest)<<32 | int64(l.turn), id})
		a.meter.Work += 4
	}
	return l.parked
}

// nextTurn begins the next turn of this level that has labels, or else the next level's first.
// It is taken in layers if it cannot be the one that ends the search.
func (a *agenda) nextTurn() {
	if a.turn++; len(a.later) == 0 {
		a.level, a.turn = int32(a.parked[0].bucket>>32), int32(a.parked[0].bucket&math.MaxInt32)
	}
	a.layer, a.layered = 0, a.every || a.turn < a.level
	for len(a.parked) > 0 && a.parked[0].bucket == int64(a.level)<<32|int64(a.turn) {
		id := heap.Pop(&a.parked).(farLabel).id
		// One that has been taken over for a better route has been queued for that.
		if l := a.labels.at(id); !l.parked || l.turn != a.turn {
			continue
		} else if layer := a.cache.Layer(a.cache.At(l.via).Mode); layer > 0 && a.layered {
			a.waiting[layer] = append(a.waiting[layer], id)
		} else {
			a.later = append(a.later, id)
		}
	}
	a.refill(a.later)
	a.later = a.later[:0]
}

const ringSize = 256

// A queue gives out labels by buckets of cost, cheapest first, and first come first served within
// one. A bucket is no wider than the cheapest paid step, so a label can be beaten after it is given
// out only by way of free steps. It is then queued again, so the width bears on speed alone.
type queue struct {
	shift uint
	// current is the number of the bucket being emptied, and served how many of it are given out.
	current int64
	served  int
	ring    [ringSize][]int32
	inRing  int
	far     farHeap
	// spare holds the arrays of emptied buckets, which are still in the processor's cache.
	spare [][]int32
}

type farLabel struct {
	bucket int64
	id     int32
}

type farHeap []farLabel

func (h farHeap) Len() int { return len(h) }
func (h farHeap) Less(i, j int) bool {
	return h[i].bucket < h[j].bucket || h[i].bucket == h[j].bucket && h[i].id < h[j].id
}
func (h farHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *farHeap) Push(x any)   { *h = append(*h, x.(farLabel)) }
func (h *farHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// shiftFor gives the widest buckets that are no wider than the cheapest paid step.
func shiftFor(cheapest int64) uint { return uint(max(bits.Len64(uint64(cheapest)), 1) - 1) }

func (q *queue) bucket(cost int64) int64 { return cost >> (q.shift & 63) }

// floor returns a cost that no label in the queue is below.
func (q *queue) floor() int64 { return q.current << q.shift }

func (q *queue) push(id int32, cost int64) {
	b := q.bucket(cost)
	if b-q.current >= ringSize {
		heap.Push(&q.far, farLabel{b, id})
		return
	}
	slot := &q.ring[uint8(max(b, q.current))]
	if last := len(q.spare) - 1; *slot == nil && last >= 0 {
		*slot, q.spare = q.spare[last], q.spare[:last]
	}
	*slot = append(*slot, id)
	q.inRing++
}

// pop returns the next label, or 0.
func (q *queue) pop() int32 {
	for {
		slot := &q.ring[uint8(q.current)]
		if q.served < len(*slot) {
			q.served, q.inRing = q.served+1, q.inRing-1
			return (*slot)[q.served-1]
		}
		if *slot != nil {
			q.spare = append(q.spare, (*slot)[:0])
		}
		*slot, q.served = nil, 0
		switch {
		case q.inRing > 0:
			q.current++
		case len(q.far) > 0:
			q.current = q.far[0].bucket
		default:
			return 0
		}
		for len(q.far) > 0 && q.far[0].bucket-q.current < ringSize {
			next := heap.Pop(&q.far).(farLabel)
			q.push(next.id, next.bucket<<q.shift)
		}
	}
}
