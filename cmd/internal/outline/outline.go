// Package outline lists what a command line or an editor may offer for a ruleset.
package outline

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp"
)

// The parts of an outline.
type (
	Outline  = interp.Outline
	Entry    = interp.Entry
	Move     = interp.Move
	Variable = interp.Variable
)

// Rules returns the checked form of a ruleset.
func Rules(r *interp.Ruleset) *ir.Ruleset { return ir.Open((*ir.Sealed)(r.Program())) }

// Of outlines a ruleset.
func Of(r *interp.Ruleset) *Outline { return r.Outline() }

// Text is [ir.Expr.Text].
func Text(e *ir.Expr) string { return e.Text() }

func each[A, B any](list []A, convert func(A) B) []B {
	out := make([]B, len(list))
	for i, x := range list {
		out[i] = convert(x)
	}
	return out
}
