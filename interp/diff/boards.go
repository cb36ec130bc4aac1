package diff

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

func (c *comparison) findForced() {
	c.forced, c.forcible = map[string]bool{}, map[string]bool{}
	for _, move := range c.allMoves {
		c.forced[either(move).Name] = !slices.ContainsFunc(move[:], func(m *ir.Move) bool { return m != nil && !m.Forced })
	}
	for side, m := range c.m {
		c.causes[side] = sync.OnceValue(func() []cases.Cause { return cases.Causes(c.ctx, step.New(rulesOf(c.rules[side]))) })
		for _, move := range m.Forcible() {
			c.forcible[move.Name] = true
		}
	}
}

// chosen reports whether a plan for both sides may name a move.
func (c *comparison) chosen(move [2]*ir.Move) bool {
	return both(move) && !move[0].Forced && !move[1].Forced
}

// cause returns steps that force a move: those of the new side, so that both play one plan, unless it has none.
func (c *comparison) cause(move string) []notation.Step {
	if steps := cases.Leading(c.causes[1](), move).Steps; steps != nil {
		return steps
	}
	return cases.Leading(c.causes[0](), move).Steps
}

// forces asks what some clauses force.
func (c *comparison) forces(clauses [2]*step.Clauses) *question {
	return c.about([2][]*ir.Clause{clauses[0].Forces, clauses[1].Forces}, &question{
		aspect: "forced", lead: "then", none: "nothing", field: "forced",
		inOutcome: func(_ int, o *step.Outcome) outcome { return forcesOutcome(o.Forces...) },
		look: func(t *trial, side int) outcome {
			force, err := t.f[side].Forced(clauses[side].Forces)
			if err != nil {
				return failed(err)
			} else if force.Clause == nil {
				return forcesOutcome()
			}
			return forcesOutcome(force)
		},
	})
}

func forcesOutcome(forces ...step.Force) outcome {
	if len(forces) == 0 {
		return outcome{kind: absent}
	}
	return described(strings.Join(mapped(forces, func(f step.Force) string { return f.String() }), " and "))
}

// forcedFact sums up the forced steps of an answer.
func forcedFact(steps []interp.Step) fact {
	const listed = 3
	var all []string
	for _, s := range steps {
		for _, forced := range s.Forced {
			text := forced.Move
			if direction := slices.IndexFunc(forced.Facts, func(x interp.Named) bool { return x.Name == "direction" }); direction >= 0 {
				text += " toward " + forced.Facts[direction].Value.String()
			}
			if forced.Stopped != "" {
				text += " refused"
			}
			all = append(all, text)
		}
	}
	f := fact{field: "forced", value: strings.Join(all, ", "), said: "then " + strings.Join(all, ", ")}
	if all == nil {
		f.said = "no forced step"
	} else if len(all) > listed {
		f.said = fmt.Sprintf("%d forced steps", len(all))
	}
	return f
}

// compareWays reports a move that can be chosen on one side only, or that goes along other links.
func (c *comparison) compareWays(move [2]*ir.Move) {
	report := func(words [2]string, direction string, queries ...query) {
		f := declarationChange("range", "the move "+move[1].Name, words[0]+" → "+words[1], decls(move))
		f.declarative, f.Moves, f.Direction = false, []string{move[1].Name}, direction
		c.declare(f, "", queries...)
	}
	if side := count(move[0].Forced); move[0].Forced != move[1].Forced {
		words := onSides(func(side int) string { return []string{"may be chosen", "only forced"}[count(move[side].Forced)] })
		report(words, []string{Harder, Easier}[side], query{command: "cost", steps: [][]word{c.legalStep(side, move[side])}})
	}
	kinds := onSides(func(side int) []string { return ir.Names(move[side].Along) })
	if slices.Equal(kinds[0], kinds[1]) {
		return
	}
	// A plan takes the first kind that leads there, so only further kinds at the end leave every plan as it was.
	direction := Neither
	if side := count(len(kinds[1]) > len(kinds[0])); len(kinds[1-side]) > 0 && slices.Equal(kinds[1-side], kinds[side][:len(kinds[1-side])]) && !c.forcible[move[1].Name] {
		direction = []string{Harder, Easier}[side]
	}
	queries := mapped(append(distinct(kinds[0], kinds[1]), ""), func(kind string) query {
		return query{command: "cost", steps: [][]word{without(fixed(move[1].Name, "link."+kind+"=true"), fixed("link.=true"))}}
	})
	report(onSides(func(side int) string {
		if len(kinds[side]) == 0 {
			return "to neighbours"
		}
		return "along " + source.List(kinds[side], "or")
	}), direction, queries...)
}

func (c *comparison) compareLinks() {
	for _, l := range byName(c.m[0].Links, c.m[1].Links) {
		if c.oneSided("the link", decls(l), "", query{command: "eval", expression: either(l).Taken.Name}); both(l) {
			c.compareAliases("link", decls(l), [2][]string{l[0].Aliases, l[1].Aliases})
		}
	}
}

// compareWalls reports that other things stop the reach of a figure.
func (c *comparison) compareWalls(f [2]*ir.Figure) {
	if !f[0].StopsAtWalls && !f[1].StopsAtWalls || !slices.ContainsFunc([]*ir.Var{f[0].Near, f[0].WasNear, f[0].Leaving}, func(v *ir.Var) bool {
		return c.everyRead()[c.space.Of(v)]
	}) {
		return
	}
	effect := []string{"goes through walls → stops at them", "stops at walls → goes through them"}[count(f[0].StopsAtWalls)]
	if f[0].StopsAtWalls == f[1].StopsAtWalls {
		if effect = "other things stop it"; !c.wallsDiffer() {
			return
		}
	}
	change := declarationChange("map", "the reach of the figure "+f[1].Name, effect, decls(f))
	change.declarative = false
	c.declare(change, "")
}

// wallsDiffer reports whether a terrain or an edge may be impassable on one side only.
func (c *comparison) wallsDiffer() bool {
	return slices.ContainsFunc(filtered(byName(c.m[0].Terrains, c.m[1].Terrains), both), func(t [2]*ir.Entry) bool {
		costs := onSides(func(side int) *ir.Expr { return c.m[side].TerrainProperties[0].Values[t[side].Symbol] })
		return (costs[0].Type.Impassable || costs[1].Type.Impassable) && c.shapes.expr(costs[0]) != c.shapes.expr(costs[1])
	}) || slices.ContainsFunc(byName(c.m[0].Edges, c.m[1].Edges), func(e [2]*ir.Edge) bool {
		if both(e) {
			return e[0].Impassable != e[1].Impassable
		}
		return !either(e).Impassable && c.knowsMapName(count(e[1] == nil), append([]string{either(e).Name}, either(e).Aliases...))
	})
}

// judgeForced doubts what may let the mover who is better off be forced a step that the other is spared.
func (s *slack) judgeForced(moves []*ir.Move) {
	for _, move := range moves {
		for _, c := range move.Clauses {
			pays := c.Pool != nil && c.Kind != ir.Multiplier && c.Kind != ir.Budget && (s.trends[c.Pool.Left] != ir.Steady || s.free)
			if pays || s.trendOf(ir.Exprs(c)...) != ir.Steady {
				s.doubt(c.Span, "with more to spare, the mover may have to take a forced step that was refused")
			}
		}
	}
}
