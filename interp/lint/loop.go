package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
)

// A loop is some free steps that may be repeated, from the position that leads into them.
type loop struct {
	from *position
	body []*position
}

func isFree(o *step.Outcome) bool {
	return !o.Risky() && !slices.ContainsFunc(o.Price, func(x value.Value) bool { return value.Sign(x) != 0 })
}

// levelGround pins the facts that no map can keep up for ever: a slope ends, and so do the foes
// that one leaves behind.
func levelGround(s *subject) map[string][]value.Value {
	vars := []*ir.Var{s.m.Builtin.Rise}
	for _, figure := range s.m.Figures {
		vars = append(vars, figure.Leaving)
	}
	pins := map[string][]value.Value{}
	for _, v := range vars {
		if !s.space.Of(v).Hidden {
			pins[v.Name] = []value.Value{{}}
		}
	}
	return pins
}

// paid reports whether every step of the prover's move costs something, or calls for something.
func (p *pass) paid(move *ir.Move) bool {
	clauses := p.m.OnMove[move.Index]
	if slices.ContainsFunc(p.m.Pools, func(pool *ir.Pool) bool { return !p.prover.Price(clauses, pool).May(value.Int(0)) }) {
		return true
	}
	p.prover.Aside()
	return p.prover.Refused() || slices.ContainsFunc(slices.Concat(clauses.Checks, clauses.Effects), func(c *ir.Clause) bool { return p.prover.Applies(c).Holds() })
}

// levelScene is a step of a move on levelGround.
func (p *pass) levelScene(move *ir.Move) prove.Scene {
	return prove.Scene{Move: move, Only: map[*ir.Var][]value.Value{p.m.Builtin.Rise: {{}}}}
}

// latches reports whether a move sets some state that forbids it, and that no move sets back.
func (p *pass) latches(move *ir.Move) bool {
	scene := prove.Scene{Move: move, Only: map[*ir.Var][]value.Value{}}
	for _, c := range move.Clauses {
		if c.Kind == ir.Set && unconditional(c) && c.Value.Op == ir.OpConst && !p.changedBy(c.State, func(other *ir.Clause) bool {
			return other.Kind == ir.Add || other.Value.Op != ir.OpConst || other.Value.Value != c.Value.Value
		}) {
			scene.Only[c.State] = []value.Value{c.Value.Value}
		}
	}
	return len(scene.Only) > 0 && p.always(scene, p.prover.Refused)
}

func unconditional(c *ir.Clause) bool { return c.Condition() == nil }

// changedBy reports whether some move has such a change to a state.
func (p *pass) changedBy(v *ir.Var, such func(*ir.Clause) bool) bool {
	return slices.ContainsFunc(p.m.OnMove, func(clauses *step.Clauses) bool {
		p.work += 1 + len(clauses.Changes)
		return p.exhausted() || slices.ContainsFunc(clauses.Changes, func(c *ir.Clause) bool { return c.State == v && such(c) })
	})
}

// findLoop looks for a loop of free steps that starts with such a step of a move, and that shows a
// finding. It tries those that bring the state back to where it was, apart from what some changes
// change, and then a few other short ones.
func (p *pass) findLoop(move *ir.Move, also []*ir.Clause, such func(*step.Frame) bool, shows func(loop) bool) {
	const short, mostShort, mostTries = 3, 12, 12
	clauses, o := p.m.OnMove[move.Index], p.m.NewOutcome(false)
	s := &site{act: moveAct(move), pins: levelGround(p.subject)}
	s.focus = p.guarded(move, &cases.Focus{Clauses: slices.Concat(priceClauses(clauses), clauses.Checks, clauses.Effects, also)})
	s.suspect = func(f *step.Frame, _ *cases.Case) bool {
		return such(f) && costsNothing(f, clauses, o) && s.allowed(f, o) && evenGround(f)
	}
	free, tries := p.newSearch(&cases.Focus{Clauses: p.m.OnMove[move.Index].All}), 0
	free.free = true
	s.confirm = func(at *position, picks cases.Picks) bool {
		if tries++; tries > mostTries {
			return true // to stop
		}
		free.seen = map[string]float64{}
		queue, _ := free.complete(at, s.act, picks)
		before, changing := len(at.steps()), changedStates(also)
		var others []loop
		for i, work := 0, 0; i < len(queue) && work < searchWork/2 && !p.exhausted(); i++ {
			l := loop{at, queue[i].steps()[before:]}
			if len(l.body) == 1 || free.comesBack(l, changing) {
				if shows(l) {
					return true
				}
			} else if i < mostShort && len(l.body) <= short {
				others = append(others, l)
			}
			work -= p.spent()
			p.work += len(l.body)
			for _, next := range p.m.Chosen() {
				queue = append(queue, free.after(queue[i].position, moveAct(next))...)
			}
			work += p.spent()
		}
		return slices.ContainsFunc(others, shows)
	}
	if suspects := p.suspects(s, siteWork/4).picks; len(suspects) > 0 {
		p.findPlan(s, s.focus, suspects[:1])
	}
}

// comesBack reports whether a loop ends with the state that it began with, but for some.
func (s *search) comesBack(l loop, except map[*ir.Var]bool) bool {
	end, same := l.body[len(l.body)-1], true
	start := &position{inputs: end.inputs, choices: end.choices, held: l.from.held}
	s.each(start.ask(act{}, &cases.Focus{}, stepWork, nil), func(f *step.Frame, _ *cases.Case) bool {
		start.restore(f)
		for _, v := range s.matters {
			before, _ := f.Get(v)
			after, _ := end.value(v)
			same = same && (except[v] || before == after)
		}
		return false
	})
	return same
}

func costsNothing(f *step.Frame, clauses *step.Clauses, o *step.Outcome) bool {
	o.Clear()
	for _, pool := range f.M.Pools {
		if price, err := f.Price(clauses, pool, o); err != nil || o.Refused() || value.Sign(price) != 0 {
			return false
		}
	}
	events, err := f.Events(slices.Concat(clauses.Checks, clauses.Effects), nil)
	return err == nil && len(events) == 0
}

// evenGround reports whether the cell left is like the cell entered, as far as both have been read.
func evenGround(f *step.Frame) bool {
	return !slices.ContainsFunc(f.M.Twins(), func(twin step.Twin) bool {
		left, knownLeft := f.Peek(twin.Left)
		entered, knownEntered := f.Peek(twin.Entered)
		return knownLeft && knownEntered && left != entered
	})
}

// round replays a loop some times over. It returns a nil answer unless every step of it is legal,
// free, and in one phase.
func (p *pass) round(l loop, times int) (plan string, a *interp.Answer) {
	at, steps := l.from, 0
	for range times {
		for _, st := range l.body {
			again := *st
			if again.before, at = at, &again; len(l.body) == 1 {
				again.repeats = times
			}
			steps += again.repeats
		}
		if len(l.body) == 1 {
			break
		}
	}
	plan = p.plan(at)
	a, err := p.replay(plan)
	if err != nil || !a.Legal {
		return plan, nil
	}
	tail := a.Steps[len(a.Steps)-steps:]
	for _, st := range tail {
		if st.Phase != tail[0].Phase || st.PhaseNumber != tail[0].PhaseNumber ||
			slices.ContainsFunc(st.Price, func(price interp.Named) bool { return value.Sign(price.Value) != 0 }) {
			return plan, nil
		}
	}
	return plan, a
}
