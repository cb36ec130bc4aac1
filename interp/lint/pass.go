package lint

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

// The bounds on work, which is counted in operations and never by the clock.
const (
	passWork   = 8_000_000 // one check, or one part of it
	siteWork   = 2_000_000 // the cases of one clause, price or state
	searchWork = 600_000   // one search for a plan that leads to a case
	stepWork   = 20_000    // the cases of one step within a search
	proofWork  = 40_000    // one proof
	// mostFindings bounds the findings of one pass.
	mostFindings = 200
)

// A subject is the ruleset under check. Passes share it, and do not change it.
type subject struct {
	rules *interp.Ruleset
	m     *step.Machine
	space *cases.Space
	// own is the file that is checked, as against its bases.
	own *source.File
	// causes has a plan for each then that one was found for.
	causes func() []cases.Cause
}

func newSubject(rules *interp.Ruleset) *subject {
	m := step.New(ir.Open((*ir.Sealed)(rules.Program())))
	return &subject{rules: rules, m: m, space: cases.NewSpace(m), own: m.Files[0], causes: sync.OnceValue(func() []cases.Cause {
		return cases.Causes(context.Background(), m)
	})}
}

// A finding is a Finding before a variant's share is settled.
type finding struct {
	diagnostic
	Witness *interp.Witness
	// plays marks what changes play, and so is a variant's concern even on a line of its base.
	plays bool
	// near are clauses that may have caused it.
	near []*ir.Clause
}

// A diagnostic has the fields of its namesake, and is not an error.
type diagnostic lang.Diagnostic

func (f *finding) identity() identity { return identify((*lang.Diagnostic)(&f.diagnostic)) }

// An identity is what makes two findings the same.
type identity struct {
	code, file   string
	line, column int
}

func identify(d *lang.Diagnostic) identity { return identity{d.Code, d.File, d.Line, d.Column} }

func (f *finding) relate(at source.Span, message string) {
	if at.File != nil {
		f.Related = append(f.Related, source.Related{Place: at.Place(), Message: message})
	}
}

// results are what passes have found.
type results struct {
	findings []finding
	gaps     []Gap
	bounds   []Bound
}

func (h *results) add(other *results) {
	h.findings, h.gaps = append(h.findings, other.findings...), append(h.gaps, other.gaps...)
	for _, b := range other.bounds {
		h.widen(b)
	}
}

func (h *results) widen(b Bound) {
	i, found := slices.BinarySearchFunc(h.bounds, b, func(a, b Bound) int { return cmp.Compare(a.Name, b.Name) })
	if found {
		h.bounds[i].Low, h.bounds[i].High = value.Min(h.bounds[i].Low, b.Low), value.Max(h.bounds[i].High, b.High)
	} else {
		h.bounds = slices.Insert(h.bounds, i, b)
	}
}

// dedupe drops repeats, and gaps where an error was found after all.
func (h *results) dedupe() {
	seen, failed := map[identity]bool{}, map[lang.Place]bool{}
	h.findings = slices.DeleteFunc(h.findings, func(f finding) bool {
		id := f.identity()
		repeat := seen[id]
		seen[id], failed[f.Place] = true, failed[f.Place] || f.Severity == source.Error
		return repeat
	})
	h.gaps = slices.DeleteFunc(h.gaps, func(g Gap) bool { return failed[g.Place] })
	slices.SortStableFunc(h.gaps, func(a, b Gap) int { return comparePlaces(a.Place, b.Place) })
	h.gaps = slices.Compact(h.gaps)
}

// A pass is one run of a finder, on one goroutine.
type pass struct {
	*subject
	results
	ctx    context.Context
	finder finder
	part   int

	prover *prove.Prover
	// walkers has one for each enumeration that is under way inside another, and idle those between.
	walkers []*cases.Walker
	depth   int
	work    int
	// reachable bounds the states that plans can come to, once it has been asked for.
	reachable *prove.Scene
}

func (p *pass) run() {
	if p.finder.run(p); p.exhausted() {
		p.gaps = append(p.gaps, Gap{lang.Place{File: p.own.Name}, p.finder.stopped()})
	}
	p.walkers, p.prover = nil, nil
}

// spent returns the work done so far. A step of a proof takes about twice as long as one of a case.
func (p *pass) spent() int { return p.work + 2*p.prover.Work }

// exhausted reports whether the pass must stop.
func (p *pass) exhausted() bool {
	return p.spent() > passWork || len(p.findings) >= mostFindings || p.ctx.Err() != nil
}

// mine reports whether item number i falls to this part of the finder.
func (p *pass) mine(i int) bool { return i%p.finder.parts == p.part && !p.exhausted() }

// warn adds a warning. The result is good until the next.
func (p *pass) warn(of func() check, at source.Span, format string, args ...any) *finding {
	if len(p.findings) >= mostFindings {
		return &finding{}
	}
	d := source.Errorf(at, of().code, format, args...)
	d.Severity = source.Warning
	p.findings = append(p.findings, finding{diagnostic: diagnostic(*d)})
	return &p.findings[len(p.findings)-1]
}

// always reports whether a claim about p.prover is proved.
func (p *pass) always(scene prove.Scene, claim func() bool) bool {
	return !p.exhausted() && p.prover.Always(scene, proofWork, claim)
}

// each visits the cases of a question. It may be called from within a visit.
func (p *pass) each(q cases.Question, visit func(*step.Frame, *cases.Case) bool) cases.Coverage {
	if p.exhausted() {
		return cases.Coverage{Sampled: true}
	}
	if p.depth == len(p.walkers) {
		p.walkers = append(p.walkers, p.space.NewWalker())
	}
	w := p.walkers[p.depth]
	p.depth++
	cover := w.Each(p.ctx, q, func(c *cases.Case) bool { return visit(w.Frames[0], c) && p.spent() <= passWork })
	p.depth--
	const overhead = 100
	p.work += cover.Work + overhead + 4*(len(p.m.All)+len(p.m.Terrains)+len(p.m.Phases)) + len(p.m.Moves) + len(p.m.Rules) + len(q.Only)
	return cover
}

// replay runs a plan as the cost command does.
func (p *pass) replay(plan string) (*interp.Answer, error) {
	const perStep = 200
	a, err := p.rules.Cost(plan)
	if p.work += (perStep + len(p.m.All)) * (5 + strings.Count(plan, ";")); a != nil {
		p.work += (perStep + len(p.m.All)) * len(a.Steps)
	}
	return a, err
}

func costWitness(plan string) *interp.Witness {
	return &interp.Witness{Command: "cost", Args: []string{plan}}
}

// inPlay is all that a plan or a search may evaluate.
func (s *subject) inPlay() *cases.Focus {
	m := s.m
	f := &cases.Focus{Clauses: m.Clauses(), Exprs: cases.Values(m.TerrainProperties[0])}
	for _, move := range m.Moves {
		f.Exprs = append(f.Exprs, move.Nearest, move.Farthest)
	}
	for _, pool := range m.Pools {
		f.Exprs = append(f.Exprs, pool.Allowance, pool.Recovers)
	}
	for _, phase := range m.Phases {
		f.Exprs = append(f.Exprs, phase.Times)
	}
	for _, report := range m.Reports {
		f.Exprs = append(f.Exprs, report.Body)
	}
	return f
}

// reads lists the variables that a focus names.
func (p *pass) reads(focus *cases.Focus) []*ir.Var {
	roots := focus.Roots()
	for _, e := range roots {
		e.Walk(func(part *ir.Expr) bool {
			if p.work++; part.Op == ir.OpProperty {
				p.work += len(part.Property.Values) / 8
			}
			return true
		})
	}
	return ir.Reads(roots...)
}

func clausesFocus(clauses []*ir.Clause) *cases.Focus { return &cases.Focus{Clauses: clauses} }
