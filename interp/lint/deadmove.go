package lint

import (
	"fmt"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
)

func neverLegalCheck() check {
	return check{
		code: "never-legal", summary: "A move is refused in every case.",
		reason: "Its range is empty, or its forbids leave nothing, whatever the inputs, the state and the ground. To\n" +
			"take a move out of a variant, write `remove move NAME`.",
		finders: []finder{{"moves that cannot be taken", findDeadMoves, 1}},
	}
}

func neverAffordableCheck() check {
	return check{
		code: "never-affordable", summary: "A move always costs more than there is to spend.",
		reason: "Even with nothing spent, and with the best inputs, its price is above the allowance or a budget in\n" +
			"every phase.",
		finders: neverLegalCheck().finders,
	}
}

// findDeadMoves warns of moves that are refused whatever the inputs, state and facts.
func findDeadMoves(p *pass) {
	for _, move := range p.m.Moves {
		clauses := p.m.OnMove[move.Index]
		var f *finding
		switch {
		case p.neverLegal(move):
			f = p.warn(neverLegalCheck, move.NameSpan, "%s is refused in every case; loosen its range or its forbids, or remove the move", move.Name)
			f.near = slices.Concat(clauses.Forbids, move.Clauses)
			for _, c := range clauses.Forbids {
				if p.always(prove.Scene{Move: move}, func() bool { return p.prover.Applies(c).Holds() || p.prover.OutOfRange() }) {
					f.relate(c.Span, "this always holds")
					break
				}
			}
		case p.neverAffordable(move):
			f = p.warn(neverAffordableCheck, move.NameSpan, "%s always costs more than there is to spend; lower its price, or raise the limit", move.Name)
			f.near = append(priceClauses(clauses), move.Clauses...)
		default:
			continue
		}
		f.plays = true
		if a, err := p.replay(move.Name); err == nil && !a.Legal && (f.Code == neverLegalCheck().code) == (a.Refusal.Kind == "rule") {
			f.Witness = costWitness(move.Name)
		}
	}
}

func (p *pass) neverLegal(move *ir.Move) bool {
	clauses := p.m.OnMove[move.Index]
	scene := prove.Scene{Move: move}
	// A few forbids are quicker to prove alone than among the variables of all the others.
	return slices.ContainsFunc(p.alike(clauses.Forbids), func(few *step.Clauses) bool { return p.always(scene, func() bool { return p.prover.Forbidden(few) }) }) ||
		p.always(scene, func() bool { return p.prover.Refused() || p.priceless(move) })
}

// priceless reports whether one of a move's costs or fees is surely impassable.
func (p *pass) priceless(move *ir.Move) bool {
	return slices.ContainsFunc(priceClauses(p.m.OnMove[move.Index]), func(c *ir.Clause) bool {
		return isPayment(c) && c.Value.Type.Impassable && p.prover.Amount(c, prove.One(value.Int(0))).Is(value.Impassable())
	})
}

// alike groups forbids that read the same variables.
func (p *pass) alike(forbids []*ir.Clause) (groups []*step.Clauses) {
	byReads := map[string]*step.Clauses{}
	for _, c := range forbids {
		if p.exhausted() {
			return nil
		}
		key := fmt.Sprint(ir.Names(p.reads(clausesFocus([]*ir.Clause{c}))))
		if byReads[key] == nil {
			byReads[key] = &step.Clauses{}
			groups = append(groups, byReads[key])
		}
		byReads[key].Forbids = append(byReads[key].Forbids, c)
	}
	return groups
}

// neverAffordable reports whether a move is closed in every phase, from some stances or any.
func (p *pass) neverAffordable(move *ir.Move, stances ...value.Value) bool {
	return !slices.ContainsFunc(p.m.Phases, func(phase *ir.Phase) bool { return !p.closed(move, phase, stances...) })
}

// closed reports whether a move begun in a phase is always refused, by a rule or for its price.
func (p *pass) closed(move *ir.Move, phase *ir.Phase, stances ...value.Value) bool {
	scene := prove.Scene{Move: move, Only: map[*ir.Var][]value.Value{p.m.Builtin.Phase: {phase.Symbol}, p.m.Builtin.Stance: stances}}
	return p.always(scene, func() bool {
		dear := slices.ContainsFunc(p.m.Pools, func(pool *ir.Pool) bool { return p.tooDear(move, phase, pool) })
		p.prover.Aside()
		return dear || p.prover.Refused()
	})
}

// tooDear reports whether a move's price in a pool is surely above a limit, even with nothing spent.
func (p *pass) tooDear(move *ir.Move, phase *ir.Phase, pool *ir.Pool) bool {
	clauses, inPhase := p.m.OnMove[move.Index], p.m.InPhase[phase.Index]
	if p.work++; len(poolPrice(clauses.Pools[pool.Index])) == 0 && len(inPhase.Pools[pool.Index].Fees) == 0 {
		return false
	}
	price := p.prover.Price(clauses, pool)
	least, most := price.Low(), min(p.prover.Allowance(pool), p.prover.Budget(clauses, pool))
	if price.Fails && math.IsInf(least, 1) { // it is an error, and reported as one
		return false
	}
	if slices.ContainsFunc(clauses.Spans, func(c *ir.Clause) bool { return slices.Contains(c.Phases, phase) }) {
		return least > min(most, p.spanned(clauses.Spans, pool))
	}
	most = min(most, p.prover.Budget(inPhase, pool))
	if len(inPhase.Pools[pool.Index].Fees) > 0 && p.drawsOn(move, phase) {
		// Some step must pay the fee before any other can do without.
		if fee := p.prover.Price(inPhase, pool); !fee.Fails && fee.Low() > min(p.prover.Allowance(pool), p.prover.Budget(inPhase, pool)) && p.feeIsFixed(phase) {
			return true
		}
	}
	return least > most
}

// spanned returns a number that the budgets of all spanned phases together are never above.
func (p *pass) spanned(spans []*ir.Clause, pool *ir.Pool) (most float64) {
	b := &p.m.Builtin
	for _, c := range spans {
		for _, phase := range c.Phases {
			times := 1.0
			if phase.Times != nil {
				times = max(p.prover.Eval(phase.Times).High(), 1)
			}
			if slices.Contains(p.reads(clausesFocus(phase.Clauses)), b.Phase) { // the scene has another phase
				return math.Inf(1)
			}
			if room := p.prover.Budget(p.m.InPhase[phase.Index], pool); room > 0 {
				most += math.Ceil(room) * times
			}
		}
	}
	return most
}

// drawsOn reports whether a move surely draws on a phase's budget, and so owes its fee.
func (p *pass) drawsOn(move *ir.Move, phase *ir.Phase) bool {
	budgeted := slices.ContainsFunc(phase.Clauses, func(c *ir.Clause) bool { return c.Kind == ir.Budget })
	return slices.ContainsFunc(p.m.Pools, func(pool *ir.Pool) bool {
		return (!budgeted || !math.IsInf(p.prover.Budget(p.m.InPhase[phase.Index], pool), 1)) && p.prover.Price(p.m.OnMove[move.Index], pool).Low() > 0
	})
}

// feeIsFixed reports whether a phase's clauses and the allowances read inputs only, so that a fee
// that cannot be paid now could not have been paid earlier.
func (p *pass) feeIsFixed(phase *ir.Phase) bool {
	focus := clausesFocus(phase.Clauses)
	for _, pool := range p.m.Pools {
		focus.Exprs = append(focus.Exprs, pool.Allowance)
	}
	return onlyInputs(p.reads(focus))
}

func onlyInputs(vars []*ir.Var) bool {
	return !slices.ContainsFunc(vars, func(v *ir.Var) bool { return v.Role != ir.Input })
}
