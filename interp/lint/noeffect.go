package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
)

func noEffectCheck() check {
	return check{
		code: "no-effect", summary: "A line, or a part of one, cannot change any answer.",
		reason: "A multiplier is 1, or always loses in its `worst of` group. Both branches of an `if` are the same. A\n" +
			"`min` or `max` always picks its constant, which is what comes of writing one for the other. Or a\n" +
			"reserve recovers more than it holds.",
		finders: []finder{{"lines without effect", findIdleLines, 1}},
	}
}

func findIdleLines(p *pass) {
	for c, scenes := range p.ownClauses() {
		if c.Kind == ir.Multiplier && scenes[0].Move != nil {
			p.judgeMultiplier(c, scenes)
		}
	}
	inChain := map[*ir.Expr]bool{} // bands of a chain may well agree
	p.eachWritten(func(e *ir.Expr) bool {
		switch e.Op {
		case ir.OpIf:
			if inChain[e.Args[2]] = true; !inChain[e] && e.Args[1].Span.File == p.own && e.Args[1].Text() == e.Args[2].Text() {
				p.warn(noEffectCheck, e.Args[2].Span, "this is the same as what follows `then`, so the `if` decides nothing; correct one of the two")
			}
			p.work += (e.Span.End - e.Span.Start) / 16
		case ir.OpMin, ir.OpMax:
			p.judgeExtreme(e)
		}
		return true
	})
	for _, pool := range p.m.Pools {
		if pool.Recovers != nil && pool.Span.File == p.own && p.always(prove.Scene{}, func() bool { return p.above(pool.Recovers, pool.Allowance) }) {
			p.warn(noEffectCheck, pool.Recovers.Span, "this is more than the pool %s holds, so it is full again in every turn; swap the two numbers, or leave out `recovers`", pool.Name)
		}
	}
}

func (p *pass) judgeMultiplier(c *ir.Clause, scenes []prove.Scene) {
	// A variant may switch a multiplier off so, and in a group a 1 outdoes a discount.
	if c.Value.Is(value.Int(1)) && c.Name == "" && len(p.m.Files) == 1 {
		p.warn(noEffectCheck, c.Value.Span, "multiplying by 1 changes nothing; write 2 for twice the cost, or 1 / 2 for half of it")
	}
	for _, rival := range p.m.OnMove[scenes[0].Move.Index].Pools[c.Pool.Index].Multipliers {
		if p.work++; c.Name != "" && rival.Name == c.Name && rival != c && p.inAll(scenes, func(move *ir.Move) bool {
			return slices.Contains(move.Clauses, rival) && (!p.prover.Applies(c).MayHold() || p.prover.Applies(rival).Holds() && p.above(rival.Value, c.Value))
		}) && !p.neverApplies(c, scenes) {
			p.warn(noEffectCheck, c.Owner.NameSpan, "wherever %s applies, %s does too and is worse, so %[1]s never counts; correct their numbers or their conditions", c.Owner.Name, rival.Owner.Name).
				relate(rival.Span, "the other is here")
			return
		}
	}
}

// judgeExtreme warns of a min or max of a number and something that varies, but never gets past it.
func (p *pass) judgeExtreme(e *ir.Expr) {
	i := slices.IndexFunc(e.Args, func(arg *ir.Expr) bool { return arg.Op == ir.OpConst })
	if len(e.Args) != 2 || i < 0 || len(p.reads(&cases.Focus{Exprs: e.Args})) == 0 || p.prover.Bounds(prove.Scene{}, e.Args[1-i]).Is(e.Args[i].Value) {
		return
	}
	if p.always(prove.Scene{}, func() bool {
		s, limit := p.prover.Eval(e), prove.One(e.Args[i].Value)
		return s.Is(e.Args[i].Value) || !s.Fails && s.Low() >= limit.High() && s.High() <= limit.Low()
	}) {
		p.warn(noEffectCheck, e.Span, "this always comes to %s; write `max(…, %[1]s)` for at least %[1]s and `min(…, %[1]s)` for at most %[1]s, or correct the number", e.Args[i].Value)
	}
}
