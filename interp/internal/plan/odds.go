package plan

import (
	"math/big"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/internal/odds"
)

// maxOddsWork bounds the words of arithmetic on one plan's chance, at a few seconds.
const maxOddsWork = 4_000_000_000

// Odds are those of a whole plan.
type Odds struct {
	// Chance is that of passing every check. It is nil if Lacking is a check that has no roll.
	Chance  *big.Rat
	Lacking *ir.Clause
	// Helps has what rerolls do for each check, in the order of [Transcript.Checks], if there are any to take.
	Helps []odds.Help
	// Work is the effort, in operations.
	Work int
}

// Odds works out the chance of the steps that were taken.
func (t *Transcript) Odds() (Odds, error) {
	var rolls []odds.Roll
	rerolls := false
	for _, s := range t.Steps {
		var lacking *ir.Clause
		if rolls, lacking = s.Outcome.Rolls(rolls[:0]); lacking != nil {
			return Odds{Lacking: lacking}, nil
		}
		for _, roll := range rolls {
			rerolls = rerolls || roll.Rerolls != odds.Uses{}
		}
	}
	var o Odds
	var run odds.Run
	var words int64
	for _, s := range t.Steps {
		rolls, _ = s.Outcome.Rolls(rolls[:0])
		helps := make([]odds.Help, len(rolls))
		for i := range rolls {
			if rerolls {
				helps[i] = run.Help(&rolls[i])
			}
			var err error
			if run, err = run.Roll(&rolls[i]); err != nil {
				return o, err
			}
			if words += int64(run.Size()); words > maxOddsWork {
				return o, source.Errorf(source.Span{}, "limit", "the exact chance of this plan is past the limit of work; make the plan shorter")
			}
		}
		for i := 0; rerolls && i < len(helps); i++ {
			o.Helps = append(o.Helps, helps[s.Outcome.Checks[i].Order])
		}
		if s.Outcome.TurnEnded {
			run = run.EndTurn()
		}
	}
	const wordsInAnOperation = 16
	o.Chance, o.Work = run.Chance(), int(words/wordsInAnOperation)
	return o, nil
}

// NoRoll is the error for a check without a roll, where its chance is needed for something.
func NoRoll(check *ir.Clause, needed string) error {
	return source.Errorf(check.Span, "no-roll", "the check %q has no roll, so %s; add a line such as roll %[1]q = chance(\"d20\", 10)", source.Clip(check.Name), needed)
}
