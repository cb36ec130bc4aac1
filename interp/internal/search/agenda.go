package search

import (
	"container/heap"
	"math"
	"math/bits"

	"github.com/rulec/rulec/internal/value"
)

// An agenda gives the order in which labels are left: by turn unless a pool ranks first, and within
// a turn by cost.
//
// A turn may also be taken in layers, one for each phase. No step leads back to an earlier one, so the
// routes are the same, but far fewer positions are in use at once. The price is that a goal cannot end
// the turn's search early.
//
// With a horizon this is A*: it goes through the turns once for each level, with only the labels that
// might be at the goal by the turn of that number. The first level to get there has the fewest turns,
// and has seen every route that takes so few.
type agenda struct {
	queue   queue
	requeue bool
	// waiting holds the labels of this turn's later layers, and later those of the next turn.
	waiting     [][]int32
	later       []int32
	turn, layer int32
	layered     bool
	// firstLayer is by a phase's Index.
	firstLayer []int
	// level is the turn by which a label must be able to reach the goal, and parked has those that
	// cannot, by level and then turn: an entry's bucket is level<<32 | turn.
	level  int32
	parked farHeap
}

// firstTurn begins the agenda, and numbers the phases of a turn, repeats included.
func (s *Search) firstTurn() {
	layers := 0
	for _, times := range s.frame.M.Times {
		n := int64(1)
		if times != nil {
			x, _ := s.frame.Peek(times)
			n, _ = value.Whole(x)
		}
		s.firstLayer, layers = append(s.firstLayer, layers), layers+int(n)
	}
	s.turn, s.waiting, s.layered = 1, make([][]int32, layers), s.goal == nil
}

// enqueue queues a label, or holds it back if it belongs to a later turn or layer.
func (s *Search) enqueue(id int32, l *label, layer int32) {
	switch {
	case l.turn > s.turn && !s.minimizing:
		s.later = append(s.later, id)
	case layer > s.layer && s.layered:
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
		case s.layered && int(s.layer)+1 < len(s.waiting):
			s.layer++
			s.refill(s.waiting[s.layer])
			s.waiting[s.layer] = s.waiting[s.layer][:0]
		case len(s.later) == 0 && len(s.parked) == 0:
			return 0
		default:
			s.nextTurn()
		}
	}
}

// park puts a label off, and reports so, if it cannot be at the goal by this level's turn.
func (s *Search) park(id int32) bool {
	l := s.labels.at(id)
	level := s.soonest(l)
	if l.parked = level > s.level; l.parked {
		heap.Push(&s.parked, farLabel{int64(level)<<32 | int64(l.turn), id})
		s.work += 4
	}
	return l.parked
}

// nextTurn begins the next turn of this level that has labels, or else the next level's first.
// It is taken in layers if it cannot be the one to reach a goal.
func (s *Search) nextTurn() {
	if s.turn++; len(s.later) == 0 {
		s.level, s.turn = int32(s.parked[0].bucket>>32), int32(s.parked[0].bucket&math.MaxInt32)
	}
	s.layer, s.layered = 0, s.goal == nil || s.turn < s.level
	for len(s.parked) > 0 && s.parked[0].bucket == int64(s.level)<<32|int64(s.turn) {
		id := heap.Pop(&s.parked).(farLabel).id
		// One that has been taken over for a better route has been queued for that.
		if l := s.labels.at(id); !l.parked || l.turn != s.turn {
			continue
		} else if layer := s.modes[s.outcomes[l.via].mode].layer; layer > 0 && s.layered {
			s.waiting[layer] = append(s.waiting[layer], id)
		} else {
			s.later = append(s.later, id)
		}
	}
	s.refill(s.later)
	s.later = s.later[:0]
}
