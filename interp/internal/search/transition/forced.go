package transition

import (
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/step"
)

// A mode in which a forced step is due has that one way on. So a slide is a run of positions like any
// other, which all the routes into it share.

// due returns what the loaded mode must do, as [step.Frame.Due] does.
func (s *stepper) due() (force step.Force, free bool) {
	if s.frame.M.Due == nil {
		return force, true
	}
	x, _ := s.supply(s.frame.M.Due) // it is a dimension
	return s.frame.Due(x)
}

// Free reports whether the mover is at rest in a mode, and may choose.
func (c *Cache) Free(mode int32) bool { return c.modes.all[mode].free }

// forcedArcs lists the shapes that a force may take, the preferred one first, and the arc of staying in place.
func (c *Cache) forcedArcs(force step.Force) (*ArcSet, error) {
	move, s := force.Clause.Move, &c.stepper
	action := c.forcedAction[move]
	var arcs []Arc
	add := func(sh *topology.Shape) error {
		arcs = append(arcs, Arc{Arc: topology.Arc{Shape: sh}, Actions: []int32{action}})
		return nil
	}
	for _, link := range move.Along {
		_ = c.topology.Shapes(move, link, value.Int(0), value.Impassable(), add) // only add could fail
	}
	if move.Along == nil {
		defer s.frame.Undo(0)
		s.forcing = move
		cells, err := s.frame.ForcedCells(move)
		s.forcing = nil
		if err != nil {
			return nil, &failure{err, &c.actions[action]}
		}
		sh, err := c.topology.Toward(force.Direction, cells)
		if err != nil {
			return nil, err
		}
		_ = add(sh)
	}
	set, err := c.newArcSet(append(arcs, Arc{Arc: topology.Arc{Shape: s.inPlace}, Actions: []int32{resisting}}))
	set.Force = force
	return set, err
}

// Obey returns the one exit of a mode whose arcs have a Force. Its Via is DeadEnd if no route may go on.
// It fails if the forced steps from there never end.
func (c *Cache) Obey(mode int32, at topology.Node) (topology.Exit, error) {
	if err := c.checkChain(mode, at); err != nil {
		return topology.Exit{}, err
	}
	return c.forcedExit(mode, at)
}

func (c *Cache) forcedExit(mode int32, at topology.Node) (e topology.Exit, err error) {
	set := c.modes.all[mode].arcs
	stay := int32(len(set.All) - 1)
	if len(c.blank) < int(set.tables) {
		c.blank = make([][]int32, set.tables)
	}
	e = topology.Exit{Arc: stay, Via: resisted, To: at}
	for _, other := range set.Fan.Exits(at, c.blank) {
		if other.Arc < e.Arc {
			e = other
		}
	}
	survey := int32(topology.OffMap)
	if e.Arc != stay {
		survey = set.Fan.Survey(at, e)
	}
	switch {
	case survey != topology.OffMap:
		e.Via, err = c.Learn(mode, e.Arc, survey)
	case set.Force.Directed() && !c.topology.Bounded():
		e.Via = DeadEnd
	default:
		e.Via = resisted
	}
	if e.Via == resisted && err == nil {
		e = topology.Exit{Arc: stay, To: at}
		e.Via, err = c.Learn(mode, stay, set.Fan.Survey(at, e))
	}
	return e, err
}

// checkChain follows the forced steps from a position, and notes for each on the way how many are left.
// Positions of one key have the same ones ahead of them, since all that bears on a forced step is keyed.
func (c *Cache) checkChain(mode int32, at topology.Node) error {
	const underway = -1
	var chain []*int32
	var last *step.Force
	left := int32(0)
	defer func() {
		for _, entry := range chain {
			*entry = max(*entry, 0)
		}
	}()
	for !c.Free(mode) {
		set, err := c.Arcs(mode)
		if err != nil {
			return err
		} else if set.Force.Clause == nil {
			break
		}
		entry := c.chains.At(c.modes.all[mode].key, at)
		if last, left = &set.Force, *entry; left == underway || len(chain) == step.MaxChain {
			return &failure{last.Endless(), &c.actions[c.forcedAction[last.Clause.Move]]}
		} else if left > 0 {
			break
		}
		*entry, chain = underway, append(chain, entry)
		e, err := c.forcedExit(mode, at)
		if err != nil {
			return err
		} else if e.Via == DeadEnd {
			break
		}
		mode, at = c.At(e.Via).Mode, e.To
	}
	if int(left)+len(chain) > step.MaxChain {
		return &failure{last.Endless(), &c.actions[c.forcedAction[last.Clause.Move]]}
	}
	for i, entry := range chain {
		*entry = left + int32(len(chain)-i)
	}
	return nil
}
