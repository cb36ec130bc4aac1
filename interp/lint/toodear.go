package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/prove"
)

func tooDearCheck() check {
	return check{
		code: "too-dear", summary: "A terrain or a multiplier makes every step cost more than there is to spend.",
		reason: "It then acts as a wall. Often one number is in feet and another in squares, or a multiplier was\n" +
			"written as a percentage. Where a wall is meant, `impassable` or a `forbid` tells the player why.",
		finders: []finder{{"terrains and multipliers that nobody can afford", findTooDear, 1}},
	}
}

func findTooDear(p *pass) {
	terrain, costs := p.m.Builtin.Terrain, p.m.TerrainProperties[0]
	// A move that can never be taken is reported for itself.
	dead, only := map[*ir.Move]bool{}, map[*ir.Var][]value.Value{}
	var moving []prove.Scene
	for _, move := range p.m.Moves {
		if dead[move] = p.neverAffordable(move); !dead[move] && !move.InPlace() {
			moving = append(moving, prove.Scene{Move: move, Only: only})
		}
	}
	for _, t := range p.m.Terrains {
		only[terrain] = []value.Value{t.Symbol}
		if cost := costs.Values[t.Symbol]; t.Span.File == p.own && cost != nil && !cost.Type.Impassable && p.pricesOut(moving, nil) {
			p.warn(tooDearCheck, t.NameSpan, "every step into %s costs more than there is to spend; lower its cost, raise the limit, or write `impassable`", t.Name)
		}
	}
	for c, scenes := range p.ownClauses() {
		scenes = slices.DeleteFunc(slices.Clone(scenes), func(scene prove.Scene) bool { return scene.Move == nil || dead[scene.Move] || scene.Move.InPlace() })
		if c.Kind == ir.Multiplier && !c.Value.Type.Impassable && p.pricesOut(scenes, c) {
			p.warn(tooDearCheck, c.Value.Span, "with the multiplier %s, every step costs more than there is to spend; write 2 for twice the cost and 1 / 2 for half, or `forbid` the step", c.Owner.Name)
		}
	}
}

// pricesOut reports whether all the steps of some scenes are refused, and some of them for their price.
// If a clause is given, only the steps to which it applies count.
func (p *pass) pricesOut(scenes []prove.Scene, where *ir.Clause) bool {
	ruledOut := func(move *ir.Move) bool {
		return where != nil && !p.prover.Applies(where).MayHold() || p.prover.Refused() || p.priceless(move)
	}
	return p.inAll(scenes, func(move *ir.Move) bool {
		if where != nil && !p.prover.Applies(where).Holds() {
			return !p.prover.Applies(where).MayHold()
		}
		if p.work += len(p.m.Phases); !slices.ContainsFunc(p.m.Phases, func(phase *ir.Phase) bool {
			return !slices.ContainsFunc(p.m.Pools, func(pool *ir.Pool) bool { return p.tooDear(move, phase, pool) })
		}) {
			return true
		}
		p.prover.Aside()
		return ruledOut(move)
	}) && !p.inAll(scenes, ruledOut) && !p.exhausted()
}
