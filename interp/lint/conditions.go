package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/prove"
)

func neverAppliesCheck() check {
	return check{
		code: "never-applies", summary: "A rule, multiplier, clause or `then` never applies.",
		reason: "Its condition is false in every case, or a forbid refuses every step in which it is true, or a\n" +
			"multiplier's moves have no cost in its pool.",
		finders: []finder{{"conditions that never change", findFixedConditions, 1}},
	}
}

func alwaysTrueCheck() check {
	return check{
		code: "always-true", summary: "A condition is true in every case.",
		reason:  "Then it decides nothing, which is seldom what was meant. Two `!=` joined by `or` are the usual slip.",
		finders: neverAppliesCheck().finders,
	}
}

// findFixedConditions warns of rules and clauses that never apply, and of conditions that have the
// same answer in every case.
func findFixedConditions(p *pass) {
	c := conditions{pass: p, dead: map[*ir.Move]bool{}}
	for _, move := range p.m.Moves {
		c.clauses(move.OwnClauses(), []prove.Scene{{Move: move}})
	}
	for _, phase := range p.m.Phases {
		// A phase's budgets are also read from an earlier phase, by moves that span.
		c.clauses(phase.Clauses, []prove.Scene{{}})
	}
	for _, rule := range p.m.Rules {
		c.rule(rule, "rule")
	}
	for _, rule := range p.m.Multipliers {
		c.rule(rule, "multiplier")
	}
	for _, formula := range slices.Concat(p.m.Formulas, p.m.Reports) {
		c.ifs(formula.Body, []prove.Scene{{}})
	}
}

type conditions struct {
	*pass
	// dead remembers which moves are never legal. That is reported once, not for each of their lines.
	dead map[*ir.Move]bool
}

func (c *conditions) everywhere(scenes []prove.Scene, claim func() bool) bool {
	return len(scenes) > 0 && !slices.ContainsFunc(scenes, func(scene prove.Scene) bool {
		return !c.always(scene, claim) && (scene.Move == nil || !c.always(scene, func() bool { return claim() || c.prover.OutOfRange() }))
	})
}

func (c *conditions) rule(rule *ir.Rule, kind string) {
	if rule.Span.File != c.own || c.exhausted() {
		return
	}
	scenes := []prove.Scene{{}}
	if moves := rule.On; rule.Timing == ir.OnMoves {
		if moves == nil {
			moves = c.m.Moves
		}
		scenes = make([]prove.Scene, len(moves))
		for i, move := range moves {
			scenes[i].Move = move
		}
		c.work += len(moves)
	}
	switch {
	case rule.When != nil && c.everywhere(scenes, func() bool { return !c.prover.Eval(rule.When).MayHold() }):
		c.warn(neverAppliesCheck, rule.When.Span, "this is never true, so the %s %s never applies; correct the condition, or remove the %[1]s", kind, rule.Name)
		return
	case kind == "multiplier" && c.scalesNothing(rule.Clauses[0].Pool, scenes):
		c.warn(neverAppliesCheck, rule.NameSpan, "the multiplier %s has no `cost` in %s to multiply on its moves; a `fee` is never multiplied", rule.Name, rule.Clauses[0].Pool.Name)
		return
	case rule.When != nil && c.everywhere(scenes, func() bool { return c.prover.Eval(rule.When).Holds() }):
		c.alwaysTrue(rule.When)
	}
	c.ifs(rule.When, scenes)
	c.clauses(rule.Clauses, scenes)
}

func (c *conditions) scalesNothing(pool *ir.Pool, scenes []prove.Scene) bool {
	return len(scenes) > 0 && !slices.ContainsFunc(scenes, func(scene prove.Scene) bool { return len(c.m.OnMove[scene.Move.Index].Pools[pool.Index].Costs) > 0 })
}

func (c *conditions) alwaysTrue(when *ir.Expr) {
	c.warn(alwaysTrueCheck, when.Span, "this is true in every case; correct the condition, or leave out the `when`")
}

func (c *conditions) clauses(clauses []*ir.Clause, scenes []prove.Scene) {
	for _, clause := range clauses {
		if clause.Span.File != c.own || c.exhausted() {
			continue
		}
		at, never := clause.Span, func() bool { return !c.prover.Applies(clause).MayHold() }
		if clause.When != nil {
			at = clause.When.Span
		}
		switch {
		case clause.When != nil && (c.everywhere(scenes, func() bool { return !c.prover.Eval(clause.When).MayHold() }) || c.everywhere(scenes, never)):
			c.warn(neverAppliesCheck, at, "this is never true here, so the %s never applies; correct the condition, or remove the line", clause.Kind)
		case c.shadowed(clause, scenes):
			c.warn(neverAppliesCheck, at, "the step is refused whenever this %s would apply, so it never does; correct its condition or the forbid, or remove the line", clause.Kind)
		case clause.When != nil && c.everywhere(scenes, func() bool {
			return c.prover.Eval(clause.When).Holds() || clause.Rule != nil && !c.prover.Eval(clause.Rule.When).MayHold()
		}):
			c.alwaysTrue(clause.When)
		default:
			c.ifs(clause.When, scenes)
			c.ifs(clause.Value, scenes)
		}
	}
}

// shadowed reports whether a clause applies only to steps that are refused before it is reached.
func (c *conditions) shadowed(clause *ir.Clause, scenes []prove.Scene) bool {
	// A budget also sets what is left, which a forbid may read.
	if clause.Kind == ir.Forbid || clause.Kind == ir.Budget || unconditional(clause) || len(scenes) == 0 || scenes[0].Move == nil {
		return false
	}
	refused := func() bool {
		applies := c.prover.Applies(clause).MayHold()
		c.prover.Aside()
		return !applies || c.prover.Refused()
	}
	if slices.ContainsFunc(scenes, func(scene prove.Scene) bool { return !c.always(scene, refused) }) {
		return false
	}
	return !slices.ContainsFunc(scenes, func(scene prove.Scene) bool {
		if _, known := c.dead[scene.Move]; !known {
			c.dead[scene.Move] = c.neverLegal(scene.Move)
		}
		return c.dead[scene.Move]
	})
}

// ifs warns of each "if" written in an expression that always goes the same way. One inside a formula
// that it uses is judged with that formula, for every use at once.
func (c *conditions) ifs(root *ir.Expr, scenes []prove.Scene) {
	root.Walk(func(e *ir.Expr) bool {
		if e.Op == ir.OpFormula || e.Span.File != c.own || c.exhausted() {
			return false
		}
		if e.Op != ir.OpIf {
			return true
		}
		for _, answer := range [...]bool{true, false} {
			if c.everywhere(scenes, func() bool { return c.prover.Eval(e.Args[0]).Is(value.Bool(answer)) }) {
				c.fixedIf(e.Args[0].Span, answer)
				return false
			}
		}
		return true
	})
}

func (c *conditions) fixedIf(at source.Span, answer bool) {
	if answer {
		c.warn(alwaysTrueCheck, at, "this is true in every case, so what follows `else` is never used; correct the condition, or leave out the `if`")
	} else {
		c.warn(neverAppliesCheck, at, "this is never true, so what follows `then` is never used; correct the condition, or leave out the `if`")
	}
}
