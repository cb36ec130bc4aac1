package diff

import (
	"math/bits"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

// A gate is one forbid, and the side that it is tried on.
type gate struct {
	step.Clauses
	side int
	// reads is all that decides it, or nil if that is not known.
	reads map[*cases.Variable]bool
}

// deciders returns all that an evaluation may depend on. It is nil where the focus names something
// that is worked out from other variables.
func (c *comparison) deciders(focus *cases.Focus) map[*cases.Variable]bool {
	read := c.names(focus)
	for _, twin := range c.m[0].Twins() {
		if read[c.space.Of(twin.Left)] {
			read[c.space.Of(twin.Entered)], read[c.space.Of(c.m[0].Builtin.Distance)] = true, true
		}
	}
	for v := range read {
		if v.Hidden || c.apart[v] || v.Var().Builtin == ir.FindBuiltin("left.") {
			return nil
		}
	}
	return read
}

// affordance returns all that decides whether a scene's step can be paid for, or nil.
func (c *comparison) affordance(s *scene) map[*cases.Variable]bool {
	focus := join(c.limits(s.move), focusOn(filtered(slices.Concat(s.move[0].Clauses, s.move[1].Clauses), func(c *ir.Clause) bool {
		return c.Pool != nil || c.Kind == ir.Spans
	})))
	for _, m := range c.m {
		focus.Exprs = append(focus.Exprs, mapped(m.Phases, func(p *ir.Phase) *ir.Expr { return p.Times })...)
	}
	read := c.deciders(focus)
	for _, v := range c.space.Variables {
		if read != nil && v.Var().Role == ir.Ledger {
			read[v] = true
		}
	}
	return read
}

// A backjump shortens the search for a way past the forbids. When one refuses, the picks that it does
// not read cannot be to blame, so the search goes straight back to the last one that it does. Without
// that, a case that one forbid always refuses would be tried under every value that the others read.
type backjump struct {
	// blamed holds, for each pick, the earlier ones that had a part in refusing its values so far.
	blamed [64]uint64
	walker *cases.Walker
	// priced is what decides whether the step can be afforded.
	priced map[*cases.Variable]bool
	// refusalReads is what the refusal of the case at hand read, or nil for anything.
	refusalReads map[*cases.Variable]bool
}

// showsIn reports whether the difference that the first picks of a case make can show in it.
func (in *inquiry) showsIn(t *trial, c *cases.Case, first int) bool {
	t.refusalReads = nil
	shows := in.shows == nil || in.shows(t)
	if shows {
		t.refusalReads, shows = nil, c.Real()
	}
	if picks := c.Picks(); len(picks) < len(t.blamed) {
		c.Settle(t.retreat(picks, first))
	} else {
		for i := range t.blamed {
			t.blamed[i] = 1<<i - 1
		}
	}
	return shows
}

// retreat returns how many picks stay as they are for now, the last of them to take its next value.
func (t *trial) retreat(picks cases.Picks, first int) int {
	among := func(n int, is func(*cases.Variable) bool) (set uint64) {
		for i := range n {
			set |= uint64(count(is(picks[i].Variable))) << i
		}
		return set
	}
	causes := among(len(picks), func(v *cases.Variable) bool { return t.refusalReads == nil || t.refusalReads[v] })
	for last := bits.Len64(causes) - 1; last >= first; last = bits.Len64(causes) - 1 {
		t.blamed[last] |= causes &^ (1 << last)
		if !picks[last].Last() {
			clear(t.blamed[last+1:])
			return last + 1
		}
		causes = t.blamed[last] | among(last, func(v *cases.Variable) bool { return t.walker.Narrows(v, picks[last].Variable) })
	}
	clear(t.blamed[:])
	return first
}
