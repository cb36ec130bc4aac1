package interp

import (
	"github.com/rulec/rulec/interp/internal/plan"
)

// A Mover is a ruleset with some settings, which have been found valid. What is not set has its
// default, and facts are those of a plain step. It is safe for concurrent use.
type Mover struct {
	rules    *Ruleset
	settings []plan.Setting
}

// Mover checks settings, each of which is name=value as in a plan.
func (r *Ruleset) Mover(settings ...string) (*Mover, error) {
	if err := r.loaded(); err != nil {
		return nil, err
	}
	given, err := plan.Settings(r.machine, settings)
	if err != nil {
		return nil, err
	}
	return &Mover{r, given}, nil
}

// Settings returns what was set, under the names that the rules use.
func (m *Mover) Settings() Values {
	given := make(Values, len(m.settings))
	for i, s := range m.settings {
		given[i] = Named{s.Var.Name, s.Value}
	}
	return given
}

// Value returns an input, a state, a choice or a fact, by the name that a plan would set it with.
func (m *Mover) Value(name string) (Value, error) {
	return m.ask(func(p *plan.Player) (Value, error) {
		v, err := plan.FindVar(p.M, nil, name)
		if err != nil {
			return Value{}, err
		}
		return p.Get(v)
	})
}

// TerrainCost returns a terrain's cost, for a step that enters it.
func (m *Mover) TerrainCost(terrain string) (Value, error) {
	return m.ask(func(p *plan.Player) (Value, error) {
		t, err := plan.Find("terrain", terrain, p.M.Terrains)
		if err != nil {
			return Value{}, err
		}
		p.Set(p.M.Builtin.Terrain, t.Symbol)
		return p.Property(p.M.TerrainProperties[0], t.Symbol)
	})
}

// CellSize returns the width of a cell, in the grid's unit.
func (m *Mover) CellSize() (Value, error) {
	return m.ask(func(p *plan.Player) (Value, error) { return p.Eval(p.M.Grid.Size) })
}

// Footprint returns the mover's width in cells.
func (m *Mover) Footprint() (Value, error) {
	return m.ask(func(p *plan.Player) (Value, error) { return p.Eval(p.M.Grid.Footprint) })
}

// Figure returns the size and reach, in cells, of a kind of figure.
func (m *Mover) Figure(kind string) (size, reach Value, err error) {
	reach, err = m.ask(func(p *plan.Player) (Value, error) {
		f, err := plan.Find("figure", kind, p.M.Figures)
		if err == nil {
			size, err = p.Eval(f.Size)
		}
		if err != nil {
			return Value{}, err
		}
		return p.Eval(f.Reach)
	})
	return size, reach, err
}

func (m *Mover) ask(question func(*plan.Player) (Value, error)) (Value, error) {
	if err := m.rules.loaded(); err != nil {
		return Value{}, err
	}
	p := m.rules.player()
	defer m.rules.players.Put(p)
	p.Suppose(m.settings)
	return question(p)
}
