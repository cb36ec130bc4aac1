package prove

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// Closure widens the states that a scene narrows, until no move, and none of the after-rules given,
// can take one outside. It knows nothing of resets. Each proof on the way has the limit of work;
// after the total, or once a scene on the way is not of use, it gives up and narrows no state.
func (p *Prover) Closure(scene Scene, after []*step.Clauses, limit, total int, ofUse func(Scene) bool) Scene {
	given := scene.Between
	scene = Scene{Only: maps.Clone(scene.Only), Between: map[*ir.Var][2]value.Value{}}
	maps.Copy(scene.Between, given)
	delete(scene.Only, p.m.Builtin.Facing)
	total += p.Work
	for grown := true; grown; {
		grown = false
		for i, clauses := range slices.Concat(p.m.OnMove, after) {
			if scene.Move = nil; i < len(p.m.Moves) {
				scene.Move = p.m.Moves[i]
			}
			p.Work += 1 + len(clauses.Changes)
			for _, changes := range ByState(clauses.Changes) {
				grew := p.grow(scene, clauses, changes, limit)
				if grown = grown || grew; p.Work > total || grew && !ofUse(Scene{Only: scene.Only, Between: scene.Between}) {
					maps.DeleteFunc(scene.Only, func(v *ir.Var, _ []value.Value) bool { return v.Role == ir.State })
					return Scene{Only: scene.Only, Between: given}
				}
			}
		}
	}
	scene.Move = nil
	return scene
}

// ByState groups sets and adds by what they change, and keeps their order.
func ByState(changes []*ir.Clause) [][]*ir.Clause {
	var groups [][]*ir.Clause
	at := map[*ir.Var]int{}
	for _, c := range changes {
		if _, ok := at[c.State]; !ok {
			at[c.State], groups = len(groups), append(groups, nil)
		}
		groups[at[c.State]] = append(groups[at[c.State]], c)
	}
	return groups
}

// grow widens one state if its changes may take it outside the scene, and reports whether it did.
func (p *Prover) grow(scene Scene, among *step.Clauses, changes []*ir.Clause, limit int) bool {
	v := changes[0].State
	d, only := &v.Domain, scene.Only[v]
	ends, ranged := scene.Between[v]
	if only == nil && !ranged {
		return false
	}
	var fresh []value.Value
	var below, above, wide bool
	if p.Always(scene, limit, func() bool {
		s := p.Changed(v, changes)
		if v.Clamped && d.IsRange() {
			s = p.apply(ir.OpMin, p.apply(ir.OpMax, s, One(d.Low)), One(d.High))
		}
		outside := slices.DeleteFunc(slices.Clone(s.list), func(x value.Value) bool { return slices.Contains(only, x) || !d.Contains(x) && !v.Clamped })
		low, high := ends[0], ends[1]
		if !ranged && d.IsRange() {
			low, high = slices.MinFunc(only, value.Compare), slices.MaxFunc(only, value.Compare)
		}
		lower, higher := d.IsRange() && low != d.Low && s.Low() < One(low).High(), d.IsRange() && high != d.High && s.High() > One(high).Low()
		inside := ranged && !lower && !higher || !ranged && !s.wide && len(outside) == 0
		if p.Aside(); inside || p.Stopped(among) {
			return true
		}
		// The last sets that settle nothing are the smallest.
		fresh, below, above, wide, ends = outside, lower, higher, s.wide, [2]value.Value{low, high}
		return false
	}) {
		return false
	}
	delete(scene.Only, v)
	delete(scene.Between, v)
	switch {
	case !ranged && !wide && len(only) < 2*longest && !slices.ContainsFunc(fresh, func(x value.Value) bool { return !d.Contains(x) }):
		scene.Only[v] = slices.Concat(only, fresh)
	case d.IsRange() && (!ranged || below || above):
		if below {
			ends[0] = d.Low
		}
		if above {
			ends[1] = d.High
		}
		scene.Between[v] = ends
	}
	return true
}
