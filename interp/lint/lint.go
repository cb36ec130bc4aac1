// Package lint finds what is wrong with a rule file, beyond its syntax and types, by running the
// rules over their domains. Call [Check], and [Explain] for the reason behind a code.
//
// An error comes with a plan from a declared start, which has been replayed. A warning that says
// "never" or "always" has been proved.
//
// A check is one value, listed in checks.go, with its examples in the folder fixtures.
package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/lang"
)

// A Report is what was found in one file. It is the same on every run, on any number of cores.
type Report struct {
	// Findings are in the order of their places.
	Findings []Finding `json:"diagnostics"`
	// Sampled lists where not every case was tried, so that a fault may have been missed.
	Sampled []Gap `json:"sampled"`
	// Bounds are the windows within which numbers that have no range were tried.
	Bounds []Bound `json:"bounds"`
}

// A Finding is an error or a warning.
type Finding struct {
	lang.Diagnostic
	// Witness shows the finding, given the file that was checked. It is nil where no query can.
	Witness *interp.Witness `json:"witness"`
}

// A Gap is a place where a bound on work was reached.
type Gap struct {
	lang.Place
	Message string `json:"message"`
}

// A Bound is the least and the greatest value tried for a name.
type Bound struct {
	File string       `json:"file"`
	Name string       `json:"name"`
	Low  interp.Value `json:"low"`
	High interp.Value `json:"high"`
}

// Check lints a rule file. With a nil resolver, a variant's base is a bundled game or a file on
// disk. Mistakes of syntax and type are findings too: the only error is that of ctx. A module is checked
// only for those, since it does not run alone; what it does in a game is found with that game.
func Check(ctx context.Context, src lang.Source, resolve lang.Resolver) (*Report, error) {
	return Options{}.Check(ctx, src, resolve)
}

// Options change what is reported. The zero value reports everything.
type Options struct {
	// Ignore lists the codes of checks to turn off. Mistakes of syntax and type cannot be.
	Ignore []string
}

// Validate returns an error for a code in Ignore that is not that of a check.
func (o Options) Validate() error {
	for _, code := range o.Ignore {
		e, err := Explain(code)
		if err != nil {
			return err
		}
		if !slices.Contains(codes(checks()), e.Code) {
			return fmt.Errorf("%s is a mistake of syntax or type, so it cannot be ignored: rules that have one do not run", e.Code)
		}
	}
	return nil
}

func (o Options) ignores(code string) bool {
	return slices.ContainsFunc(o.Ignore, func(other string) bool { return strings.EqualFold(other, code) })
}

// drop takes what is ignored out of a report. That comes last, since a comment that silences an ignored
// finding is not stale.
func (o Options) drop(r *Report) {
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool { return o.ignores(f.Code) })
	var wanted []string
	for _, f := range finders(slices.DeleteFunc(checks(), func(c check) bool { return o.ignores(c.code) })) {
		wanted = append(wanted, f.stopped())
	}
	r.Sampled = slices.DeleteFunc(r.Sampled, func(g Gap) bool { return g.Line == 0 && !slices.Contains(wanted, g.Message) })
}

// Check is [Check] with these options. It also fails if they are not valid.
func (o Options) Check(ctx context.Context, src lang.Source, resolve lang.Resolver) (*Report, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if resolve == nil {
		resolve = rulefile.Resolve
	}
	rules, err := interp.Compile(src, resolve)
	report := &Report{Findings: []Finding{}, Sampled: []Gap{}, Bounds: []Bound{}}
	if ir.IsModuleAlone(err) {
		return report, ctx.Err()
	} else if err != nil {
		mistakes, ok := errors.AsType[lang.Diagnostics](err)
		if !ok {
			mistakes = lang.Diagnostics{{Place: lang.Place{File: src.Name}, Severity: source.Error, Code: "syntax", Message: err.Error()}}
		}
		for _, d := range mistakes {
			report.Findings = append(report.Findings, Finding{Diagnostic: *d})
		}
		if slices.ContainsFunc(mistakes, func(d *lang.Diagnostic) bool { return rulefile.IsBundled(d.File) }) {
			draft, _ := lang.Inspect(src, resolve)
			report.leaveBundled(ir.Open((*ir.Sealed)(draft)))
		}
		return report, ctx.Err()
	}
	s := newSubject(rules)
	all := s.run(ctx)
	if len(s.m.Files) > 1 {
		all.findings = s.ownShare(all.findings, func() []finding {
			base := s.m.Base(s.own)
			if base == nil {
				return nil
			}
			rules, err := interp.Compile(base.Input(), resolve)
			if err != nil { // a base need not stand alone
				return nil
			}
			return newSubject(rules).run(ctx).findings
		})
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	report.Findings = append(report.Findings, s.silence(all.findings, all.gaps)...)
	slices.SortStableFunc(report.Findings, func(a, b Finding) int {
		return cmp.Or(comparePlaces(a.Place, b.Place), cmp.Compare(a.Code, b.Code))
	})
	report.Sampled = append(report.Sampled, all.gaps...)
	for _, b := range all.bounds {
		b.File = src.Name
		report.Bounds = append(report.Bounds, b)
	}
	o.drop(report)
	report.leaveBundled(s.m.Ruleset)
	return report, nil
}

func comparePlaces(a, b lang.Place) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

// run runs every check. Each pass has its own share of work and its own caches, so the result does
// not depend on which core takes it, or when.
func (s *subject) run(ctx context.Context) *results {
	var passes []*pass
	for _, f := range finders(checks()) {
		for part := range f.parts {
			passes = append(passes, &pass{subject: s, ctx: ctx, finder: f, part: part, prover: prove.New(s.m)})
		}
	}
	var wg sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, p := range passes {
		cores <- struct{}{}
		wg.Go(func() {
			defer func() { <-cores }()
			p.run()
		})
	}
	wg.Wait()
	all := &results{}
	for _, p := range passes {
		all.add(&p.results)
	}
	all.dedupe()
	return all
}
