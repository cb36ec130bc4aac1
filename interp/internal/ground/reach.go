package ground

import (
	"math"
	"math/bits"
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
)

// This file has what zones cannot tell of figures: reach that stops at walls, or that counts four
// neighbours or areas, and the distance to the nearest.

func (c *crowd) addToArea(at grid.Cell) {
	if c.inArea == nil {
		c.inArea = map[int32][]int32{}
	}
	c.inArea[int32(at.X)] = append(c.inArea[int32(at.X)], int32(len(c.placed)-1))
}

func (f *Field) surveyCovering(c *crowd, from, to grid.Cell, s *Survey) {
	if f.slots[c.kind.Near.Index]+f.slots[c.kind.WasNear.Index]+f.slots[c.kind.Leaving.Index] == 0 {
		return
	}
	before, after := f.covering(c, from), f.covering(c, to)
	leaving := 0
	for _, figure := range before {
		if _, still := slices.BinarySearch(after, figure); !still {
			leaving++
		}
	}
	f.effort.ticks += 8 + 4*len(before)
	f.note(s, c.kind.WasNear, len(before))
	f.note(s, c.kind.Near, len(after))
	f.note(s, c.kind.Leaving, leaving)
}

// covering lists in order the figures that reach the mover at an anchor.
func (f *Field) covering(c *crowd, at grid.Cell) []int32 {
	figures, known := c.covering[at]
	if known {
		return figures
	}
	if f.areas != nil {
		figures = f.coveringArea(c, at)
	} else {
		axes := f.Geometry.Axes(at)
		in := c.reached.block(axes, &f.effort)
		if in == nil {
			return nil
		}
		for n, word := range c.reached.holding(in, axes, axes, &f.effort) {
			for ; word != 0; word &= word - 1 {
				if figure := in.members[64*n+bits.TrailingZeros64(word)]; f.reaches(c, &c.placed[figure], at) {
					figures = append(figures, figure)
				}
			}
		}
	}
	if c.covering == nil {
		c.covering = map[grid.Cell][]int32{}
	}
	c.covering[at], f.effort.bytes = figures, f.effort.bytes+64+4*cap(figures)
	return figures
}

func (f *Field) coveringArea(c *crowd, at grid.Cell) (figures []int32) {
	s := f.around.from(at, f.Width)
	s.widen(f.areas.around(), f, func(steps int) bool { return steps <= c.farthest })
	for _, area := range s.found {
		for _, figure := range c.inArea[area] {
			if int(s.steps[area]) <= c.placed[figure].Reach+1 && (s.open[area] || !c.kind.StopsAtWalls) {
				figures = append(figures, figure)
			}
		}
	}
	f.effort.ticks += 4 * (len(s.found) + len(figures))
	slices.Sort(figures)
	return figures
}

// reaches reports whether some cell of a figure is within reach of one of the mover's and, if the
// figure's reach stops at walls, has a clear line to it.
func (f *Field) reaches(c *crowd, figure *grid.Figure, at grid.Cell) bool {
	g := f.Geometry
	if f.effort.ticks += 8; !c.kind.StopsAtWalls {
		return g.Gap(g.Zone(figure.At, figure.Size, 0), g.Zone(at, f.Footprint, 0)) <= figure.Reach
	}
	mover := f.under(at, make([]grid.Cell, 0, maxWidth*maxWidth))
	return slices.ContainsFunc(g.Footprint(figure.At, figure.Size), func(from grid.Cell) bool {
		return slices.ContainsFunc(mover, func(to grid.Cell) bool {
			f.effort.ticks += 4
			return g.Distance(from, to) <= figure.Reach && f.clear(from, to)
		})
	})
}

func (f *Field) clear(from, to grid.Cell) bool {
	if f.barriers != nil && from != to && f.walled(from, to) {
		return false
	}
	between := f.Geometry.Between(from, to)
	f.effort.ticks += 16 * len(between)
	return !slices.ContainsFunc(between, func(c grid.Cell) bool { return f.Contains(c) && f.solid[f.TileAt(c)] })
}

// nobody is the distance to a kind of figure that is not about.
const nobody = -1

func (f *Field) surveyGaps(c *crowd, from, to grid.Cell, s *Survey) {
	if f.slots[c.kind.Distance.Index]+f.slots[c.kind.WasDistance.Index] == 0 {
		return
	}
	if c.apart == nil {
		c.apart = f.distancesTo(c.placed)
	}
	f.note(s, c.kind.WasDistance, c.apart(from))
	f.note(s, c.kind.Distance, c.apart(to))
}

// distancesTo measures to each of a few figures. For many, it spreads from them over the whole map once.
func (f *Field) distancesTo(figures []grid.Figure) func(anchor grid.Cell) int {
	const few = 32
	g := f.Geometry
	if f.areas == nil && (len(figures) <= few || f.Index == nil) {
		zones := make([]grid.Zone, len(figures))
		for i, figure := range figures {
			zones[i] = g.Zone(figure.At, figure.Size, 0)
		}
		return func(anchor grid.Cell) int {
			least, mover := math.MaxInt32, g.Zone(anchor, f.Footprint, 0)
			for _, z := range zones {
				least = min(least, g.Gap(z, mover))
			}
			f.effort.ticks += 4 + 2*len(zones)
			return least
		}
	}
	var cells []grid.Cell
	for _, figure := range figures {
		cells = append(cells, slices.DeleteFunc(g.Footprint(figure.At, figure.Size), func(c grid.Cell) bool { return !f.Contains(c) })...)
	}
	f.effort.ticks, f.effort.bytes = f.effort.ticks+24*len(f.Index), f.effort.bytes+8*len(f.Index)
	if f.areas != nil {
		return f.Apart(cells...)
	}
	steps := f.ripple(cells)
	return func(anchor grid.Cell) int {
		least := math.MaxInt32
		for _, c := range f.under(anchor, make([]grid.Cell, 0, maxWidth*maxWidth)) {
			least = min(least, int(steps[c.Y*f.Width+c.X])-1)
		}
		return least
	}
}

// ripple gives each cell of a map its distance from the nearest of some, plus 1.
func (f *Field) ripple(ring []grid.Cell) []uint16 {
	steps, directions := make([]uint16, len(f.Index)), f.Geometry.Directions()
	for _, c := range ring {
		steps[c.Y*f.Width+c.X] = 1
	}
	for n, next := uint16(2), []grid.Cell(nil); len(ring) > 0; n, ring, next = n+1, next, ring[:0] {
		for _, c := range ring {
			for _, direction := range directions {
				if to := f.Geometry.Step(c, direction, 1); f.Contains(to) && steps[to.Y*f.Width+to.X] == 0 {
					steps[to.Y*f.Width+to.X], next = n, append(next, to)
				}
			}
		}
	}
	return steps
}
