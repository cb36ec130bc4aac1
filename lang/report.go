package lang

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/internal/source"
)

// The limits, beside ir.MaxFileSize. Below them, time and memory are linear in the text.
const (
	maxNesting      = 100       // brackets inside brackets
	maxDepth        = 2000      // operations inside operations, with formulas written out
	maxDeclarations = 20_000    // names that a file and its bases declare
	maxExpansion    = 100_000   // parts of all expressions, with formulas written out
	maxWork         = 1_000_000 // steps of checking: each part of each use of a formula, each clause once per move
	maxWords        = 300_000   // tokens other than line breaks, in a file and its bases
	maxBases        = 16
	maxFiles        = 100
	maxDomain       = 1_000_000
	maxDiagnostics  = 100
)

// The codes of diagnostics. They are only ever added to; docs/errors.md lists them.
const (
	codeEncoding       = "not-text"
	codeCharacter      = "stray-character"
	codeQuotes         = "wrong-quotes"
	codeUnclosed       = "unclosed"
	codeNumber         = "bad-number"
	codeUnit           = "number-with-unit"
	codeDecimalComma   = "decimal-comma"
	codeOperator       = "wrong-operator"
	codeMissingEquals  = "missing-equals"
	codeSyntax         = "syntax"
	codeKeyword        = "unknown-keyword"
	codeMisplaced      = "misplaced"
	codeReserved       = "reserved-word"
	codeUnknown        = "unknown-name"
	codeDuplicate      = "duplicate-name"
	codeType           = "wrong-type"
	codeNeverEqual     = "never-equal"
	codeArguments      = "wrong-arguments"
	codeDomain         = "bad-domain"
	codeOutside        = "outside-domain"
	codeTable          = "bad-table"
	codeMissingKey     = "missing-key"
	codeDice           = "bad-dice"
	codeCycle          = "cycle"
	codeUnavailable    = "not-known-here"
	codeNoLimit        = "no-limit"
	codeNotState       = "not-state"
	codeBase           = "bad-base"
	codeNeedsOverride  = "needs-override"
	codeNotInBase      = "not-in-base"
	codeClash          = "clash"
	codeMisfit         = "does-not-fit"
	codeModuleAlone    = "module-alone"
	codeLimit          = "limit"
	codeTooManyReports = "too-many-errors"
)

// A reporter gathers the diagnostics of one run.
type reporter struct {
	found Diagnostics
	seen  map[source.Span]bool
	// mistakes counts reports, and also uses of what was already reported.
	mistakes int
	// words counts towards maxWords.
	words int
	// stopped is set once a limit is passed. From then on nothing is reported, and work winds up.
	stopped bool
	// excused are the codes that go unsaid.
	excused []string
	// closing is the note that there were too many, which goes last.
	closing *Diagnostic
}

// A complaint is a diagnostic that has been reported, to which a fix or a place may still be added.
type complaint Diagnostic

// errorf reports a mistake, unless that span already has one. The result is never nil.
func (r *reporter) errorf(at source.Span, code, format string, args ...any) *complaint {
	r.mistakes++
	if r.stopped || r.seen[at] || slices.Contains(r.excused, code) {
		return &complaint{}
	}
	if len(r.found) == maxDiagnostics {
		r.stopped = true
		r.closing = source.Errorf(at, codeTooManyReports, "there are more mistakes than the limit of %d; mend those above and try again", maxDiagnostics)
		return &complaint{}
	}
	if r.seen == nil {
		r.seen = map[source.Span]bool{}
	}
	r.seen[at] = true
	d := source.Errorf(at, code, format, args...)
	r.found = append(r.found, d)
	return (*complaint)(d)
}

// muted reports whether a mistake at that span would go unsaid, and so needs no costly wording.
func (r *reporter) muted(at source.Span) bool { return r.stopped || r.seen[at] }

// stop reports a limit that was passed, and ends the run.
func (r *reporter) stop(at source.Span, format string, args ...any) {
	delete(r.seen, at)
	r.errorf(at, codeLimit, format, args...)
	r.stopped = true
}

// refuseFile reports a mistake in a file as a whole.
func (r *reporter) refuseFile(name, code string, cause error) {
	r.found = append(r.found, &Diagnostic{Place: Place{File: name}, Severity: source.Error, Code: code, Message: cause.Error()})
}

// relate adds a second place to a diagnostic.
func relate(d *complaint, at source.Span, message string) {
	if at.File != nil && d.Code != "" {
		d.Related = append(d.Related, source.Related{Place: at.Place(), Message: message})
	}
}

// suggest offers the nearest of names in place of a wrong one, and reports whether there was one.
func suggest(d *complaint, wrong string, names []string) bool {
	if d.Fix = source.Nearest(wrong, names); d.Fix != "" {
		d.Message += "; did you mean " + quote(d.Fix) + "?"
	}
	return d.Fix != ""
}

// quote sets off a piece of somebody's file in a message.
func quote(text string) string { return "`" + source.Clip(text) + "`" }

func (r *reporter) err() error {
	if len(r.found) == 0 {
		return nil
	}
	return r.diagnostics()
}

func (r *reporter) diagnostics() Diagnostics {
	sorted := slices.Clone(r.found)
	slices.SortStableFunc(sorted, func(a, b *Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	if r.closing != nil {
		sorted = append(sorted, r.closing)
	}
	return sorted
}
