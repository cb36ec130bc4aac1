package search

import "math"

// spots has a label for each cell, in rows of stride, within a border that no step can leap. The
// stride is odd, so that a column does not crowd one set of the processor's cache.
type spots struct {
	all            []spot
	stride, border int
	// Only the spots from top up to bottom have been prepared. Those are whole rows.
	top, bottom int
}

// A spot is a cell's label, kept small because the search waits mostly for memory.
type spot struct {
	cost int64
	wear flatWear
	// class is equal for tiles that no arc tells apart.
	class uint16
	// arc is the index of the last step's arc plus 1, or 0 at the start.
	arc   uint8
	flags uint8
}

// The costs of spots without a route. No route is as dear as the first, or as cheap as the second.
const (
	unreached = math.MaxInt64
	inBorder  = -1
)

// A spot's flags: the parity of its cell, and whether it has been left.
const (
	oddSpot = 1 << iota
	doneSpot
)

func newSpots(width, height, border int) spots {
	stride := (width + 2*border) | 1
	return spots{all: make([]spot, stride*(height+2*border)), stride: stride, border: border}
}

func (p *spots) index(x, y int) int { return (y+p.border)*p.stride + x + p.border }

func (p *spots) cell(at int) (x, y int) { return at%p.stride - p.border, at/p.stride - p.border }

func (p *spots) reached(at int) bool {
	return at >= p.top && at < p.bottom && uint64(p.all[at].cost) < unreached
}

// prepare makes ready the rows that a step from a spot can end in.
func (s *Search) prepare(f *flat, at int) {
	row := at - at%f.stride
	for f.top > row-f.border*f.stride {
		f.top -= f.stride
		s.prepareRow(f, f.top)
	}
	for ; f.bottom <= row+f.border*f.stride; f.bottom += f.stride {
		s.prepareRow(f, f.bottom)
	}
}

func (s *Search) prepareRow(f *flat, start int) {
	row, border := f.all[start:][:f.stride], spot{cost: inBorder}
	_, y := f.cell(start)
	done := 0
	if uint(y) < uint(s.height) {
		for ; done < f.border; done++ {
			row[done] = border
		}
		tiles, classOf := s.index[y*s.width:][:s.width], f.classOf
		cells, odd, flip := row[done:][:len(tiles)], uint8(y&s.parityY), uint8(s.parityX)
		for x, tile := range tiles {
			c := &cells[x]
			c.cost, c.wear, c.class, c.arc, c.flags = unreached, 0, classOf[tile], 0, odd
			odd ^= flip
		}
		done += s.width
	}
	for ; done < len(row); done++ {
		row[done] = border
	}
}

// flatWear is wear in coarser units: checks and effects in the top 8 bits, and looks below.
type flatWear uint32

const flatRisk flatWear = 1 << 24

func coarse(wear uint64) flatWear {
	return flatWear(wear/riskWear)*flatRisk + flatWear(wear%riskWear/bendWear)
}

// growing returns the bits of those of the two counts that one more step cannot overflow.
func (w flatWear) growing() (mask flatWear) {
	if w/flatRisk < math.MaxUint8 {
		mask = ^(flatRisk - 1)
	}
	if w%flatRisk < flatRisk-1<<16 {
		mask |= flatRisk - 1
	}
	return mask
}
