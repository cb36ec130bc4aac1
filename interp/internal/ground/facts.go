package ground

import (
	"math"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
	"github.com/rulec/rulec/interp/internal/step"
)

// A Stride is the part of a step that is the same wherever on the map it is taken.
// The zero Stride is a step in place.
type Stride struct {
	Distance, Direction    value.Value
	DX, DY                 int
	Diagonal, Crooked, Far bool
	// Link is the kind that the step goes along, or nil. Unjoined is for two areas with no way between them.
	Link     *ir.Link
	Unjoined bool
}

// Stride measures a step.
func (f *Field) Stride(from, to grid.Cell) (Stride, error) {
	if f.Geometry == grid.Areas {
		way := f.areaWay(from, to)
		return Stride{Distance: value.Int(int64(max(len(way)-1, 0))), Unjoined: way == nil}, nil
	}
	return Measure(&f.m.Grid, f.Geometry, f.Size, from, to)
}

// Measure is [Field.Stride] on any grid whose cells have a size.
func Measure(rules *ir.Grid, g grid.Geometry, size value.Value, from, to grid.Cell) (Stride, error) {
	cells := g.Distance(from, to)
	if cells == 0 {
		return Stride{}, nil
	}
	degrees, straight := g.Heading(from, to)
	line := Stride{
		Distance: value.Int(int64(cells)), Direction: value.Int(int64(degrees)),
		Diagonal: !g.IsHex() && diagonal(from, to), Crooked: !straight,
	}
	if line.DX, line.DY = g.Offset(from, to); rules.Kind != grid.Free {
		return line, nil
	}
	// A length is kept to four decimal places of a cell, which makes a diagonal 1.4142.
	const places = 10_000
	length := math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y))
	var err error
	if line.Distance, err = value.Mul(size, value.Frac(int64(math.Round(length*places)), places)); err != nil {
		return line, eval.Fault(rules.Size.Span, err)
	}
	line.Far = cells > 1
	return line, nil
}

// Way returns what the step function must know beside the facts.
func (f *Field) Way(line *Stride, s *Survey) step.Way {
	return step.Way{Crooked: line.Crooked, Far: line.Far, Unjoined: line.Unjoined, Barrier: f.barrierNames[s.barrier]}
}

// Fact answers for the variables that a line alone decides, and reports whether v is one.
func (line *Stride) Fact(frame *step.Frame, v *ir.Var) (x value.Value, ok bool, err error) {
	switch b := &frame.M.Builtin; v {
	case b.Distance:
		return line.Distance, true, nil
	case b.Diagonal:
		return value.Bool(line.Diagonal), true, nil
	case b.Direction:
		if value.Sign(line.Distance) == 0 || line.Link != nil {
			x, err = frame.Get(b.Facing)
			return x, true, err
		}
		return line.Direction, true, nil
	case b.DX:
		return value.Int(int64(line.DX)), true, nil
	case b.DY:
		return value.Int(int64(line.DY)), true, nil
	default:
		return value.Bool(line.Link != nil && line.Link.Taken == v), v.IsLink(), nil
	}
}

// Fact returns a fact of a step, or of the cell that the mover stands in.
func (f *Field) Fact(frame *step.Frame, line *Stride, s *Survey, v *ir.Var) (value.Value, error) {
	if x, ok, err := line.Fact(frame, v); ok {
		return x, err
	}
	switch b := &f.m.Builtin; v {
	case b.Terrain:
		return f.dearest(frame, v, s.entered)
	case b.From:
		return f.dearest(frame, v, s.left)
	case b.Corners:
		return f.corners(frame, s)
	}
	if slot := f.slots[v.Index]; slot > 0 {
		if v.Type.Kind == value.Boolean {
			return value.Bool(s.counts[slot-1] != 0), nil
		}
		if v.Measure() == ir.Gap && s.counts[slot-1] == nobody {
			return value.Impassable(), nil
		}
		return value.Int(int64(s.counts[slot-1])), nil
	}
	if v.Property != nil {
		return f.highest(frame, v.Property, s.crossed)
	}
	return value.Empty(v.Type.Kind), nil
}

// Parts returns the stretch of a survey's parts that Fact looks at for a variable which a line does not decide.
func (f *Field) Parts(v *ir.Var) (from, to int) {
	switch b := &f.m.Builtin; v {
	case b.Terrain:
		return enteredPart, enteredPart + 1
	case b.From:
		return leftPart, leftPart + 1
	case b.Corners:
		return cornerParts, countParts
	}
	if slot := f.slots[v.Index]; slot > 0 {
		return countParts + slot - 1, countParts + slot
	}
	return crossedPart, crossedPart + 1
}

// dearest returns the terrain of a set that counts, as the value of v.
func (f *Field) dearest(frame *step.Frame, v *ir.Var, set int32) (value.Value, error) {
	best, err := legend.Dearest(f.m.Ruleset, f.sets.members[set], func(terrain int) (value.Value, error) {
		defer frame.Undo(frame.Mark())
		symbol := f.m.Terrains[terrain].Symbol
		frame.Set(v, symbol) // a terrain's cost may read the very fact that is being settled
		return frame.Property(f.m.TerrainProperties[0], symbol)
	})
	return f.m.Terrains[best].Symbol, err
}

func (f *Field) highest(frame *step.Frame, p *ir.Property, set int32) (value.Value, error) {
	top := value.Empty(p.Type.Kind)
	for i, index := range f.sets.members[set] {
		x, err := frame.Property(p, f.m.Terrains[index].Symbol)
		if err != nil {
			return x, err
		}
		if i == 0 || value.Compare(x, top) > 0 {
			top = x
		}
	}
	return top, nil
}

func (f *Field) corners(frame *step.Frame, s *Survey) (value.Value, error) {
	n := int32(0)
	for _, set := range s.sides {
		if !f.m.MayBlock() {
			break
		}
		cost, err := f.highest(frame, f.m.TerrainProperties[0], set)
		if err != nil {
			return cost, err
		}
		if value.IsImpassable(cost) {
			n++
		}
	}
	return value.Int(int64(max(n, s.grazed))), nil
}
