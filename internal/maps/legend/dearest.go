package legend

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// Dearest picks the one that counts from some of a ruleset's terrains, given by their indexes. Of
// equally dear ones that is the first by name, with the default terrain last. Of none, it is the
// default. It asks for no cost unless there is a choice.
func Dearest(r *ir.Ruleset, terrains []int, costOf func(terrain int) (value.Value, error)) (best int, err error) {
	if len(terrains) == 1 {
		return terrains[0], nil
	}
	var highest value.Value
	for i, t := range terrains {
		cost, err := costOf(t)
		if err != nil {
			return t, err
		}
		order := value.Compare(cost, highest)
		if i == 0 || order > 0 || order == 0 && t != 0 && (best == 0 || r.Terrains[t].Name < r.Terrains[best].Name) {
			best, highest = t, cost
		}
	}
	return best, nil
}
