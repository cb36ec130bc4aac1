// Package words puts the parts of an answer into plain text, for every face: a step's [Receipt],
// amounts, and commands to paste into a shell. It does not clean the text, which may come from a file.
package words

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// Count writes a number with its noun: "1 turn", "2 turns".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Cell returns the noun for a part of a map: "cell" or "area".
func Cell(m *board.Map) string {
	if grid.Open((*grid.Sealed)(m)).Areas != nil {
		return "area"
	}
	return "cell"
}

// Amounts writes the pools that are not 0, as in "3 movement, 1 sweat", or else "nothing".
func Amounts(amounts interp.Values) string { return cmp.Or(paid(amounts), "nothing") }

// Price is like Amounts, but what takes nothing is "free".
func Price(amounts interp.Values) string { return cmp.Or(paid(amounts), "free") }

func paid(amounts interp.Values) string {
	var parts []string
	for _, amount := range amounts {
		if amount.Value != (interp.Value{}) {
			parts = append(parts, value.Amount(amount.Value, amount.Name))
		}
	}
	return strings.Join(parts, ", ")
}

// Check writes a check with its target, if it has one.
func Check(name string, target *interp.Value) string {
	if target == nil {
		return name
	}
	return name + " against " + target.String()
}

// Chance writes a percentage, and after it the fraction where that is short: "92.6% (25/27)". nil is empty.
func Chance(chance *big.Rat) string {
	const longest = 24
	if chance == nil {
		return ""
	} else if chance.IsInt() || chance.Denom().BitLen() > 4*longest || len(chance.String()) > longest {
		return value.Percent(chance)
	}
	return value.Percent(chance) + " (" + chance.String() + ")"
}

// Roll writes a check's chance, and what rerolls make of it: "83.3%, or 97.2% with the reroll luck".
// It is empty for a check that has no roll.
func Roll(c *interp.Check) string {
	if c.Roll == nil {
		return ""
	}
	text := value.Percent(value.Rat(*c.Chance))
	if len(c.Roll.Rerolls) > 0 {
		text += ", or " + value.Percent(Passing(c)) + " with the reroll " + source.List(c.Roll.Rerolls, "or")
	}
	return text
}

// Passing returns the chance of passing a check that has a roll, with its rerolls, near enough for a percentage.
func Passing(c *interp.Check) *big.Rat {
	if len(c.Roll.Rerolls) == 0 {
		return value.Rat(*c.Chance)
	}
	return new(big.Rat).SetFloat64(min(c.Roll.WithRerolls, math.Nextafter(1, 0)))
}
