package diff

import (
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
)

// askOfReserve compares what lasts from turn to turn: how much a pool holds, and how much of that comes
// back. The payers are the scenes that may draw on it. They need not do so in the case that differs,
// since what one turn spends is regained in another.
func (c *comparison) askOfReserve(pool [2]*ir.Pool, payers []*scene) {
	focus := &cases.Focus{Exprs: []*ir.Expr{pool[0].Allowance, pool[1].Allowance, pool[0].Recovers, pool[1].Recovers}}
	holds := func(t *trial, side int) outcome {
		if pool[side].Allowance == nil {
			return amount(value.Impassable(), nil)
		}
		return amount(t.f[side].Eval(pool[side].Allowance))
	}
	// No more can be owed than a pool holds, unless play can change how much that is. Inputs are taken
	// to hold for a whole turn.
	steady := !slices.ContainsFunc(ir.Reads(pool[0].Allowance, pool[1].Allowance), func(v *ir.Var) bool { return v.Role != ir.Input })
	regains := func(t *trial, side int) outcome {
		got := amount(value.Impassable(), nil)
		if pool[side].Recovers != nil {
			got = amount(t.f[side].Recovery(pool[side]))
		}
		if all := holds(t, side); steady && got.kind == valued && all.kind == valued {
			got.x = value.Min(got.x, value.Max(all.x, value.Int(0)))
		}
		return got
	}
	ask := func(topic string, q *question) {
		q.aspect, q.pool, q.topic, q.scale, q.field, q.focus = "budget", pool[0].Name, pool[0].Name+topic, moreIsEasier, "legal", focus
		q.queries = func(t *trial, given []word) []query {
			most := func(of func(*trial, int) outcome) value.Value { return value.Max(of(t, 0).x, of(t, 1).x) }
			return nextTurns(t, given, pool[0].Spent, most(holds), most(regains), t.paid(pool))
		}
		c.ask(q)
	}
	read := c.everyRead()[c.space.Of(pool[0].Left)]
	if len(payers) > 0 {
		ask(" in reserve", &question{
			delta: c.shapes.between(pool[0].Allowance, pool[1].Allowance), scenes: payers, look: holds,
			shows: func(t *trial) bool { return read || t.pays(pool) },
		})
	}
	// The payers come first among the scenes, since a step of theirs makes the plainest witness.
	ask(" regained each turn", &question{
		delta: c.shapes.between(pool[0].Recovers, pool[1].Recovers), look: regains, unlimited: "all", stage: (*trial).resetTurn,
		scenes: append(filtered(payers, func(s *scene) bool { return s.move[0] != nil && !c.readsStep(focus) }), c.restScene()),
		shows: func(t *trial) bool {
			if t.move[0] != nil {
				return t.pays(pool)
			}
			return len(payers) > 0 || t.seen[0].kind != t.seen[1].kind
		},
	})
}

// resetTurn gives state that resets each turn to a constant that value, as it has when pools recover.
func (t *trial) resetTurn() bool {
	for side, m := range t.m {
		for _, v := range m.States {
			if x, err := ir.Fold(v.Default, nil); v.Resets == ir.AfterTurn && err == nil {
				t.f[side].Set(v, x)
			}
		}
	}
	return true
}

// nextTurns suggests running a reserve down, and then a step that fits only what the better side regains.
// At rest, it suggests just the end of the turn.
func nextTurns(t *trial, given []word, spent *ir.Var, holds, regains, price value.Value) []query {
	order, end := t.order(given), fixed("end")
	if t.move[0] == nil {
		return []query{{command: "cost", steps: [][]word{order}, repeat: 8}}
	}
	after := minus(regains, price)
	total, _ := value.Add(holds, regains)
	before := value.Min(minus(total, price), total)
	if value.Sign(after) > 0 {
		before = holds
	}
	spending := func(x value.Value) []word { return fixed(notation.Setting(spent.Name, x)) }
	return []query{
		{command: "cost", steps: [][]word{order, end}, repeat: 8},
		{command: "cost", lead: filtered(given, func(w word) bool { return w.of.Lasts() && w.of.Role != ir.Ledger }),
			steps: [][]word{append(end, spending(before)...), slices.Concat(order, spending(after))}},
	}
}

// owedSuffix ends the name of a variable that stands for what a reserve has yet to recover.
const owedSuffix = " owed"

// addAmountsOwed gives a ruleset such a variable for each reserve of which it reads what is left. No
// expression can name that amount, so the cases would otherwise all be those of a first turn.
func addAmountsOwed(r *ir.Ruleset) {
	const window, work = 16, 20_000
	for _, pool := range r.Pools {
		if pool.Recovers == nil || pool.Allowance == nil || !slices.Contains(ir.Reads(r.Exprs()...), pool.Left) {
			continue
		}
		p, most := prove.New(step.New(r)), 0.0
		p.Always(prove.Scene{}, work, func() bool { most = min(p.Eval(pool.Allowance).High(), math.MaxInt32); return true })
		v := parameter(pool.Name+owedSuffix, pool.Spent, len(r.Vars))
		for n := range int64(max(min(most, window), 0) + 1) {
			v.Domain.Values = append(v.Domain.Values, value.Int(n), value.Int(max(int64(most)-n, 0)))
		}
		v.Default, v.Domain.Values, r.Vars = constant(value.Int(0)), sortedValues(v.Domain.Values), append(slices.Clip(r.Vars), v)
	}
}

// A debt is the variable that stands for what is owed to a pool.
type debt struct {
	pool   [2]*ir.Pool
	amount *cases.Variable
}

// debts lists those that bear on what is read.
func (c *comparison) debts(read map[*cases.Variable]bool) (all []debt) {
	for _, pool := range c.pools {
		name := either(pool).Name + owedSuffix
		if i := slices.IndexFunc(c.space.Variables, func(v *cases.Variable) bool { return v.Name == name }); i >= 0 && read[c.space.Of(either(pool).Left)] {
			all = append(all, debt{pool, c.space.Variables[i]})
		}
	}
	return all
}

// owe picks an amount, and has both sides owe it.
func (d debt) owe(t *trial) {
	x, _ := t.f[count(d.amount.Sides[0] == nil)].Get(d.amount.Var())
	for side, pool := range d.pool {
		if pool != nil && pool.Recovers != nil {
			t.f[side].Set(t.m[side].Owed[pool.Index], x)
		}
	}
}
