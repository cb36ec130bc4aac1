package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
)

func setForAddCheck() check {
	return check{
		code: "set-for-add", summary: "Two `set`s count on from the same old value.",
		reason: "Every `set` of a step reads the state from before it, so two that each add 1 come to 1 more, not 2.\n" +
			"`add` adds up.",
		finders: []finder{{"sets that count once", findSetsForAdds, 1}},
	}
}

// findSetsForAdds warns of two sets that both count on from a state's old value in one step.
func findSetsForAdds(p *pass) {
	warned, o := map[*ir.Clause]bool{}, p.m.NewOutcome(false)
	for i, clauses := range append(slices.Clone(p.m.OnMove), p.m.AfterPhase, p.m.AfterTurn) {
		s := &site{}
		if i < len(p.m.Moves) {
			s.act = moveAct(p.m.Moves[i])
		}
		if p.exhausted() {
			return
		}
		p.work += len(clauses.Changes)
		for _, changes := range prove.ByState(clauses.Changes) {
			sets := slices.DeleteFunc(changes, func(c *ir.Clause) bool { return c.Kind != ir.Set || !p.countsFrom(c.Value, c.State) })
			if len(sets) < 2 {
				continue
			}
			s.focus = p.guarded(s.move, clausesFocus(sets))
			p.anywhere(s, siteWork/8, func(f *step.Frame, _ *cases.Case) bool {
				both := slices.DeleteFunc(slices.Clone(sets), func(c *ir.Clause) bool { applies, _ := f.Applies(c); return !applies })
				if f.Work += len(sets); len(both) < 2 || !s.allowed(f, o) {
					return true
				}
				if both[1].Span.File != p.own {
					both[0], both[1] = both[1], both[0]
				}
				if c := both[1]; !warned[c] {
					warned[c] = true
					p.warn(setForAddCheck, c.Span, "this and another `set` both count from the old %s in one step, so they do not add up; write `add %[1]s = …` in both", c.State.Name).
						relate(both[0].Span, "the other is here")
				}
				return false
			})
		}
	}
}

// countsFrom reports whether an expression is a state plus or minus something, perhaps within limits or wrapped round.
func (p *pass) countsFrom(e *ir.Expr, v *ir.Var) bool {
	var within func(e *ir.Expr, summed bool) bool
	within = func(e *ir.Expr, summed bool) bool {
		p.work++
		switch e.Op {
		case ir.OpVar:
			return summed && e.Var == v
		case ir.OpSub, ir.OpMod:
			return within(e.Args[0], summed || e.Op == ir.OpSub)
		case ir.OpAdd, ir.OpFormula, ir.OpMin, ir.OpMax, ir.OpClamp, ir.OpIf, ir.OpFloor, ir.OpCeil, ir.OpRound:
			return slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return within(arg, summed || e.Op == ir.OpAdd) })
		default:
			return false
		}
	}
	return !p.exhausted() && within(e, false)
}
