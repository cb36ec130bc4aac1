package legend

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
)

// A Meaning is the terrain and the feature that a cell's label stands for. Either may be empty.
type Meaning struct{ Terrain, Feature string }

// Meanings returns a function that reads single labels, as [Bind] would with the same renames.
func Meanings(r *ir.Ruleset, renames map[string]string) (func(grid.Label) Meaning, error) {
	n := newNames(r)
	first := func(f family, label grid.Label) string {
		if matches, _ := n.find(f, label); len(matches) > 0 {
			return n.declared[f][matches[0]]
		}
		return ""
	}
	return func(label grid.Label) Meaning { return Meaning{first(terrain, label), first(feature, label)} }, n.rename(renames)
}
