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
	// rest is by mode: the most cells in what is left of the turn. perTurn is the most in a whole
	// turn, or 0 while there is no bound.
	rest    []int
	perTurn int

	// resume does a little more of the job, and is nil once that is over. pause lets the search go
	// on, and reports false if that is over.
	resume func() (error, bool)
	pause  func() bool
	// found lists the modes that can occur, hops has their steps, and fresh are those that begin a turn.
	found, fresh []int32
	hops         map[int32][]hop
}

// A hop is the longest step from some mode to another in the same turn, or to mode 0 for the turn's end.
type hop struct {
	to    int32
	cells int
}

func newPace(problem frontier.Problem) (p *pace, stop func()) {
	p = &pace{Problem: problem, hops: map[int32][]hop{}}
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
		p.Meter.Share(func() (more bool) {
			if err, more = p.resume(); !more {
				p.resume = nil
			}
			return more && err == nil
		})
	}
	return p.perTurn > 0, err
}

func (p *pace) TurnsLeft(mode int32, at topology.Node) int32 {
	return int32((max(p.Goal.Distance(at)-p.rest[mode], 0) + p.perTurn - 1) / p.perTurn)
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
	if !p.findRest() {
		return meter.ErrGivenUp
	}
	for _, mode := range p.fresh {
		p.perTurn = max(p.perTurn, p.rest[mode])
	}
	return nil
}

func (p *pace) meet(t *transition.Transition) {
	if _, known := p.hops[t.Mode]; !known {
		p.found, p.hops[t.Mode] = append(p.found, t.Mode), nil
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
				p.meet(t)
				hops, more = p.addHop(hops, t, arcs.All[i].Shape.Cells), t.More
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
	p.Meter.Bytes += 64 + 16*len(hops)
	return nil
}

func (p *pace) addHop(hops []hop, t *transition.Transition, cells int) []hop {
	to := t.Mode
	if t.EndsTurn {
		to = 0
	}
	p.Meter.Work += 1 + len(hops)/8
	if i := slices.IndexFunc(hops, func(h hop) bool { return h.to == to }); i >= 0 {
		hops[i].cells = max(hops[i].cells, cells)
		return hops
	}
	return append(hops, hop{to, cells})
}

// findRest gives up where a turn is enough to cross the board, as when steps are free, since a bound is then of no use.
func (p *pace) findRest() bool {
	box := p.Cache.Topology().Bounds()
	p.rest = make([]int, slices.Max(p.found)+1)
	for grew := true; grew; {
		grew = false
		for _, mode := range slices.Backward(p.found) {
			hops := p.hops[mode]
			for _, h := range hops {
				if cells := h.cells + p.rest[h.to]; cells > p.rest[mode] {
					p.rest[mode], grew = cells, true
				}
			}
			if p.Meter.Work += len(hops); p.rest[mode] > 2*(box.Width+box.Height) {
				return false
			}
		}
		if !p.pause() {
			return false
		}
	}
	return true
}
