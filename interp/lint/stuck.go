package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
)

func stuckTurnCheck() check {
	return check{
		code: "stuck-turn", summary: "A plan can come to a position in which the turn can never end.",
		reason: "A `forbid` after the phase or turn holds, and no move can change what it reads. Or no way through a\n" +
			"whole turn satisfies it, as where 5 points must be spent in steps of 2. One that depends on the cell,\n" +
			"or on keeping enough in hand, is sound: it only tells the mover to go another way.",
		finders: []finder{{"turns that cannot end", findStuckTurns, 1}, {"turns that cannot end from their start", findStuckStarts, 1}},
	}
}

// findStuckTurns warns of a position that a plan can come to, from which a forbid after the phase or
// turn holds whatever the mover does and wherever it goes. One that depends on the cell, or on having
// enough left to mend it, only tells the mover to take another way.
func findStuckTurns(p *pass) {
	for _, c := range slices.Concat(p.m.AfterPhase.Forbids, p.m.AfterTurn.Forbids) {
		if p.exhausted() {
			return
		}
		states := slices.DeleteFunc(p.reads(clausesFocus([]*ir.Clause{c})), func(v *ir.Var) bool { return v.Role != ir.State })
		if !p.findTrap(c, states, nil) {
			if exits := p.exits(states); len(exits) > 0 {
				p.findTrap(c, states, exits)
			}
		}
	}
}

// refusedEnd replays the plan that comes to a position and then ends the turn. The answer is nil
// unless some line of the rules refuses an end.
func (p *pass) refusedEnd(at *position, picks cases.Picks) (plan string, a *interp.Answer) {
	plan = p.plan(at.then(act{word: notation.End}, nil, nil, picks))
	a, err := p.replay(plan)
	if err != nil || a.Legal || a.Refusal.Attempt.Move != "end" || a.Refusal.Place == nil {
		return plan, nil
	}
	return plan, a
}

// exits returns the clauses that change some states, with the forbids of their moves, if they read an input.
func (p *pass) exits(states []*ir.Var) (exits []*ir.Clause) {
	for _, clauses := range p.m.OnMove {
		p.work += 1 + len(clauses.Changes)
		if changes := slices.DeleteFunc(slices.Clone(clauses.Changes), func(c *ir.Clause) bool { return !slices.Contains(states, c.State) }); len(changes) > 0 {
			exits = slices.Concat(exits, changes, clauses.Forbids)
		}
	}
	return slices.DeleteFunc(exits, func(c *ir.Clause) bool { return p.exhausted() || len(p.inputsOf([]*ir.Clause{c})) == 0 })
}

func (p *pass) inputsOf(clauses []*ir.Clause) []*ir.Var {
	return slices.DeleteFunc(p.reads(clausesFocus(clauses)), func(v *ir.Var) bool { return v.Role != ir.Input })
}

// findTrap looks for a position in which a forbid holds for good. It varies the inputs that the forbid
// reads, and those of some other clauses.
func (p *pass) findTrap(c *ir.Clause, states []*ir.Var, others []*ir.Clause) bool {
	const mostProofs = 24
	s := &site{act: act{word: notation.End}, focus: clausesFocus(append([]*ir.Clause{c}, others...))}
	inputs, proofs, stuck := p.inputsOf(others), 0, map[string]bool{}
	s.suspect = func(f *step.Frame, cs *cases.Case) bool {
		if holds, _ := f.Applies(c); !holds {
			return false
		}
		for _, v := range inputs {
			_, _ = f.Get(v) // to have it picked
		}
		scene, key := p.situation(f, c, states, cs.Picks())
		if _, known := stuck[key]; !known && proofs < mostProofs {
			proofs++
			stuck[key] = p.trapped(c, scene)
		}
		return stuck[key]
	}
	s.confirm = func(at *position, picks cases.Picks) bool {
		plan, a := p.refusedEnd(at, picks)
		if a == nil || *a.Refusal.Place != c.Span.Place() {
			return false
		}
		f := p.warn(stuckTurnCheck, c.Span, "once this holds, no move can change that, so the turn can never end; add a way out, or forbid the step that leads here")
		f.Witness, f.plays = costWitness(plan), true
		return true
	}
	var suspects examples
	p.anywhere(s, siteWork/8, func(f *step.Frame, cs *cases.Case) bool {
		return (!s.suspect(f, cs) || suspects.add(cs.Picks())) && proofs < mostProofs
	})
	proofs = 0
	return len(suspects.picks) > 0 && p.findPlan(s, s.focus, suspects.picks)
}

// situation returns what a case fixes for the rest of the turn, or moves from: its inputs, with those
// that it has not read at their defaults, the state that the forbid reads, and what has been spent.
func (p *pass) situation(f *step.Frame, c *ir.Clause, states []*ir.Var, picks cases.Picks) (scene prove.Scene, key string) {
	m := p.m
	scene = prove.Scene{Only: map[*ir.Var][]value.Value{}, Between: map[*ir.Var][2]value.Value{}}
	fix := func(v *ir.Var, x value.Value) {
		scene.Only[v], key = []value.Value{x}, key+notation.Setting(v.Name, x)+" "
	}
	for _, v := range states {
		if x, known := f.Peek(v); known && (v.Resets != ir.AfterPhase || c.Rule.Timing == ir.AfterPhase) {
			fix(v, x)
		}
	}
	for _, v := range m.Inputs {
		if i := slices.IndexFunc(picks, func(pick cases.Pick) bool { return pick.Var() == v }); i >= 0 {
			fix(v, picks[i].Value)
		} else if x, known := f.Peek(v); known {
			fix(v, x)
		} else if v.Default.Op == ir.OpConst {
			scene.Only[v] = []value.Value{v.Default.Value}
		}
	}
	if x, known := f.Peek(m.Builtin.Phase); known && c.Rule.Timing == ir.AfterPhase {
		fix(m.Builtin.Phase, x)
	}
	for _, pool := range m.Pools {
		spent, _ := f.Peek(pool.Spent)
		most := value.Impassable()
		if pool.Allowance != nil && onlyInputs(p.reads(&cases.Focus{Exprs: []*ir.Expr{pool.Allowance}})) {
			if x, err := f.Eval(pool.Allowance); err == nil {
				most = value.Max(x, spent)
			}
		}
		scene.Between[pool.Spent], key = [2]value.Value{spent, most}, key+spent.String()+" "+most.String()+" "
		scene.Between[pool.SpentInPhase] = [2]value.Value{{}, most}
	}
	f.Work += len(key) + 4*len(m.Inputs)
	return scene, key
}

// trapped reports whether a forbid holds in every position that moves can lead to from a scene.
func (p *pass) trapped(c *ir.Clause, scene prove.Scene) bool {
	holds := func() bool { return p.prover.Applies(c).Holds() }
	if !p.always(scene, holds) {
		return false
	}
	var between []*step.Clauses
	if c.Rule.Timing == ir.AfterTurn {
		between = append(between, p.m.AfterPhase)
	}
	still := func(later prove.Scene) bool { return p.always(later, holds) }
	return still(p.prover.Closure(scene, between, proofWork/32, proofWork, still))
}
