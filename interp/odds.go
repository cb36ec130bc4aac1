package interp

import (
	"math/big"

	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/lang"
)

// Odds are the chance of passing every check of a plan or a route, with rerolls. With no checks it
// is 1. Both fields are nil where a check has no roll. They may be shared, so do not change them.
type Odds struct {
	Chance *float64 `json:"chance"`
	// ChanceExact is in lowest terms, however long. In JSON it is a string, such as "25/27".
	ChanceExact *big.Rat `json:"chance_exact"`
}

func oddsOf(chance *big.Rat) Odds {
	if chance == nil {
		return Odds{}
	}
	nearest, _ := chance.Float64()
	return Odds{&nearest, chance}
}

// A Roll is how a check is made.
type Roll struct {
	// Place is the line that gives its chance.
	Place lang.Place `json:"place"`
	// Rerolls names those that may be taken if it fails. WithRerolls is the chance of passing it with
	// them, once all the checks before it are passed. These multiply to the plan's chance.
	Rerolls     []string `json:"rerolls"`
	WithRerolls float64  `json:"with_rerolls"`
}

// addOdds gives an answer, whose checks are listed, its chance and theirs.
func (a *Answer) addOdds(t *plan.Transcript, at *receipts) error {
	o, err := t.Odds()
	if a.Odds = oddsOf(o.Chance); err != nil || len(at.m.Rolls) == 0 {
		return err
	}
	for i, check := range t.Checks() {
		if check.Clause.Odds == nil {
			continue
		}
		roll := &Roll{Place: *at.of(check.Clause.Odds.Roll.Span), Rerolls: []string{}, WithRerolls: check.Roll.Chance.Float64()}
		if o.Helps != nil {
			roll.WithRerolls = o.Helps[i].Chance
			roll.Rerolls = each(o.Helps[i].Rerolls, func(index int) string { return at.m.Rerolls[index].Name })
		}
		a.Checks[i].Chance, a.Checks[i].Roll = new(check.Roll.Chance), roll
	}
	return nil
}
