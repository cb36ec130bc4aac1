// Package outline lists what a command line or an editor may offer for a ruleset.
package outline

import (
	"github.com/rulec/rulec/internal/ir"
)

// Text is [ir.Expr.Text].
func Text(e *ir.Expr) string { return e.Text() }

func each[A, B any](list []A, convert func(A) B) []B {
	out := make([]B, len(list))
	for i, x := range list {
		out[i] = convert(x)
	}
	return out
}
