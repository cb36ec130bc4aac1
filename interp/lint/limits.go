package lint

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
)

func minimumAboveMaximumCheck() check {
	return check{
		code: "minimum-above-maximum", summary: "A minimum is above the maximum that goes with it.",
		reason: "The maximum is applied last, so it alone decides the price. A maximum that beats a minimum only in\n" +
			"some cases, or for some of its moves, is an exception and is left alone. The same goes for the two\n" +
			"ends of `clamp`.",
		finders: []finder{{"minimums above maximums", findMinimumsAboveMaximums, 1}},
	}
}

func neverSpentCheck() check {
	return check{
		code: "never-spent", summary: "A threshold or a budget lies beyond what can be spent.",
		reason: "A pool's allowance and budgets stop the mover before that. In a step, `spent` is what was paid\n" +
			"before it, so a step with a price never sees the whole allowance spent. A budget can only lower an\n" +
			"allowance.",
		finders: []finder{{"thresholds that cannot be reached", findNeverSpent, 1}},
	}
}

func findMinimumsAboveMaximums(p *pass) {
	for _, move := range p.m.Moves {
		for _, pool := range p.m.OnMove[move.Index].Pools {
			for _, low := range pool.Shapes {
				for _, high := range pool.Shapes {
					if p.work++; low.Kind == ir.Minimum && high.Kind == ir.Maximum && !p.exhausted() {
						p.judgeLimits(move, low, high)
					}
				}
			}
		}
	}
	p.eachWritten(func(e *ir.Expr) bool {
		if e.Op == ir.OpClamp && p.always(prove.Scene{}, func() bool { return p.above(e.Args[1], e.Args[2]) }) {
			p.warn(minimumAboveMaximumCheck, e.Span, "the low end is above the high end, so this always comes to %s; write the low end first, as in `clamp(x, 1, 3)`", source.Clip(e.Args[2].Text()))
		}
		return true
	})
}

func (p *pass) above(a, b *ir.Expr) bool { return p.prover.Eval(a).Low() > p.prover.Eval(b).High() }

// judgeLimits warns if a maximum beats a minimum wherever that applies.
func (p *pass) judgeLimits(move *ir.Move, low, high *ir.Clause) {
	scene := prove.Scene{Move: move}
	if low.Rule != nil && low.Rule != high.Rule {
		moves := low.Rule.On
		if moves == nil {
			moves = p.m.Moves
		}
		if p.work += len(moves); slices.ContainsFunc(moves, func(other *ir.Move) bool { return !slices.Contains(other.Clauses, high) }) {
			return
		}
	}
	if !p.always(scene, func() bool {
		return !p.prover.Applies(low).MayHold() || p.prover.Applies(high).Holds() && p.above(low.Value, high.Value)
	}) || p.neverApplies(low, []prove.Scene{scene}) {
		return
	}
	here, there := low, high
	if here.Span.File != p.own {
		here, there = there, here
	}
	p.warn(minimumAboveMaximumCheck, here.Span, "the minimum of %s is above the maximum of %s, so the price is just the maximum, whatever the step costs; swap them, or correct one",
		source.Clip(low.Value.Text()), source.Clip(high.Value.Text())).relate(there.Span, "the "+there.Kind.String()+" is here")
}

// A ceiling is the most that play can make of one entry of the ledger.
type ceiling struct {
	pool *ir.Pool
	most float64
}

func findNeverSpent(p *pass) {
	ceilings := map[*ir.Var]ceiling{}
	for _, v := range p.reads(&cases.Focus{Exprs: p.written()}) {
		for _, pool := range p.m.Pools {
			if p.work++; v == pool.Left && pool.Allowance != nil {
				ceilings[v] = ceiling{pool, max(p.prover.Bounds(prove.Scene{}, pool.Allowance).High(), 0)}
			} else if (v == pool.Spent || v == pool.SpentInPhase) && !p.exhausted() {
				inTurn, inPhase := p.prover.MostSpent(pool)
				ceilings[v] = ceiling{pool, map[bool]float64{true: inTurn, false: inPhase}[v == pool.Spent]}
			}
		}
	}
	// With no move to pay from it, a pool is unused or is there for variants.
	maps.DeleteFunc(ceilings, func(_ *ir.Var, c ceiling) bool { return c.most == 0 || c.most > math.MaxInt32 })
	var warned []source.Span
	p.eachWritten(func(e *ir.Expr) bool {
		if len(ceilings) > 0 && e.Op.Compares() && p.judgeThreshold(e, ceilings) {
			warned = append(warned, e.Span)
			return false
		}
		return true
	})
	for c, scenes := range p.ownClauses() {
		if c.Kind == ir.Budget {
			p.judgeBudget(c, scenes)
		} else if c.Kind != ir.Forbid && scenes[0].Move != nil && !slices.ContainsFunc(c.Conditions(), func(e *ir.Expr) bool {
			return slices.ContainsFunc(warned, func(at source.Span) bool { return at.Start >= e.Span.Start && at.End <= e.Span.End })
		}) {
			p.judgeLastStep(c, scenes, ceilings)
		}
	}
}

// overspent reports whether an entry of the ledger, with some more, is surely above what play can make it.
func (p *pass) overspent(v *ir.Var, c ceiling, more float64) bool {
	const slack = 1e-9 // for what floats round away
	amount := p.prover.Get(v).Low()
	if more != 0 {
		amount += more - slack
	}
	// An allowance that reads state may have been higher when the pool paid.
	return amount > c.most || c.pool.Allowance != nil && onlyInputs(p.reads(&cases.Focus{Exprs: []*ir.Expr{c.pool.Allowance}})) && amount > p.prover.Allowance(c.pool)
}

// ledgerOf returns the first entry with a ceiling that an expression reads, or nil.
func (p *pass) ledgerOf(e *ir.Expr, ceilings map[*ir.Var]ceiling) *ir.Var {
	for _, v := range p.reads(&cases.Focus{Exprs: []*ir.Expr{e}}) {
		if ceilings[v].pool != nil {
			return v
		}
	}
	return nil
}

// judgeThreshold warns of a comparison that only more than can be spent would turn.
func (p *pass) judgeThreshold(e *ir.Expr, ceilings map[*ir.Var]ceiling) bool {
	v := p.ledgerOf(e, ceilings)
	if v == nil {
		return false
	}
	for _, answer := range [...]bool{true, false} {
		// A last band that ends just at the limit, as in spent.mp <= 6, only says what it covers.
		margin := map[bool]float64{true: 0, false: -0.5}[answer]
		if p.always(prove.Scene{}, func() bool { return !p.prover.Eval(e).May(value.Bool(answer)) || p.overspent(v, ceilings[v], margin) }) && !p.never(e, answer) {
			p.warn(neverSpentCheck, e.Span, "this is %s true in play, because %s never goes above %s; lower the threshold, or raise the limit on %s",
				map[bool]string{true: "never", false: "always"}[answer], v.Name, p.limitWords(v, ceilings[v], e), ceilings[v].pool.Name).relate(ceilings[v].pool.Span, "the pool is here")
			return true
		}
	}
	return false
}

// limitWords names a ceiling, as a number unless the threshold moves with the allowance.
func (p *pass) limitWords(v *ir.Var, c ceiling, threshold *ir.Expr) string {
	if c.pool.Allowance != nil && len(slices.DeleteFunc(ir.Reads(threshold), func(other *ir.Var) bool { return other == v })) > 0 {
		return "what the pool allows"
	}
	return strconv.FormatFloat(c.most, 'g', 6, 64)
}

// judgeLastStep warns of a clause that applies only once too little is left to pay for its step.
func (p *pass) judgeLastStep(c *ir.Clause, scenes []prove.Scene, ceilings map[*ir.Var]ceiling) {
	v := p.ledgerOf(c.Condition(), ceilings)
	if v == nil || v != ceilings[v].pool.Spent || !p.inAll(scenes, func(move *ir.Move) bool {
		if !p.prover.Applies(c).MayHold() {
			return true
		}
		price := p.prover.Price(p.m.OnMove[move.Index], ceilings[v].pool).Low()
		return !math.IsInf(price, 1) && p.overspent(v, ceilings[v], price) // an impassable price is a way to forbid
	}) || p.neverApplies(c, scenes) {
		return
	}
	i := slices.IndexFunc(c.Conditions(), func(e *ir.Expr) bool { return slices.Contains(ir.Reads(e), v) })
	p.warn(neverSpentCheck, c.Conditions()[i].Span, "%s is what was paid before this step, and by the time this is true no step can be paid for; "+
		"lower the threshold, or move it to a rule `after turn`", v.Name).relate(ceilings[v].pool.Span, "the pool is here")
}

// judgeBudget warns of a budget that is above its pool's allowance.
func (p *pass) judgeBudget(c *ir.Clause, scenes []prove.Scene) {
	allowance := c.Pool.Allowance
	if allowance == nil || c.Value.Type.Impassable {
		return
	}
	// With no allowance to speak of, twice that is no more.
	if p.inAll(scenes, func(*ir.Move) bool { return p.above(c.Value, allowance) || p.prover.Allowance(c.Pool) == 0 }) && !p.neverApplies(c, scenes) {
		p.warn(neverSpentCheck, c.Span, "this budget is above all that the pool %s allows, and a budget can only lower that; "+
			"raise the pool's allowance, and give the slower moves a budget", c.Pool.Name).relate(c.Pool.Span, "the pool is here")
	}
}
