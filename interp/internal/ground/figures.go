package ground

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
	"github.com/rulec/rulec/interp/internal/step"
)

// blockShift sets the size of the squares by which figures are found: 16 cells a side.
const blockShift = 4

type figures struct {
	all []figure
	// byBlock lists the figures that occupy or reach into each block.
	byBlock map[grid.Cell][]int
	found   []int
}

type figure struct {
	kind  *ir.Figure
	cells []grid.Cell
	reach int
}

func (f *Field) placeFigures(frame *step.Frame) (err error) {
	f.figures.byBlock = map[grid.Cell][]int{}
	for i, placed := range f.Figures {
		if f.Legend.Figures[i] == legend.Ignored {
			continue
		}
		kind := f.m.Figures[f.Legend.Figures[i]]
		if placed.Size < 0 {
			if placed.Size, err = cellCount(frame, kind.Size, "size of "+kind.Name, 1, maxWidth); err != nil {
				return err
			}
		}
		if placed.Reach < 0 {
			if placed.Reach, err = cellCount(frame, kind.Reach, "reach of "+kind.Name, 0, maxReach); err != nil {
				return err
			}
		}
		at, far := placed.At, placed.Size+placed.Reach
		for y := (at.Y - far) >> blockShift; y <= (at.Y+far)>>blockShift; y++ {
			for x := (at.X - far) >> blockShift; x <= (at.X+far)>>blockShift; x++ {
				block := grid.Cell{X: x, Y: y}
				f.figures.byBlock[block] = append(f.figures.byBlock[block], len(f.figures.all))
			}
		}
		f.figures.all = append(f.figures.all, figure{kind, f.Geometry.Footprint(at, placed.Size), placed.Reach})
	}
	return nil
}

func (f *Field) surveyFigures(s *Site) {
	found := f.figures.found[:0]
	var blocks []grid.Cell
	for _, cells := range [...][]grid.Cell{f.cells.from, f.cells.to, f.cells.crossed} {
		for _, c := range cells {
			if block := (grid.Cell{X: c.X >> blockShift, Y: c.Y >> blockShift}); !slices.Contains(blocks, block) {
				blocks = append(blocks, block)
				found = append(found, f.figures.byBlock[block]...)
			}
		}
	}
	slices.Sort(found)
	f.figures.found = slices.Compact(found)
	count := func(v *ir.Var, holds bool) {
		if slot := f.slots[v.Index]; holds && slot > 0 {
			s.counts[slot-1]++
		}
	}
	for _, i := range f.figures.found {
		other := &f.figures.all[i]
		near, wasNear := f.within(other, other.reach, f.cells.to), f.within(other, other.reach, f.cells.from)
		count(other.kind.Occupants, near && f.within(other, 0, f.cells.to))
		count(other.kind.Crossed, f.within(other, 0, f.cells.crossed))
		count(other.kind.Near, near)
		count(other.kind.WasNear, wasNear)
		count(other.kind.Leaving, wasNear && !near)
	}
}

func (f *Field) within(other *figure, reach int, cells []grid.Cell) bool {
	for _, a := range cells {
		for _, b := range other.cells {
			if f.Geometry.Distance(a, b) <= reach {
				return true
			}
		}
	}
	return false
}
