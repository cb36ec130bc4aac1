package diff

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// gated reports whether a forbid that both sides have refuses the step.
func (t *trial) gated() bool { return t.stoppedBy(t.gates[:len(t.scene.gates)]) }

func (t *trial) stoppedBy(gates []gate) bool {
	for i := range gates {
		g := &gates[i]
		if o := t.outcome(g.side); t.f[g.side].Forbid(&g.Clauses, o) == nil && o.Refused() {
			t.refusalReads = g.reads
			return true
		}
	}
	return false
}

// blocked reports whether the ground refuses the step on all of some sides.
func (t *trial) blocked(sides ...int) bool {
	return !slices.ContainsFunc(sides, func(side int) bool {
		o := t.outcome(side)
		return t.f[side].Passable(t.move[side], step.Way{}, o) != nil || !o.Refused()
	})
}

// standing is whether the rules allow a side's step, whatever is left to pay it with. It passes
// over the price in one pool, named by except.
func (t *trial) standing(side int, except string) kind {
	f, move, o := t.f[side], t.move[side], t.outcome(side)
	err := f.InRange(move, step.Way{}, o)
	if err == nil && !o.Refused() {
		err = f.Passable(move, step.Way{}, o)
	}
	if err == nil && !o.Refused() {
		err = f.Forbid(t.clauses[side], o)
	}
	for _, pool := range f.M.Pools {
		if err == nil && !o.Refused() && pool.Name != except && mayRefuse(&t.clauses[side].Pools[pool.Index]) {
			_, err = f.Price(t.clauses[side], pool, o)
		}
	}
	if err == nil && o.Refused() {
		return refused
	}
	return verdictOf(o, err).kind
}

// mayRefuse reports whether a price can be impassable.
func mayRefuse(p *step.PoolClauses) bool {
	for _, list := range [...][]*ir.Clause{p.Costs, p.Multipliers, p.Fees, p.Shapes} {
		if slices.ContainsFunc(list, func(c *ir.Clause) bool { return c.Value.Type.Impassable }) {
			return true
		}
	}
	return false
}

// standingDiffers reports whether the rules allow the step on one side only, and it can be paid for there.
func (t *trial) standingDiffers() bool {
	// An error in the range comes before any forbid.
	early := t.seen[0].kind == broken || t.seen[1].kind == broken
	if !early && (t.blocked(0, 1) || t.gated()) || !(outcome{kind: t.standing(0, "")}).differs(outcome{kind: t.standing(1, "")}) {
		return false
	}
	return t.play(0) != t.play(1)
}

// permitted reports whether the rules of both sides allow the step. Where only one does, that is
// the difference, and another question finds it.
func (t *trial) permitted(except string) bool {
	return !t.blocked(0) && !t.stoppedBy(t.gates) && t.standing(0, except) == allowed && t.standing(1, except) == allowed
}

// play takes the whole step on one side, and takes it back. What happened is left in t.o.
func (t *trial) play(side int) kind {
	f, o := t.f[side], t.outcome(side)
	defer f.Enter(t.move[side])
	defer f.Undo(f.Mark())
	err := f.Step(t.move[side], step.Way{}, o)
	if err == nil && o.Refused() {
		return refused
	}
	return verdictOf(o, err).kind
}

// taken reports whether the step gets as far as what follows from it: both sides can afford it, and
// they do not both fail.
func (t *trial) taken() bool {
	if !t.permitted("") {
		return false
	}
	before, after := t.play(0), t.play(1)
	if t.o[0].Refusal.Reason == step.OverBudget || t.o[1].Refusal.Reason == step.OverBudget {
		t.refusalReads = t.priced
	}
	return before != refused && after != refused && (before == allowed || after == allowed)
}

// pays reports whether the step may draw on a pool, on either side. At rest, it is the
// end of a phase or turn that pays.
func (t *trial) pays(pool [2]*ir.Pool) bool { return value.Sign(t.paid(pool)) > 0 }

func (t *trial) paid(pool [2]*ir.Pool) (most value.Value) {
	if t.move[0] != nil && !t.permitted("") {
		return most
	}
	for side, p := range pool {
		switch {
		case p == nil:
		case t.move[0] == nil && t.end(side, true).kind == allowed, t.move[0] != nil && t.play(side) == allowed:
			most = value.Max(most, t.o[side].Price[p.Index])
		case t.move[0] != nil && (len(t.clauses[side].Spans) > 0 || t.play(side) == broken):
			// A limit comes before an error in what follows the step. And a step that does not fit
			// this phase may draw on it from an earlier one.
			if price := t.price(side, t.clauses[side], p); price.isNumber() {
				most = value.Max(most, price.x)
			}
		}
	}
	return most
}

// blamePrice returns false for a case in which a limit does not show. If the step is otherwise sound,
// only what bears on paying for it can change that.
func (t *trial) blamePrice() bool {
	if t.move[0] != nil && len(t.clauses[0].Spans)+len(t.clauses[1].Spans) == 0 && t.permitted("") && t.play(0) != broken && t.play(1) != broken {
		t.refusalReads = t.priced
	}
	return false
}

// fitsOneSide reports whether just one side can take the step, as things are or with one of some amounts
// spent: in the phase if inPhase is set, and otherwise in the turn. The first amount is the most under
// which the step fits on either side.
func (t *trial) fitsOneSide(pool [2]*ir.Pool, inPhase bool, amounts []value.Value) bool {
	if t.play(0) != t.play(1) {
		return true
	}
	// The amount that was picked stands for others, which rules cannot tell from it but a limit can.
	for _, p := range t.at.Picks() {
		if p.Var().Measure() == ir.Amount {
			within := filtered(p.Alike(), func(x value.Value) bool { return value.Compare(x, amounts[0]) <= 0 })
			amounts = append(amounts, within[max(len(within)-1, 0):]...)
		}
	}
	return slices.ContainsFunc(amounts, func(spent value.Value) bool {
		turn, _ := t.f[0].Get(pool[0].Spent)
		phase, _ := t.f[0].Get(pool[0].SpentInPhase)
		switch {
		case !t.severalPhases():
			turn, phase = spent, spent
		case inPhase:
			turn, phase = value.Max(turn, spent), spent
		default:
			turn, phase = spent, value.Min(phase, spent)
		}
		for side, f := range t.f {
			defer f.Undo(f.Mark())
			f.Set(pool[side].Spent, turn)
			f.Set(pool[side].SpentInPhase, phase)
		}
		return !value.IsImpassable(spent) && t.play(0) != t.play(1)
	})
}

// pricesDiffer reports whether the last steps that were played paid differently.
func (t *trial) pricesDiffer() bool {
	return slices.ContainsFunc(t.pools, func(pool [2]*ir.Pool) bool { return t.lastPrice(0, pool[0]) != t.lastPrice(1, pool[1]) })
}

func (t *trial) lastPrice(side int, pool *ir.Pool) value.Value {
	if pool == nil {
		return value.Int(0)
	}
	return t.o[side].Price[pool.Index]
}
