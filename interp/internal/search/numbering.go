package search

import "slices"

// A numbering gives the things that it is shown numbers from 0.
type numbering[T comparable] struct {
	ids map[T]int32
	all []T
}

func (n *numbering[T]) number(x T) int32 {
	id, ok := n.ids[x]
	if !ok {
		if n.ids == nil {
			n.ids = map[T]int32{}
		}
		id = int32(len(n.all))
		n.ids[x], n.all = id, append(n.all, x)
	}
	return id
}

// An interner numbers lists of numbers, from 1.
type interner struct {
	byHash map[uint64]int32
	lists  [][]int32
	// chain links the lists that have the same hash.
	chain []int32
}

func (in *interner) number(list []int32) (id int32, added bool) {
	if in.byHash == nil {
		in.byHash, in.lists, in.chain = map[uint64]int32{}, [][]int32{nil}, []int32{0}
	}
	hash := uint64(0)
	for _, n := range list {
		hash = (hash + uint64(uint32(n))) * golden
	}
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

// golden is 2^64 over the golden ratio. Multiplying by it spreads small numbers over the high bits.
const golden = 0x9E3779B97F4A7C15
