// Package testreport sums up the tests of many rule files, for people and for CI. Call [New].
package testreport

import (
	"math"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
)

// A Report is the result of every file.
type Report struct {
	Passed int `json:"passed"`
	Failed int `json:"failed"`
	// Cover is the percentage of clauses that some test exercised, rounded down to a tenth.
	Cover float64 `json:"cover"`
	Files []File  `json:"files"`
	// Broken are the files whose tests could not be run.
	Broken []Broken `json:"-"`
}

// A File is the result of one rule file.
type File struct {
	File string `json:"file"`
	*interp.TestRun
}

// A Broken file does not compile, or its tests are past a limit.
type Broken struct {
	File string
	Err  error
}

// New gets the result of each file from test.
func New(names []string, test func(name string) (*interp.TestRun, error)) *Report {
	report := &Report{Files: []File{}}
	clauses, uncovered := 0, 0
	for _, name := range names {
		run, err := test(name)
		if err != nil {
			report.Broken = append(report.Broken, Broken{name, err})
			continue
		}
		failed := failures(run)
		report.Passed, report.Failed = report.Passed+len(run.Tests)-failed, report.Failed+failed
		report.Files = append(report.Files, File{name, run})
		clauses, uncovered = clauses+run.Clauses, uncovered+len(run.Uncovered)
	}
	report.Cover = percent(clauses, uncovered)
	return report
}

func failures(run *interp.TestRun) (n int) {
	for _, t := range run.Tests {
		if len(t.Failures) > 0 {
			n++
		}
	}
	return n
}

func percent(clauses, uncovered int) float64 {
	if clauses == 0 {
		return 100
	}
	return math.Floor(float64(1000*(clauses-uncovered))/float64(clauses)) / 10
}

// Print writes each failure, a line for each file, and the totals. With cover, it also lists the
// clauses that no test exercised.
func (r *Report) Print(p *term.Printer, cover bool) {
	for _, file := range r.Files {
		for _, t := range file.Tests {
			for _, at := range t.Unchecked {
				p.Printf("%s %s this is never true, so its expect checks nothing\n", p.Paint(term.Warn, "note"), p.Paint(term.Bold, at.String()+":"))
			}
			if len(t.Failures) == 0 {
				continue
			}
			p.Printf("%s %s\n", p.Paint(term.Bad, "FAIL"), source.Clip(t.Title))
			explain(p, file.File, &t)
			p.Printf("\n")
		}
		switch failed := failures(file.TestRun); {
		case failed > 0:
			p.Printf("%s %s: %d of %s failed", p.Paint(term.Bad, "FAIL"), file.File, failed, words.Count(len(file.Tests), "test"))
		case len(file.Tests) == 0:
			p.Printf("%s %s: no tests", p.Paint(term.Warn, "none"), file.File)
		default:
			p.Printf("%s   %s: %s", p.Paint(term.Good, "ok"), file.File, words.Count(len(file.Tests), "test"))
			if n := casesOf(file.TestRun); n > 0 {
				p.Printf(", over %s", words.Count(n, "case"))
			}
		}
		if !cover {
			p.Printf("\n")
			continue
		}
		p.Printf(", %v%% of %s exercised\n", percent(file.Clauses, len(file.Uncovered)), words.Count(file.Clauses, "clause"))
		for _, at := range file.Uncovered {
			p.Printf("     %s not exercised: %s\n", p.Paint(term.Bold, at.String()+":"), source.Clip(strings.TrimSpace(at.Source)))
		}
	}
	p.Printf("%d passed, %d failed\n", r.Passed, r.Failed)
}

// explain prints a test's failures, and the commands that show them.
func explain(p *term.Printer, file string, t *interp.TestResult) {
	for _, d := range t.Failures {
		p.Diagnostic(d)
	}
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	for i, w := range t.Witnesses {
		if i == 0 {
			p.Printf("To see it:\n")
		}
		p.Printf("  %s\n", words.Command(slices.Concat([]string{"rulec", w.Command, file}, w.Args, w.Flags)...))
	}
}

func casesOf(run *interp.TestRun) (n int) {
	for _, t := range run.Tests {
		n += t.Cases
	}
	return n
}
