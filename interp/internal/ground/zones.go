package ground

import (
	"math/bits"

	"github.com/rulec/rulec/internal/maps/grid"
)

// Zones are found by square blocks of cells.
const (
	blockShift = 7
	blockSide  = 1 << blockShift
)

// A zoneIndex finds the zones that hold a cell, 64 at a time and however large they are. A cell is in
// a zone if it is so along each axis, so the answer is what one bit set for each axis has in common.
type zoneIndex struct {
	zones  []grid.Zone
	blocks map[grid.Cell]*block
	common []uint64
	// last is the block that was asked for last, and lastKey its place.
	last    *block
	lastKey grid.Cell
}

// A block has the zones that reach into one square of the first two axes. Its bit sets have a bit
// for each of those, and are made when first needed.
type block struct {
	members []int32
	// bounds holds all of their cells.
	bounds grid.Zone
	// along has the bit set for each place within bounds, on each axis.
	along [3][][]uint64
	// counts, where there are many members, remembers how many hold each cell, plus 1.
	counts *[blockSide][blockSide]int32
}

func (x *zoneIndex) add(z grid.Zone, e *effort) {
	if x.blocks == nil {
		x.blocks = map[grid.Cell]*block{}
	}
	for row := z.Low[1] >> blockShift; row <= z.High[1]>>blockShift; row++ {
		for column := z.Low[0] >> blockShift; column <= z.High[0]>>blockShift; column++ {
			key := grid.Cell{X: column, Y: row}
			if x.blocks[key] == nil {
				x.blocks[key] = &block{bounds: z}
			}
			b := x.blocks[key]
			b.members = append(b.members, int32(len(x.zones)))
			for axis := range b.along {
				b.bounds.Low[axis], b.bounds.High[axis] = min(b.bounds.Low[axis], z.Low[axis]), max(b.bounds.High[axis], z.High[axis])
			}
			e.ticks += 16
		}
	}
	x.zones = append(x.zones, z)
}

// block returns that of a cell, or nil if no zone can hold the cell.
func (x *zoneIndex) block(at [3]int, e *effort) *block {
	e.ticks += 4
	if key := (grid.Cell{X: at[0] >> blockShift, Y: at[1] >> blockShift}); x.last == nil || key != x.lastKey {
		x.last, x.lastKey = x.blocks[key], key
	}
	if x.last != nil && x.last.bounds.Holds(at) {
		return x.last
	}
	return nil
}

// holding flags the members of a's block that hold both a and b. That is good until the next call.
func (x *zoneIndex) holding(in *block, a, b [3]int, e *effort) []uint64 {
	if in == nil || !in.bounds.Holds(b) {
		return nil
	}
	x.common = append(x.common[:0], x.bitSet(in, 0, a[0], e)...)
	keep := func(axis, place int) {
		common := x.common
		for i, word := range x.bitSet(in, axis, place, e)[:len(common)] {
			common[i] &= word
		}
		e.ticks += 2 + len(common)/3
	}
	for axis := range a {
		if axis > 0 {
			keep(axis, a[axis])
		}
		if b[axis] != a[axis] {
			keep(axis, b[axis])
		}
	}
	return x.common
}

// count returns how many zones hold a cell.
func (x *zoneIndex) count(at [3]int, e *effort) int {
	const many = 256
	in := x.block(at, e)
	switch {
	case in == nil:
		return 0
	case len(in.members) <= 64:
		e.ticks += 4
		return bits.OnesCount64(x.bitSet(in, 0, at[0], e)[0] & x.bitSet(in, 1, at[1], e)[0] & x.bitSet(in, 2, at[2], e)[0])
	case len(in.members) < many:
		return ones(x.holding(in, at, at, e))
	}
	if in.counts == nil {
		in.counts = new([blockSide][blockSide]int32)
		e.ticks, e.bytes = e.ticks+blockSide*blockSide/4, e.bytes+4*blockSide*blockSide
	}
	known := &in.counts[at[1]&(blockSide-1)][at[0]&(blockSide-1)]
	if *known == 0 {
		*known = int32(1 + ones(x.holding(in, at, at, e)))
	}
	return int(*known) - 1
}

func ones(words []uint64) (n int) {
	for _, word := range words {
		n += bits.OnesCount64(word)
	}
	return n
}

// bitSet flags the members of a block that cover a place on an axis.
func (x *zoneIndex) bitSet(b *block, axis, place int, e *effort) []uint64 {
	if b.along[axis] == nil {
		b.along[axis] = make([][]uint64, b.bounds.High[axis]-b.bounds.Low[axis]+1)
		e.ticks, e.bytes = e.ticks+len(b.along[axis]), e.bytes+24*len(b.along[axis])
	}
	set := &b.along[axis][place-b.bounds.Low[axis]]
	if *set == nil {
		*set = make([]uint64, (len(b.members)+63)/64)
		for i, member := range b.members {
			if z := &x.zones[member]; z.Low[axis] <= place && place <= z.High[axis] {
				(*set)[i/64] |= 1 << (i % 64)
			}
		}
		e.ticks, e.bytes = e.ticks+len(b.members), e.bytes+8*len(*set)
	}
	return *set
}
