package search

import (
	"math"
	"slices"
)

// A flat search is for rules under which a position is nothing but its cell, and a turn can end
// anywhere for nothing. It keeps one route for each cell in plain arrays, and finds the same routes
// as the general search, by the same tables.
type flat struct {
	// best is each cell's cost plus 1, or 0 if it has not been reached.
	best  []int64
	spots []spot
	arcs  []flatArc
	// low and high bound the cells that have been reached.
	low, high int
}

// A spot is the rest of a cell's label.
type spot struct {
	wear uint64
	via  int32
	// arc is the index of the last step's arc plus 1, or 0 at the start.
	arc  uint16
	done bool
}

type flatArc struct {
	*arc
	dx, dy, offset [2]int
	// bySite holds the best outcome at each site.
	bySite []flatStep
}

// A flatStep has a via of 0 until it is learnt.
type flatStep struct {
	cost int64
	wear uint64
	via  int32
}

func (s *Search) isFlat(r *relevance) bool {
	afterRule := func(c liveClause) bool { return c.move == nil && c.Rule != nil }
	return len(s.dims) == 0 && len(s.order) == 1 && s.index != nil && !slices.ContainsFunc(r.live, afterRule)
}

// runFlat leaves s.flat nil if the general search must answer after all: to say how near it got.
func (s *Search) runFlat() error {
	x, y := s.query.From.X, s.query.From.Y
	mode := s.outcomes[firstStart].mode
	if err := s.listArcs(mode); err != nil {
		return s.blame(err, &label{x: uint16(x), y: uint16(y), turn: 1}, nil)
	}
	arcs := s.modes[mode].arcs
	if len(arcs) > math.MaxUint16 {
		return nil
	}
	f := &flat{best: make([]int64, len(s.index)), spots: make([]spot, len(s.index))}
	for i := range arcs {
		// A step in place gains nothing, and is tried only for its errors.
		if sh := arcs[i].shape; sh.cells > 0 || len(arcs[i].actions) > 1 {
			f.arcs = append(f.arcs, flatArc{arc: &arcs[i], dx: sh.dx, dy: sh.dy, offset: [2]int{sh.dy[0]*s.width + sh.dx[0], sh.dy[1]*s.width + sh.dx[1]}})
		}
	}
	// A new price may change the unit of costs or the width of buckets. That happens a few times, nearly
	// always in the first steps, so the search just starts again.
	for again := true; again; {
		clear(f.best[f.low:f.high])
		for i := range f.arcs {
			f.arcs[i].bySite = nil
		}
		s.queue, s.arrived = queue{}, 1
		s.refill(nil)
		f.low, f.high = y*s.width+x, y*s.width+x+1
		f.best[f.low], f.spots[f.low] = 1, spot{via: firstStart}
		s.queue.push(int32(y<<16|x)+1, 0)
		var err error
		if again, err = s.flood(f, mode); err != nil {
			return err
		}
	}
	if s.goal == nil || f.best[s.goal.Y*s.width+s.goal.X] != 0 {
		s.flat = f
	} else {
		s.queue, s.arrived, s.requeue = queue{}, 0, true
	}
	return nil
}

// flood is Dijkstra's algorithm. The queue holds cells as y<<16|x, plus 1.
func (s *Search) flood(f *flat, mode int32) (again bool, err error) {
	best, index, width, height := f.best, s.index, s.width, s.height
	for n := 1; ; n++ {
		id := s.queue.pop() - 1
		if id < 0 || s.goal != nil && uint64(best[s.goal.Y*width+s.goal.X]-1) < uint64(s.queue.floor()) {
			return false, nil
		}
		x, y := int(id&0xFFFF), int(id>>16)
		cell, parity := y*width+x, (x&s.parityX|y&s.parityY)&1
		here := &f.spots[cell]
		if here.done {
			continue
		}
		here.done = true
		cost := best[cell]
		for i := range f.arcs {
			a := &f.arcs[i]
			toX, toY := x+a.dx[parity], y+a.dy[parity]
			if uint(toX) >= uint(width) || uint(toY) >= uint(height) {
				continue
			}
			var step flatStep
			if v := a.view; v.root != 0 {
				if site := v.known(index, cell, parity); int(site) < len(a.bySite) {
					step = a.bySite[site]
				}
			}
			if step.via == untried {
				if step, again, err = s.learnFlat(a, mode, x, y, parity); again || err != nil {
					return again, err
				}
			}
			// A cell that has not been reached wraps round to the greatest cost.
			to, total := cell+a.offset[parity], cost+step.cost
			if step.via == deadEnd || uint64(total-1) > uint64(best[to]-1) {
				continue
			}
			if total < 0 {
				return false, errTooFine()
			}
			wear := min(here.wear+step.wear, math.MaxInt64)
			if int(here.arc) != i+1 && (here.arc == 0 || f.arcs[here.arc-1].shape.heading != a.shape.heading) {
				wear += bendWear
			}
			there, before := &f.spots[to], best[to]
			if total == before && wear >= there.wear {
				continue
			}
			if before == 0 {
				s.arrived, f.low, f.high = s.arrived+1, min(f.low, to), max(f.high, to+1)
			}
			if before == 0 || there.done || s.queue.bucket(before-1) != s.queue.bucket(total-1) {
				s.queue.push(int32(toY<<16|toX)+1, total-1)
			}
			best[to], *there = total, spot{wear: wear, via: step.via, arc: uint16(i + 1)}
		}
		if s.work += len(f.arcs); n%256 == 0 {
			if err := s.watch(); err != nil {
				return false, err
			}
		}
	}
}

// learnFlat finds the best outcome of a step, and reports whether the search must start again.
func (s *Search) learnFlat(a *flatArc, mode int32, x, y, parity int) (step flatStep, again bool, err error) {
	scale := s.scale[0]
	site, via, err := s.learn(mode, a.arc, x, y, parity)
	if err != nil {
		return step, false, s.blame(err, &label{x: uint16(x), y: uint16(y), turn: 1}, a.shape)
	}
	// All outcomes have the same mode, so each was kept for being better than those before it.
	for s.outcomes[via].more {
		via++
	}
	if step = (flatStep{s.outcomes[via].cost, s.outcomes[via].wear + a.shape.looks, via}); a.shape.cells == 0 {
		step.via = deadEnd
	}
	if missing := int(site) + 1 - len(a.bySite); missing > 0 {
		a.bySite = append(a.bySite, make([]flatStep, missing)...)
		s.bytes += 48 * missing
	}
	a.bySite[site] = step
	return step, scale != s.scale[0] || s.queue.shift != s.bucketShift(), nil
}

// label returns a label by its number, which in a flat search is its cell's index plus 1.
func (s *Search) label(id int32) *label {
	f := s.flat
	if f == nil {
		return s.labels.at(id)
	}
	cell := int(id - 1)
	x, y, here := cell%s.width, cell/s.width, f.spots[cell]
	l := &label{cost: f.best[cell] - 1, wear: here.wear, turn: 1, via: here.via, x: uint16(x), y: uint16(y)}
	for parity := 0; here.arc != 0 && parity < 2; parity++ {
		a := &f.arcs[here.arc-1]
		if ((x-a.dx[parity])&s.parityX|(y-a.dy[parity])&s.parityY)&1 == parity {
			l.parent = id - int32(a.offset[parity])
		}
	}
	return l
}
