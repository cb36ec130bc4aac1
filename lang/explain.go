package lang

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/source"
)

// explain says why the grammar stopped at line[at]. form is nil for a lone expression.
func (p *parser) explain(line []token, at int, form *ast.Form) {
	before, hint := line[at-1], ""
	if form != nil {
		hint = "; write it like " + quote(form.Example)
	}
	declares := form != nil && form.Subject != ast.OneExpr && form.Subject != ast.OneText
	if declares && len(line) > 1 && line[1].kind == tokenOperator && ast.IsReserved(line[1].text) && form.Subject != ast.MaybePool && form.Subject != ast.Nothing {
		p.reserved(p.span(line[1]), line[1].text)
		return
	}
	if at == len(line) || !startsValue(line[at]) && (before.kind == tokenOperator || before.kind == tokenComma) {
		p.missingValue(line, at)
		return
	}
	t := line[at]
	inSubject := !slices.ContainsFunc(line[1:at], func(t token) bool { return t.kind == tokenLead })
	hasEquals := slices.ContainsFunc(line, func(t token) bool { return t.is(tokenLead, "=") })
	switch {
	case t.kind == tokenSemicolon:
		p.fail(p.span(t), codeSyntax, "inside brackets, values are separated by commas").Fix = ","
	case !startsValue(t) || !endsValue(before):
		p.fail(p.span(t), codeSyntax, "%s does not belong here%s", quote(p.span(t).Text()), hint)
	case t.kind == tokenName && p.explainWord(line, at, form):
	case form != nil && !hasEquals && slices.Contains(form.Parts, "=") && before.text != "when" &&
		(inSubject && t.kind != tokenName || inSubject && form.Needs == "=" || !inSubject && t.kind == tokenNumber && form.Keyword == "input"):
		if t.kind == tokenName && at+1 < len(line) && startsValue(line[at+1]) {
			p.fail(p.span(t), codeMissingEquals, "write = in place of %s to give a value, as in %s", quote(t.text), quote(form.Example)).Fix = "="
		} else {
			p.missingEquals(p.span(t))
		}
	case inSubject && declares && t.kind == tokenName && before.kind == tokenName && before.text != "when" && before.text != "on":
		name := before.text + "_" + t.text
		p.fail(p.cover(line[at-1:at+1]), codeSyntax, "a name is one word, such as %s%s", quote(name), hint)
		p.doubtful[name] = true
	case inSubject && form != nil && form.Subject != ast.OneExpr:
		p.fail(p.cover(line[1:at+1]), codeSyntax, "this is not how %s is written%s", quote(line[0].text), hint)
	case before.kind == tokenNumber && t.kind == tokenName && (at+1 == len(line) || line[at+1].kind == tokenLead):
		p.fail(p.cover(line[at-1:at+1]), codeUnit, "a number stands alone, without %s: write %s (a unit belongs in the grid, and multiplying needs *)", quote(t.text), quote(before.text)).Fix = before.text
	case before.kind == tokenNumber && t.kind == tokenNumber && at+2 < len(line) && line[at+1].text == "/" && line[at+2].kind == tokenNumber:
		sum := "(" + before.text + " + " + t.text + "/" + line[at+2].text + ")"
		p.fail(p.cover(line[at-1:at+3]), codeNumber, "for a whole number and a fraction, write %s", quote(sum)).Fix = sum
	default:
		p.fail(p.span(t), codeSyntax, "something is missing between %s and %s, such as an operator, a comma or a line break", quote(p.span(before).Text()), quote(p.span(t).Text()))
	}
}

func startsValue(t token) bool {
	return t.kind == tokenName || t.kind == tokenNumber || t.kind == tokenText
}

func (p *parser) missingValue(line []token, at int) {
	before := line[at-1]
	switch {
	case before.text == "%" && at > 1 && line[at-2].kind == tokenNumber:
		share := line[at-2].text + " / 100"
		p.fail(p.cover(line[at-2:at]), codeUnit, "%% gives the remainder of a division; for a percentage write %s", quote(share)).Fix = share
	case before.text == ":" && at == len(line):
		p.fail(p.span(before), codeSyntax, "a line cannot end in a colon; what belongs to it goes between { and }")
	default:
		p.fail(p.span(before), codeSyntax, "a value is missing after %s", quote(p.span(before).Text()))
	}
}

// explainWord reports a word that stands where an operator or a keyword should, if it can tell
// which was meant.
func (p *parser) explainWord(line []token, at int, form *ast.Form) bool {
	word, span := line[at].text, p.span(line[at])
	meant := ""
	switch lower := strings.ToLower(word); {
	case ast.IsOperatorWord(lower):
		meant = lower
	case lower == "is" || lower == "equals":
		meant = "=="
	case lower == "x" && at+1 < len(line) && startsValue(line[at+1]):
		meant = "*"
	case lower == "mod":
		meant = "%"
	case lower == "elif" || lower == "elseif":
		meant = "else if"
	}
	if meant != "" {
		p.fail(span, codeOperator, "write %s in place of %s", quote(meant), quote(word)).Fix = meant
		return true
	}
	if form == nil {
		return false
	}
	switch near := source.Nearest(word, form.Parts); {
	case word == "unless" && slices.Contains(form.Parts, "when"):
		p.fail(span, codeSyntax, "write `when not (…)` in place of `unless …`")
	case word == "when" && !slices.Contains(form.Parts, "when"):
		p.fail(span, codeSyntax, "%s cannot end in `when`; for a value that depends on something, write if … then … else …", quote(line[0].text))
	case word == "to" && line[at-1].kind == tokenNumber && at+1 < len(line) && line[at+1].kind == tokenNumber && (form.Keyword == "range" || slices.Contains(form.Parts, ":")):
		p.fail(span, codeOperator, "write `..` in place of `to`, as in 1..6").Fix = ".."
	case form.Keyword == "rule" && (word == "turn" || word == "phase" || word == "each" || word == "every") && at+2 >= len(line):
		p.fail(span, codeSyntax, "a rule for the end of a turn has a name and then `after turn`, as in `rule tiring after turn`; likewise `after phase`")
	case word == "each" && form.Keyword == "choose":
		p.fail(span, codeMisplaced, "a choice inside a move lasts one step; one for `each turn` belongs outside any { }")
	case (word == "resets" || word == "reset") && form.Keyword == "state":
		p.fail(span, codeSyntax, "write `resets each turn` or `resets each phase`")
	case len(near) > 2:
		p.fail(span, codeKeyword, "%s has no meaning here; did you mean %s?", quote(word), quote(near)).Fix = near
	default:
		return false
	}
	return true
}

// single returns the one expression that a part may have.
func (p *parser) single(items []*ast.Expr) *ast.Expr {
	if len(items) == 1 {
		return items[0]
	}
	if at, ok := decimalComma(items); ok {
		reportDecimalComma(p.fail, at)
	} else {
		p.fail(items[1].Span, codeSyntax, "only one value belongs here, but a comma adds %s; a list goes inside [ ], and conditions are joined with `and`", quote(items[1].Span.Text()))
	}
	return items[0]
}

// decimalComma finds two neighbours that are written like one number with a comma in it.
func decimalComma(items []*ast.Expr) (source.Span, bool) {
	const digits = "0123456789"
	for i := 1; i < len(items); i++ {
		a, b := items[i-1].Span, items[i].Span
		whole, rest := strings.TrimRight(a.Text(), digits), strings.TrimLeft(b.Text(), digits)
		if a.End+1 == b.Start && whole != a.Text() && rest != b.Text() {
			return a.File.Span(a.Start+len(whole), b.End-len(rest)), true
		}
	}
	return source.Span{}, false
}

// suspectDecimals refuses values such as [0,5, 1,5], where some commas have a space after them
// and one between two numbers does not. Nothing else would stop them from being misread.
func (p *parser) suspectDecimals(items []*ast.Expr) {
	var tight source.Span
	spaced := false
	for i := 1; i < len(items); i++ {
		if a, b := items[i-1], items[i]; a.Span.End+1 < b.Span.Start {
			spaced = true
		} else if isWholeLiteral(a) && isWholeLiteral(b) && tight.File == nil {
			tight, _ = decimalComma(items[i-1 : i+1])
		}
	}
	if spaced && tight.File != nil {
		fixed := strings.Replace(tight.Text(), ",", ".", 1)
		p.fail(tight, codeDecimalComma, "%s could be one number or two; write %s for one, or put a space after the comma for two", quote(tight.Text()), quote(fixed)).Fix = fixed
	}
}

func reportDecimalComma(report func(source.Span, string, string, ...any) *complaint, at source.Span) {
	fixed := strings.Replace(at.Text(), ",", ".", 1)
	report(at, codeDecimalComma, "a number has no comma in it: write decimals with a full stop, as in %s, and thousands with nothing between", quote(fixed)).Fix = fixed
}

// translate returns the operator of this language that t stands for, and reports it if it is
// another language's.
func (p *parser) translate(t token) string {
	var meant, why string
	switch t.text {
	case "&&", "&":
		meant = "and"
	case "||", "|":
		meant = "or"
	case "!":
		meant = "not"
	case "=":
		meant, why = "==", " to compare two values"
	case "===":
		meant = "=="
	case "<>", "!==":
		meant = "!="
	case "=>":
		meant = ">="
	case "=<":
		meant = "<="
	case "**":
		meant = "^"
	default:
		return t.text
	}
	d := p.errorf(p.span(t), codeOperator, "write %s in place of %s%s", quote(meant), quote(t.text), why)
	if d.Fix = meant; ast.IsOperatorWord(meant) {
		if t.start > 0 && !strings.ContainsRune(" \t([&|!", rune(p.file.Text[t.start-1])) {
			d.Fix = " " + d.Fix
		}
		if !strings.HasPrefix(p.file.Text[t.end:], " ") {
			d.Fix += " "
		}
	}
	return meant
}

// strayOperator reports an operator that cannot stand where it does.
func (p *parser) strayOperator(t token) {
	switch at := p.span(t); t.text {
	case "?":
		p.fail(at, codeOperator, "write `if A then B else C` in place of `A ? B : C`")
	case ":", ":=":
		p.fail(at, codeSyntax, "%s cannot stand here; a colon comes only after the name of an input, state, choice or feature", quote(t.text))
	case "+=", "-=":
		p.fail(at, codeOperator, "write = in place of %s: costs and fees add up by themselves, and `add heat = 1` adds to a state", quote(t.text))
	case "...":
		p.fail(at, codeOperator, "a range has two full stops, as in 1..6").Fix = ".."
	case "..":
		p.fail(at, codeSyntax, "a range cannot stand here: it follows a colon, as in `input speed: 1..12`; to test a number write `x >= 1 and x <= 3`")
	case "if":
		p.fail(at, codeSyntax, "`if` cannot follow a value: end a clause with `when` and its condition, or write if … then … else …").Fix = "when"
	case "then", "else":
		p.fail(at, codeSyntax, "this %s is out of place; write if … then … else …", quote(t.text))
	default:
		p.fail(at, codeSyntax, "%s needs a value on each side", quote(at.Text()))
	}
}
