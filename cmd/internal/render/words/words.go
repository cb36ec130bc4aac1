// Package words puts the parts of an answer into plain text, for every face: a step's [Receipt],
// amounts, and commands to paste into a shell. It does not clean the text, which may come from a file.
package words

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// Count writes a number with its noun: "1 turn", "2 turns".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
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
