// Package numbering gives values and lists small numbers, so that they can index a table.
package numbering

import "slices"

// Values numbers what it is shown, from 0. All has each value at its number.
type Values[T comparable] struct {
	All []T
	ids map[T]int32
}

// Number returns the number of x.
func (n *Values[T]) Number(x T) int32 {
	id, ok := n.ids[x]
	if !ok {
		if n.ids == nil {
			n.ids = map[T]int32{}
		}
		id = int32(len(n.All))
		n.ids[x], n.All = id, append(n.All, x)
	}
	return id
}

// Lists numbers lists of numbers, from 1. All has a copy of each list at its number.
type Lists struct {
	All    [][]int32
	byHash map[uint64]int32
	// chain links the lists that have the same hash.
	chain []int32
}

// Number returns the number of a list, and whether the list is new.
func (n *Lists) Number(list []int32) (id int32, added bool) {
	if n.byHash == nil {
		n.byHash, n.All, n.chain = map[uint64]int32{}, [][]int32{nil}, []int32{0}
	}
	// Multiplying by 2^64 over the golden ratio spreads small numbers over the high bits.
	const golden = 0x9E3779B97F4A7C15
	hash := uint64(0)
	for _, x := range list {
		hash = (hash + uint64(uint32(x))) * golden
	}
	first := n.byHash[hash]
	for id = first; id != 0; id = n.chain[id] {
		if slices.Equal(n.All[id], list) {
			return id, false
		}
	}
	id = int32(len(n.All))
	n.byHash[hash], n.All, n.chain = id, append(n.All, slices.Clone(list)), append(n.chain, first)
	return id, true
}
