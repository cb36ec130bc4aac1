package transition

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/search/numbering"
	"github.com/rulec/rulec/interp/internal/search/relevance"
	"github.com/rulec/rulec/interp/internal/step"
)

// A mode is a position without its node: the number of each dimension's value.
type mode struct {
	numbers []int32
	// arcs are found when the mode is first left. Each table has the first transition at each survey.
	arcs   *ArcSet
	tables [][]int32
	// spent holds the resources, in the units of amounts, and how bad each ordered state is.
	spent []int64
	// key is above 0, and equal for modes that agree in their keyed dimensions.
	key int32
	// layer counts the phases of the turn that are over.
	layer int32
	// free is whether no forced step is due, and no phase is in the middle of ending.
	free bool
}

// dimensions numbers the values that each dimension has had.
type dimensions struct {
	all    []relevance.Dimension
	values []numbering.Values[value.Value]
	// axisOf is by a variable's Index: its place in all, or -1.
	axisOf []int
}

// modes numbers the modes that have been met, from 1.
type modes struct {
	all       []*mode
	dims      dimensions
	ids, keys numbering.Lists
	machine   *step.Machine
	// open lists the turn's choices that a route may make.
	open []*ir.Var
	// firstLayer is by a phase's Index, and has the number of layers last.
	firstLayer []int
	// next is the mode in the making. It begins as the start.
	next, key []int32
}

// newModes moves the starting position out of the frame, which from then on must ask for it.
func newModes(f *step.Frame, dims []relevance.Dimension, open []*ir.Var) modes {
	ms := modes{all: make([]*mode, 1), machine: f.M, open: open, firstLayer: []int{0}}
	ms.dims = dimensions{dims, make([]numbering.Values[value.Value], len(dims)), slices.Repeat([]int{-1}, len(f.M.All))}
	for i, d := range dims {
		x, _ := f.Peek(d.Var)
		ms.dims.axisOf[d.Var.Index], ms.next = i, append(ms.next, ms.dims.values[i].Number(x))
		f.Forget(d.Var)
	}
	f.Commit()
	for i, times := range f.M.Times {
		n := int64(1)
		if times != nil {
			x, _ := f.Peek(times)
			n, _ = value.Whole(x)
		}
		ms.firstLayer = append(ms.firstLayer, ms.firstLayer[i]+int(n))
	}
	return ms
}

// nextMode returns the number of the mode in the making.
func (c *Cache) nextMode() (int32, error) {
	ms := &c.modes
	c.meter.Work += len(ms.next) / 32
	id, added := ms.ids.Number(ms.next)
	if !added {
		return id, nil
	}
	m := &mode{numbers: ms.ids.All[id]}
	ms.all, ms.key = append(ms.all, m), ms.key[:0]
	c.meter.Bytes += 250 + 20*len(m.numbers)
	for i, number := range m.numbers {
		switch d, x := &ms.dims.all[i], ms.dims.values[i].All[number]; d.Kind {
		case relevance.Keyed:
			ms.key = append(ms.key, number)
		case relevance.Ordered:
			m.spent = append(m.spent, d.Worse(x))
		case relevance.Resource:
			amount, err := c.scaled(c.amounts.spentRanks[len(m.spent)], x)
			if err != nil {
				return id, err
			}
			m.spent = append(m.spent, amount)
		}
	}
	m.key, _ = ms.keys.Number(ms.key)
	phase, nth := c.Phase(id)
	m.layer, m.free = int32(min(ms.firstLayer[phase.Index]+nth, c.Layers())-1), true
	if ms.machine.Due != nil {
		due, _ := c.Value(id, ms.machine.Due)
		_, m.free = c.stepper.frame.Due(due)
	}
	return id, nil
}

// eachTurnChoice makes the next mode each way of beginning a turn.
func (c *Cache) eachTurnChoice(visit func() error) error {
	ms := &c.modes
	if len(ms.open) == 0 {
		return visit()
	}
	picks := make([]pick, len(ms.open))
	for i, v := range ms.open {
		picks[i] = newPick(&v.Domain, v.Default)
	}
	return combine(picks, nil, func(values []value.Value) error {
		for i, x := range values {
			axis := ms.dims.axisOf[ms.open[i].Index]
			ms.next[axis] = ms.dims.values[axis].Number(x)
		}
		if err := visit(); err != nil {
			return err
		}
		return c.meter.Check()
	})
}

// Value returns what a mode holds for a variable, if that is one of its dimensions.
func (c *Cache) Value(mode int32, v *ir.Var) (value.Value, bool) {
	axis := c.modes.dims.axisOf[v.Index]
	if axis < 0 {
		return value.Value{}, false
	}
	return c.modes.dims.values[axis].All[c.modes.all[mode].numbers[axis]], true
}

// Phase returns the phase that a mode is in, and which of its repeats.
func (c *Cache) Phase(mode int32) (phase *ir.Phase, nth int) {
	m := c.modes.machine
	phase, n := m.Phases[0], int64(1)
	if x, ok := c.Value(mode, m.Builtin.Phase); ok {
		phase = m.PhaseOf(x)
	}
	if x, ok := c.Value(mode, m.Nth); ok {
		n, _ = value.Whole(x)
	}
	return phase, int(n)
}

// Layer counts the phases of the turn, repeats included, that are over in a mode.
func (c *Cache) Layer(mode int32) int32 { return c.modes.all[mode].layer }

// Layers counts the phases of a turn, repeats included.
func (c *Cache) Layers() int { return max(c.modes.firstLayer[len(c.modes.firstLayer)-1], 1) }

// SpentNoMore reports whether mode a has spent no more than b of any resource.
func (c *Cache) SpentNoMore(a, b int32) bool {
	other := c.modes.all[b].spent
	for i, amount := range c.modes.all[a].spent {
		if amount > other[i] {
			return false
		}
	}
	return true
}

// Pose numbers the way that a mode faces, from 0. It is always 0 unless facing bears on a step.
func (c *Cache) Pose(mode int32) int32 {
	dims := &c.modes.dims
	if axis := dims.axisOf[c.modes.machine.Builtin.Facing.Index]; axis >= 0 && dims.all[axis].Kind == relevance.Keyed {
		return c.modes.all[mode].numbers[axis]
	}
	return 0
}
