package search

import (
	"math"
	"slices"
)

// A flat search is for rules under which a position is nothing but its cell, and a turn can end
// anywhere for nothing. It keeps one route for each cell in a plain array, and finds routes as good
// as the general search's, from the same outcomes.
type flat struct {
	// spots has rows of stride, which is odd so that a column does not crowd one set of the cache.
	spots  []spot
	stride int
	// Only the rows from top up to bottom have been prepared.
	top, bottom int
	// arcs are by the parity of the cell, and none is longer than margin.
	arcs   [2][]flatArc
	margin int
	// spare holds a step that no table has room for.
	spare flatStep
}

// A spot is a cell's label, kept small because the search waits mostly for memory.
type spot struct {
	cost int64
	wear flatWear
	via  uint16
	// arc is the index of the last step's arc plus 1, or 0 at the start.
	arc  uint8
	done bool
}

const unreached = math.MaxInt64

// flatWear is wear in coarser units: checks and effects in the top 8 bits, and looks below.
// Both stop at their greatest value.
type flatWear uint32

const flatRisk flatWear = 1 << 24

func coarse(wear uint64) flatWear {
	return flatWear(wear/riskWear)*flatRisk + flatWear(min(wear%riskWear/bendWear, uint64(flatRisk-1)))
}

func (w flatWear) plus(more flatWear) flatWear {
	return min(w/flatRisk+more/flatRisk, math.MaxUint8)*flatRisk + min(w%flatRisk+more%flatRisk, flatRisk-1)
}

func (s *Search) isFlat(r *relevance) bool {
	afterRule := func(c liveClause) bool { return c.move == nil && c.Rule != nil }
	return len(s.dims) == 0 && len(s.order) == 1 && s.index != nil && !slices.ContainsFunc(r.live, afterRule)
}

// runFlat leaves s.flat nil if the general search must answer after all: because the arcs or outcomes
// are too many for a spot, or to say how near it got.
func (s *Search) runFlat() error {
	x, y := s.query.From.X, s.query.From.Y
	mode := s.outcomes[firstStart].mode
	if err := s.findMenu(mode); err != nil {
		return s.blame(err, &label{x: uint16(x), y: uint16(y), turn: 1}, nil)
	}
	if len(s.modes[mode].menu.arcs) > math.MaxUint8 {
		return nil
	}
	f := &flat{stride: s.width | 1}
	f.spots = make([]spot, f.stride*s.height)
	// A new price may change the unit of costs or the width of buckets. That happens a few times, nearly
	// always in the first steps, so the search just starts again.
	for again := true; again && len(s.outcomes) <= math.MaxUint16; {
		s.listFlatArcs(f, s.modes[mode].menu.arcs)
		s.queue, s.arrived, f.top, f.bottom = queue{}, 1, y, y
		s.refill(nil)
		f.prepare(y)
		f.spots[y*f.stride+x] = spot{via: firstStart}
		s.queue.push(int32(y<<16|x)+1, 0)
		var err error
		if again, err = s.flood(f, mode); err != nil {
			return err
		}
	}
	if len(s.outcomes) <= math.MaxUint16 && (s.goal == nil || f.reached(s.goal.X, s.goal.Y)) {
		s.flat = f
	} else {
		s.queue, s.arrived, s.requeue = queue{}, 0, true
	}
	return nil
}

// prepare makes ready the rows that a step from row y can end in.
func (f *flat) prepare(y int) {
	top, bottom := min(max(y-f.margin, 0), f.top), max(min(y+f.margin+1, len(f.spots)/f.stride), f.bottom)
	for _, rows := range [][]spot{f.spots[top*f.stride : f.top*f.stride], f.spots[f.bottom*f.stride : bottom*f.stride]} {
		for i := range rows {
			rows[i] = spot{cost: unreached}
		}
	}
	f.top, f.bottom = top, bottom
}

func (f *flat) reached(x, y int) bool {
	return y >= f.top && y < f.bottom && f.spots[y*f.stride+x].cost != unreached
}

// flood is Dijkstra's algorithm. The queue holds cells as y<<16|x, plus 1.
func (s *Search) flood(f *flat, mode int32) (again bool, err error) {
	spots, index, width, height := f.spots, s.index, s.width, s.height
	for n, limit := 1, int64(unreached); ; n++ {
		id := s.queue.pop() - 1
		if id < 0 || limit < s.queue.floor() {
			return false, nil
		}
		x, y := int(id&0xFFFF), int(id>>16)
		at, cell, parity := y*f.stride+x, y*width+x, (x&s.parityX|y&s.parityY)&1
		here, arcs := spots[at], f.arcs[parity]
		if here.done {
			continue
		}
		spots[at].done = true
		if s.goal != nil && x == s.goal.X && y == s.goal.Y {
			limit = here.cost
		}
		if y-f.margin < f.top || y+f.margin >= f.bottom {
			f.prepare(y)
		}
		inside := min(x, y, width-1-x, height-1-y) >= f.margin
		for i := range arcs {
			a := &arcs[i]
			if !inside && (uint(x+a.dx) >= uint(width) || uint(y+a.dy) >= uint(height)) {
				continue
			}
			there := &spots[at+a.toSpot]
			if there.cost < here.cost {
				continue
			}
			step := a.lookUp(index, cell, &f.spare)
			if step.via == untried {
				if again, err = s.learnFlat(a.arc, step, mode, x, y, parity); again || err != nil {
					return again, err
				}
			}
			total := uint64(here.cost) + step.cost
			if total > uint64(there.cost) || total == unreached {
				if there.cost == unreached && step.via != deadEnd {
					return false, errTooFine()
				}
				continue
			}
			next := spot{cost: int64(total), wear: here.wear.plus(step.wear), via: step.via, arc: uint8(i + 1)}
			if next.arc != here.arc {
				next.wear = next.wear.plus(1)
			}
			if next.cost == there.cost && next.wear >= there.wear {
				continue
			}
			if there.cost == unreached {
				s.arrived++
			}
			if there.done || s.queue.bucket(there.cost) != s.queue.bucket(next.cost) || there.cost == unreached {
				s.queue.push(id+int32(a.dy<<16+a.dx)+1, next.cost)
			}
			*there = next
		}
		if s.work += len(arcs); n%256 == 0 {
			if err := s.watch(); err != nil {
				return false, err
			}
		}
	}
}

// label returns a label by its number, which in a flat search is its spot's index plus 1.
func (s *Search) label(id int32) *label {
	f := s.flat
	if f == nil {
		return s.labels.at(id)
	}
	x, y, here := int(id-1)%f.stride, int(id-1)/f.stride, f.spots[id-1]
	l := &label{cost: here.cost, turn: 1, via: int32(here.via), x: uint16(x), y: uint16(y)}
	for parity := 0; here.arc != 0 && parity < 2; parity++ {
		a := &f.arcs[parity][here.arc-1]
		if ((x-a.dx)&s.parityX|(y-a.dy)&s.parityY)&1 == parity {
			l.parent = id - int32(a.toSpot)
		}
	}
	return l
}
