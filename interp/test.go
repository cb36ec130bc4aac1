package interp

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/lang"
)

// A TestRun is the result of a rule file's own test blocks. A variant's base has no part in it.
type TestRun struct {
	Tests []TestResult `json:"tests"`
	// Clauses counts the file's clauses and multipliers, and Uncovered are those whose conditions
	// held in no test.
	Clauses   int          `json:"clauses"`
	Uncovered []lang.Place `json:"uncovered"`
}

// A TestResult is one test block. It passed if it has no failures.
type TestResult struct {
	Title    string             `json:"title"`
	Place    lang.Place         `json:"place"`
	Failures []*lang.Diagnostic `json:"failures"`
	// Cases counts the combinations that a test with "for" tried, and is 0 for any other.
	Cases int `json:"cases,omitempty"`
	// Witnesses show the failures of a test that has a "for", a map or a search. They are of its
	// simplest counterexample.
	Witnesses []Witness `json:"witnesses,omitempty"`
	// Unchecked are the expect lines whose "when" never held.
	Unchecked []lang.Place `json:"unchecked,omitempty"`
}

// The bounds on the effort of a file's tests, each a few seconds: that of the plain ones together,
// and that of each one with a "for" or a search, of which all together may take twice as much.
const (
	maxTestWork  = 100_000_000
	maxProofWork = 200_000_000
)

// A tester runs the tests of one file.
type tester struct {
	*Ruleset
	applied map[*ir.Clause]bool
	// players has one for each trial of a test whose answer may still be read.
	players []*plan.Player
	maps    sketches
	// work is what the test at hand has done, and allowed the most that it may.
	work, allowed int
}

// Test runs the rule file's test blocks. It fails only if those with neither a "for" nor a search
// are past a limit. Any other test that is past one fails, and says so.
func (r *Ruleset) Test() (*TestRun, error) {
	if err := r.loaded(); err != nil {
		return nil, err
	}
	if r.whole != nil {
		whole, err := r.whole()
		if err != nil {
			return nil, err
		}
		return whole.Test()
	}
	run := &TestRun{Tests: []TestResult{}, Uncovered: []lang.Place{}}
	t := &tester{Ruleset: r, applied: map[*ir.Clause]bool{}, maps: sketches{files: r.machine.Sketches}}
	plainLeft, proofLeft := maxTestWork, 2*maxProofWork
	for _, test := range r.machine.Tests {
		result := TestResult{Title: test.Name, Place: test.NameSpan.Place(), Failures: []*lang.Diagnostic{}}
		if test.For != nil || slices.ContainsFunc(test.Trials, func(trial *ir.Trial) bool { return trial.Asks != ir.AskPlan }) {
			t.work, t.allowed = 0, min(proofLeft, maxProofWork)
			t.prove(test, &result)
			proofLeft -= t.work
		} else {
			t.work, t.allowed = 0, plainLeft
			t.prove(test, &result)
			if plainLeft -= t.work; plainLeft < 0 {
				return nil, source.Errorf(test.NameSpan, "limit",
					"the tests up to here are past the limit of %d million operations; make their plans shorter", maxTestWork/1_000_000)
			} else if i := slices.IndexFunc(result.Failures, func(d *lang.Diagnostic) bool { return d.Code == "limit" }); i >= 0 {
				return nil, result.Failures[i]
			}
		}
		run.Tests = append(run.Tests, result)
	}
	for _, c := range ownClauses(r.machine.Ruleset) {
		if run.Clauses++; !t.applied[c] {
			run.Uncovered = append(run.Uncovered, c.Span.Place())
		}
	}
	return run, nil
}

// ownClauses returns those of the tested files, and of the modules on disk that they use, which cannot be tested alone.
func ownClauses(r *ir.Ruleset) []*ir.Clause {
	own := r.Own()
	for _, i := range slices.Backward(r.Imports) {
		if i.Used && slices.Contains(own, i.At.File) && r.Base(i.File) == nil && i.File != r.Base(r.Files[0]) && !rulefile.IsBundled(i.File.Name) {
			own = append(own, i.File)
		}
	}
	all := slices.DeleteFunc(r.Clauses(), func(c *ir.Clause) bool { return !slices.Contains(own, c.Span.File) })
	slices.SortFunc(all, func(a, b *ir.Clause) int {
		return cmp.Or(slices.Index(r.Files, a.Span.File)-slices.Index(r.Files, b.Span.File), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return all
}
