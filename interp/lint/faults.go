package lint

import (
	"errors"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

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
	// ask, if not empty, is what to give the eval command: no plan works it out.
	ask string
}

// examine proves that a risk cannot fail, or else tries its cases and pursues each fault.
func (p *pass) examine(r risk, found map[identity]bool) {
	safe := func() bool {
		if !r.fails() {
			return true
		}
		p.prover.Aside()
		return r.move != nil && !r.early && p.prover.Refused()
	}
	if p.tired() || p.always(prove.Scene{Move: r.move}, safe) {
		return
	}
	doubt := p.prover.Doubt()
	if p.fenced(r) {
		return
	}
	if r.ask != "" {
		p.examineAlone(r, found)
		return
	}
	o := p.m.NewOutcome(false)
	fault := func(f *step.Frame) *lang.Diagnostic {
		d := diagnose(f, r.run(f))
		if d == nil || found[identify(d)] || !r.early && !r.allowed(f, o) && o.Refused() {
			return nil
		}
		return d
	}
	s := &site{act: r.act, focus: p.guarded(r.move, &r.focus)}
	var faults []*lang.Diagnostic
	suspects := map[identity]*examples{}
	note := func(f *step.Frame, c *cases.Case) bool {
		if d := fault(f); d != nil {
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
		if r.word == "end" { // the rules after a phase may change the state on the way
			s.focus = nil
			s.suspect = func(f *step.Frame, _ *cases.Case) bool { return is(diagnose(f, r.play(f, o)), id) }
		}
		s.confirm = func(at *position, picks cases.Picks) bool { return p.confirmFault(r, id, at, picks) }
		if found[id] = p.pursue(s, p.guarded(r.move, &r.focus), suspects[id].picks); !found[id] {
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

// fenced tries harder to prove a risk safe, with only the forbids that read what it reads. The
// variables of the others would be split to no purpose.
func (p *pass) fenced(r risk) bool {
	if r.move == nil || r.early {
		return false
	}
	read, fences := p.reads(&r.focus), &step.Clauses{}
	for _, c := range p.m.OnMove[r.move.Index].Forbids {
		if vars := p.reads(clausesFocus([]*ir.Clause{c})); slices.ContainsFunc(vars, func(v *ir.Var) bool { return slices.Contains(read, v) }) {
			fences.Forbids = append(fences.Forbids, c)
		}
		if p.tired() {
			return false
		}
	}
	return p.prover.Always(prove.Scene{Move: r.move}, siteWork/4, func() bool { return !r.fails() || p.prover.Forbidden(fences) })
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
			plan = cases.Word(p.m.Builtin.Phase.Name, p.m.Phases[0].Symbol)
		}
		_, err := p.replay(plan)
		return p.fault(r, diagnose(nil, err), id, costWitness(plan))
	}
	if replays(nil) {
		return true
	}
	o, confirmed := p.m.NewOutcome(false), false
	p.each(at.ask(r.act, nil, stepWork, picks.Pins()), func(f *step.Frame, c *cases.Case) bool {
		at.restore(f)
		if !is(diagnose(f, r.play(f, o)), id) {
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
		if d == nil || found[identify(d)] {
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
	if (cover.Sampled || cover.Stopped) && !failed && !p.tired() {
		p.gaps = append(p.gaps, Gap{r.at.Place(), "this has too many cases to try them all; a sample of them showed no error"})
	}
	for _, b := range cover.Bounds {
		numbers := slices.DeleteFunc(slices.Clone(b.Values), func(x value.Value) bool { return value.KindOf(x) != value.Number || value.IsImpassable(x) })
		if !b.Complete && len(numbers) > 0 {
			p.widen(Bound{Name: b.Name, Low: numbers[0], High: numbers[len(numbers)-1]})
		}
	}
}
