package diff

import (
	"fmt"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

// The names of two variables that stand for a second terrain under the mover: where a step ends, and
// where it began. No file can declare a name with a space.
const alsoEntered, alsoLeft = "also over", "also leaving"

func addSecondTerrains(r *ir.Ruleset) {
	for _, name := range []string{alsoEntered, alsoLeft} {
		r.Vars = append(slices.Clip(r.Vars), parameter(name, r.Builtin.Terrain, len(r.Vars)))
	}
}

// askOfRanks compares the steps of a large mover over two terrains, where the dearer of them, which is
// the one that counts, is another on each side. Of more than two, some two show the same.
func (c *comparison) askOfRanks() {
	pair := c.reranked()
	if pair == nil {
		return
	}
	if !c.large() {
		c.stacked = fmt.Sprintf("%s and %s may not cost in the same order, which can matter on a map that has both in one cell", pair[0], pair[1])
		return
	}
	for _, s := range mapped(filtered(c.moves, both), c.stepScene) {
		c.askOfRanked(s, "", s.clauses, join(c.limits(s.move), s.ranges()))
	}
	others := c.limits([2]*ir.Move{})
	for _, m := range c.m {
		others.Exprs = append(others.Exprs, mapped(m.Reports, func(f *ir.Formula) *ir.Expr { return f.Body })...)
	}
	c.askOfRanked(c.restScene(), "ending a phase", [2]*step.Clauses{c.m[0].AfterPhase, c.m[1].AfterPhase}, nil)
	c.askOfRanked(c.restScene(), "ending the turn", [2]*step.Clauses{c.m[0].AfterTurn, c.m[1].AfterTurn}, others)
}

func (c *comparison) large() bool {
	return slices.ContainsFunc(c.m[:], func(m *step.Machine) bool { return c.shapes.expr(m.Grid.Footprint) != c.shapes.value(value.Int(1)) })
}

// factsMayPart reports whether one step on one map may have other facts on each side, at least once their
// states differ: which terrain is the dearest under the mover, what it crosses, or its bearing.
func (c *comparison) factsMayPart() bool {
	return c.large() && c.reranked() != nil || slices.ContainsFunc(c.m[:], func(m *step.Machine) bool {
		varies := func(p *ir.Property) bool {
			return (p == m.TerrainProperties[0] || c.everyRead()[c.space.Of(p.Crossed)]) &&
				slices.ContainsFunc(ir.Reads(cases.Values(p)...), func(v *ir.Var) bool { return v.Role != ir.Input })
		}
		return slices.ContainsFunc(m.TerrainProperties, varies) || slices.ContainsFunc(m.Clauses(), func(c *ir.Clause) bool { return c.State == m.Builtin.Facing })
	})
}

// reranked returns two terrains of which the dearer may be another on each side, or nil.
func (c *comparison) reranked() []string {
	const most = 256 // of more, any two may be
	terrains := filtered(byName(c.m[0].Terrains, c.m[1].Terrains), both)
	costs := func(t [2]*ir.Entry) [2]*ir.Expr {
		return onSides(func(side int) *ir.Expr { return c.m[side].TerrainProperties[0].Values[t[side].Symbol].Bare() })
	}
	kept := func(t [2]*ir.Entry) bool {
		return c.shapes.expr(costs(t)[0]) == c.shapes.expr(costs(t)[1]) && (t[0] == c.m[0].Terrains[0]) == (t[1] == c.m[1].Terrains[0])
	}
	for _, a := range filtered(terrains, func(t [2]*ir.Entry) bool { return !kept(t) }) {
		for _, b := range without(terrains, [][2]*ir.Entry{a}) {
			winners := onSides(func(side int) outcome {
				return dearer(c.m[side], a[0].Symbol, b[0].Symbol, func(cost *ir.Expr, _ value.Value) (value.Value, error) { return ir.Fold(cost, nil) })
			})
			if winners[0].kind != valued || winners[0] != winners[1] || len(terrains) > most {
				return []string{a[0].Name, b[0].Name}
			}
		}
	}
	return nil
}

// dearer returns the one of two terrains that counts.
func dearer(m *step.Machine, a, b value.Value, eval func(cost *ir.Expr, terrain value.Value) (value.Value, error)) outcome {
	indexes := mapped([]value.Value{a, b}, func(x value.Value) int { return slices.Index(m.Terrains, m.TerrainOf(x)) })
	slices.Sort(indexes)
	best, err := legend.Dearest(m.Ruleset, indexes, func(i int) (value.Value, error) {
		return eval(m.TerrainProperties[0].Values[m.Terrains[i].Symbol], m.Terrains[i].Symbol)
	})
	return amount(m.Terrains[best].Symbol, err)
}

// askOfRanked asks about each aspect of some clauses that reads the terrain. If others, which are limits
// and the like, read it too, it is enough that another terrain counts.
func (c *comparison) askOfRanked(s *scene, topic string, clauses [2]*step.Clauses, others *cases.Focus) {
	standing := func(t *trial, side int) outcome {
		if s.move[side] != nil {
			return outcome{kind: t.standing(side, ""), why: refusalOf(t.o[side])}
		}
		o := t.outcome(side)
		return verdictOf(o, t.f[side].Forbid(clauses[side], o))
	}
	all := c.aspects(clauses)
	all[0].look, all[0].focus = standing, focusOn(clauses[0].Forbids, clauses[1].Forbids)
	if c.m[0].MayBlock() || c.m[1].MayBlock() {
		all[0].focus.Exprs = []*ir.Expr{reading(c.m[0].Builtin.Terrain)}
	}
	for _, q := range all[1:] {
		q.shows = func(t *trial) bool { return standing(t, 0).kind == allowed && standing(t, 1).kind == allowed }
	}
	if others != nil {
		all = append(all, &question{aspect: "map", lead: "limits and reports read", focus: others, look: func(t *trial, side int) outcome {
			b := &t.m[side].Builtin
			left, _ := t.f[side].Get(b.From)
			entered, _ := t.f[side].Get(b.Terrain)
			return described(fmt.Sprintf("%s from %s", entered, left))
		}})
	}
	b := &c.m[0].Builtin
	for _, q := range all {
		read := c.names(join(q.focus, focusOn(clauses[0].Forbids, clauses[1].Forbids)))
		if own := c.names(q.focus); !own[c.space.Of(b.Terrain)] && !own[c.space.Of(b.From)] {
			continue
		}
		seconds := map[*cases.Variable]*ir.Var{}
		// At rest and in place, the terrain left is the terrain entered.
		if read[c.space.Of(b.Terrain)] || s.move[0] == nil || s.move[0].Nearest != nil || c.m[0].Grid.Kind == grid.Free {
			seconds[c.space.Of(b.Terrain)] = c.m[0].Vars[len(c.m[0].Vars)-2]
		}
		if read[c.space.Of(b.From)] && s.move[0] != nil {
			seconds[c.space.Of(b.From)] = c.m[0].Vars[len(c.m[0].Vars)-1]
		}
		q.focus = join(q.focus, &cases.Focus{Exprs: slices.Concat(
			[]*ir.Expr{c.m[0].Grid.Footprint, c.m[1].Grid.Footprint}, cases.Values(c.m[0].TerrainProperties[0]), cases.Values(c.m[1].TerrainProperties[0]),
			mapped([]*ir.Var{b.Terrain, b.From}, reading), mapped(c.m[0].Vars[len(c.m[0].Vars)-2:], reading),
		)})
		q.topic, q.scenes, q.needsMap, q.secondary, q.queries = topic, []*scene{s}, true, true, func(*trial, []word) []query { return nil }
		q.delta, q.stage = &delta{blame: onSides(func(side int) []source.Span { return mapped(cases.Values(c.m[side].TerrainProperties[0]), spanOf) })}, func(t *trial) bool { return t.straddle(seconds) }
		c.ask(q)
	}
}

func refusalOf(o *step.Outcome) string {
	if !o.Refused() {
		return ""
	}
	return o.Refusal.Message()
}

// straddle puts a large mover over a second terrain beside the one that was picked, and gives each side
// the one that it counts. It reports false unless the first counts on the old side and the second on the new.
func (t *trial) straddle(seconds map[*cases.Variable]*ir.Var) (swapped bool) {
	if size, err := t.f[1].Eval(t.m[1].Grid.Footprint); err != nil || value.Compare(size, value.Int(1)) <= 0 {
		return false
	}
	// In place, the cell left is the cell entered, so that is set last.
	for _, v := range []*cases.Variable{t.space.Of(t.m[0].Builtin.From), t.space.Of(t.m[0].Builtin.Terrain)} {
		if seconds[v] == nil {
			continue
		}
		first, err := t.f[0].Stored(v.Sides[0])
		second, failed := t.f[0].Get(seconds[v])
		if err != nil || failed != nil || t.m[1].TerrainOf(first) == nil || t.m[1].TerrainOf(second) == nil {
			return false
		}
		for side, f := range t.f {
			counts := dearer(f.M, first, second, func(cost *ir.Expr, terrain value.Value) (value.Value, error) {
				defer f.Undo(f.Mark())
				f.Set(v.Sides[side], terrain) // a terrain's cost may read the very fact that is being settled
				return f.Eval(cost)
			})
			if counts.x != [2]value.Value{first, second}[side] {
				return false
			}
			f.Set(v.Sides[side], counts.x)
		}
		swapped = swapped || first != second
	}
	return swapped
}
