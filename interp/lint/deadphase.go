package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp/internal/prove"
)

func unusablePhaseCheck() check {
	return check{
		code: "unusable-phase", summary: "No move can be taken in a phase.",
		reason: "Each is forbidden there, or dearer than its budget. Moves that are free and in place in every phase\n" +
			"do not count. A phase that an `after phase` rule names is there for its end, and is left alone.",
		finders: []finder{{"phases that cannot be used", findDeadPhases, 1}},
	}
}

// findDeadPhases warns of a phase in which no move can be taken. What is free and in place in every
// phase, such as turning about, makes no use of one.
func findDeadPhases(p *pass) {
	if len(p.m.Phases) < 2 { // its moves are reported one by one
		return
	}
	moves := slices.DeleteFunc(slices.Clone(p.m.Moves), p.idle)
	for _, phase := range p.m.Phases {
		uses := func(move *ir.Move) bool { return p.spansInto(move, phase) || !p.closed(move, phase) }
		if len(moves) > 0 && !slices.ContainsFunc(moves, uses) && !p.hasEvents(phase) {
			f := p.warn(unusablePhaseCheck, phase.NameSpan, "no move can be taken in the phase %s; raise its budget, let a move into it, or remove it", phase.Name)
			f.plays, f.near = true, phase.Clauses
		}
	}
}

func (p *pass) idle(move *ir.Move) bool {
	if p.exhausted() {
		return false
	}
	return move.InPlace() && len(priceClauses(p.m.OnMove[move.Index])) == 0 && !slices.Contains(p.reads(clausesFocus(move.Clauses)), p.m.Builtin.Phase)
}

// spansInto reports whether a move begun earlier may draw on a phase.
func (p *pass) spansInto(move *ir.Move, phase *ir.Phase) bool {
	clauses := p.m.OnMove[move.Index]
	return slices.ContainsFunc(clauses.Spans, func(c *ir.Clause) bool { return slices.Contains(c.Phases, phase) }) &&
		slices.ContainsFunc(p.m.Pools, func(pool *ir.Pool) bool {
			return len(poolPrice(clauses.Pools[pool.Index])) > 0 &&
				!p.always(prove.Scene{Move: move}, func() bool { return p.prover.Budget(p.m.InPhase[phase.Index], pool) <= 0 })
		})
}

// hasEvents reports whether a rule after a phase names this one: then it is there for its end.
func (p *pass) hasEvents(phase *ir.Phase) (named bool) {
	for _, root := range clausesFocus(p.m.AfterPhase.All).Roots() {
		root.Walk(func(e *ir.Expr) bool {
			p.work++
			named = named || e.Is(phase.Symbol)
			return !named
		})
	}
	return named
}
