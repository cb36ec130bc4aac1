package diff

import (
	"fmt"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/interp/internal/cases"
)

// leftovers spares a question that reads left.POOL from trying every allowance with every amount
// spent. What is left is worked out first, and of the cases that leave the same only one goes on.
// A nil *leftovers skips nothing.
type leftovers struct {
	pools [][2]*ir.Pool
	// direct holds the variables that matter in some other way too.
	direct map[*cases.Variable]bool
	// first holds the picks that first led to each sum of what matters.
	first map[string]string
	// skipped holds the variables of which some values were skipped.
	skipped map[*cases.Variable]bool
	// last is the picks of the case before, as far as what is left reads them.
	last cases.Picks
}

func (in *inquiry) leftovers() *leftovers {
	s := in.scenes[0]
	if len(in.scenes) > 1 || s.move[0] == nil || in.aspect != "price" && in.aspect != "legality" || in.topic != "" || !in.readsLeft(in.focus) {
		return nil
	}
	rules := filtered(slices.Concat(s.move[0].Clauses, s.move[1].Clauses), func(c *ir.Clause) bool { return c.Kind != ir.Budget })
	focus := join(focusOn(rules), s.ranges())
	l := &leftovers{direct: in.names(focus), first: map[string]string{}, skipped: map[*cases.Variable]bool{}}
	for _, pool := range slices.Concat(in.m[0].Pools, in.m[1].Pools) {
		// Each of these bounds the other.
		if spent, inPhase := in.space.Of(pool.Spent), in.space.Of(pool.SpentInPhase); l.direct[spent] || l.direct[inPhase] {
			l.direct[spent], l.direct[inPhase] = true, true
		}
	}
	l.pools = filtered(in.pools, func(p [2]*ir.Pool) bool { return l.direct[in.space.Of(either(p).Left)] })
	return l
}

// repeats reports whether the case at hand leaves what an earlier one did.
func (l *leftovers) repeats(t *trial, c *cases.Case) bool {
	if l == nil {
		return false
	}
	var lefts []outcome
	for _, pool := range l.pools {
		for side, p := range pool {
			if p != nil {
				lefts = append(lefts, amount(t.f[side].Get(p.Left)))
			}
		}
	}
	picks := c.Picks()
	if l.last != nil && slices.EqualFunc(picks, l.last, func(a, b cases.Pick) bool { return a.Variable == b.Variable && a.Value == b.Value }) {
		return false
	}
	var key, all string
	for _, left := range lefts {
		key += fmt.Sprint(left.kind, left.x.String(), ";")
	}
	for _, p := range picks {
		word := notation.Setting(p.Name, p.Value) + " "
		if all += word; l.direct[p.Variable] || !p.Var().Lasts() {
			key += word
		}
	}
	if first, seen := l.first[key]; seen && first != all {
		for _, p := range picks {
			l.skipped[p.Variable] = !l.direct[p.Variable]
		}
		return true
	}
	l.first[key], l.last = all, slices.Clone(picks)
	return false
}

// markSkipped makes no claim about the variables whose values were not all tried.
func (l *leftovers) markSkipped(groups []*group) {
	for _, g := range groups {
		for i, c := range g.columns {
			if l != nil && l.skipped[c.Variable] && g.box[i] != nil {
				g.box[i], g.rough, g.vague = nil, true, append(g.vague, int32(i))
			}
		}
	}
}
