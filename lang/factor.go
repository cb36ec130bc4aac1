package lang

import (
	"math/big"
	"strings"

	"github.com/rulec/rulec/lang/ast"
)

// Rulebooks write a multiplier as 50%, +50%, x2 or 2×. This file works out the plain number that
// such a spelling means, for the advice in slips.go.

// explainFactor reports a multiplier's line with such a value, and whether it did. A lone x2 after
// the = may be a name, and is left to the checker.
func (p *parser) explainFactor(line []token) bool {
	start, equals := 2, "= "
	if len(line) > 2 && line[2].is(tokenLead, "=") {
		start, equals = 3, ""
	}
	end := start
	for end < len(line) && line[end].kind != tokenLead && !resumes(line[end:], formOf("multiplier", inFile)) {
		end++
	}
	if end == start || end == 4 && start == 3 {
		return false
	}
	at := p.cover(line[start:end])
	if factor := percentFactor(at.Text()); factor != "" {
		like("= 50%").report(p.fail, at, at.Text(), equals+factor)
	} else if factor := timesFactor(at.Text()); factor != "" {
		like("= ×2").report(p.fail, at, at.Text(), equals+factor)
	}
	return p.failed
}

// resumes reports whether the rest of a line begins with a keyword and its value, though the
// keyword was taken for a name, as it is after the sign in `50% when wet`.
func resumes(rest []token, form *form) bool {
	return len(rest) > 1 && rest[0].kind == tokenName && (form.has(rest[0].text) && (startsValue(rest[1]) || rest[1].text == "not") ||
		form.has(rest[0].text+" "+rest[1].text))
}

// explainFactor reports a multiplier whose value is a word such as x2 that names nothing.
func (c *checker) explainFactor(value ast.Expr) {
	name := nameOf(value)
	if factor := timesFactor(name); factor != "" && c.values[name] == nil && c.symbols[name] == nil {
		like("= x2").report(c.errorf, value.Span(), name, factor)
	}
}

// timesFactor returns the number in x2, × 1.5 or 2x, or "".
func timesFactor(text string) string {
	for _, sign := range [...]string{"x", "X", "×", "*"} {
		for _, number := range [...]string{strings.TrimPrefix(text, sign), strings.TrimSuffix(text, sign)} {
			if number != text && isPlainNumber(strings.TrimSpace(number)) {
				return strings.TrimSpace(number)
			}
		}
	}
	return ""
}

// percentFactor returns 0.5 for 50%, 1.5 for +50% and 0.75 for -25%, or else "".
func percentFactor(text string) string {
	signed, ok := strings.CutSuffix(strings.NewReplacer(" ", "", "−", "-").Replace(text), "%")
	number := strings.TrimLeft(signed, "+-")
	share, exact := new(big.Rat), false
	if ok && isPlainNumber(number) {
		_, exact = share.SetString(signed + "e-2")
	}
	if !exact {
		return ""
	}
	if number != signed {
		share.Add(share, big.NewRat(1, 1))
	}
	digits, _ := share.FloatPrec()
	return share.FloatString(digits)
}

// isPlainNumber reports whether a text is a short decimal number or fraction.
func isPlainNumber(text string) bool {
	const longest = 18
	return text != "" && len(text) <= longest && strings.Trim(text, "0123456789./") == "" && isDigit(rune(text[len(text)-1]))
}
