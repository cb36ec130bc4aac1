package diff

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

// The bounds on a search of plans: its work when it only double-checks, its work when an answer hangs
// on it, and the share of that which the cases of one step may take.
const (
	briefPlay    = 300_000
	thoroughPlay = 6_000_000
	stepsInPlay  = 40
)

// A lockstep plays the same plans under both rulesets, shortest first and over any number of turns, until
// the two part. A plan may give any state at any step, and any input or choice in each turn. So a position
// holds only the ledger, the inputs and choices that this turn has read, and state on which the sides disagree.
type lockstep struct {
	*comparison
	// harder, if not nil, is the side that is said to be. The sides then part only where the other is worse.
	harder *int
	// inputs, if not nil, holds the only inputs that may leave their defaults.
	inputs map[string][]value.Value
	// accept replays a plan on which the sides seem to part, and returns nil if it will not do.
	accept func(query) *proof

	walker *cases.Walker
	// ledger lists the entries of each side that can matter. The others are always 0.
	ledger [2][]*ir.Var
	// amounts holds the names that the size of a price or a limit reads.
	amounts map[string]bool
	queue   []*position
	// seen holds for each position the least that the easier side had saved there, by pool.
	seen    map[string][]value.Value
	replays int

	// proof is the plan that was accepted. Without one, open is false if no plan at all parts the sides.
	proof *proof
	open  bool
}

// A position is where a plan leaves both sides.
type position struct {
	held [2]map[*ir.Var]value.Value
	// begun and moved are whether this turn has had a step, and a move.
	begun, moved bool
	// saved is how much less the easier side has paid, by pool.
	saved []value.Value
	// order is the last step of the plan, and before where it began.
	order  []word
	before *position
}

// search plays plans until one is accepted, none is left, or the work is done.
func (l *lockstep) search(limit int) *lockstep {
	l.walker, l.seen, l.open = l.space.NewWalker(), map[string][]value.Value{}, l.narrowed || l.inputs != nil || len(l.forcible) > 0
	start := &position{saved: make([]value.Value, len(l.pools))}
	for side, m := range l.m {
		start.held[side], l.ledger[side] = map[*ir.Var]value.Value{}, l.entries(m)
		if slices.ContainsFunc(m.All, func(v *ir.Var) bool { return v.Role == ir.Ledger && l.pins[v.Name] != nil }) {
			l.open = true // no plan keeps to such a pin
			return l
		}
	}
	trials, work := l.trials(), 0
	for l.queue = []*position{start}; len(l.queue) > 0; l.queue = l.queue[1:] {
		for _, t := range trials {
			if work > limit || l.proof != nil || l.replays > mostReplays || l.ctx.Err() != nil {
				l.open = true
				return l
			}
			q := cases.Question{Move: t.name(), Focus: t.focus, Only: l.only(), Keep: l.keeps, Limit: limit / stepsInPlay}
			cover := l.walker.Each(l.ctx, q, func(c *cases.Case) bool { return l.advance(l.queue[0], t, c) })
			const setUp = 100
			work, l.open = work+cover.Work+setUp, l.open || !l.covers(cover)
		}
	}
	return l
}

// covers reports whether the cases of a step stand for all that it can do. Like the verdict "same", it
// trusts a window to meet each condition both ways, but not to give every amount that can be paid.
func (l *lockstep) covers(cover cases.Coverage) bool {
	if l.amounts == nil {
		l.amounts = map[string]bool{}
		for _, m := range l.m {
			exprs := mapped(filtered(m.Clauses(), func(c *ir.Clause) bool { return c.Pool != nil }), func(c *ir.Clause) *ir.Expr { return c.Value })
			for _, pool := range m.Pools {
				exprs = append(exprs, pool.Allowance, pool.Recovers)
			}
			maps.Copy(l.amounts, setOf(ir.Names(ir.Reads(exprs...))))
		}
	}
	if l.harder == nil {
		cover.Bounds = filtered(cover.Bounds, func(b cases.Bound) bool { return l.amounts[b.Name] })
	}
	return cover.Proved()
}

// trials returns one for each move that both sides have, and one for ending a phase.
func (l *lockstep) trials() []*trial {
	rest := l.restScene()
	for _, m := range l.m {
		// A value that this step cannot tell from another may be told apart by a later one.
		rest.focus = join(rest.focus, focusOn(m.Clauses()))
		for _, move := range m.Moves {
			rest.focus.Exprs = append(rest.focus.Exprs, move.Nearest, move.Farthest)
		}
	}
	return mapped(append(mapped(filtered(l.moves, l.chosen), l.stepScene), rest), func(s *scene) *trial {
		whole := *s
		whole.focus = join(s.focus, rest.focus)
		return l.newTrial(&whole, l.walker)
	})
}

func (l *lockstep) only() map[string][]value.Value {
	if l.inputs != nil {
		return l.inputs
	}
	return l.pins
}

// keeps picks the variables that a plan leaves alone. State that one side lacks is among them, since a
// plan for both sides cannot name it.
func (l *lockstep) keeps(v *cases.Variable) bool {
	role := v.Var().Role
	return l.apart[v] || role == ir.Ledger || role == ir.Input && l.inputs != nil || role == ir.State && slices.Contains(v.Sides, nil)
}

// entries lists the parts of a ledger that a limit or a rule may read.
func (c *comparison) entries(m *step.Machine) []*ir.Var {
	entries := slices.Concat([]*ir.Var{m.Builtin.Phase, m.Nth, m.Drawn}, m.Owed, m.Times)
	for _, pool := range m.Pools {
		budgeted := func(clauses *step.Clauses) bool { return len(clauses.Pools[pool.Index].Budgets) > 0 }
		read := c.everyRead()[c.space.Of(pool.Spent)]
		if read || pool.Allowance != nil || slices.ContainsFunc(m.OnMove, budgeted) {
			entries = append(entries, pool.Spent)
		}
		if read || slices.ContainsFunc(m.InPhase, budgeted) {
			entries = append(entries, pool.SpentInPhase)
		}
	}
	return without(entries, []*ir.Var{nil})
}

// advance takes one step from a position on both sides, and reports whether the search goes on.
func (l *lockstep) advance(from *position, t *trial, c *cases.Case) bool {
	for side, f := range t.f {
		for v, x := range from.held[side] {
			f.Set(v, x)
		}
	}
	to := &position{before: from, saved: slices.Clone(from.saved)}
	kinds := onSides(func(side int) kind { return l.take(t, side, to) })
	if !c.Real() || kinds[0] == foreign || kinds[1] == foreign || l.harder != nil && kinds[*l.harder] != allowed {
		return true
	}
	legal := kinds == [2]kind{}
	parts := kinds[0] != kinds[1]
	if legal {
		parts = l.arrive(t, to)
	}
	if fresh := legal && l.record(to); !fresh && !parts {
		return true
	}
	if to.order = t.order(t.words(c)); t.move[0] == nil && l.harder == nil && l.severalPhases() {
		to.order[0].text = "next"
	}
	if parts {
		l.open, l.replays, l.proof = true, l.replays+1, l.accept(to.plan())
	}
	return l.proof == nil && l.replays <= mostReplays
}

// take plays the trial's step on one side as a plan would, notes in to what came of it, and takes it back.
func (l *lockstep) take(t *trial, side int, to *position) kind {
	f, m := t.f[side], l.m[side]
	defer f.Enter(t.move[side])
	defer f.Undo(f.Mark())
	f.Leave()
	for _, times := range without(m.Times, []*ir.Var{nil}) {
		if _, err := f.Get(times); err != nil {
			return failed(err).kind
		}
	}
	err := f.BeginTurn()
	if err != nil {
		return failed(err).kind
	}
	o := t.outcome(side)
	o.Explain = false
	if t.move[side] != nil {
		err = inFirstPhase(f, t.move[side], o)
	} else {
		// What is promised of a direction is promised of plans that end whole turns.
		o.Explain = l.harder == nil
		for more := true; more; more = l.harder != nil && err == nil && !o.Refused() && !o.TurnEnded {
			err = f.Next(o)
		}
	}
	to.begun, to.moved = !o.TurnEnded, !o.TurnEnded && (to.before.moved || t.move[side] != nil)
	to.held[side] = map[*ir.Var]value.Value{}
	for _, v := range m.All {
		lasts := v.Role == ir.State || v.Role == ir.TurnChoice && to.moved || v.Role == ir.Input && to.begun ||
			v.Role == ir.Ledger && slices.Contains(l.ledger[side], v) && (!o.TurnEnded || !slices.Contains(m.Times, v))
		if x, known := f.Peek(v); known && lasts {
			to.held[side][v] = x
		}
	}
	f.Work += len(m.All) / 4
	return verdictOf(o, err).kind
}

// inFirstPhase makes a move in the first phase of this turn that takes it.
func inFirstPhase(f *step.Frame, move *ir.Move, o *step.Outcome) error {
	for {
		mark, paid, checks, effects := f.Mark(), slices.Clone(o.Price), len(o.Checks), len(o.Effects)
		if err := f.Step(move, step.Way{}, o); err != nil || !o.Refused() {
			return err
		}
		f.Undo(mark)
		if last, err := f.InLastPhase(); err != nil || last {
			return err
		}
		o.Refusal, o.Price, o.Checks, o.Effects = step.Refusal{}, paid, o.Checks[:checks], o.Effects[:effects]
		if err := f.Next(o); err != nil || o.Refused() {
			return err
		}
	}
}

// arrive completes the position after a step that both sides allow, and reports whether they parted in it.
func (l *lockstep) arrive(t *trial, to *position) (parts bool) {
	held := func(side int, v *ir.Var) value.Value {
		if _, known := to.held[side][v]; !known {
			to.held[side][v], _ = t.f[side].Get(v)
		}
		return to.held[side][v]
	}
	for _, v := range l.space.Variables {
		pair, role := [2]*ir.Var(v.Sides), v.Var().Role
		_, before := to.held[0][pair[0]]
		_, after := to.held[1][pair[1]]
		if !both(pair) || !before && !after || role == ir.Ledger || l.apart[v] {
			continue
		}
		lasting := onSides(func(side int) value.Value { return held(side, pair[side]) })
		parts = parts || lasting[0] != lasting[1] || t.shown(0, pair[0], lasting[0]) != t.shown(1, pair[1], lasting[1])
		if role == ir.State && lasting[0] == lasting[1] {
			delete(to.held[0], pair[0])
			delete(to.held[1], pair[1])
		}
	}
	if l.harder == nil {
		slots := onSides(func(side int) [2]value.Value {
			return [2]value.Value{value.Int(int64(l.m[side].PhaseOf(held(side, l.m[side].Builtin.Phase)).Index)), held(side, l.m[side].Nth)}
		})
		return parts || slots[0] != slots[1] || t.pricesDiffer() || t.eventsDiffer()
	}
	hard := *l.harder
	l.open = l.open || !t.eventsGo([]string{Easier, Harder}[hard])
	for i, pool := range l.pools {
		less, _ := value.Sub(t.lastPrice(hard, pool[hard]), t.lastPrice(1-hard, pool[1-hard]))
		to.saved[i], _ = value.Add(to.saved[i], less)
	}
	return slices.ContainsFunc(to.saved, func(x value.Value) bool { return value.Sign(x) < 0 })
}

// record queues a position, unless the search has been there with no more saved in any pool.
func (l *lockstep) record(p *position) bool {
	var key strings.Builder
	key.WriteString(strconv.FormatBool(p.begun) + strconv.FormatBool(p.moved))
	for side, m := range l.m {
		for _, v := range m.All {
			if x, known := p.held[side][v]; known {
				key.WriteString(x.String())
			}
			key.WriteByte(0)
		}
	}
	least, known := l.seen[key.String()]
	if !known {
		least = slices.Clone(p.saved)
		l.seen[key.String()] = least
	}
	for i, x := range p.saved {
		known, least[i] = known && value.Compare(least[i], x) <= 0, value.Min(least[i], x)
	}
	if !known {
		l.queue = append(l.queue, p)
	}
	return !known
}

// plan returns the steps that lead to a position. An input goes back to the first step of its turn, and a
// choice for the turn to its first move.
func (p *position) plan() query {
	var steps [][]word
	waiting := map[ir.Role][]word{}
	for ; p.before != nil; p = p.before {
		order := p.order
		for _, role := range []ir.Role{ir.TurnChoice, ir.Input} {
			own := filtered(order, func(w word) bool { return w.of != nil && w.of.Role == role })
			order, waiting[role] = without(order, own), distinct(own, waiting[role])
			if !p.before.begun || role == ir.TurnChoice && !p.before.moved {
				order, waiting[role] = append(order, waiting[role]...), nil
			}
		}
		steps = append(steps, order)
	}
	slices.Reverse(steps)
	return query{command: "cost", steps: steps}
}
