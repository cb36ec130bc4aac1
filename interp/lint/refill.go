package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/prove"
)

func freeRefillCheck() check {
	return check{
		code: "free-refill", summary: "A free step in place can `set` back what moving uses up, at any time.",
		reason: "The state then limits nothing. A refill is left alone if it has a price or a check, or if anything\n" +
			"but inputs and the state itself decides when it is allowed, as with one at a well or once a turn.",
		finders: []finder{{"free refills", findFreeRefills, 1}},
	}
}

func findFreeRefills(p *pass) {
	for _, move := range p.m.Chosen() {
		// Where a rule on every move stops this one, there is no moving either.
		own := slices.DeleteFunc(slices.Clone(move.Clauses), func(c *ir.Clause) bool { return c.Rule != nil && c.Rule.On == nil })
		sets := slices.DeleteFunc(slices.Clone(own), func(c *ir.Clause) bool { return c.State == nil })
		if p.work += len(move.Clauses); p.exhausted() || len(sets) == 0 || slices.ContainsFunc(sets, func(c *ir.Clause) bool { return !p.isRefill(c) }) {
			continue
		}
		groups, changed := prove.ByState(sets), changedStates(sets)
		if slices.ContainsFunc(p.reads(clausesFocus(own)), func(v *ir.Var) bool { return v.Role != ir.Input && !changed[v] }) || !p.freeInPlace(move) {
			continue
		}
		ways := make([]int, len(groups))
		for i, changes := range groups {
			ways[i] = p.refillWay(move, changes)
		}
		if !slices.Contains(ways, 0) {
			p.findRefill(move, groups[0], ways[0])
		}
	}
}

func (p *pass) isRefill(c *ir.Clause) bool {
	return c.Kind == ir.Set && c.State.Type.Kind == value.Number && c.State != p.m.Builtin.Facing && !p.countsFrom(c.Value, c.State)
}

// refillWay returns the way, 1 or -1, in which a state is better and in which some sets can take it, if
// going somewhere or the passing of time takes it the other way. Otherwise it returns 0.
func (p *pass) refillWay(by *ir.Move, sets []*ir.Clause) int {
	v := sets[0].State
	for _, way := range [...]int{1, -1} {
		if better, worse := p.weigh(v, way, by); !better || worse || !p.shifts(by.Name, sets, way) {
			continue
		}
		for _, move := range p.m.Moves {
			if !move.InPlace() && p.shifts(move.Name, changesTo(v, p.m.OnMove[move.Index]), -way) {
				return way
			}
		}
		if p.shifts("", changesTo(v, p.m.AfterPhase), -way) || p.shifts("", changesTo(v, p.m.AfterTurn), -way) {
			return way
		}
	}
	return 0
}

func (p *pass) findRefill(move *ir.Move, sets []*ir.Clause, way int) {
	v := sets[0].State
	p.findLoop(move, sets, p.shiftsInPlace(sets, way), func(l loop) bool {
		plan, a := p.round(l, 1)
		if a != nil {
			f := p.warn(freeRefillCheck, sets[0].Span, "%s puts %s back for nothing, whenever the mover likes, so %[2]s limits nothing; give it a cost, or a `forbid` that says when it is allowed", move.Name, v.Name)
			f.Witness, f.plays, f.near = costWitness(plan), true, move.Clauses
		}
		return a != nil
	})
}
