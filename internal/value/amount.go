package value

import (
	"math/big"
	"strings"
)

// Amount writes so much of a pool or unit: "3 points", "1 point". The name is the rule file's, in
// any language, so it changes only after 1, and only if it is plainly an English plural.
func Amount(x Value, name string) string {
	if x == Int(1) {
		name = singular(name)
	}
	return x.String() + " " + name
}

func singular(name string) string {
	endsIn := func(endings string) bool {
		for ending := range strings.FieldsSeq(endings) {
			if strings.HasSuffix(name, ending) {
				return true
			}
		}
		return false
	}
	const shortestPlural = 4 // unlike mps and gas
	switch {
	case name == "feet":
		return "foot"
	case endsIn("xes inches dashes sses"):
		return strings.TrimSuffix(name, "es")
	case len(name) < shortestPlural || endsIn("ss as is os us ies oes ches shes ics _s"):
		return name
	default:
		return strings.TrimSuffix(name, "s")
	}
}

// Percent writes a chance to a tenth of a percent: "92.6%", "50%". Only what is impossible or
// certain is "0%" or "100%"; what rounds to those is "<0.1%" or ">99.9%".
func Percent(chance *big.Rat) string {
	// Rounding by one division spares a long fraction from being reduced again.
	tenths := new(big.Int).Mul(chance.Num(), big.NewInt(2000))
	n := (tenths.Quo(tenths, chance.Denom()).Int64() + 1) / 2
	switch {
	case n == 0 && !chance.IsInt():
		return "<0.1%"
	case n == 1000 && !chance.IsInt():
		return ">99.9%"
	}
	return Frac(n, 10).String() + "%"
}
