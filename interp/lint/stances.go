package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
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

func closedStancesCheck() check {
	return check{
		code: "closed-stances", summary: "Some stances lead only to each other.",
		reason: "Each has a way in and a way out, but no move leads from them back to the first stance. A first stance\n" +
			"in which the mover can go nowhere, such as one before deploying, may be left for good.",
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
	named, tested := p.mentions(false), p.testSettings()[stance.Name]
	read := slices.Contains(p.reads(p.inPlay()), stance)
	for _, s := range m.Stances[1:] {
		if p.exhausted() {
			return
		}
		entered := p.mayGo(ways, nil, func(to prove.Set) bool { return to.May(s.Symbol) })
		left := p.mayGo(ways, []value.Value{s.Symbol}, func(to prove.Set) bool { return !to.Is(s.Symbol) })
		given := slices.Contains(tested, s.Name) || len(ways) == 0 && read || left && (named[s.Name] || len(m.Stances) == 2)
		switch {
		case !entered && !given:
			p.warn(noWayInCheck, s.NameSpan, "no move leads to the stance %s; add one with `set stance = %[1]s`, or a test that starts with stance=%[1]s", s.Name)
		case !left && (entered || p.rulesOutAMove(s)):
			p.warn(noWayOutCheck, s.NameSpan, "no move leads out of the stance %s; add one with `set stance = %s`", s.Name, m.Stances[0].Name).plays = true
		}
	}
	if len(p.findings) == 0 {
		p.findClosedStances(ways, tested)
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

// findClosedStances warns of some stances that each have a way out, but only into each other: where a
// mover can come among them and never back, or where none can come among them at all.
func (p *pass) findClosedStances(ways []way, tested []string) {
	m, first := p.m, p.m.Stances[0]
	leads := func(from, to []*ir.Entry) bool {
		targets := symbols(to)
		return p.mayGo(ways, symbols(from), func(set prove.Set) bool { p.work += len(to); return slices.ContainsFunc(targets, set.May) })
	}
	back := []*ir.Entry{first} // those that lead to the first, through any others
	for before := 0; before < len(back); {
		before = len(back)
		for i, s := range m.Stances {
			if p.exhausted() {
				return
			}
			if !slices.Contains(back, s) && leads(m.Stances[i:i+1], back) {
				back = append(back, s)
			}
		}
	}
	closed := slices.DeleteFunc(slices.Clone(m.Stances), func(s *ir.Entry) bool { return slices.Contains(back, s) })
	for i, s := range closed {
		if p.exhausted() || !leads(closed[i:i+1], slices.DeleteFunc(slices.Clone(closed), func(other *ir.Entry) bool { return other == s })) {
			return // it has no way out at all
		}
	}
	if len(closed) == 0 || p.exhausted() {
		return
	}
	at, names := closed[max(slices.IndexFunc(closed, func(s *ir.Entry) bool { return s.Span.File == p.own }), 0)], source.List(ir.Names(closed), "and")
	switch entered := leads(back, closed); {
	case entered && !p.onlyAStart(first):
		p.warn(closedStancesCheck, at.NameSpan, "the stances %s lead only to each other, so a mover there is never %s again; add a move with `set stance = %[2]s`", names, first.Name).plays = true
	case !entered && !slices.ContainsFunc(closed, func(s *ir.Entry) bool { return slices.Contains(tested, s.Name) }):
		p.warn(closedStancesCheck, at.NameSpan, "the stances %s lead only to each other, and no move leads there from %s; add one with `set stance = %s`, or a test that starts with stance=%[3]s", names, first.Name, at.Name)
	}
}

func symbols(entries []*ir.Entry) []value.Value {
	all := make([]value.Value, len(entries))
	for i, e := range entries {
		all[i] = e.Symbol
	}
	return all
}

// onlyAStart reports whether a stance is one to leave for good, as before deploying: there are moves
// that go somewhere, but none in that stance that keeps it.
func (p *pass) onlyAStart(s *ir.Entry) bool {
	stance := p.m.Builtin.Stance
	moving := slices.DeleteFunc(slices.Clone(p.m.Moves), (*ir.Move).InPlace)
	return len(moving) > 0 && !slices.ContainsFunc(moving, func(move *ir.Move) bool {
		changes := changesTo(stance, p.m.OnMove[move.Index])
		return !p.always(prove.Scene{Move: move, Only: map[*ir.Var][]value.Value{stance: {s.Symbol}}}, func() bool {
			return !p.prover.Changed(stance, changes).May(s.Symbol) || p.prover.Refused()
		})
	})
}
