package search

import (
	"slices"

	"github.com/rulec/rulec/internal/value"
)

// A mode is a position without its cell: the values of the search's dimensions.
type mode struct {
	values []value.Value
	// key is equal for modes that agree in their keyed dimensions. It is never arrivals.
	key int32
	// spent holds the resources, scaled as costs are, and the weights of burdensome state.
	spent []int64
	// arcs are the steps worth trying from this mode. They are listed when it is first left.
	arcs []arc
}

// arrivals is the key under which the best end of a turn is kept for each cell.
const arrivals = 0

// An interner numbers lists of values, from 1.
type interner struct {
	byHash map[uint64]int32
	lists  [][]value.Value
	// chain links the lists that have the same hash.
	chain []int32
}

func (in *interner) number(list []value.Value) (id int32, added bool) {
	if in.byHash == nil {
		in.byHash, in.lists, in.chain = map[uint64]int32{}, [][]value.Value{nil}, []int32{0}
	}
	hash := value.Hash(list)
	first := in.byHash[hash]
	for id = first; id != 0; id = in.chain[id] {
		if slices.Equal(in.lists[id], list) {
			return id, false
		}
	}
	id = int32(len(in.lists))
	in.byHash[hash], in.lists, in.chain = id, append(in.lists, slices.Clone(list)), append(in.chain, first)
	return id, true
}

// capture returns the mode that the frame is in.
func (s *Search) capture() (int32, error) {
	values := s.values[:0]
	for _, d := range s.dims {
		x, _ := s.frame.Peek(d.v)
		values = append(values, x)
	}
	s.values = values
	id, added := s.modeIDs.number(values)
	if !added {
		return id, nil
	}
	m := &mode{values: s.modeIDs.lists[id]}
	s.modes = append(s.modes, m)
	s.bytes += 200 + 56*len(values)
	key := values[:0]
	for i, d := range s.dims {
		switch d.part {
		case keyed:
			key = append(key, m.values[i])
		case burdensome:
			m.spent = append(m.spent, weight(d.v, d.burden, m.values[i]))
		case resource:
			amount, err := s.scaled(d.pool, m.values[i])
			if err != nil {
				return id, err
			}
			m.spent = append(m.spent, amount)
		}
	}
	m.key, _ = s.keyIDs.number(key)
	return id, nil
}

// load puts the frame in a mode, at rest.
func (s *Search) load(id int32) {
	if s.loaded == id {
		return
	}
	s.loaded = id
	for i, d := range s.dims {
		s.frame.Set(d.v, s.modes[id].values[i])
	}
	s.frame.Commit()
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

// pack lays a mode's resources side by side in one word, each below a guard bit, so that the inner
// loop compares them all with one subtraction. If one does not fit, the search does without.
func (s *Search) pack(id int32) (word uint64) {
	spent := s.modes[id].spent
	s.guards = 0
	for i, amount := range spent {
		width := 64 / len(spent)
		if width < 2 || uint64(amount)>>(width-1) != 0 {
			s.unpacked = true
			return 0
		}
		word |= uint64(amount) << (i * width)
		s.guards |= 1 << ((i+1)*width - 1)
	}
	return word
}

// thriftier is thrifty for the modes of two outcomes.
func (s *Search) thriftier(a, b *outcome) bool {
	if s.unpacked {
		return s.thrifty(a.mode, b.mode)
	}
	return ((b.spent|s.guards)-a.spent)&s.guards == s.guards
}
