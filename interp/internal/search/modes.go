package search

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// A mode is a position without its cell: the values of the search's dimensions.
type mode struct {
	// menu has the steps worth trying from this mode. It is found when the mode is first left.
	menu *menu
	// bySite holds, for each of the menu's tables, where the outcomes at each site start.
	bySite [][]int32
	// spent holds the resources, scaled as costs are, and the weights of burdensome state.
	spent []int64
	// key is equal for modes that agree in their keyed dimensions. It is never arrivals.
	key int32
	// layer counts the phases of the turn that are over.
	layer int32
	// numbers holds the number of each dimension's value.
	numbers []int32
}

// arrivals is the key under which the best end of a turn is kept for each cell.
const arrivals = 0

// takeDimensions moves the starting position out of the frame, which from then on must ask for it.
func (s *Search) takeDimensions(dims []dimension) {
	s.dims, s.axisOf = dims, make([]int, len(s.frame.M.All))
	for i := range s.axisOf {
		s.axisOf[i] = -1
	}
	fields := s.others + 1
	for i := range dims {
		d := &dims[i]
		x, _ := s.frame.Peek(d.v)
		s.axisOf[d.v.Index], s.now.numbers = i, append(s.now.numbers, d.values.number(x))
		s.frame.Forget(d.v)
		if d.part == resource || d.part == burdensome {
			fields++
		}
	}
	s.frame.Commit()
	s.packing.fields = make([]packed, fields)
	s.repack()
}

// modeOf returns the mode whose dimensions have the values with these numbers.
func (s *Search) modeOf(numbers []int32) (int32, error) {
	id, added := s.modeIDs.number(numbers)
	if !added {
		return id, nil
	}
	m := &mode{numbers: s.modeIDs.lists[id]}
	s.modes = append(s.modes, m)
	s.bytes += 250 + 20*len(numbers)
	key := s.key[:0]
	for i := range s.dims {
		d := &s.dims[i]
		switch x := d.values.all[numbers[i]]; d.part {
		case keyed:
			key = append(key, numbers[i])
		case burdensome:
			m.spent = append(m.spent, weight(d.v, d.burden, x))
		case resource:
			amount, err := s.scaled(d.pool, x)
			if err != nil {
				return id, err
			}
			m.spent = append(m.spent, amount)
		}
	}
	m.key, _ = s.keyIDs.number(key)
	phase, nth := s.slot(id)
	s.key, m.layer = key, int32(s.firstLayer[phase.Index]+nth-1)
	return id, nil
}

// valueIn returns what a mode holds for a variable, if that is a dimension.
func (s *Search) valueIn(id int32, v *ir.Var) (value.Value, bool) {
	axis := s.axisOf[v.Index]
	if axis < 0 {
		return value.Value{}, false
	}
	return s.dims[axis].values.all[s.modes[id].numbers[axis]], true
}

// slot returns the phase that a mode is in, and which of its repeats.
func (s *Search) slot(id int32) (phase *ir.Phase, nth int) {
	m := s.frame.M
	phase, nth = m.Phases[0], 1
	if x, ok := s.valueIn(id, m.Builtin.Phase); ok {
		phase = m.PhaseOf(x)
	}
	if x, ok := s.valueIn(id, m.Nth); ok {
		n, _ := value.Whole(x)
		nth = int(n)
	}
	return phase, nth
}

// thrifty reports whether mode a has spent no more than b of any resource.
func (s *Search) thrifty(a, b int32) bool {
	if a == b {
		return true
	}
	other := s.modes[b].spent
	for i, amount := range s.modes[a].spent {
		if amount > other[i] {
			return false
		}
	}
	return true
}
