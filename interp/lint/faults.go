package lint

import (
	"errors"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

// faultChecks are the errors of evaluation. The step function gives each its code.
func faultChecks() []check {
	fault := func(code, summary, reason string) check {
		return check{code: code, summary: summary, reason: reason, isError: true, finders: []finder{{"errors", findFaults, 4}}}
	}
	return []check{
		fault("bad-arithmetic", "A plan can lead to a sum that has no answer.",
			"A power must be whole, a price is rounded to a multiple above 0, and `impassable` can only be added\n"+
				"to, or multiplied by a number above 0."),
		fault("bad-chance", "A plan can make a roll's chance less than 0 or more than 1.",
			"A chance is a fraction, so 50% is written 0.5. `chance` and `chance_at_most` always give one; a\n"+
				"formula of your own may need `clamp`."),
		fault("bad-times", "A phase comes, a step is forced or a reroll is taken a number of times that is not allowed.",
			"`times` must come to a whole number from 0 to 1000, and a reroll's count to one from 0 to 100."),
		fault("division-by-zero", "A plan can make the rules divide by zero.",
			"The step then has no price, and a search that meets it stops. Narrow the range of what you divide\n"+
				"by, or forbid the step in that case."),
		fault("missing-row", "A plan can look for a row that a table lacks.",
			"This often follows from adding a value to an input, or a terrain to a variant, and forgetting the\n"+
				"table."),
		fault("negative-price", "A plan can make a price come out below 0.",
			"Moving cannot earn movement. The usual cause is `rise`, which is negative downhill, or a discount\n"+
				"that is larger than the price. A reserve may not recover less than 0 either."),
		fault("no-limit", "`left` or `recovers` is used with a pool that has no limit.",
			"What is left of a pool is known only where an allowance or a budget limits it. If the only budget\n"+
				"has a condition, lint looks for a plan in which it does not hold."),
		fault("out-of-domain", "A plan can take a state, or a default, outside its values.",
			"Widen the range, forbid the step that would leave it, or write `clamped` to stop at its ends."),
		fault("overflow", "A plan can make a number too large, or too fine, to keep exactly.",
			"Numbers are exact fractions of up to 18 digits, above and below the line. A power is the usual\n"+
				"way past that."),
		fault("two-values", "A plan can give one thing two different values at once.",
			"The order of lines never decides anything, so two `set`s of one state in one step must agree. The\n"+
				"same goes for two roundings of a price, for two forced steps, and for two rows of a table with one key."),
	}
}

// findFaults reports each error of evaluation that a plan from a declared start can run into.
func findFaults(p *pass) {
	found := map[identity]bool{}
	for i, move := range p.m.Moves {
		if p.mine(i) {
			for _, r := range p.moveRisks(move) {
				p.examine(r, found)
			}
		}
	}
	if p.mine(len(p.m.Moves)) {
		for _, r := range slices.Concat(p.startRisks(), p.restRisks()) {
			p.examine(r, found)
		}
	}
}

// A risk is a part of the rules that may fail.
type risk struct {
	act
	at    source.Span
	focus cases.Focus
	// fails bounds whether it may, and run tries it.
	fails func() bool
	run   func(*step.Frame) error
	// early marks what is worked out before a forbid can refuse the step.
	early bool
	// among, if not nil, holds the clauses that are in force with it. Their forbids come first.
	among *step.Clauses
	// ask, if not empty, is what to give the eval command: no plan works it out.
	ask string
}

// refused reports whether the step, or the end of the phase or turn, is refused before the risk is run.
func (r *risk) refused(f *step.Frame, o *step.Outcome) bool {
	if r.allowed(f, o) && r.move == nil && r.among != nil {
		_ = f.Forbid(r.among, o) // its errors are risks of their own
	}
	return o.Refused()
}

// examine proves that a risk cannot fail, or else tries its cases and seeks a plan for each fault.
func (p *pass) examine(r risk, found map[identity]bool) {
	safe := func() bool {
		if !r.fails() {
			return true
		}
		p.prover.Aside()
		return !r.early && p.prover.Stopped(r.among)
	}
	if p.exhausted() || p.always(prove.Scene{Move: r.move}, safe) {
		return
	}
	doubt := p.prover.Doubt()
	if p.provedByForbids(r) {
		return
	}
	if r.ask != "" {
		p.examineAlone(r, found)
		return
	}
	o := p.m.NewOutcome(false)
	fault := func(f *step.Frame) *lang.Diagnostic {
		d := diagnose(f, r.run(f))
		if d == nil || found[identify(d)] || !r.early && r.refused(f, o) {
			return nil
		}
		return d
	}
	focus := p.guarded(r.move, &r.focus)
	if r.move == nil && r.among != nil {
		focus = &cases.Focus{Clauses: slices.Concat(focus.Clauses, r.among.Forbids), Exprs: focus.Exprs}
	}
	s := &site{act: r.act, focus: focus}
	var faults []*lang.Diagnostic
	suspects := map[identity]*examples{}
	note := func(f *step.Frame, c *cases.Case) bool {
		if d := fault(f); d != nil && c.Real() {
			if suspects[identify(d)] == nil {
				faults, suspects[identify(d)] = append(faults, d), &examples{}
			}
			suspects[identify(d)].add(c.Picks())
		}
		return true
	}
	cover := p.anywhere(s, siteWork, note)
	if !cover.Proved() { // a sample or a window misses one case in a million, but a failed proof may point at it
		p.anywhere(&site{act: s.act, focus: s.focus, pins: p.pins(doubt)}, stepWork, note)
	}
	if len(faults) > 0 && p.always(p.reach(r.move), safe) {
		return
	}
	p.noteCoverage(r, cover, len(faults) > 0)
	for _, d := range faults {
		id := identify(d)
		s.suspect = func(f *step.Frame, _ *cases.Case) bool { return is(fault(f), id) }
		if r.word == notation.End { // the rules after a phase may change the state on the way
			s.focus = nil
			s.suspect = func(f *step.Frame, _ *cases.Case) bool { return is(diagnose(f, r.play(f, o)), id) }
		}
		s.confirm = func(at *position, picks cases.Picks) bool { return p.confirmFault(r, id, at, picks) }
		if found[id] = p.findPlan(s, focus, suspects[id].picks); !found[id] {
			p.gaps = append(p.gaps, Gap{d.Place, "no plan was found that fails here, but not every plan was tried; with state given from outside, " + d.Message})
		}
	}
}

func (s *subject) pins(values map[*ir.Var]value.Value) map[string][]value.Value {
	pins := map[string][]value.Value{}
	for v, x := range values {
		const absurd = 10_000 // for a number without a range
		if !s.space.Of(v).Hidden && (v.Domain.Len() > 0 || !(math.Abs(x.Float64()) > absurd)) {
			pins[v.Name] = []value.Value{x}
		}
	}
	return pins
}

// provedByForbids tries harder to prove a risk safe, with only the forbids that read what it reads. The
// variables of the others would be split to no purpose.
func (p *pass) provedByForbids(r risk) bool {
	if r.move == nil || r.early {
		return false
	}
	read, forbids := p.reads(&r.focus), &step.Clauses{}
	for _, c := range p.m.OnMove[r.move.Index].Forbids {
		if vars := p.reads(clausesFocus([]*ir.Clause{c})); slices.ContainsFunc(vars, func(v *ir.Var) bool { return slices.Contains(read, v) }) {
			forbids.Forbids = append(forbids.Forbids, c)
		}
		if p.exhausted() {
			return false
		}
	}
	return p.prover.Always(prove.Scene{Move: r.move}, siteWork/4, func() bool { return !r.fails() || p.prover.Forbidden(forbids) })
}

// diagnose returns an error of evaluation as a diagnostic, and counts the work of making it.
func diagnose(f *step.Frame, err error) *lang.Diagnostic {
	d, _ := errors.AsType[*lang.Diagnostic](err)
	if d != nil && f != nil {
		f.Work += 60 + (len(d.Source)+len(d.Message))/8
	}
	return d
}

func is(d *lang.Diagnostic, id identity) bool { return d != nil && identify(d) == id }

// confirmFault fills in what else a step needs to get as far as the fault, and replays it.
func (p *pass) confirmFault(r risk, id identity, at *position, picks cases.Picks) bool {
	replays := func(more cases.Picks) bool {
		plan := p.plan(at.then(r.act, nil, picks, more))
		if plan == "" { // a report that fails before any step
			plan = notation.Setting(p.m.Builtin.Phase.Name, p.m.Phases[0].Symbol)
		}
		_, err := p.replay(plan)
		return p.fault(r, diagnose(nil, err), id, costWitness(plan))
	}
	if (r.move == nil || r.early) && replays(nil) {
		return true
	}
	o, confirmed := p.m.NewOutcome(false), false
	p.each(at.ask(r.act, nil, stepWork, picks.Pins()), func(f *step.Frame, c *cases.Case) bool {
		at.restore(f)
		if !is(diagnose(f, r.play(f, o)), id) || !c.Real() {
			return true
		}
		confirmed = replays(c.Picks())
		return false
	})
	return confirmed
}

// fault reports what a replay gave, if that is the fault that was expected.
func (p *pass) fault(r risk, d *lang.Diagnostic, expected identity, w *interp.Witness) bool {
	if !is(d, expected) {
		return false
	}
	p.findings = append(p.findings, finding{diagnostic: diagnostic(*d), Witness: w, plays: true, near: r.focus.Clauses})
	return true
}

// examineAlone tries an expression that only the eval command works out, from the starting state.
func (p *pass) examineAlone(r risk, found map[identity]bool) {
	failed := false
	q := cases.Question{Lone: true, Focus: &r.focus, Keep: carried, Limit: siteWork}
	enough := p.spent() + siteWork
	cover := p.each(q, func(f *step.Frame, c *cases.Case) bool {
		d := diagnose(f, r.run(f))
		if d == nil || found[identify(d)] || !c.Real() {
			return true
		}
		words := p.space.Words(0, "", c.Picks())
		_, err := p.rules.Eval(r.ask, words...)
		p.work += stepWork
		// Text that is given to eval has its own places, unless it is just a name.
		again := diagnose(nil, err)
		if again != nil && again.Code == d.Code && again.Message == d.Message {
			again = d
		}
		found[identify(d)] = p.fault(r, again, identify(d), &interp.Witness{Command: "eval", Args: append([]string{r.ask}, words...)})
		failed = failed || found[identify(d)]
		return p.spent() < enough
	})
	p.noteCoverage(r, cover, failed)
}

// noteCoverage says how far a risk was tried, unless it is known to fail.
func (p *pass) noteCoverage(r risk, cover cases.Coverage, failed bool) {
	if (cover.Sampled || cover.Stopped) && !failed && !p.exhausted() {
		p.gaps = append(p.gaps, Gap{r.at.Place(), "this has too many cases to try them all; a sample of them showed no error"})
	}
	for _, b := range cover.Bounds {
		numbers := slices.DeleteFunc(slices.Clone(b.Values), func(x value.Value) bool { return value.KindOf(x) != value.Number || value.IsImpassable(x) })
		if !b.Complete && len(numbers) > 0 {
			p.widen(Bound{Name: b.Name, Low: numbers[0], High: numbers[len(numbers)-1]})
		}
	}
}
