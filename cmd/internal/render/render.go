// Package render holds what its subpackages share. Each of those takes an answer, and gives text or
// an image: words and term for terminals, scene and picture for maps, and a view or report for the rest.
package render

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp"
)

// Rules returns the checked form of a ruleset.
func Rules(r *interp.Ruleset) *ir.Ruleset { return ir.Open((*ir.Sealed)(r.Program())) }

// A Game is one of the rulesets inside the binary.
type Game struct {
	Name string `json:"name"`
	// Kind is "game", "example", "variant" or "module".
	Kind  string `json:"kind"`
	Title string `json:"title"`
	Grid  string `json:"grid"`
	// Summary is the first sentence of its description.
	Summary string `json:"summary"`
}
