package search

import (
	"errors"
	"math"
	"math/bits"
	"slices"
)

// A flat search is for rules under which a position is nothing but its cell, and a turn can end
// anywhere for nothing. It keeps one route for each cell in a plain array, and finds routes as good
// as the general search's, from the same outcomes.
type flat struct {
	spots
	mode int32
	// classOf gives each tile's class, and tileOf a tile of each class.
	classOf []uint16
	tileOf  []int
	// arcs are by the parity of the cell, and offsets lead to their ends among the spots.
	arcs    [2][]flatArc
	offsets [2][]int
	// vias has the outcome that led to each spot, where that was by an arc without a table.
	vias []int32
	// dearest is the highest price so far.
	dearest int64
}

// longestFlat bounds the cells of a flat search's steps, and so its border.
const longestFlat = 64

func (s *Search) isFlat(r *relevance) bool {
	afterRule := func(c liveClause) bool { return c.move == nil && c.Rule != nil }
	return len(s.dims) == 0 && len(s.order) == 1 && s.index != nil && !slices.ContainsFunc(r.live, afterRule)
}

// errTooDear stops a flat search whose next total might overflow. The general search tells whether one does.
var errTooDear = errors.New("the costs are too high for a flat search")

// runFlat leaves s.flat nil if the general search must answer after all: because the arcs are too
// many, too long or too dear, or to say how near it got.
func (s *Search) runFlat() error {
	x, y := s.query.From.X, s.query.From.Y
	mode := s.outcomes[firstStart].mode
	if err := s.findMenu(mode); err != nil {
		return s.blame(err, &label{x: uint16(x), y: uint16(y), turn: 1}, nil)
	}
	arcs, longest := s.modes[mode].menu.arcs, 0
	for _, a := range arcs {
		longest = max(longest, a.shape.cells)
	}
	if len(arcs) > math.MaxUint8 || longest > longestFlat {
		return nil
	}
	f := &flat{spots: newSpots(s.width, s.height, longest), mode: mode}
	f.classify(arcs)
	start := f.index(x, y)
	// A new price may change the unit of costs or the width of buckets. That happens a few times, nearly
	// always in the first steps, so the search just starts again.
	var err error
	for again := true; again; {
		s.listFlatArcs(f, arcs)
		s.queue, s.arrived = queue{}, 1
		s.refill(nil)
		f.top = start - start%f.stride
		f.bottom = f.top
		s.prepare(f, start)
		f.all[start].cost = 0
		s.queue.push(int32(start)+1, 0)
		if again, err = s.flood(f); err != nil && !errors.Is(err, errTooDear) {
			return err
		}
	}
	if err == nil && (s.goal == nil || f.reached(f.index(s.goal.X, s.goal.Y))) {
		s.flat = f
	} else {
		s.queue, s.arrived, s.requeue = queue{}, 0, true
	}
	return nil
}

// flood is Dijkstra's algorithm. The queue holds the indexes of spots, plus 1.
func (s *Search) flood(f *flat) (again bool, err error) {
	goal, span := -1, f.border*(f.stride+1)
	if s.goal != nil {
		goal = f.index(s.goal.X, s.goal.Y)
	}
	for n, limit := 1, int64(unreached); ; n++ {
		at := int(s.queue.pop() - 1)
		if at < 0 || limit < s.queue.floor() {
			return false, nil
		}
		here := &f.all[at]
		if here.flags&doneSpot != 0 {
			continue
		}
		if here.flags |= doneSpot; at == goal {
			limit = here.cost
		}
		if at-span < f.top || at+span >= f.bottom {
			s.prepare(f, at)
		}
		offsets := f.offsets[here.flags&oddSpot]
		for first := 0; first < len(offsets); first += 64 {
			open := noCheaper(f.all, at, here.cost, offsets[first:min(first+64, len(offsets))])
			for open = s.relaxFlat(f, at, first, open); open != 0; open = s.relaxFlat(f, at, first, open&(open-1)) {
				if again, err = s.learnFlat(f, at, first+bits.TrailingZeros64(open)); again || err != nil {
					return again, err
				}
			}
		}
		if here.cost >= unreached-f.dearest {
			return false, errTooDear
		}
		if s.work += len(offsets); n%256 == 0 {
			if err := s.watch(); err != nil {
				return false, err
			}
		}
	}
}

// noCheaper has a bit for each offset from a spot that leads to no cheaper one. Which do is a toss-up,
// so it tells without branches. Inlined, it would run short of registers.
//
//go:noinline
func noCheaper(all []spot, at int, cost int64, offsets []int) (open uint64) {
	for i := len(offsets) - 1; i >= 0; i-- {
		open = open<<1 | uint64(cost-1-all[at+offsets[i]].cost)>>63
	}
	return open
}

// relaxFlat takes the arcs from a spot that have a bit in open, counting from first. It stops at
// one whose price it does not know, and returns the bits from there on.
func (s *Search) relaxFlat(f *flat, at, first int, open uint64) uint64 {
	all := f.all
	here := &all[at]
	arcs, growing := f.arcs[here.flags&oddSpot], here.wear.growing()
	for ; open != 0; open &= open - 1 {
		i := first + bits.TrailingZeros64(open)
		a := &arcs[i]
		there := &all[at+a.offset]
		step := &a.steps[a.entry(all, at)]
		total := uint64(here.cost) + step.cost
		if total > uint64(there.cost) {
			continue
		}
		if step.via == untried {
			return open
		}
		more := step.wear
		if int(here.arc) != i+1 {
			more++
		}
		cost, wear := int64(total), here.wear+more&growing
		if cost == there.cost && wear >= there.wear {
			continue
		}
		if there.cost == unreached {
			s.arrived++
		}
		if there.flags&doneSpot != 0 || s.queue.bucket(there.cost) != s.queue.bucket(cost) || there.cost == unreached {
			s.queue.push(int32(at+a.offset)+1, cost)
		}
		there.cost, there.wear, there.arc, there.flags = cost, wear, uint8(i+1), there.flags&oddSpot
	}
	return 0
}

// label returns a label by its number, which in a flat search is its spot's index plus 1.
func (s *Search) label(id int32) *label {
	f := s.flat
	if f == nil {
		return s.labels.at(id)
	}
	at := int(id - 1)
	here := f.all[at]
	x, y := f.cell(at)
	l := &label{cost: here.cost, turn: 1, via: firstStart, x: uint16(x), y: uint16(y)}
	for parity := 0; here.arc != 0 && parity < s.parities(); parity++ {
		a := &f.arcs[parity][here.arc-1]
		from := at - a.offset
		if x, y = f.cell(from); s.parity(x, y) != parity {
			continue
		}
		if l.parent = int32(from) + 1; a.mask != 0 {
			l.via = a.steps[a.entry(f.all, from)].via
		} else {
			l.via = f.vias[at]
		}
	}
	return l
}
