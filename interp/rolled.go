package interp

import (
	"cmp"
	"context"
	"maps"
	"math/big"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/search"
)

// maxOutcomes is how many ways a reach's rolled inputs may fall, since each takes a search.
const maxOutcomes = 1000

// weighed is a reach over every outcome of some rolled inputs.
type weighed struct {
	inputs   []*ir.Var
	outcomes []outcome
	byCell   map[board.Cell]ending
	ends     []ending
}

// A weighedCell has the chance of getting to a cell, and the outcome that its route is for.
type weighedCell struct {
	chance   *big.Rat
	settings []string
	// hopeless is whether that route has no chance.
	hopeless bool
}

// rolledInputs lists those that a search is to weigh.
func (r *Ruleset) rolledInputs(q search.Query) []*ir.Var {
	if !q.Likeliest || q.Turns != 1 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.machine.Inputs), func(v *ir.Var) bool {
		return !v.Rolled.Given() || !r.machine.Reads(v) && !slices.Contains(ir.Reads(q.Where), v) ||
			slices.ContainsFunc(q.Settings, func(s plan.Setting) bool { return s.Var == v })
	})
}

// An outcome is one way for the rolled inputs to fall.
type outcome struct {
	settings []plan.Setting
	chance   *big.Rat
	found    *search.Result
}

// outcomesOf lists them all, the least first.
func outcomesOf(inputs []*ir.Var) ([]outcome, error) {
	all := []outcome{{chance: big.NewRat(1, 1)}}
	for _, v := range inputs {
		dice, _ := value.ParseDice(v.Rolled.Text) // the checker has rolled them
		totals, _ := dice.Outcomes()
		if len(all)*len(totals) > maxOutcomes {
			return nil, source.Errorf(v.Rolled.Span, "limit", "the rolled inputs can fall in more ways than the limit of %d; give some of them, as in %s",
				maxOutcomes, notation.Setting(v.Name, totals[0].Total))
		}
		var longer []outcome
		for _, o := range all {
			for _, total := range totals {
				longer = append(longer, outcome{
					settings: append(slices.Clip(o.settings), plan.Setting{Var: v, Value: total.Total}), chance: new(big.Rat).Mul(o.chance, value.Rat(total.Chance)),
				})
			}
		}
		all = longer
	}
	return all, nil
}

// weigh searches once for each outcome, since the mover picks a route after rolling. The searches share the limit.
func (r *Ruleset) weigh(ctx context.Context, q search.Query, inputs []*ir.Var) (*weighed, error) {
	outcomes, err := outcomesOf(inputs)
	if err != nil {
		return nil, err
	}
	w, given := &weighed{inputs: inputs, outcomes: outcomes, byCell: map[board.Cell]ending{}}, q.Settings
	q.Shared = new(search.Account)
	for i, o := range outcomes {
		q.Settings = slices.Concat(given, o.settings)
		found, err := r.everywhere(ctx, q)
		words := each(o.settings, func(s plan.Setting) string { return notation.Setting(s.Var.Name, s.Value) })
		if err != nil {
			return nil, plan.Blame(err, "with "+source.List(words, "and"))
		}
		outcomes[i].found = found
		w.add(found, o.chance, words)
	}
	w.ends = slices.SortedFunc(maps.Values(w.byCell), func(a, b ending) int {
		return cmp.Or(cmp.Compare(a.cell().Y, b.cell().Y), cmp.Compare(a.cell().X, b.cell().X))
	})
	return w, nil
}

func (w *weighed) add(found *search.Result, weight *big.Rat, settings []string) {
	for route := range found.All() {
		end, chance := ending{Result: found, route: route}, found.Chance(route)
		sum, known := new(big.Rat).Mul(weight, chance), w.byCell[end.cell()].outcome
		if known != nil {
			sum.Add(sum, known.chance)
			if known.chance = sum; !known.hopeless || chance.Sign() == 0 {
				continue
			}
		}
		end.outcome = &weighedCell{sum, settings, chance.Sign() == 0}
		w.byCell[end.cell()] = end
	}
}
