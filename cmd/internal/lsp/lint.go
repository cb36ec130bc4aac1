package lsp

import (
	"context"
	"strings"

	"github.com/rulec/rulec/interp/lint"
	"github.com/rulec/rulec/lang"
)

// lint returns the findings in a file that has no mistakes, each with the query that shows it.
// It returns none if ctx ends first.
func (a *analysis) lint(ctx context.Context) (found lang.Diagnostics) {
	report, err := lint.Check(ctx, a.sources[0], a.replay())
	if err != nil {
		return nil
	}
	for _, f := range report.Findings {
		if w := f.Witness; w != nil {
			f.Message += "\nTo see it, ask " + w.Command + " for: " + strings.Join(w.Args, " ")
		}
		found = append(found, &f.Diagnostic)
	}
	return found
}
