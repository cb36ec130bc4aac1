package ground

import (
	"math/bits"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
	"github.com/rulec/rulec/interp/internal/step"
)

// A crowd is the figures of one kind. It has only the indexes that the wanted facts need.
type crowd struct {
	kind *ir.Figure
	// reached has the mover's anchors that each figure reaches, touched those at which the mover
	// overlaps it, and bodies its own cells.
	reached, touched, bodies zoneIndex
	// seen has, for each figure, the last survey that counted it as crossed.
	seen []int

	// placed has the figures, with their size and reach.
	placed []grid.Figure
	// picky is whether a figure may fail to reach part of its zone. covering then remembers who reaches
	// each of the mover's anchors.
	picky    bool
	covering map[grid.Cell][]int32
	// inArea has the figures in each area, and farthest is the longest reach.
	inArea   map[int32][]int32
	farthest int
	// apart tells the distance from a cell to the nearest figure, once that has been asked.
	apart func(grid.Cell) int
}

// placeFigures sorts the map's figures into crowds.
func (f *Field) placeFigures(frame *step.Frame, wanted func(*ir.Var) bool) (err error) {
	g, crowds := f.Geometry, make([]*crowd, len(f.m.Figures))
	for i, placed := range f.Figures {
		index := f.Legend.Figures[i]
		if index == legend.Ignored {
			continue
		}
		kind := f.m.Figures[index]
		if g == grid.Areas {
			placed.Size = 1
		} else if placed.Size < 0 {
			if placed.Size, err = cellCount(frame, kind.Size, "size of "+kind.Name, 1, maxWidth); err != nil {
				return err
			}
		}
		if placed.Reach < 0 {
			if placed.Reach, err = cellCount(frame, kind.Reach, "reach of "+kind.Name, 0, maxReach); err != nil {
				return err
			}
		}
		if crowds[index] == nil {
			crowds[index] = &crowd{kind: kind, picky: kind.StopsAtWalls && (f.barriers != nil || f.m.MayBlock()) || g == grid.FourWay || g == grid.Areas}
			f.crowds = append(f.crowds, crowds[index])
		}
		c, body := crowds[index], g.Zone(placed.At, placed.Size, 0)
		if c.placed, c.farthest = append(c.placed, placed), max(c.farthest, placed.Reach); g == grid.Areas {
			c.addToArea(placed.At)
		} else if wanted(kind.Near) || wanted(kind.WasNear) || wanted(kind.Leaving) {
			c.reached.add(g.Touching(g.Zone(placed.At, placed.Size, placed.Reach), f.Footprint), &f.effort)
		}
		if wanted(kind.Occupants) {
			c.touched.add(g.Touching(body, f.Footprint), &f.effort)
		}
		if wanted(kind.Crossed) {
			c.bodies.add(body, &f.effort)
			c.seen = append(c.seen, 0)
		}
	}
	return nil
}

func (f *Field) surveyFigures(from, to grid.Cell, s *Survey) {
	start, end := f.Geometry.Axes(from), f.Geometry.Axes(to)
	f.surveys++
	for _, c := range f.crowds {
		if c.picky {
			f.surveyCovering(c, from, to, s)
		} else {
			f.surveyZones(c, start, end, s)
		}
		if len(f.gaps) > 0 {
			f.surveyGaps(c, from, to, s)
		}
		f.note(s, c.kind.Occupants, c.touched.count(end, &f.effort))
		crossed := 0
		for i := 0; c.seen != nil && i < len(f.cells.crossed); i++ {
			at := f.Geometry.Axes(f.cells.crossed[i])
			in := c.bodies.block(at, &f.effort)
			for n, word := range c.bodies.holding(in, at, at, &f.effort) {
				for ; word != 0; word &= word - 1 {
					if seen := &c.seen[in.members[64*n+bits.TrailingZeros64(word)]]; *seen != f.surveys {
						*seen, crossed = f.surveys, crossed+1
					}
					f.effort.ticks++
				}
			}
		}
		f.note(s, c.kind.Crossed, crossed)
	}
}

func (f *Field) surveyZones(c *crowd, start, end [3]int, s *Survey) {
	wasNear := c.reached.count(start, &f.effort)
	f.note(s, c.kind.WasNear, wasNear)
	f.note(s, c.kind.Near, c.reached.count(end, &f.effort))
	if wasNear > 0 && f.slots[c.kind.Leaving.Index] > 0 {
		stillNear := c.reached.holding(c.reached.block(start, &f.effort), start, end, &f.effort)
		f.note(s, c.kind.Leaving, wasNear-ones(stillNear))
	}
}
