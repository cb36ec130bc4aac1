package diff

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// seekWitnesses plays plans of several turns for each finding that no simpler plan shows.
func (c *comparison) seekWitnesses(found []*finding) {
	lacking := filtered(found, func(f *finding) bool { return f.ofPlay && f.proof == nil && !f.NeedsMap })
	for _, f := range lacking {
		accept := func(q query) *proof {
			p := c.replay(f.aim, q)
			if p.strength < showsApart || f.Direction != Neither && p.direction() != f.Direction && p.direction() != Neither {
				return nil
			}
			return c.polish(f.aim, p)
		}
		inputs := map[string][]value.Value{}
		for _, v := range c.space.Variables {
			if x := f.example[v.Name]; x != nil && v.Var().Role == ir.Input {
				inputs[v.Name] = x
			}
		}
		maps.Copy(inputs, c.pins)
		for _, inputs := range []map[string][]value.Value{inputs, nil} {
			if f.proof == nil {
				f.proof = (&lockstep{comparison: c, inputs: inputs, accept: accept}).search(thoroughPlay / len(lacking)).proof
			}
		}
	}
}

// confirm has the last word where no finding is sure to show in play. It drops them all if no plan can
// part the two sides, and where there are none it adds any plan that does.
func (c *comparison) confirm(found []*finding, broken []BrokenTest) []*finding {
	if slices.ContainsFunc(found, func(f *finding) bool { return !f.ofPlay || f.NeedsMap || f.proof != nil && !f.proof.givesSpent() }) {
		return found
	}
	accept := func(q query) *proof {
		if p := c.replay(aim{}, q); p.strength >= showsOther {
			return c.polish(aim{}, p)
		}
		return nil
	}
	l := &lockstep{comparison: c, accept: accept}
	switch {
	case len(found) > 0 && !l.search(thoroughPlay).open:
		c.note("the rules differ only with amounts spent or owed that no plan comes to, which is no change in play")
	case len(found) == 1 && l.proof != nil:
		found[0].proof = l.proof
		return found
	case len(found) > 0:
		return found
	case len(c.questions) > 0:
		l.search(briefPlay)
	}
	if len(broken) > 0 && !c.narrowed && !c.hasSettings {
		for _, plan := range c.testPlans() {
			if l.proof == nil {
				l.proof = accept(query{command: "cost", steps: [][]word{fixed(plan)}})
			}
		}
	}
	if l.proof == nil {
		return nil
	}
	return []*finding{c.wholePlan(l.proof, Neither)}
}

// testPlans lists the plans in the old rules' tests.
func (c *comparison) testPlans() (plans []string) {
	for _, test := range rulesOf(withTests(c.rules[0])).Tests {
		for _, trial := range test.Trials {
			if !trial.OnGround() {
				plans = append(plans, trial.Plan.Text)
			}
		}
	}
	return without(plans, []string{""})
}

// wholePlan is the change that only a plan as a whole shows. It blames every edit.
func (c *comparison) wholePlan(p *proof, direction string) *finding {
	f := &finding{topic: "the plan " + quote(source.Clip(p.plan(1))), proof: p, Change: Change{
		Aspect: "plan", Effect: p.says(0) + " → " + p.says(1), Direction: direction,
	}}
	for _, e := range c.edits {
		f.Old.Lines, f.New.Lines = mergeLines(f.Old.Lines, e.Old), mergeLines(f.New.Lines, e.New)
	}
	return f
}

// direct finds which way the findings go together. Each step may be easier and yet a whole plan not, so
// a direction stands only if nothing puts it in doubt, or if no plan at all goes against it. A plan
// that does is added to the findings.
func (c *comparison) direct(r *Report, found []*finding) []*finding {
	ways := distinct(mapped(filtered(found, func(f *finding) bool { return !f.declarative || f.Direction != Neither }), func(f *finding) string { return f.Direction }))
	switch r.Verdict, r.Direction = Different, Mixed; {
	case len(found) == 0 && r.Exhaustive:
		r.Verdict, r.Direction = Same, Same
	case len(found) == 0:
		r.Verdict, r.Direction = NoneFound, NoneFound
	}
	if len(ways) != 1 || ways[0] == Neither {
		return found
	}
	harder, against := count(ways[0] == Harder), map[string]string{Easier: Harder, Harder: Easier}[ways[0]]
	doubts, limit := c.doubts(found, 1-harder), briefPlay
	if len(doubts) > 0 {
		limit = thoroughPlay
	}
	l := &lockstep{comparison: c, harder: &harder, accept: func(q query) *proof {
		if p := c.replay(aim{errors: true}, q); p.worse(1 - harder) {
			return c.polish(aim{errors: true}, p)
		}
		return nil
	}}
	if !l.search(limit).open && !c.severalPhases() && !c.factsMayPart() {
		doubts = nil
	}
	for _, f := range filtered(found, func(f *finding) bool { return f.Aspect == "range" }) {
		if l.proof == nil {
			if l.proof = l.accept(query{command: "cost", steps: [][]word{fixed(f.Moves...)}}); l.proof != nil {
				doubts = append(doubts, "a step that gives no distance covers the one in its range that is nearest 1, and that has changed")
			}
		}
	}
	r.Doubts = append(r.Doubts, distinct(doubts)...)
	for _, f := range found {
		if f.caveat != "" && (ways[0] == Easier || !f.onlyIfEasier) {
			r.Doubts = append(r.Doubts, f.caveat)
		}
	}
	if l.proof != nil {
		if len(r.Doubts) == 0 && c.severalPhases() {
			r.Doubts = append(r.Doubts, "a step that fits an earlier phase is made there, and may fare worse for it")
		}
		return append(found, c.wholePlan(l.proof, against))
	}
	if !r.Exhaustive {
		r.Doubts = append(r.Doubts, "some case that was not settled may go the other way")
	}
	if len(r.Doubts) == 0 {
		r.Direction = ways[0]
	}
	return found
}
