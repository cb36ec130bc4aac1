package search

import (
	"container/heap"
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
