package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/prove"
)

func unreadCostsCheck() check {
	return check{
		code: "unread-costs", summary: "Terrains differ in cost, but no move reads the costs.",
		reason: "A terrain's cost is charged only where a move says `terrain.cost`. Rules that work a price out from\n" +
			"the terrain in some other way, such as a table, are left alone, and so are moves that pass over.",
		finders: []finder{{"terrain costs that nothing reads", findUnreadCosts, 1}},
	}
}

func findUnreadCosts(p *pass) {
	m, costs := p.m, p.m.TerrainProperties[0]
	var first, other *ir.Entry
	for _, t := range m.Terrains {
		switch cost := costs.Values[t.Symbol]; {
		case cost == nil || cost.Is(value.Impassable()) || p.blocksOrCosts(cost, first):
		case first == nil:
			first = t
		case other == nil && t.Span.File == p.own:
			other = t
		}
	}
	if other == nil || !slices.ContainsFunc(m.Moves, func(move *ir.Move) bool {
		return !move.InPlace() && !move.PassesOver && !move.Forced && move.Along == nil
	}) {
		return
	}
	read := false
	for _, c := range m.Clauses() {
		for _, root := range ir.Exprs(c) {
			priced := root == c.Value && c.Pool != nil
			root.Walk(func(e *ir.Expr) bool {
				switch p.work++; e.Op {
				case ir.OpProperty:
					read = read || e.Property == costs || priced && e.Type.Kind != value.Boolean && slices.Contains(m.TerrainProperties, e.Property)
					return false
				case ir.OpVar:
					read = read || e.Var == costs.Crossed || priced && (e.Var == m.Builtin.Terrain || e.Var == m.Builtin.From)
				}
				return !read
			})
		}
	}
	if !read {
		p.warn(unreadCostsCheck, other.NameSpan, "no move reads the costs of terrains, so %s is as quick as %s; write `cost = terrain.cost` in the moves that it should slow", other.Name, first.Name)
	}
}

// blocksOrCosts reports whether a terrain's cost is just another's wherever it is not impassable.
func (p *pass) blocksOrCosts(cost *ir.Expr, other *ir.Entry) bool {
	if other == nil {
		return false
	}
	usual := p.m.TerrainProperties[0].Values[other.Symbol]
	return usual == nil || cost.Text() == usual.Text() || p.always(prove.Scene{}, func() bool {
		a, b := p.prover.Eval(cost), p.prover.Eval(usual)
		return a.Is(value.Impassable()) || b.Is(value.Impassable()) || a.High() <= b.Low() && b.High() <= a.Low()
	})
}

func impassableDefaultCheck() check {
	return check{
		code: "impassable-default", summary: "The first terrain is impassable.",
		reason: "The first terrain is the default. It fills open ground and a map's empty cells, and a plan without a map\n" +
			"steps into it.",
		finders: []finder{{"a default that is impassable", findImpassableDefault, 1}},
	}
}

func findImpassableDefault(p *pass) {
	blocks := func(t *ir.Entry) bool { return p.m.TerrainProperties[0].Values[t.Symbol].Is(value.Impassable()) }
	if i := slices.IndexFunc(p.m.Terrains, func(t *ir.Entry) bool { return !blocks(t) }); i > 0 {
		p.warn(impassableDefaultCheck, p.m.Terrains[0].NameSpan, "%s comes first, so it is the default terrain, and without a map every step is refused; put %s first",
			p.m.Terrains[0].Name, p.m.Terrains[i].Name)
	}
}
