package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

func (c *comparison) askOfMoves() {
	for _, move := range filtered(c.moves, both) {
		if c.full() {
			return
		}
		s := c.stepScene(move)
		c.askOfChoices(s)
		c.askOfReach(s)
		c.compareWays(move)
		for _, q := range c.aspects(s.clauses) {
			q.scenes, q.queries = []*scene{s}, oneStep
			switch q.aspect {
			case "reroll":
				q.shows, q.queries = (*trial).taken, repeatedStep
			case "legality":
				c.addPassability(q, s)
				q.shows = (*trial).standingDiffers
			case "price":
				q.shows = func(t *trial) bool { return t.permitted(q.unit) }
			default:
				q.shows = (*trial).taken
			}
			c.ask(q)
		}
	}
}

func (c *comparison) stepScene(move [2]*ir.Move) *scene {
	if s := c.stepScenes[move]; s != nil {
		return s
	}
	s := &scene{move: move, clauses: onSides(func(side int) *step.Clauses { return c.m[side].OnMove[move[side].Index] })}
	s.own[0], s.own[1] = unmatched(s.clauses[0].Forbids, s.clauses[1].Forbids, c.shapes.clause)
	s.gates = without(s.clauses[0].Forbids, s.own[0])
	s.focus = join(focusOn(move[0].Clauses, move[1].Clauses), c.limits(move))
	if len(s.clauses[0].Spans)+len(s.clauses[1].Spans) > 0 {
		s.focus = join(s.focus, c.endFocus())
	}
	c.stepScenes[move] = s
	return s
}

// aspects returns the questions about two sets of clauses, a move's or those that run after a phase
// or turn, without their scenes.
func (c *comparison) aspects(clauses [2]*step.Clauses) []*question {
	var forbids [2]step.Clauses
	forbids[0].Forbids, forbids[1].Forbids = unmatched(clauses[0].Forbids, clauses[1].Forbids, c.shapes.clause)
	all := []*question{c.about([2][]*ir.Clause{forbids[0].Forbids, forbids[1].Forbids}, &question{
		aspect: "legality", field: "legal",
		look: func(t *trial, side int) outcome {
			o := t.outcome(side)
			return verdictOf(o, t.f[side].Forbid(&forbids[side], o))
		},
	})}
	c.noteRewordings(clauses)
	all = append(all, c.forces(clauses))
	for _, pool := range c.pools {
		all = append(all, c.price(clauses, pool))
	}
	for _, state := range c.states {
		all = append(all, c.change(clauses, state))
	}
	for _, kind := range []ir.ClauseKind{ir.Check, ir.Effect} {
		events := onSides(func(side int) []*ir.Clause {
			return filtered(clauses[side].All, func(c *ir.Clause) bool { return c.Kind == kind })
		})
		for _, name := range distinct(mapped(slices.Concat(events[0], events[1]), func(c *ir.Clause) string { return c.Name })) {
			lists := onSides(func(side int) []*ir.Clause {
				return filtered(events[side], func(c *ir.Clause) bool { return c.Name == name })
			})
			if slices.ContainsFunc(slices.Concat(lists[0], lists[1]), func(c *ir.Clause) bool { return c.Odds != nil }) {
				all = append(all, c.rolled(name, lists)...)
			} else {
				all = append(all, c.event(kind, name, lists))
			}
		}
	}
	return all
}

// about makes a question one about some clauses of each side.
func (c *comparison) about(clauses [2][]*ir.Clause, q *question) *question {
	q.delta, q.focus = c.shapes.among(clauses[0], clauses[1]), focusOn(clauses[0], clauses[1])
	return q
}

func (c *comparison) noteRewordings(clauses [2]*step.Clauses) {
	type worded struct {
		shape  shape
		reason string
	}
	olds, news := unmatched(clauses[0].Forbids, clauses[1].Forbids, func(f *ir.Clause) worded { return worded{c.shapes.clause(f), f.Name} })
	for _, old := range olds {
		if i := slices.IndexFunc(news, func(f *ir.Clause) bool { return c.shapes.clause(f) == c.shapes.clause(old) }); i >= 0 {
			c.note("a refusal is reworded, which is no change in play: %q → %q", source.Clip(old.Name), source.Clip(news[i].Name))
		}
	}
}

// pricing returns the clauses that make up a price in a pool, which may be nil.
func pricing(clauses *step.Clauses, pool *ir.Pool) []*ir.Clause {
	if pool == nil {
		return nil
	}
	p := &clauses.Pools[pool.Index]
	return slices.Concat(p.Costs, p.Multipliers, p.Fees, p.Shapes)
}

func (t *trial) price(side int, clauses *step.Clauses, pool *ir.Pool) outcome {
	if pool == nil {
		return amount(value.Int(0), nil)
	}
	o := t.outcome(side)
	x, err := t.f[side].Price(clauses, pool, o)
	if err == nil && o.Refused() {
		return verdictOf(o, nil)
	}
	return amount(x, err)
}

func (c *comparison) price(clauses [2]*step.Clauses, pool [2]*ir.Pool) *question {
	name := either(pool).Name
	return c.about(onSides(func(side int) []*ir.Clause { return pricing(clauses[side], pool[side]) }), &question{
		aspect: "price", pool: name, unit: name, scale: moreIsHarder, field: "cost." + name,
		look: func(t *trial, side int) outcome { return t.price(side, clauses[side], pool[side]) },
	})
}

func (c *comparison) change(clauses [2]*step.Clauses, state [2]*ir.Var) *question {
	lists := onSides(func(side int) []*ir.Clause {
		return filtered(clauses[side].Changes, func(c *ir.Clause) bool { return c.State == state[side] })
	})
	q := c.about(lists, &question{
		aspect: "state", lead: state[0].Name + " afterwards:", field: "state." + state[0].Name,
		look: func(t *trial, side int) outcome {
			changes, err := t.f[side].Changes(lists[side])
			if len(changes) > 0 {
				return amount(changes[0].Value, err)
			} else if err != nil {
				return failed(err)
			}
			return amount(t.f[side].Get(state[side]))
		},
	})
	// Where the domain itself has changed, that is a change of its own.
	if len(lists[0]) > 0 && state[0].Clamped != state[1].Clamped {
		q.delta = anyOf(q.delta, always(state[0].NameSpan, state[1].NameSpan))
	}
	return q
}

// event asks about the checks or effects of one name. A check is a risk, and a higher target a
// greater one; an effect may be a fall or a boon.
func (c *comparison) event(kind ir.ClauseKind, name string, lists [2][]*ir.Clause) *question {
	q := &question{aspect: "effect", lead: "effect " + name, none: "none", field: "effects." + name}
	if kind == ir.Check {
		q = &question{aspect: "check", lead: fmt.Sprintf("check %q", source.Clip(name)), none: "none", scale: moreIsHarder, field: "checks"}
	}
	return c.about(lists, q.ofEvents(name, lists, func(_ int, events []step.Event) outcome { return eventsOutcome(events) }))
}

// ofEvents makes a question one about what read says of the checks or effects of one name.
func (q *question) ofEvents(name string, lists [2][]*ir.Clause, read func(side int, events []step.Event) outcome) *question {
	q.inOutcome = func(side int, o *step.Outcome) outcome {
		return read(side, named(map[bool][]step.Event{true: o.Effects, false: o.Checks}[q.aspect == "effect"], name))
	}
	q.look = func(t *trial, side int) outcome {
		happened, err := t.f[side].Events(lists[side], t.outcome(side).Checks)
		if t.o[side].Checks = happened; err != nil {
			return failed(err)
		}
		return read(side, happened)
	}
	return q
}

// aRoll stands for a check without a target.
const aRoll = "a roll"

// eventsOutcome sums effects of one name, and lists checks.
func eventsOutcome(events []step.Event) outcome {
	if len(events) == 0 {
		return outcome{kind: absent}
	}
	if first := events[0].Clause; first.Kind == ir.Check && (len(events) > 1 || first.Value == nil) {
		return described(strings.Join(mapped(events, func(e step.Event) string {
			if e.Clause.Value == nil {
				return aRoll
			}
			return e.Value.String()
		}), " and "))
	}
	total := events[0].Value
	for _, e := range events[1:] {
		var err error
		if total, err = value.Add(total, e.Value); err != nil {
			return failed(err)
		}
	}
	return amount(total, nil)
}

// addPassability widens a question about forbids to the cells and edges that stop a step.
func (c *comparison) addPassability(q *question, s *scene) {
	blocking := onSides(func(side int) *ir.Property {
		cost := *c.m[side].TerrainProperties[0]
		cost.Values = map[value.Value]*ir.Expr{}
		for symbol, e := range c.m[side].TerrainProperties[0].Values {
			if other := c.m[1-side]; other.TerrainOf(symbol) != nil && (e.Type.Impassable || other.TerrainProperties[0].Values[symbol].Type.Impassable) {
				cost.Values[symbol] = e
			}
		}
		return &cost
	})
	stops := c.shapes.byEntry(reading(c.m[0].Builtin.Terrain), blocking[0], blocking[1])
	if stops != nil {
		q.focus = join(q.focus, &cases.Focus{Exprs: []*ir.Expr{stops.key}})
	}
	if s.move[0].PassesOver != s.move[1].PassesOver {
		stops = anyOf(stops, always(s.move[0].NameSpan, s.move[1].NameSpan))
	}
	for _, edge := range byName(c.m[0].Edges, c.m[1].Edges) {
		if bars := onSides(func(side int) bool { return edge[side] != nil && edge[side].Impassable }); bars[0] != bars[1] {
			spans := onSides(func(side int) (at source.Span) {
				if edge[side] != nil {
					at = edge[side].NameSpan
				}
				return at
			})
			stops = anyOf(stops, always(spans[0], spans[1]))
		}
	}
	if stops == nil {
		return
	}
	forbids := q.look
	q.delta, q.look = anyOf(q.delta, stops), func(t *trial, side int) outcome {
		o := t.outcome(side)
		if got := verdictOf(o, t.f[side].Passable(s.move[side], step.Way{}, o)); got.kind != allowed {
			return got
		}
		return forbids(t, side)
	}
}

func reading(v *ir.Var) *ir.Expr { return &ir.Expr{Op: ir.OpVar, Var: v, Type: v.Type} }

// askOfReach compares how far a move goes, and whether it keeps to the lines of the grid.
func (c *comparison) askOfReach(s *scene) {
	a, b := s.move[0], s.move[1]
	c.ask(&question{
		aspect: "range", lead: "range", field: "legal", scenes: []*scene{s},
		delta: anyOf(c.shapes.between(a.Nearest, b.Nearest), c.shapes.between(a.Farthest, b.Farthest)),
		focus: s.ranges(),
		look:  (*trial).reach, direction: widening, queries: oneStep,
		shows: func(t *trial) bool {
			inRange := onSides(func(side int) outcome {
				o := t.outcome(side)
				return verdictOf(o, t.f[side].InRange(s.move[side], step.Way{}, o))
			})
			return inRange[0].differs(inRange[1]) && t.standingDiffers()
		},
	})

	free := onSides(func(side int) bool {
		return s.move[side].AnyDirection && (c.m[side].Grid.Kind != grid.Free || s.move[side].Nearest != nil)
	})
	if free[0] == free[1] {
		return
	}
	c.ask(&question{
		aspect: "range", field: "legal", needsMap: true, scenes: []*scene{s},
		delta: always(a.NameSpan, b.NameSpan), focus: &cases.Focus{Exprs: []*ir.Expr{c.m[0].Grid.Size}},
		look: func(_ *trial, side int) outcome {
			return described([]string{"along the grid's lines", "in any direction"}[count(free[side])])
		},
		direction: func([2]outcome) string { return []string{Harder, Easier}[count(free[1])] },
		shows:     func(t *trial) bool { return t.cells() >= 2 && t.permitted("") },
		queries:   crookedSteps,
	})
}

// cells returns how many whole cells the step covers.
func (t *trial) cells() int64 {
	f := t.f[0]
	distance, _ := f.Get(f.M.Builtin.Distance)
	if f.M.Grid.Kind == grid.Free {
		size, _ := f.Eval(f.M.Grid.Size)
		distance, _ = value.Div(distance, size)
	}
	n, _ := value.Whole(value.Floor(distance))
	return n
}

const noRange = "none"

func (t *trial) reach(side int) outcome {
	nearest, farthest, err := t.f[side].Range(t.move[side])
	if nearest = value.Max(nearest, value.Int(0)); t.m[side].Grid.Kind != grid.Free {
		nearest, farthest = value.Ceil(nearest), value.Floor(farthest)
	}
	switch {
	case err != nil:
		return failed(err)
	case value.Compare(nearest, farthest) > 0:
		return described(noRange)
	case nearest == farthest:
		return described(nearest.String())
	case value.IsImpassable(farthest):
		return described(nearest.String() + "..any")
	default:
		return described(nearest.String() + ".." + farthest.String())
	}
}

// widening weighs two ranges as reach describes them.
func widening(o [2]outcome) string {
	ends := onSides(func(side int) (ends [2]value.Value) {
		words := strings.Split(o[side].x.String(), "..")
		for i, word := range []string{words[0], words[len(words)-1]} {
			var err error
			if ends[i], err = value.Parse(word); err != nil {
				ends[i] = value.Impassable()
			}
		}
		return ends
	})
	covers := func(a, b int) bool {
		return o[b].x.String() == noRange || value.Compare(ends[a][0], ends[b][0]) <= 0 && value.Compare(ends[a][1], ends[b][1]) >= 0
	}
	switch {
	case covers(1, 0):
		return Easier
	case covers(0, 1):
		return Harder
	default:
		return Neither
	}
}
