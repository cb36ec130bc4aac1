package plan

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/step"
)

// usual returns a fact that neither a map nor the plan gives. What earlier steps said of the current
// cell holds for the cell left, and for the cell entered by a step in place.
func (p *Player) usual(v *ir.Var) (value.Value, error) {
	b := &p.M.Builtin
	if x, known := lookUp(p.here, entered(v)); known && behind(v) {
		return x, nil
	} else if known {
		if distance, err := p.Get(b.Distance); err != nil || value.Sign(distance) == 0 {
			return x, err
		}
	}
	if v.IsLink() {
		return value.Bool(v == p.usualLink()), nil
	}
	if p.offset {
		if x, ok, err := p.line.Fact(p.Frame, v); ok {
			return x, err
		}
	}
	x, err := ir.Step{Ruleset: p.M.Ruleset, Move: p.move, Reader: p.Frame.Frame}.Usual(v)
	switch {
	case err != nil:
	case v == b.Elevation: // a step rises from the current cell
		start, _ := lookUp(p.here, v)
		if x, err = value.Add(start, x); err != nil {
			err = eval.Fault(source.Span{}, err)
		}
	case v == b.Direction: // a plan's bearing turns clockwise
		turn, _ := lookUp(p.given, b.Bearing)
		x, _ = value.Add(x, turn)
		x, _ = step.Wrap(x)
	}
	return x, err
}

// usualLink returns the first of the move's links that the plan does not rule out, or nil.
func (p *Player) usualLink() *ir.Var {
	if !p.move.Linked() || slices.ContainsFunc(p.given, func(s Setting) bool { return s.Var.IsLink() && s.Value.True() }) {
		return nil
	}
	for _, l := range p.move.Along {
		if !gives(p.given, l.Taken) {
			return l.Taken
		}
	}
	return nil
}

// takeOffset lets a dx or dy that the plan gives decide the rest of the step's line.
func (p *Player) takeOffset() error {
	const farthest = 1 << 20
	dx, east := lookUp(p.given, p.M.Builtin.DX)
	dy, south := lookUp(p.given, p.M.Builtin.DY)
	if p.offset = (east || south) && !p.move.Linked(); !p.offset {
		return nil
	}
	size, err := ground.CellSize(p.Frame)
	if err != nil {
		return err
	}
	facing, err := p.Get(p.M.Builtin.Facing)
	if err != nil {
		return err
	}
	if direction, given := lookUp(p.given, p.M.Builtin.Direction); given {
		facing = direction
	}
	g, cells := p.M.Grid.Geometry(int(facing.Float64())), func(x value.Value) int { return int(min(max(x.Float64(), -farthest), farthest)) }
	p.line, err = ground.Measure(&p.M.Grid, g, size, grid.Cell{}, g.Shifted(grid.Cell{}, cells(dx), cells(dy)))
	return err
}

// behind reports whether v is a fact of the cell left.
func behind(v *ir.Var) bool { return v.Role == ir.Ground && v.Follows != nil }

// entered returns the fact of the cell entered that goes with v, which may be v itself.
func entered(v *ir.Var) *ir.Var {
	if behind(v) {
		return v.Follows
	}
	return v
}

func lookUp(settings []Setting, v *ir.Var) (value.Value, bool) {
	for _, s := range slices.Backward(settings) {
		if s.Var == v {
			return s.Value, true
		}
	}
	return value.Value{}, false
}

// nameHere takes in what settings say of the current cell: facts of the cell left, those that stood
// alone, and with all set, those of the cell entered too.
func (p *Player) nameHere(settings []Setting, all bool) {
	for _, s := range settings {
		if s.Var.Role == ir.Ground && (all || behind(s.Var) || s.Alone) {
			v := entered(s.Var)
			p.here = slices.DeleteFunc(p.here, func(old Setting) bool { return old.Var == v })
			p.here = append(p.here, Setting{Var: v, Value: s.Value})
		}
	}
}

// startAt takes out an elevation that stands alone, which is the current cell's and not the next.
func (p *Player) startAt(settings []Setting) []Setting {
	alone := func(s Setting) bool { return s.Alone && s.Var == p.M.Builtin.Elevation }
	if i := slices.IndexFunc(settings, alone); i >= 0 {
		p.nameHere(settings[i:i+1], true)
	}
	return slices.DeleteFunc(settings, alone)
}

// arrive makes the cell that a step entered the current one.
func (p *Player) arrive(given []Setting, moved bool) error {
	if elevation := p.M.Builtin.Elevation; moved {
		x, err := p.Get(elevation)
		if err != nil && p.M.Reads(elevation) {
			return err
		}
		p.here = append(p.here[:0], Setting{Var: elevation, Value: x})
	}
	for _, s := range given {
		if !behind(s.Var) {
			p.nameHere([]Setting{s}, true)
		}
	}
	return nil
}

// Suppose sets the scene for a lone expression: every setting holds, and the facts that are not
// given are those of a plain step.
func (p *Player) Suppose(settings []Setting) {
	p.Assign(settings)
	var move *ir.Move
	symbol, _ := lookUp(settings, p.M.Builtin.Move)
	if i := slices.IndexFunc(p.M.Moves, func(m *ir.Move) bool { return m.Symbol == symbol }); i >= 0 {
		move = p.M.Moves[i]
	} else if len(p.M.Moves) > 0 {
		p.Set(p.M.Builtin.Move, p.M.Moves[0].Symbol)
	}
	p.give(move, settings)
	_ = p.takeOffset() // whatever reads the cell's size meets the error itself
	if move == nil && !p.offset && !gives(settings, p.M.Builtin.Distance) {
		p.Set(p.M.Builtin.Distance, value.Int(1))
	}
	p.Enter(move)
}
