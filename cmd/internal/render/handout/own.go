package handout

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// This file keeps other movers' numbers off one mover's sheet.

// looksUp returns the keys that this mover looks up on one side of a table: 0 for its rows, 1 for its
// columns. It is nil unless who the mover is decides them all.
func (s *sheet) looksUp(t *ir.Table, side int) (keys []value.Value) {
	open, own := false, false
	for _, root := range s.Exprs() {
		root.Walk(func(e *ir.Expr) bool {
			if e.Op == ir.OpLookup && e.Table == t {
				key := e.Args[side]
				x, known := s.worth(key)
				reads := ir.Reads(key)
				keys, own = append(keys, x), own || reads != nil
				open = open || !known || slices.ContainsFunc(reads, func(v *ir.Var) bool { return !s.decided(v) })
			}
			return !open
		})
	}
	if open || !own {
		return nil
	}
	return keys
}

// decided reports whether an input is fixed, or follows only those that are.
func (s *sheet) decided(v *ir.Var) bool {
	if s.fixed(v) || v.Role != ir.Input {
		return s.fixed(v)
	}
	reads := ir.Reads(v.Default)
	return reads != nil && !slices.ContainsFunc(reads, func(other *ir.Var) bool { return !s.decided(other) })
}

// isOthers reports whether a test's plan is about somebody else.
func (s *sheet) isOthers(trial *ir.Trial) bool {
	if trial.Profile != nil {
		return s.given != nil && trial.Profile.Name != s.character
	}
	plan, err := notation.Parse(notation.Text("plan", trial.Plan.Text))
	if err != nil || s.character == "" {
		return false
	}
	for _, c := range append(plan.Commands, notation.Command{Assignments: plan.Trailing}) {
		for _, a := range c.Assignments {
			if v := s.variable(a.Name.Text()); v != nil && s.fixed(v) && source.Fold(s.values[v].String()) != source.Fold(a.Value.Text()) {
				return true
			}
		}
	}
	return false
}

// profiles lists the rules' own characters, on a sheet that is nobody's.
func (s *sheet) profiles() Section {
	out := Section{Title: "Characters", Header: []string{"Name", "Numbers"}}
	for i := 0; i < len(s.Profiles) && s.given == nil && s.character == ""; i++ {
		var numbers []string
		for _, g := range s.Profiles[i].Given {
			numbers = append(numbers, valued(g.Var, g.Value))
		}
		out.add(Cell{Lines: []Phrase{{Lead: oneLine(s.Profiles[i].Name)}}, Remark: oneLine(s.Profiles[i].Doc)}, text(list(numbers, "and")))
	}
	return out
}

// valued says "speed 4", "wings" or "no wings".
func valued(v *ir.Var, x value.Value) string {
	if v.Type.Kind == value.Boolean {
		return either(x.True(), "no ", "") + name(v.Name)
	}
	return name(v.Name) + " " + word(x)
}
