package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

// endFocus is all that the end of a phase or turn may evaluate, but for limits.
func (c *comparison) endFocus() *cases.Focus {
	return focusOn(c.m[0].AfterPhase.All, c.m[1].AfterPhase.All, c.m[0].AfterTurn.All, c.m[1].AfterTurn.All)
}

func (c *comparison) restScene() *scene {
	focus := join(c.endFocus(), c.limits([2]*ir.Move{}))
	for _, state := range c.states {
		if state[0].Resets != 0 || state[1].Resets != 0 {
			focus.Exprs = append(focus.Exprs, reading(state[0]), reading(state[1]))
		}
	}
	return &scene{focus: focus}
}

func (c *comparison) askOfEnds() {
	rest := c.restScene()
	c.askOfEnd("ending a phase", [2]*step.Clauses{c.m[0].AfterPhase, c.m[1].AfterPhase}, rest, false)
	c.askOfEnd("ending the turn", [2]*step.Clauses{c.m[0].AfterTurn, c.m[1].AfterTurn}, rest, true)
	for _, state := range c.states {
		if state[0].Resets == state[1].Resets {
			continue
		}
		c.ask(&question{
			aspect: "state", topic: state[0].Name, lead: "resets", field: "state." + state[0].Name, scenes: []*scene{rest},
			delta: always(state[0].NameSpan, state[1].NameSpan), focus: &cases.Focus{},
			look: func(_ *trial, side int) outcome {
				return described([...]string{"never", "each phase", "each turn"}[state[side].Resets])
			},
			shows: func(t *trial) bool { return t.endsDiffer(true) || t.endsDiffer(false) }, queries: endings,
		})
	}
	c.askOfPhases()
}

func (c *comparison) askOfEnd(topic string, clauses [2]*step.Clauses, rest *scene, ofTurn bool) {
	for _, q := range c.aspects(clauses) {
		if q.delta == nil {
			continue
		}
		q.topic, q.scenes, q.queries = topic, []*scene{rest}, endings
		q.shows = func(t *trial) bool { return t.endsDiffer(true) || !ofTurn && t.endsDiffer(false) }
		if ofTurn && len(c.m[0].AfterPhase.Forces)+len(c.m[1].AfterPhase.Forces) > 0 {
			q.shows = nil // a forced step comes between, and may lead anywhere
		} else if ofTurn && c.followsPhase(q) {
			// The case is not the position that these rules see, so only the whole end can tell.
			q.delta = &delta{parts: []*delta{{}, q.delta}}
			q.focus, q.look, q.shows = rest.focus, wholeEnd(q), nil
		}
		c.ask(q)
	}
}

// followsPhase reports whether a question about the end of a turn reads what the end of its last
// phase has just changed.
func (c *comparison) followsPhase(q *question) bool {
	read := c.reads(q.focus)
	changed := func(v *ir.Var) bool { return read[c.space.Of(v)] || q.field == "state."+v.Name }
	for _, m := range c.m {
		if slices.ContainsFunc(m.States, func(v *ir.Var) bool { return v.Resets == ir.AfterPhase && changed(v) }) ||
			slices.ContainsFunc(m.AfterPhase.All, func(c *ir.Clause) bool {
				return c.State != nil && changed(c.State) || c.Pool != nil && changed(c.Pool.Spent)
			}) {
			return true
		}
	}
	return false
}

// An ending is what came of ending a phase, beside what is in the step's outcome.
type ending struct {
	outcome
	// state has, for each state of both sides, the value that the answer shows and the one that lasts.
	state [][2]value.Value
}

// end ends the current phase on one side, in its first or last repeat, and takes that back.
func (t *trial) end(side int, last bool) ending {
	f, o := t.f[side], t.outcome(side)
	defer f.Undo(f.Mark())
	phase, err := f.Phase()
	if err == nil && last && phase.Times != nil {
		var times value.Value
		times, err = f.Get(f.M.Times[phase.Index])
		f.Set(f.M.Nth, times)
	}
	if o.Explain = true; err == nil {
		err = f.Next(o)
	}
	o.Explain = false
	e := ending{outcome: verdictOf(o, err)}
	if e.kind != allowed {
		return e
	}
	e.state = make([][2]value.Value, len(t.states))
	for i, state := range t.states {
		if !t.changedByEnds(state) {
			continue
		}
		x, _ := f.Get(state[side])
		e.state[i] = [2]value.Value{t.shown(side, state[side], x), x}
	}
	return e
}

// shown returns a state as an answer shows it: as it is now, unless the last step reset it.
func (t *trial) shown(side int, v *ir.Var, now value.Value) value.Value {
	if i := slices.IndexFunc(t.o[side].BeforeResets, func(c step.Change) bool { return c.Var == v }); i >= 0 {
		return t.o[side].BeforeResets[i].Value
	}
	return now
}

func (c *comparison) changedByEnds(state [2]*ir.Var) bool {
	for side, m := range c.m {
		changes := func(c *ir.Clause) bool { return c.State == state[side] }
		if state[side].Resets != 0 || slices.ContainsFunc(m.AfterPhase.Changes, changes) || slices.ContainsFunc(m.AfterTurn.Changes, changes) {
			return true
		}
	}
	return false
}

func (t *trial) endsDiffer(last bool) bool {
	a, b := t.end(0, last), t.end(1, last)
	if a.kind != allowed || b.kind != allowed {
		return a.differs(b.outcome)
	}
	return t.pricesDiffer() || !slices.Equal(a.state, b.state) || t.eventsDiffer()
}

func (t *trial) eventsDiffer() bool { return !t.eventsGo(Same) }

// eventsGo reports whether the last steps that were played have the same effects and forces, and checks that are
// the same or go in a direction.
func (t *trial) eventsGo(direction string) bool {
	for i, lists := range [][2][]step.Event{{t.o[0].Checks, t.o[1].Checks}, {t.o[0].Effects, t.o[1].Effects}} {
		for _, e := range slices.Concat(lists[0], lists[1]) {
			events := onSides(func(side int) []step.Event { return named(lists[side], e.Clause.Name) })
			seen := onSides(func(side int) outcome { return eventsOutcome(events[side]) })
			if e.Clause.Odds != nil && direction != Same {
				seen[1] = seen[0] // its chance says which way it goes
			}
			if isEffect := i == 1; seen[0].differs(seen[1]) && (isEffect || moreIsHarder.direction(seen) != direction) ||
				e.Clause.Odds != nil && !t.oddsGo(events, direction) {
				return false
			}
		}
	}
	return !forcesOutcome(t.o[0].Forces...).differs(forcesOutcome(t.o[1].Forces...))
}

func named(events []step.Event, name string) []step.Event {
	return filtered(events, func(e step.Event) bool { return e.Clause.Name == name })
}

// wholeEnd looks at a question's aspect in all that the end of a turn does.
func wholeEnd(q *question) func(*trial, int) outcome {
	return func(t *trial, side int) outcome {
		e := t.end(side, true)
		switch {
		case q.aspect == "legality" || e.kind == broken || e.kind == foreign:
			return e.outcome
		case e.kind == refused && q.aspect != "price":
			return outcome{kind: foreign}
		case e.kind == refused:
			return e.outcome
		case q.aspect == "price":
			i := slices.IndexFunc(t.pools, func(pool [2]*ir.Pool) bool { return either(pool).Name == q.unit })
			return amount(t.lastPrice(side, t.pools[i][side]), nil)
		case q.inOutcome != nil:
			return q.inOutcome(side, t.o[side])
		}
		x := e.state[slices.IndexFunc(t.states, func(s [2]*ir.Var) bool { return "state."+s[0].Name == q.field })]
		if x[0] != x[1] {
			return described(fmt.Sprintf("%s, then %s", x[0], x[1]))
		}
		return amount(x[0], nil)
	}
}

// askOfPhases compares which phases a turn has, and how often each comes.
func (c *comparison) askOfPhases() {
	names := onSides(func(side int) []string { return ir.Names(c.m[side].Phases) })
	if len(names[0]) == 1 && len(names[1]) == 1 && names[0][0] != names[1][0] {
		c.note("the turn's one phase is renamed, which is no change in play: %s → %s", names[0][0], names[1][0])
	} else if !slices.Equal(names[0], names[1]) {
		f := &finding{topic: "the phases of a turn", reach: float64(len(c.allMoves)), Change: Change{Aspect: "phases", Direction: Neither}}
		f.Effect = strings.Join(names[0], ", ") + " → " + strings.Join(names[1], ", ")
		f.Old.Lines, f.New.Lines = c.phaseLines(0, names[1]), c.phaseLines(1, names[0])
		// Where the turns stay as long as they were, only the name of some phase can show it.
		const mostTried = 32
		next := query{command: "cost", steps: [][]word{fixed("next")}}
		queries := []query{{command: "cost", steps: next.steps, repeat: 2 * step.MaxTimes}}
		for n := 3; n <= mostTried; n++ {
			queries = append(queries, next.times(n))
		}
		c.declare(f, "turns", queries...)
	}
	for _, phase := range c.phases() {
		times := onSides(func(side int) *ir.Expr {
			if phase[side].Times == nil {
				return &ir.Expr{Op: ir.OpConst, Value: value.Int(1), Span: phase[side].NameSpan}
			}
			return phase[side].Times
		})
		q := c.values(times, &question{aspect: "phases", topic: "the phase " + phase[1].Name, lead: "comes", unit: "times", scale: moreIsEasier, field: "turns"})
		q.queries = func(_ *trial, given []word) []query {
			return []query{{command: "cost", lead: given, steps: [][]word{fixed("next")}, repeat: 2 * step.MaxTimes}}
		}
		c.ask(q)
	}
}

// phaseLines returns the lines of a side's phases that are not in the same place on the other.
func (c *comparison) phaseLines(side int, others []string) []Line {
	moved := filtered(c.m[side].Phases, func(p *ir.Phase) bool { return p.Index >= len(others) || others[p.Index] != p.Name })
	return declared(mapped(moved, func(p *ir.Phase) *ir.Decl { return &p.Decl })...)
}
