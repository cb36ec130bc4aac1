package plan

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
)

// imagine returns a fact that neither a map nor the plan gives: the step enters the default
// terrain, level and straight ahead, and nobody else is about.
func (p *Player) imagine(v *ir.Var) (value.Value, error) {
	m, b := p.M, &p.M.Builtin
	switch v {
	case b.Distance:
		return p.usualDistance()
	case b.Direction:
		facing, err := p.Get(b.Facing)
		turn, _ := lookUp(p.given, b.Bearing)
		a, _ := value.Whole(facing)
		by, _ := value.Whole(turn)
		return value.Int((a + by) % 360), err
	case b.Diagonal:
		moving, err := p.moving()
		if err != nil || !moving || m.Grid.Kind == grid.Hex {
			return value.Bool(false), err
		}
		direction, err := p.Get(b.Direction)
		degrees, _ := value.Whole(direction)
		return value.Bool(degrees%90 == 45), err
	case b.Peak:
		rise, err := p.Get(b.Rise)
		return value.Max(rise, value.Int(0)), err
	}
	if v.Role == ir.Ground {
		return p.imagineGround(v)
	}
	for _, figure := range m.Figures {
		if v == figure.Leaving {
			return p.leaving(figure)
		}
	}
	for _, property := range m.TerrainProperties {
		if v == property.Crossed && m.Grid.Kind != grid.Free {
			if distance, err := p.Get(b.Distance); err != nil || value.Compare(distance, value.Int(1)) <= 0 {
				return value.Empty(v.Type.Kind), err
			}
			return p.Property(property, m.Terrains[0].Symbol)
		}
	}
	return value.Empty(v.Type.Kind), nil
}

// usualDistance is the distance in the move's range that is nearest 1.
func (p *Player) usualDistance() (value.Value, error) {
	if p.move == nil {
		return value.Int(0), nil
	}
	nearest, farthest, err := p.Range(p.move)
	if p.M.Grid.Kind != grid.Free {
		nearest, farthest = value.Ceil(nearest), value.Floor(farthest)
	}
	if value.Compare(nearest, farthest) > 0 || value.Sign(farthest) < 0 || value.IsImpassable(nearest) {
		return value.Int(1), err
	}
	return value.Min(value.Max(value.Int(1), nearest), farthest), err
}

func (p *Player) moving() (bool, error) {
	distance, err := p.Get(p.M.Builtin.Distance)
	return value.Sign(distance) != 0, err
}

func (p *Player) imagineGround(v *ir.Var) (value.Value, error) {
	entered, behind := p.entered(v)
	x, known := lookUp(p.here, entered)
	if known && !behind {
		moving, err := p.moving()
		if err != nil {
			return x, err
		}
		known = !moving
	}
	switch {
	case known:
		return x, nil
	case entered == p.M.Builtin.Terrain:
		return p.M.Terrains[0].Symbol, nil
	default:
		return value.Empty(v.Type.Kind), nil
	}
}

// entered returns the fact of the cell entered that goes with v, and whether v is of the cell left.
func (p *Player) entered(v *ir.Var) (*ir.Var, bool) {
	for _, twin := range p.twins {
		if twin.Left == v {
			return twin.Entered, true
		}
	}
	return v, false
}

func (p *Player) leaving(figure *ir.Figure) (value.Value, error) {
	before, err := p.Get(figure.WasNear)
	if err != nil {
		return before, err
	}
	after, err := p.Get(figure.Near)
	fewer, _ := value.Sub(before, value.Min(before, after))
	return fewer, err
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
		if s.Var.Role != ir.Ground {
			continue
		}
		if entered, behind := p.entered(s.Var); all || behind || s.Alone {
			p.here = slices.DeleteFunc(p.here, func(old Setting) bool { return old.Var == entered })
			p.here = append(p.here, Setting{Var: entered, Value: s.Value})
		}
	}
}

// arrive makes the cell that a step entered the current one.
func (p *Player) arrive(given []Setting, moved bool) {
	if moved {
		p.here = p.here[:0]
	}
	for _, s := range given {
		if _, behind := p.entered(s.Var); !behind {
			p.nameHere([]Setting{s}, true)
		}
	}
}

// Imagine sets the scene for a lone expression: every setting holds, and the facts that are not
// given are those of a plain step.
func (p *Player) Imagine(settings []Setting) {
	p.Assign(settings)
	var move *ir.Move
	symbol, _ := lookUp(settings, p.M.Builtin.Move)
	if i := slices.IndexFunc(p.M.Moves, func(m *ir.Move) bool { return m.Symbol == symbol }); i >= 0 {
		move = p.M.Moves[i]
	} else if len(p.M.Moves) > 0 {
		p.Set(p.M.Builtin.Move, p.M.Moves[0].Symbol)
	}
	if move == nil && !gives(settings, p.M.Builtin.Distance) {
		p.Set(p.M.Builtin.Distance, value.Int(1))
	}
	p.give(move, settings)
	p.Enter(move)
}
