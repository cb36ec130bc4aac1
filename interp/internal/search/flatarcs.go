package search

import "slices"

// A flatArc has the results of an arc in one table, by the classes of the tiles that bear on the step.
type flatArc struct {
	// offset leads to the step's end among the spots.
	offset int
	// The index of steps is the class of the start times weight, plus that of the end, plus what the
	// others add. Where that table would be too large, mask is 0, and one entry serves each step in turn.
	steps        []flatStep
	weight, mask int
	others       []flatProbe
	arc          *arc
}

type flatProbe struct {
	offset int
	// adds is by the class of the tile.
	adds []int
}

// A flatStep is free and has a via of untried until it is learnt. A dead end costs more than any route.
type flatStep struct {
	cost uint64
	wear flatWear
	via  int32
}

// maxFlatSteps bounds the tables of all flat arcs together.
const maxFlatSteps = 1 << 19

// classify numbers the tiles, giving one number to those that are alike to every arc.
func (f *flat) classify(arcs []arc) {
	var all []*sites
	for _, a := range arcs {
		if !slices.Contains(all, a.view.sites) {
			all = append(all, a.view.sites)
		}
	}
	var classes interner
	var key []int32
	for tile := range all[0].along.of {
		key = key[:0]
		for _, s := range all {
			key = append(key, s.along.of[tile], s.beside.of[tile])
		}
		class, added := classes.number(key)
		if f.classOf = append(f.classOf, uint16(class-1)); added {
			f.tileOf = append(f.tileOf, tile)
		}
	}
}

// listFlatArcs lays the arcs out for each parity that the grid has. Those that differ only in direction share a table.
func (s *Search) listFlatArcs(f *flat, arcs []arc) {
	type kind struct {
		table int32
		root  int32
		looks uint64
	}
	tables, room := map[kind][]flatStep{}, maxFlatSteps
	f.arcs, f.offsets, f.dearest = [2][]flatArc{}, [2][]int{}, 0
	for i := range arcs {
		a, sh := &arcs[i], arcs[i].shape
		if sh.cells == 0 && len(a.actions) == 1 {
			continue // ending the turn is free; other steps in place are tried for their errors
		}
		for parity := range s.parities() {
			fa, size := f.newArc(a, parity)
			key := kind{a.table, a.view.root, sh.looks}
			if tables[key] == nil && a.view.root != 0 && size <= room {
				tables[key], room = make([]flatStep, size), room-size
			}
			if fa.steps, fa.mask = tables[key], -1; fa.steps == nil {
				fa.steps, fa.mask, fa.others = make([]flatStep, 1), 0, nil
				if f.vias == nil {
					f.vias = make([]int32, len(f.all))
				}
			}
			f.arcs[parity], f.offsets[parity] = append(f.arcs[parity], fa), append(f.offsets[parity], fa.offset)
		}
	}
}

// newArc returns an arc without its table, and the size that this would have.
func (f *flat) newArc(a *arc, parity int) (fa flatArc, size int) {
	offset := func(dx, dy int) int { return dy*f.stride + dx }
	fa = flatArc{offset: offset(a.shape.dx[parity], a.shape.dy[parity]), weight: len(f.tileOf), arc: a}
	size = fa.weight * fa.weight
	for _, p := range a.view.probes {
		probe := flatProbe{offset: offset(p.cell[parity].X, p.cell[parity].Y)}
		if probe.offset == fa.offset || size > maxFlatSteps {
			continue
		}
		for _, tile := range f.tileOf {
			probe.adds = append(probe.adds, int(p.of[tile])*size)
		}
		fa.others, size = append(fa.others, probe), size*p.count
	}
	return fa, size
}

// entry returns the place in the table of the step from a spot.
func (a *flatArc) entry(all []spot, at int) int {
	entry := int(all[at].class)*a.weight + int(all[at+a.offset].class)
	for i := range a.others {
		p := &a.others[i]
		entry += p.adds[all[at+p.offset].class]
	}
	return entry & a.mask
}

// best returns the best of the outcomes that start at via. In a flat search they all have the same
// mode, so each was kept for being better than those before it.
func (s *Search) best(via int32) int32 {
	for s.outcomes[via].more {
		via++
	}
	return via
}

// learnFlat finds the step along an arc from a spot and takes it, unless it reports that the search
// must start again.
func (s *Search) learnFlat(f *flat, at, arc int) (again bool, err error) {
	x, y := f.cell(at)
	parity, scale := int(f.all[at].flags&oddSpot), s.scale[0]
	a := &f.arcs[parity][arc]
	sh, step := a.arc.shape, &a.steps[a.entry(f.all, at)]
	via, err := s.learn(f.mode, a.arc, s.findSite(a.arc, x, y, parity))
	if err != nil {
		return false, s.blame(err, &label{x: uint16(x), y: uint16(y), turn: 1}, sh)
	}
	if via = s.best(via); via == deadEnd || sh.cells == 0 {
		*step = flatStep{cost: unreached + 1, via: deadEnd}
	} else {
		o := &s.outcomes[via]
		*step, f.dearest = flatStep{uint64(o.cost), coarse(o.wear + sh.looks), via}, max(f.dearest, o.cost)
	}
	if scale != s.scale[0] || s.queue.shift != s.bucketShift() {
		return true, nil
	}
	to := at + a.offset
	before := f.all[to]
	if s.relaxFlat(f, at, arc, 1); a.mask == 0 {
		if *step = (flatStep{}); f.all[to] != before {
			f.vias[to] = via
		}
	}
	return false, nil
}
