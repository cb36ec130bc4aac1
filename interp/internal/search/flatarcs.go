package search

import (
	"math"
	"slices"
)

// A flatArc has the results of an arc in one table, by the classes of the tiles that bear on the step.
type flatArc struct {
	// toSpot and toCell lead to the step's end among the spots and in the map's index.
	toSpot, toCell int
	dx, dy         int
	// steps is nil where the table would be too large. Its index is the class of the start times
	// weight, plus that of the end, plus those of the others times their weights.
	steps  []flatStep
	class  []int32
	weight int32
	others []flatProbe
	arc    *arc
}

type flatProbe struct {
	offset int
	weight int32
	class  []int32
}

// A flatStep has a via of untried until it is learnt. A dead end costs more than any route.
type flatStep struct {
	cost uint64
	wear flatWear
	via  uint16
}

// maxFlatSteps bounds the tables of all flat arcs together.
const maxFlatSteps = 1 << 19

// listFlatArcs lays the arcs out for each parity. Those that differ only in direction share a table.
func (s *Search) listFlatArcs(f *flat, arcs []arc) {
	type kind struct {
		table int
		root  int32
		looks uint64
	}
	tables, room := map[kind][]flatStep{}, maxFlatSteps
	f.arcs = [2][]flatArc{}
	for i := range arcs {
		a, sh := &arcs[i], arcs[i].shape
		if sh.cells == 0 && len(a.actions) == 1 {
			continue // ending the turn is free; other steps in place are tried for their errors
		}
		for parity := range f.arcs {
			dx, dy, along := sh.dx[parity], sh.dy[parity], a.view.along
			fa := flatArc{toSpot: dy*f.stride + dx, toCell: dy*s.width + dx, dx: dx, dy: dy, class: along.of, weight: int32(along.count), arc: a}
			size, end := along.count*along.count, slices.IndexFunc(a.view.probes, func(p probe) bool { return p.offset[parity] == fa.toCell })
			for j, p := range a.view.probes {
				if j != end && size <= maxFlatSteps {
					fa.others = append(fa.others, flatProbe{p.offset[parity], int32(size), p.of})
					size *= p.count
				}
			}
			key := kind{a.table, a.view.root, sh.looks}
			if tables[key] == nil && a.view.root != 0 && size <= room {
				tables[key], room = make([]flatStep, size), room-size
			}
			fa.steps = tables[key]
			f.arcs[parity] = append(f.arcs[parity], fa)
		}
		f.margin = max(f.margin, sh.cells)
	}
}

// lookUp returns the entry for a step from a cell, or else the spare one, emptied.
func (a *flatArc) lookUp(index []uint16, cell int, spare *flatStep) *flatStep {
	if a.steps == nil {
		spare.via = untried
		return spare
	}
	at := a.class[index[cell]]*a.weight + a.class[index[cell+a.toCell]]
	for i := range a.others {
		p := &a.others[i]
		at += p.class[index[cell+p.offset]] * p.weight
	}
	return &a.steps[at]
}

// learnFlat finds the best outcome of a step, and reports whether the search must start again.
func (s *Search) learnFlat(a *arc, step *flatStep, mode int32, x, y, parity int) (again bool, err error) {
	scale := s.scale[0]
	via, err := s.learn(mode, a, x, y, parity)
	if err != nil {
		return false, s.blame(err, &label{x: uint16(x), y: uint16(y), turn: 1}, a.shape)
	}
	// All outcomes have the same mode, so each was kept for being better than those before it.
	for s.outcomes[via].more {
		via++
	}
	*step = flatStep{uint64(s.outcomes[via].cost), coarse(s.outcomes[via].wear + a.shape.looks), uint16(via)}
	if via == deadEnd || a.shape.cells == 0 {
		*step = flatStep{cost: unreached + 1, via: deadEnd}
	}
	return scale != s.scale[0] || s.queue.shift != s.bucketShift() || len(s.outcomes) > math.MaxUint16, nil
}
