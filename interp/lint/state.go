package lint

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/internal/cases"
)

func readAfterResetCheck() check {
	return check{
		code: "read-after-reset", summary: "State is read just after it was reset.",
		reason: "A turn ends in this order: the `after phase` rules, the phase's resets, the `after turn` rules, the\n" +
			"turn's resets, and then `recovers`. What comes after a reset sees only the starting value.",
		finders: []finder{{"state that is read after its reset", findReadsAfterResets, 1}},
	}
}

func neverSetCheck() check {
	return check{
		code: "never-set", summary: "The rules read a state that nothing changes.",
		reason: "It keeps its starting value, so the rules that wait for another never apply. What comes from\n" +
			"outside the rules is an `input`. A state that the plan of some test gives is taken to be such.",
		finders: []finder{{"state that nothing sets", findNeverSet, 1}},
	}
}

func findReadsAfterResets(p *pass) {
	changed, late := changedStates(p.m.Clauses()), changedStates(p.m.AfterTurn.Changes)
	// The file answers for the reading, or else for the reset.
	warn := func(at source.Span, v *ir.Var, format string) {
		other, message := v.NameSpan, "it resets here"
		if at.File != p.own {
			at, other, message = other, at, "it is read here"
		}
		p.warn(readAfterResetCheck, at, format, v.Name).relate(other, message)
	}
	for _, pool := range p.m.Pools {
		for _, v := range p.reads(&cases.Focus{Exprs: []*ir.Expr{pool.Recovers}}) {
			if changed[v] && (v.Resets == ir.AfterTurn || v.Resets == ir.AfterPhase && !late[v]) {
				warn(pool.Recovers.Span, v, "%s is reset before a pool recovers, so `recovers` sees only its starting value; "+
					"copy it to a state that does not reset, in a rule `after turn`, and read that")
			}
		}
	}
	for _, c := range p.m.AfterTurn.All {
		for _, e := range ir.Exprs(c) {
			for _, v := range p.reads(&cases.Focus{Exprs: []*ir.Expr{e}}) {
				if changed[v] && v.Resets == ir.AfterPhase && !p.exhausted() {
					warn(e.Span, v, "%s is reset when the phase ends, so a rule after the turn sees only its starting value; "+
						"write `resets each turn`, or run the rule `after phase`")
				}
			}
		}
	}
}

func findNeverSet(p *pass) {
	if len(p.m.Moves) == 0 { // a library
		return
	}
	changed, given := changedStates(p.m.Clauses()), p.testSettings()
	for _, v := range p.reads(p.inPlay()) {
		// One that resets to what other state gives is changed by that.
		follows := v.Resets != 0 && !onlyInputs(ir.Reads(v.Default))
		if v.Role == ir.State && v.Span.File == p.own && !changed[v] && !follows && given[v.Name] == nil {
			p.warn(neverSetCheck, v.NameSpan, "nothing changes the state %s, so it keeps its starting value; "+
				"give a move or rule a `set %[1]s = …`, or make it an `input` if it comes from outside the rules", v.Name)
		}
	}
}

func changedStates(clauses []*ir.Clause) map[*ir.Var]bool {
	changed := map[*ir.Var]bool{}
	for _, c := range clauses {
		changed[c.State] = true
	}
	return changed
}
