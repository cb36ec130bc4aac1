package diff

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

// limits is all that decides whether a step of a move, or with none the end of a phase, can be paid for.
func (c *comparison) limits(move [2]*ir.Move) *cases.Focus {
	all := &cases.Focus{}
	for side, m := range c.m {
		for _, pool := range m.Pools {
			all = join(all, cases.Limits(m, move[side], pool), &cases.Focus{Exprs: []*ir.Expr{pool.Recovers}})
		}
		for _, phase := range m.Phases {
			all = join(all, focusOn(phase.Clauses))
		}
	}
	return all
}

// severalPhases reports whether a turn has more than one phase on either side.
func (c *comparison) severalPhases() bool {
	return slices.ContainsFunc(c.m[:], func(m *step.Machine) bool { return len(m.Phases) > 1 || m.Phases[0].Times != nil })
}

// phases pairs the phases that both sides have. A turn of one phase meets another, whatever their names.
func (c *comparison) phases() [][2]*ir.Phase {
	if len(c.m[0].Phases) == 1 && len(c.m[1].Phases) == 1 {
		return [][2]*ir.Phase{{c.m[0].Phases[0], c.m[1].Phases[0]}}
	}
	return filtered(byName(c.m[0].Phases, c.m[1].Phases), both)
}

// inPhases compares some clauses of each phase, where that is the current one.
func (c *comparison) inPhases(pick func(side int, clauses *step.Clauses) []*ir.Clause) (*delta, *cases.Focus) {
	d, focus := &delta{key: reading(c.m[0].Builtin.Phase), under: map[value.Value]*delta{}}, &cases.Focus{}
	for _, phase := range c.phases() {
		lists := onSides(func(side int) []*ir.Clause { return pick(side, c.m[side].InPhase[phase[side].Index]) })
		if part := c.shapes.among(lists[0], lists[1]); part != nil {
			d.under[phase[0].Symbol] = part
		}
		focus = join(focus, focusOn(lists[0], lists[1]))
	}
	if len(d.under) == 0 {
		return nil, focus
	}
	return d, focus
}

func (c *comparison) askOfLimits() {
	if c.full() {
		return
	}
	scenes := mapped(filtered(c.moves, both), c.stepScene)
	for _, s := range scenes {
		c.askOfSpans(s)
	}
	for _, pool := range c.pools {
		if c.full() {
			return
		}
		c.askOfPhaseFees(pool, scenes)
		if !both(pool) {
			continue
		}
		payers := filtered(append(slices.Clone(scenes), c.restScene()), func(s *scene) bool { return c.mayPay(s, pool) })
		for _, family := range c.families(payers, pool) {
			c.askOfRoom(pool, family, len(family) == len(payers))
		}
		if pool[0].Recovers != nil || pool[1].Recovers != nil {
			c.askOfReserve(pool, payers)
		}
	}
}

func (c *comparison) mayPay(s *scene, pool [2]*ir.Pool) bool {
	for side, m := range c.m {
		payers := []*step.Clauses{m.AfterPhase, m.AfterTurn}
		if s.move[side] != nil {
			payers = append([]*step.Clauses{s.clauses[side]}, m.InPhase...)
		}
		if slices.ContainsFunc(payers, func(clauses *step.Clauses) bool { return len(pricing(clauses, pool[side])) > 0 }) {
			return true
		}
	}
	return false
}

// budgets returns those that a scene puts on the whole turn.
func (c *comparison) budgets(s *scene, pool [2]*ir.Pool) [2][]*ir.Clause {
	return onSides(func(side int) []*ir.Clause {
		if s.move[side] == nil {
			return c.m[side].Stepless.Pools[pool[side].Index].Budgets
		}
		return s.clauses[side].Pools[pool[side].Index].Budgets
	})
}

// families groups the scenes in which a pool has the same limits, so that one sentence serves them all.
func (c *comparison) families(scenes []*scene, pool [2]*ir.Pool) (all [][]*scene) {
	type likeness struct {
		budgets [2]shape
		alone   *scene
	}
	index := map[likeness]int{}
	for _, s := range scenes {
		budgets := c.budgets(s, pool)
		key := likeness{budgets: onSides(func(side int) shape { return c.shapes.clauses(budgets[side]) })}
		if c.readsStep(join(cases.Limits(c.m[0], s.move[0], pool[0]), cases.Limits(c.m[1], s.move[1], pool[1]))) {
			key.alone = s
		}
		if _, known := index[key]; !known {
			index[key], all = len(all), append(all, nil)
		}
		all[index[key]] = append(all[index[key]], s)
	}
	return all
}

// readsStep reports whether a focus may work out differently from one move to another.
func (c *comparison) readsStep(focus *cases.Focus) bool {
	for v := range c.reads(focus) {
		if role := v.Var().Role; role == ir.Fact || role == ir.Ground || role == ir.StepChoice {
			return true
		}
	}
	return c.readsLeft(focus)
}

// askOfRoom compares what may be spent from a pool: in the whole turn, and in each phase. It is the
// tightest limit that is compared, so it does not matter where a limit is written.
func (c *comparison) askOfRoom(pool [2]*ir.Pool, scenes []*scene, everyone bool) {
	name, budgets := pool[0].Name, c.budgets(scenes[0], pool)
	inTurn := anyOf(c.shapes.between(pool[0].Allowance, pool[1].Allowance), c.shapes.among(budgets[0], budgets[1]))
	inPhase, focus := c.inPhases(func(side int, clauses *step.Clauses) []*ir.Clause { return clauses.Pools[pool[side].Index].Budgets })
	focus = join(focus, focusOn(budgets[0], budgets[1]), &cases.Focus{Exprs: []*ir.Expr{pool[0].Allowance, pool[1].Allowance}})
	unspent := !c.reads(focus)[c.space.Of(pool[0].Spent)]
	watched := map[string]bool{}
	for _, s := range scenes {
		// A step that spans phases fits either way, but may end in another phase.
		spans := s.move[0] != nil && len(s.clauses[0].Spans)+len(s.clauses[1].Spans) > 0
		watched[s.name()] = !spans && c.reads(s.focus)[c.space.Of(pool[0].Spent)]
	}
	whose := ""
	if moves := movesOf(scenes); !everyone {
		whose = " for " + source.List(append(moves, "its end")[:len(scenes)], "or")
	}
	ask := func(per string, d *delta, room func(*step.Frame, *ir.Pool) (step.Limit, error), ledger *ir.Var) {
		c.ask(&question{
			aspect: "budget", pool: name, topic: name + " per " + per + whose, scale: moreIsEasier, field: "legal", delta: d, focus: focus, scenes: scenes,
			secondary: pool[0].Recovers != nil || pool[1].Recovers != nil,
			look: func(t *trial, side int) outcome {
				f := t.f[side]
				if mark := f.Mark(); unspent {
					defer f.Undo(mark)
					f.Set(pool[side].Spent, value.Int(0))
					f.Set(pool[side].SpentInPhase, value.Int(0))
				}
				limit, err := room(f, pool[side])
				return amount(limit.Amount, err)
			},
			shows: func(t *trial) bool {
				if !t.pays(pool) {
					return t.failsAlone() || t.blamePrice()
				}
				// A limit that moves with what is spent may stay ahead of every step, and a forbid that reads
				// it may stand in for the limit.
				return !watched[t.name()] || t.move[0] == nil || t.fitsOneSide(pool, ledger != pool[0].Spent, amountsBetween(t.seen, t.paid(pool))) || t.blamePrice()
			},
			queries: func(t *trial, given []word) []query {
				return append(repeatedStep(t, given), withSpent(t, given, ledger, amountsBetween(t.seen, t.paid(pool))...)...)
			},
		})
	}
	if !c.severalPhases() {
		ask("turn", anyOf(inTurn, inPhase), (*step.Frame).Left, pool[0].SpentInPhase)
		return
	}
	ask("turn", inTurn, (*step.Frame).TurnLeft, pool[0].Spent)
	ask("phase", inPhase, (*step.Frame).Left, pool[0].SpentInPhase)
}

func movesOf(scenes []*scene) []string {
	return without(mapped(scenes, (*scene).name), []string{""})
}

// failsAlone reports whether the step is an error on one side only.
func (t *trial) failsAlone() bool {
	return (t.seen[0].kind == broken || t.seen[1].kind == broken) && t.move[0] != nil && !t.gated() && (t.play(0) == broken) != (t.play(1) == broken)
}

// amountsBetween returns amounts spent at which a price fits under only the greater of two limits.
func amountsBetween(limits [2]outcome, price value.Value) []value.Value {
	low, high := value.Min(limits[0].x, limits[1].x), value.Max(limits[0].x, limits[1].x)
	return []value.Value{minus(high, price), low}
}

// minus returns a − b, but not below 0. Where that fails it is impassable, which no plan can spend.
func minus(a, b value.Value) value.Value {
	x, err := value.Sub(a, b)
	if err != nil {
		return value.Impassable()
	}
	return value.Max(x, value.Int(0))
}

// askOfPhaseFees compares what it costs to draw on a phase. Whether a step draws on one depends on
// its budgets, so an edit to those may move a fee as well.
func (c *comparison) askOfPhaseFees(pool [2]*ir.Pool, scenes []*scene) {
	if len(scenes) == 0 {
		return
	}
	fees, focus := c.inPhases(func(side int, clauses *step.Clauses) []*ir.Clause { return pricing(clauses, pool[side]) })
	topic := "the fee per phase"
	if !c.severalPhases() {
		topic = "the fee per turn"
	}
	shows := func(t *trial) bool {
		return t.permitted("") && (t.play(0) != t.play(1) || t.pricesDiffer())
	}
	fee := func(t *trial, side int) outcome {
		phase, err := t.f[side].Phase()
		if err != nil {
			return failed(err)
		}
		return t.price(side, t.m[side].InPhase[phase.Index], pool[side])
	}
	name := either(pool).Name
	c.ask(&question{
		aspect: "price", pool: name, topic: topic, unit: name, scale: moreIsHarder, field: "cost." + name,
		delta: fees, focus: focus, scenes: scenes, look: fee, shows: shows, queries: repeatedStep,
	})
	if len(focus.Clauses) == 0 {
		return
	}
	budgets, all := c.inPhases(func(_ int, clauses *step.Clauses) []*ir.Clause {
		return filtered(clauses.All, func(c *ir.Clause) bool { return c.Kind == ir.Budget })
	})
	c.ask(&question{
		aspect: "price", pool: name, topic: topic, lead: "in " + name + ", due for steps that pay", field: "cost." + name, secondary: true,
		delta: budgets, focus: all, scenes: scenes, look: (*trial).limited, queries: repeatedStep,
		shows: func(t *trial) bool { return t.permitted("") && t.feesDiffer() },
	})
}

// feesDiffer reports whether the phase's fee is due for the step on one side only, though that side may
// be unable to pay it.
func (t *trial) feesDiffer() bool {
	return t.play(0) != t.play(1) && t.o[0].Refusal.Reason != step.OverBudget && t.o[1].Refusal.Reason != step.OverBudget || t.pricesDiffer()
}

// limited names the pools in which the current phase has something to draw on.
func (t *trial) limited(side int) outcome {
	f := t.f[side]
	phase, err := f.Phase()
	if err != nil {
		return failed(err)
	}
	names, open := []string{}, true
	for _, pool := range f.M.Pools {
		limit, err := f.Budget(f.M.InPhase[phase.Index], pool)
		if err != nil {
			return failed(err)
		}
		if open = open && !limit.Finite(); limit.Finite() && value.Sign(limit.Amount) > 0 {
			names = append(names, pool.Name)
		}
	}
	switch slices.Sort(names); {
	case open:
		return described("anything")
	case len(names) == 0:
		return described("nothing")
	default:
		return described(source.List(names, "or"))
	}
}
