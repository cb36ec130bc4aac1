package objective

import (
	"iter"
	"slices"

	"github.com/rulec/rulec/interp/internal/search/frontier"
	"github.com/rulec/rulec/interp/internal/search/meter"
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// A pace is a [frontier.Bound] by how many cells the mover can cover in a turn. It comes from every
// transition of every mode that can occur, on all the ground that is on the board. A route is made
// of just those transitions, so the bound is never too high.
//
// Finding it may be more work than the search. So that is a side job, and the search goes without
// until it is finished.
type pace struct {
	frontier.Problem
	// ranges are by measure. That of cells has no perTurn while there is no bound.
	ranges [measures]span
	// sixths is the job's share of the work.
	sixths int
	// relaxed has the cheapest step of each shape on each ground, in whichever mode.
	relaxed relaxedSteps

	// resume does a little more of the job, and is nil once that is over. pause lets the search go
	// on, and reports false if that is over.
	resume func() (error, bool)
	pause  func() bool
	// found lists the modes that can occur, hops has their steps, and fresh are those that begin a turn.
	found, fresh []int32
	hops         [][]hop
	met          []bool
}

// The measures of a step: the cells that it covers, its cells along both axes together, and its first amount.
// On squares the second tells a diagonal from a straight step, and the third tells hard ground from easy.
const (
	byCells = iota
	byAxes
	byCost
	measures
)

func extent(sh *topology.Shape) [byCost]int32 {
	return [...]int32{byCells: int32(sh.Cells), byAxes: int32(max(sh.Stride.DX, -sh.Stride.DX) + max(sh.Stride.DY, -sh.Stride.DY))}
}

// A span is the most that a mover can cover by one measure: in a whole turn, or 0 if that is not known, and
// by mode in what is left of one.
type span struct {
	perTurn int64
	rest    []int64
}

// A hop is the steps from some mode to another in the same turn, or to mode 0 for the turn's end: how long the
// longest is, and which is the dearest. Amounts go by their transitions, since their unit may yet change.
type hop struct {
	to, dearest int32
	longest     [byCost]int32
}

func newPace(problem frontier.Problem) (p *pace, stop func()) {
	p = &pace{Problem: problem, sixths: 1}
	p.resume, stop = iter.Pull(func(yield func(error) bool) {
		p.pause = func() bool { return yield(nil) }
		// An error may be of a step that no route takes. If one does, the search meets it too. So it is
		// passed on only if the search cannot go on either.
		if err := p.find(); p.Meter.TablesFailed {
			yield(err)
		}
	})
	return p, stop
}

func (p *pace) Advance() (ready bool, err error) {
	if p.resume != nil {
		p.Meter.Share(p.sixths, func() (more bool) {
			if err, more = p.resume(); !more {
				p.resume = nil
			}
			return more && err == nil
		})
	}
	return p.ranges[byCells].perTurn > 0, err
}

func (p *pace) TurnsLeft(mode int32, at topology.Node) int32 {
	cells := &p.ranges[byCells]
	return int32((max(int64(p.Goal.Distance(at))-cells.rest[mode], 0) + cells.perTurn - 1) / cells.perTurn)
}

func (p *pace) find() error {
	for via := int32(transition.FirstStart); via < p.Cache.Starts(); via++ {
		p.meet(p.Cache.At(via))
	}
	for done := 0; done != len(p.found); done++ { // finding hops finds more
		if err := p.findHops(p.found[done]); err != nil {
			return err
		}
	}
	var ranges [measures]span
	for measure := range ranges {
		if ranges[measure] = p.findSpan(measure); ranges[byCells].perTurn == 0 {
			return meter.ErrGivenUp
		}
	}
	if ranges[byAxes].perTurn >= 2*ranges[byCells].perTurn {
		ranges[byAxes] = span{} // it says no more than the cells do
	}
	p.ranges = ranges
	return nil
}

func (p *pace) meet(t *transition.Transition) {
	for int(t.Mode) >= len(p.met) {
		p.met, p.hops = append(p.met, false), append(p.hops, nil)
	}
	if !p.met[t.Mode] {
		p.found, p.met[t.Mode] = append(p.found, t.Mode), true
	}
	if t.EndsTurn && (len(p.fresh) == 0 || p.fresh[len(p.fresh)-1] != t.Mode) {
		p.fresh = append(p.fresh, t.Mode)
	}
}

func (p *pace) findHops(mode int32) error {
	arcs, err := p.Cache.Arcs(mode)
	if err != nil {
		return err
	}
	var hops []hop
	relaxed := p.relaxed.arcsOf(arcs)
	for i := range arcs.All {
		surveys, ok := arcs.Fan.Anywhere(int32(i), p.pause)
		if !ok {
			return meter.ErrGivenUp
		}
		for j, survey := range surveys {
			before := p.Meter.Work
			via, err := p.Cache.Learn(mode, int32(i), survey)
			for more := err == nil && via >= transition.FirstStart; more; via++ {
				t := p.Cache.At(via)
				if !t.EndsTurn || p.Turns != 1 {
					p.meet(t)
				}
				p.relaxed.note(&p.Problem, mode, relaxed[i], survey, via)
				hops, more = p.addHop(hops, via, arcs.All[i].Shape), t.More
			}
			if p.Meter.Work++; (j%64 == 0 || p.Meter.Work > before+256) && !p.pause() {
				return meter.ErrGivenUp
			}
			if err != nil {
				return err
			}
		}
	}
	p.hops[mode] = hops
	p.Meter.Bytes += 64 + 16*cap(hops)
	return nil
}

func (p *pace) addHop(hops []hop, via int32, sh *topology.Shape) []hop {
	t := p.Cache.At(via)
	to, length := t.Mode, extent(sh)
	if t.EndsTurn {
		to = 0
	}
	p.Meter.Work += 1 + len(hops)/8
	for i := len(hops) - 1; i >= 0; i-- {
		if h := &hops[i]; h.to == to {
			if h.longest = [...]int32{max(h.longest[0], length[0]), max(h.longest[1], length[1])}; t.Cost > p.Cache.At(h.dearest).Cost {
				h.dearest = via
			}
			return hops
		}
	}
	return append(hops, hop{to, via, length})
}

// findSpan gives up where a turn is enough to cross the board, as when steps are free, since a bound is then of no use.
func (p *pace) findSpan(measure int) (s span) {
	const mostPasses, dearest = 64, 1 << 40
	box := p.Cache.Topology().Bounds()
	most := int64(4 * (box.Width + box.Height))
	if measure == byCost {
		most = dearest
	} else if p.Goal.Every() || p.Eager {
		most = max(most, 1000)
	}
	rest := make([]int64, len(p.met))
	for pass, grew := 0, true; grew; pass++ {
		grew = false
		for _, mode := range slices.Backward(p.found) {
			for _, h := range p.hops[mode] {
				length := min(p.Cache.At(h.dearest).Cost, most+1)
				if measure != byCost {
					length = int64(h.longest[measure])
				}
				if length += rest[h.to]; length > rest[mode] {
					rest[mode], grew = length, true
				}
			}
			if p.Meter.Work += len(p.hops[mode]); rest[mode] > most {
				return span{}
			}
		}
		if pass == mostPasses && measure != byCells || !p.pause() {
			return span{}
		}
	}
	for _, mode := range p.fresh {
		s.perTurn = max(s.perTurn, rest[mode])
	}
	s.rest = rest
	return s
}
