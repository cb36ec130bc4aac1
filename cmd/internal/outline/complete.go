// Package outline lists the words that a command line may offer for a ruleset.
package outline

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// Words says what kinds of word may come next on a command line.
type Words struct{ Moves, Facts, Formulas bool }

// Complete returns the words that begin as a partial one does: moves, formulas, name= and
// name=value. Before holds the words already typed, whose last move decides the choices offered.
func Complete(ruleset *interp.Ruleset, kinds Words, before []string, partial string) []string {
	r := render.Rules(ruleset)
	domains := map[string]*ir.Domain{}
	for _, v := range r.Vars {
		lasting := v.Role == ir.Input || v.Role == ir.State || v.Role == ir.TurnChoice
		if fact := v.Role == ir.Ground || v.Role == ir.Fact; lasting || kinds.Facts && fact && v != r.Builtin.Move {
			domains[v.Name] = &v.Domain
		}
	}
	var words []string
	if move := lastMove(r, before); move != nil && kinds.Moves {
		for _, c := range move.Choices {
			domains[c.Name] = &c.Domain
		}
	} else if kinds.Moves {
		words = append(ir.Names(r.Chosen()), "next", "end")
	}
	if kinds.Formulas {
		words = ir.Names(slices.Concat(r.Formulas, r.Reports))
	}
	const longestList = 50
	name, _, valued := strings.Cut(partial, "=")
	if domain := domains[name]; valued && domain != nil && domain.Len() <= longestList {
		for i := range domain.Len() {
			if x := domain.At(i); x != value.Sym("") {
				words = append(words, name+"="+x.String())
			}
		}
	} else if !valued && !kinds.Formulas {
		for name := range domains {
			words = append(words, name+"=")
		}
	}
	slices.Sort(words)
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, partial) })
}

func lastMove(r *ir.Ruleset, words []string) (last *ir.Move) {
	text := strings.Join(words, " ")
	for word := range strings.FieldsSeq(text[strings.LastIndex(text, ";")+1:]) {
		if i := slices.IndexFunc(r.Moves, func(m *ir.Move) bool { return m.Name == word }); i >= 0 {
			last = r.Moves[i]
		}
	}
	return last
}
