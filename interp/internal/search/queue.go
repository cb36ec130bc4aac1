package search

import (
	"container/heap"
	"math/bits"

	"github.com/rulec/rulec/internal/value"
)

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

// countLayers numbers the phases of a turn, repeats included.
func (s *Search) countLayers() {
	layers := 0
	for _, times := range s.frame.M.Times {
		n := int64(1)
		if times != nil {
			x, _ := s.frame.Peek(times)
			n, _ = value.Whole(x)
		}
		s.firstLayer, layers = append(s.firstLayer, layers), layers+int(n)
	}
	if !s.minimizing {
		s.waiting = make([][]int32, layers)
	}
}

// enqueue queues a label, or holds it back if it belongs to a later turn or layer.
func (s *Search) enqueue(id int32, l *label, layer int32) {
	switch {
	case l.turn > s.turn && !s.minimizing:
		s.later = append(s.later, id)
	case layer > s.layer && s.waiting != nil:
		s.waiting[layer] = append(s.waiting[layer], id)
	default:
		s.queue.push(id, l.cost)
	}
}

// bucketShift gives the widest buckets that are no wider than the cheapest paid step so far.
func (s *Search) bucketShift() uint { return uint(max(bits.Len64(uint64(s.cheapest)), 1) - 1) }

// refill queues labels afresh, in buckets that suit the prices met so far.
func (s *Search) refill(ids []int32) {
	s.requeue = false
	s.queue.shift = s.bucketShift()
	least := int64(-1)
	for _, id := range ids {
		if l := s.labels.at(id); !l.done && (least < 0 || l.cost < least) {
			least = l.cost
		}
	}
	s.queue.current = s.queue.bucket(max(least, 0))
	for _, id := range ids {
		if l := s.labels.at(id); !l.done {
			s.queue.push(id, l.cost)
		}
	}
	s.work += len(ids)
}

// take returns the next label to leave, or 0 when there is none.
func (s *Search) take() int32 {
	if s.requeue {
		var ids []int32
		for id := s.queue.pop(); id != 0; id = s.queue.pop() {
			ids = append(ids, id)
		}
		s.refill(ids)
	}
	for {
		id := s.queue.pop()
		switch {
		case id != 0 && !s.labels.at(id).done:
			return id
		case id != 0:
		case int(s.layer)+1 < len(s.waiting):
			s.layer++
			s.refill(s.waiting[s.layer])
			s.waiting[s.layer] = s.waiting[s.layer][:0]
		case len(s.later) == 0:
			return 0
		default:
			s.turn, s.layer = s.turn+1, 0
			s.refill(s.later)
			s.later = s.later[:0]
		}
	}
}
