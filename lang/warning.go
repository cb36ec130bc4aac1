package lang

import (
	"math/big"
	"strings"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// warningMixedNumber is the code of the warning on 1-1/2.
const warningMixedNumber = "mixed-number"

// Warnings returns what is legal in some files, but most likely misread: the first hundred such
// places. Give it a tree from [Parse], or those of [Program.Syntax].
func Warnings(trees ...*ast.File) (found Diagnostics) {
	for _, tree := range trees {
		if tree == nil || !hasTightHyphen(tree.At.Text()) {
			continue
		}
		ast.Inspect(tree, func(node ast.Node) bool {
			if m, ok := mixedNumberAt(node); ok && len(found) < maxDiagnostics {
				found = append(found, m.warning())
			}
			return true
		})
	}
	return found
}

// hasTightHyphen reports whether a text has a hyphen between two digits. Few have, and the rest need no walk.
func hasTightHyphen(text string) bool {
	for i := 1; i+1 < len(text); i++ {
		if text[i] == '-' && isDigit(rune(text[i-1])) && isDigit(rune(text[i+1])) {
			return true
		}
	}
	return false
}

// A mixedNumber is a whole number, a hyphen and a fraction with no spaces, as rulebooks print one and a half.
type mixedNumber struct {
	at                 source.Span
	whole, over, under string
}

// mixedNumberAt returns the one that begins with a node.
func mixedNumberAt(node ast.Node) (m mixedNumber, ok bool) {
	number, ok := node.(*ast.Number)
	if !ok || number.At.File == nil {
		return m, false
	}
	rest := number.At.File.Text[number.At.Start:]
	digitsAfter := func(sign string) (digits string) {
		after, signed := strings.CutPrefix(rest, sign)
		rest = strings.TrimLeftFunc(after, isDigit)
		ok = ok && signed && len(rest) < len(after)
		return after[:len(after)-len(rest)]
	}
	m.whole, m.over, m.under = digitsAfter(""), digitsAfter("-"), digitsAfter("/")
	m.at = number.At.File.Span(number.At.Start, len(number.At.File.Text)-len(rest))
	return m, ok && (len(rest) < 2 || rest[0] != '.' || !isDigit(rune(rest[1])))
}

func (m mixedNumber) warning() *Diagnostic {
	fraction := m.over + "/" + m.under
	sum, difference := "("+m.whole+" + "+fraction+")", m.whole+" - "+fraction
	isMinus, isPlus := "", ""
	if values := m.values(); values != nil {
		isMinus, isPlus = ", which is "+values[0].RatString(), ", which is "+values[1].RatString()
	}
	d := source.Errorf(m.at, warningMixedNumber, "%s is read as %s minus %s%s. A rulebook means %[2]s and %[3]s%[5]s: for that write %s, or to subtract write %s with spaces",
		quote(m.at.Text()), source.Clip(m.whole), source.Clip(fraction), isMinus, isPlus, quote(sum), quote(difference))
	d.Severity, d.Fix = source.Warning, sum
	return d
}

// values returns the difference and the sum, or nil if there are none or they are too long to show.
func (m mixedNumber) values() []*big.Rat {
	const longest = 20
	if m.at.End-m.at.Start > longest || strings.Trim(m.under, "0") == "" {
		return nil
	}
	exact := func(digits string) *big.Rat {
		n, _ := new(big.Int).SetString(digits, 10) // they are digits
		return new(big.Rat).SetInt(n)
	}
	part := new(big.Rat).Quo(exact(m.over), exact(m.under))
	return []*big.Rat{new(big.Rat).Sub(exact(m.whole), part), new(big.Rat).Add(exact(m.whole), part)}
}
