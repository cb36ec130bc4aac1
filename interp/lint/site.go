package lint

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
)

// A site is a part of a step in which something may be wrong. Its cases are tried with any state
// at all, which is quick; only for one that looks wrong is a plan sought that comes to it.
type site struct {
	act
	focus *cases.Focus
	pins  map[string][]value.Value
	// suspect reports whether a case looks wrong. It may undo nothing.
	suspect func(*step.Frame, *cases.Case) bool
	// confirm is given a suspect step from a real position. It reports whether the finding is made.
	confirm func(at *position, picks cases.Picks) bool
}

// guarded returns the focus with the forbids that stand before it.
func (s *subject) guarded(move *ir.Move, focus *cases.Focus) *cases.Focus {
	if move == nil {
		return focus
	}
	return &cases.Focus{Clauses: slices.Concat(focus.Clauses, s.m.OnMove[move.Index].Forbids), Exprs: append(slices.Clone(focus.Exprs), move.Nearest, move.Farthest)}
}

// anywhere visits the cases of a site, whatever the state, and facing any way that play can turn the mover.
func (p *pass) anywhere(s *site, limit int, visit func(*step.Frame, *cases.Case) bool) cases.Coverage {
	q := (&position{}).ask(s.act, s.focus, limit, s.pins)
	if facing := p.m.Builtin.Facing; q.Only[facing.Name] == nil && p.space.Facings() != nil && !p.m.Hides(facing) {
		q.Only[facing.Name] = p.space.Facings()
	}
	q.Keep = nil
	return p.each(q, visit)
}

// suspects returns a few cases of a site that look wrong.
func (p *pass) suspects(s *site, limit int) (found examples) {
	p.anywhere(s, limit, func(f *step.Frame, c *cases.Case) bool {
		return !s.suspect(f, c) || !c.Real() || found.add(c.Picks())
	})
	return found
}

// examples are suspect cases that differ in their inputs, or failing that in their state.
type examples struct {
	picks []cases.Picks
	seen  int
}

// add keeps the first cases, and then ever fewer. It reports whether more are wanted.
func (e *examples) add(picks cases.Picks) bool {
	const most = 256
	if e.seen++; e.seen <= 2 || e.seen == 8 || e.seen == most {
		e.picks = append(e.picks, slices.Clone(picks))
	}
	return e.seen < most
}

// try looks for a suspect step from a position, and confirms it.
func (p *pass) try(s *site, at *position, pins map[string][]value.Value, limit int) (confirmed bool) {
	all := map[string][]value.Value{}
	maps.Copy(all, s.pins)
	maps.Copy(all, pins)
	// An enumeration does not count the work of those inside it.
	enough := p.spent() + limit
	p.each(at.ask(s.act, s.focus, limit, all), func(f *step.Frame, c *cases.Case) bool {
		at.restore(f)
		confirmed = s.suspect(f, c) && c.Real() && s.confirm(at, c.Picks())
		return !confirmed && p.spent() < enough
	})
	return confirmed
}

// findPlan looks for a plan that confirms a finding, steering by what it reads and by suspect cases.
func (p *pass) findPlan(s *site, reads *cases.Focus, suspects []cases.Picks) bool {
	if p.try(s, &position{}, nil, siteWork/16) {
		return true
	}
	search := p.newSearch(reads)
	for i, wanted := range suspects {
		start, passing := &position{inputs: map[string][]value.Value{}}, map[string][]value.Value{}
		stateful := s.move == nil
		for _, pick := range wanted {
			switch {
			case carried(pick.Variable):
				stateful = true
			case pick.Var().Role == ir.Input:
				start.inputs[pick.Name] = []value.Value{pick.Value}
			case pick.Var().Role != ir.TurnChoice:
				passing[pick.Name] = []value.Value{pick.Value}
			}
		}
		arrive := func(at *position) bool { return p.try(s, at, passing, stepWork) || p.try(s, at, nil, stepWork/4) }
		if search.wanted = wanted; !stateful && len(search.matters) == 0 && !search.counts {
			if arrive(start) {
				return true
			}
			continue
		}
		if search.run(start, arrive) || i == 0 && search.run(p.highestInputs(start), arrive) {
			return true
		}
	}
	return false
}

// highestInputs returns a start at which each number that is still open is first tried at its highest.
// Most such inputs are speeds and stats, and more of them lets a plan go further.
func (s *subject) highestInputs(start *position) *position {
	inputs := map[string][]value.Value{}
	for _, v := range s.m.Inputs {
		if n := v.Domain.Len(); v.Type.Kind == value.Number && n > 1 {
			inputs[v.Name] = []value.Value{v.Domain.At(n - 1), v.Domain.At(0)}
		}
	}
	maps.Copy(inputs, start.inputs)
	return &position{inputs: inputs}
}

// reach returns a scene that holds every state that a plan from a declared start can come to.
func (p *pass) reach(move *ir.Move) prove.Scene {
	if p.reachable == nil {
		start := prove.Scene{Only: map[*ir.Var][]value.Value{}}
		for _, v := range p.m.Vars {
			if v.Role == ir.State && v.Default != nil && v.Default.Op == ir.OpConst {
				start.Only[v] = []value.Value{v.Default.Value}
			}
		}
		p.reachable = new(p.prover.Closure(start, []*step.Clauses{p.m.AfterPhase, p.m.AfterTurn}, proofWork/8, siteWork/2, func(prove.Scene) bool { return true }))
	}
	scene := *p.reachable
	scene.Move = move
	return scene
}
