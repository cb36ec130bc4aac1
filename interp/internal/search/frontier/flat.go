package frontier

import (
	"errors"
	"math"
	"math/bits"

	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// A flood is Dijkstra's algorithm with one route for each cell, in a plain array.
type flood struct {
	Problem
	cells
	// queue holds the indexes of cells, plus 1.
	queue queue
	mode  int32
	set   *transition.ArcSet
	fan   *topology.GridFan
	// arcs are by the parity of the cell, and offsets lead to their ends.
	arcs    [2][]flatArc
	offsets [2][]int
	// vias has the transition that led to each cell, where that was by an arc without a table.
	vias []int32
	// jumped has the last step to each cell where that was a jump, and exits is for listing jumps.
	jumped []jumpStep
	exits  []topology.Exit
	// dearest is the highest cost of a step so far.
	dearest int64
}

// errTooCostly stops a flood whose next total might overflow. A [Labelling] tells whether one does.
var errTooCostly = errors.New("the costs are too high for a flat search")

// Flat finds routes as good as those of a [Labelling], to a goal or with nil to every node. There must be
// one mode and one amount, and a turn must be able to end anywhere for nothing. It returns nil
// if it cannot answer: for this topology, for arcs that are too many, too long or too costly, or to
// say how near the goal a route gets.
func Flat(p Problem, goal *topology.Node) (Routes, error) {
	const longestArc = 64
	g, ok := p.Cache.Topology().(*topology.Grid)
	if !ok || g.Tiles() == nil {
		return nil, nil
	}
	mode := p.Cache.At(transition.FirstStart).Mode
	set, err := p.Cache.Arcs(mode)
	if err != nil {
		return nil, p.Cache.Blame(err, p.From, p.From, 1)
	}
	longest, lines := 0, 0
	for _, a := range set.All {
		if !a.Shape.Jumps {
			longest, lines = max(longest, a.Shape.Cells), lines+1
		}
	}
	if lines >= byJump || longest > longestArc {
		return nil, nil
	}
	f := &flood{Problem: p, cells: newCells(g, longest), mode: mode, set: set, fan: set.Fan.(*topology.GridFan)}
	if f.classOf, f.tileOf = f.fan.Classes(); f.fan.HasJumps() {
		f.jumped = make([]jumpStep, len(f.all))
	}
	p.Meter.Routes = func() (positions, bytes int) { return f.reached, 0 }
	start, end := f.index(p.From), -1
	if goal != nil {
		end = f.index(*goal)
	}
	// A new price may change the unit of costs or the width of buckets. That happens a few times, nearly
	// always in the first steps, so the flood just starts again.
	for again := true; again; {
		f.listArcs()
		f.begin(start)
		f.queue = queue{shift: f.shift()}
		f.queue.push(int32(start)+1, 0)
		if again, err = f.run(end); err != nil && !errors.Is(err, errTooCostly) {
			return nil, err
		}
	}
	if err != nil || goal != nil && !f.has(end) {
		return nil, nil
	}
	return f, nil
}

func (f *flood) shift() uint {
	cheapest, _ := f.Cache.Cheapest()
	return shiftFor(cheapest)
}

func (f *flood) run(goal int) (again bool, err error) {
	span := f.border * (f.stride + 1)
	for n, limit := 1, int64(unreached); ; n++ {
		at := int(f.queue.pop() - 1)
		if at < 0 || limit < f.queue.floor() {
			return false, nil
		}
		here := &f.all[at]
		if here.flags&doneCell != 0 {
			continue
		}
		if here.flags |= doneCell; at == goal {
			limit = here.cost
		}
		if at-span < f.top || at+span >= f.bottom {
			f.prepare(at)
		}
		offsets := f.offsets[here.flags&oddCell]
		for first := 0; first < len(offsets); first += 64 {
			open := noCheaper(f.all, at, here.cost, offsets[first:min(first+64, len(offsets))])
			for open = f.relax(at, first, open); open != 0; open = f.relax(at, first, open&(open-1)) {
				if again, err = f.learn(at, first+bits.TrailingZeros64(open)); again || err != nil {
					return again, err
				}
			}
		}
		if f.jumped != nil {
			if again, err = f.jump(at); again || err != nil {
				return again, err
			}
		}
		if here.cost >= unreached-f.dearest {
			return false, errTooCostly
		}
		if f.Meter.Work += len(offsets); n%256 == 0 {
			if err := f.Meter.Check(); err != nil {
				return false, err
			}
		}
	}
}

// noCheaper has a bit for each offset from a cell that leads to no cheaper one. Which do is a toss-up,
// so it tells without branches. Inlined, it would run short of registers.
//
//go:noinline
func noCheaper(all []cell, at int, cost int64, offsets []int) (open uint64) {
	for i := len(offsets) - 1; i >= 0; i-- {
		open = open<<1 | uint64(cost-1-all[at+offsets[i]].cost)>>63
	}
	return open
}

// relax takes the arcs from a cell that have a bit in open, counting from first. It stops at one
// whose price it does not know, and returns the bits from there on.
func (f *flood) relax(at, first int, open uint64) uint64 {
	all := f.all
	here := &all[at]
	arcs, growing := f.arcs[here.flags&oddCell], here.tie.growing()
	for ; open != 0; open &= open - 1 {
		i := first + bits.TrailingZeros64(open)
		a := &arcs[i]
		there := &all[at+a.offset]
		step := &a.steps[a.entry(all, at)]
		total := uint64(here.cost) + step.cost
		if total > uint64(there.cost) {
			continue
		}
		if step.via == transition.Untried {
			return open
		}
		more := step.tie
		if int(here.arc) != i+1 {
			more++
		}
		cost, tie := int64(total), here.tie+more&growing
		if cost == there.cost && tie >= there.tie {
			continue
		}
		f.improve(at+a.offset, there, cost, tie, uint8(i+1))
	}
	return 0
}

func (f *flood) improve(at int, there *cell, cost int64, tie flatTie, arc uint8) {
	if there.cost == unreached {
		f.reached++
	}
	if there.flags&doneCell != 0 || f.queue.bucket(there.cost) != f.queue.bucket(cost) || there.cost == unreached {
		f.queue.push(int32(at)+1, cost)
	}
	there.cost, there.tie, there.arc, there.flags = cost, tie, arc, there.flags&oddCell
}

// byJump is the arc of a cell whose last step was a jump.
const byJump = math.MaxUint8

type jumpStep struct{ from, via int32 }

// jump takes the jumps from a cell, unless it reports that the flood must start again.
func (f *flood) jump(at int) (again bool, err error) {
	c, from := f.Cache, f.node(at)
	_, tables := c.Tables(f.mode)
	f.exits = f.fan.Jumps(from, tables, f.exits[:0])
	for _, e := range f.exits {
		to, here := f.index(e.To), f.all[at]
		if to < f.top || to >= f.bottom {
			f.prepare(to)
		}
		if f.all[to].cost < here.cost {
			continue
		}
		via, scale := e.Via, c.Scale(0)
		if via == transition.Untried {
			if via, err = c.Learn(f.mode, e.Arc, f.fan.Survey(from, e)); err != nil {
				return false, c.Blame(err, from, e.To, 1)
			} else if scale != c.Scale(0) || f.queue.shift != f.shift() {
				return true, nil
			}
		}
		for c.At(via).More {
			via++
		}
		t := c.At(via)
		if f.dearest = max(f.dearest, t.Cost); via == transition.DeadEnd || here.cost >= unreached-f.dearest {
			continue
		}
		cost, tie := here.cost+t.Cost, here.tie+coarse(t.Tie+f.set.All[e.Arc].Tie)&here.tie.growing()
		if there := &f.all[to]; cost < there.cost || cost == there.cost && tie < there.tie {
			f.improve(to, there, cost, tie, byJump)
			f.jumped[to] = jumpStep{int32(at), via}
		}
	}
	return false, nil
}

// learn finds the step along an arc from a cell and takes it, unless it reports that the flood must start again.
func (f *flood) learn(at, arc int) (again bool, err error) {
	c, a, from := f.Cache, &f.arcs[f.all[at].flags&oddCell][arc], f.node(at)
	to, step, scale := at+a.offset, &a.steps[a.entry(f.all, at)], c.Scale(0)
	via, err := c.Learn(f.mode, a.arc, f.fan.Find(f.fan.Stencil(a.arc), from))
	if err != nil {
		return false, c.Blame(err, from, f.node(to), 1)
	}
	// All transitions of the run have one mode, so each was kept for being better than those before it.
	for c.At(via).More {
		via++
	}
	if t := c.At(via); via == transition.DeadEnd || to == at {
		*step = flatStep{cost: unreached + 1, via: transition.DeadEnd}
	} else {
		*step, f.dearest = flatStep{uint64(t.Cost), coarse(t.Tie + f.set.All[a.arc].Tie), via}, max(f.dearest, t.Cost)
	}
	if scale != c.Scale(0) || f.queue.shift != f.shift() {
		return true, nil
	}
	before := f.all[to]
	if f.relax(at, arc, 1); a.mask == 0 {
		if *step = (flatStep{}); f.all[to] != before {
			f.vias[to] = via
		}
	}
	return false, nil
}

func (f *flood) Last(r Route) Position {
	at := int(r - 1)
	here := f.all[at]
	p := Position{Node: f.node(at), Turn: 1, Via: transition.FirstStart, Risky: here.tie >= flatRisk}
	if here.arc == byJump {
		p.Parent, p.Via = Route(f.jumped[at].from+1), f.jumped[at].via
		return p
	}
	for parity := 0; here.arc != 0 && parity < f.grid.Parities(); parity++ {
		a := &f.arcs[parity][here.arc-1]
		if from := at - a.offset; f.grid.Parity(f.node(from)) == parity {
			if p.Parent = Route(from + 1); a.mask != 0 {
				p.Via = a.steps[a.entry(f.all, from)].via
			} else {
				p.Via = f.vias[at]
			}
		}
	}
	return p
}
