package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
)

func noWayInCheck() check {
	return check{
		code: "no-way-in", summary: "No move leads to a stance.",
		reason: "A query may start in any stance, so one that comes from outside the rules, such as being knocked\n" +
			"down, is sound. Lint takes a stance to be such if a test starts in it, if the rules name it and a move\n" +
			"leads out of it, or if the rules read the stance and no move ever changes it.",
		finders: []finder{{"stances without a way in or out", findDeadStances, 1}},
	}
}

func noWayOutCheck() check {
	return check{
		code: "no-way-out", summary: "No move leads out of a stance.",
		reason: "A mover who comes into it stays so for good, also where the way out always costs too much from\n" +
			"there. A stance that no move enters is reported only if it rules out some move.",
		finders: noWayInCheck().finders,
	}
}

// findDeadStances warns of a stance with no way in, or no way out. A query may start in any stance,
// so one that no move enters is sound if the rules are plainly written for that.
func findDeadStances(p *pass) {
	m, stance := p.m, p.m.Builtin.Stance
	if len(m.Stances) < 2 || len(m.Moves) == 0 {
		return
	}
	var ways []way
	for i, clauses := range append(slices.Clone(m.OnMove), m.AfterPhase, m.AfterTurn) {
		for _, c := range changesTo(stance, clauses) {
			if ways = append(ways, way{clause: c}); i < len(m.Moves) {
				ways[len(ways)-1].move = m.Moves[i]
			}
		}
	}
	named, tested := p.mentions(false), p.testedStances()
	read := slices.Contains(p.reads(p.inPlay()), stance)
	for _, s := range m.Stances[1:] {
		if p.exhausted() {
			return
		}
		entered := p.mayGo(ways, nil, func(to prove.Set) bool { return to.May(s.Symbol) })
		left := p.mayGo(ways, []value.Value{s.Symbol}, func(to prove.Set) bool { return !to.Is(s.Symbol) })
		given := tested[s.Name] || len(ways) == 0 && read || left && (named[s.Name] || len(m.Stances) == 2)
		switch {
		case !entered && !given:
			p.warn(noWayInCheck, s.NameSpan, "no move leads to the stance %s; add one with `set stance = %[1]s`, or a test that starts with stance=%[1]s", s.Name)
		case !left && (entered || p.rulesOutAMove(s)):
			p.warn(noWayOutCheck, s.NameSpan, "no move leads out of the stance %s; add one with `set stance = %s`", s.Name, m.Stances[0].Name).plays = true
		}
	}
}

// A way is a clause that sets the stance, in a move or after a phase or turn.
type way struct {
	move   *ir.Move
	clause *ir.Clause
}

// mayGo reports whether, from some stances or any, one of the ways may lead to such a stance.
func (p *pass) mayGo(ways []way, from []value.Value, such func(prove.Set) bool) bool {
	return slices.ContainsFunc(ways, func(w way) bool {
		return !p.always(prove.Scene{Move: w.move, Only: map[*ir.Var][]value.Value{p.m.Builtin.Stance: from}}, func() bool {
			if !such(p.prover.Eval(w.clause.Value)) || !p.prover.Applies(w.clause).MayHold() {
				return true
			}
			p.prover.Aside()
			return w.move != nil && p.prover.Refused()
		}) && (w.move == nil || from == nil || !p.neverAffordable(w.move, from...))
	})
}

// rulesOutAMove reports whether a stance rules out a move that the first stance allows.
func (p *pass) rulesOutAMove(s *ir.Entry) bool {
	refused := func(move *ir.Move, clauses *step.Clauses, in value.Value) bool {
		scene := prove.Scene{Move: move, Only: map[*ir.Var][]value.Value{p.m.Builtin.Stance: {in}}}
		return p.always(scene, func() bool { return p.prover.Forbidden(clauses) })
	}
	return slices.ContainsFunc(p.m.Moves, func(move *ir.Move) bool {
		clauses := p.m.OnMove[move.Index]
		return refused(move, clauses, s.Symbol) && !refused(move, clauses, p.m.Stances[0].Symbol) && !p.exhausted()
	})
}

// testedStances returns the stances that the plan of some test starts in.
func (s *subject) testedStances() map[string]bool {
	tested := map[string]bool{}
	for _, test := range s.m.Tests {
		for _, trial := range test.Trials {
			parsed, err := notation.Parse(notation.Text("plan", trial.Plan))
			if err != nil {
				continue
			}
			for _, l := range append(parsed.Commands, notation.Command{Assignments: parsed.Trailing}) {
				for _, a := range l.Assignments {
					tested[a.Value.Text()] = tested[a.Value.Text()] || a.Name.Text() == s.m.Builtin.Stance.Name
				}
			}
		}
	}
	return tested
}
