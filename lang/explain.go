package lang

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// explainNeighbours reports the first two neighbours in a line that cannot follow one another, such
// as two values, and whether there were any. form is nil for a lone expression.
func (p *parser) explainNeighbours(line []token, form *form) bool {
	for at, depth := 1, 0; at <= len(line); at++ {
		before, t := line[at-1], token{kind: tokenLead}
		if at < len(line) {
			t = line[at]
		}
		fits := endsValue(before)
		switch t.kind {
		case tokenName, tokenNumber, tokenText:
			fits = !fits
		case tokenOperator:
			fits = true
		case tokenOpen:
			fits, depth = true, depth+1
		case tokenClose:
			fits, depth = fits || before.kind == tokenOpen, depth-1
		case tokenLead:
			fits = depth == 0 && (fits || before.kind == tokenLead)
		case tokenSemicolon, tokenDashes:
			fits = false
		}
		if !fits {
			p.explain(line, at, form)
			return true
		}
	}
	return false
}

// explain says why line[at] cannot follow the token before it.
func (p *parser) explain(line []token, at int, form *form) {
	before, hint := line[at-1], ""
	if form != nil {
		hint = "; write it like " + quote(form.example)
	}
	declares := form != nil && form.subject.takes <= manyNames
	if declares && len(line) > 1 && line[1].kind == tokenOperator && source.IsReserved(line[1].text) && form.subject.required {
		p.reserved(p.span(line[1]), line[1].text)
		return
	}
	if at == len(line) || !startsValue(line[at]) && (before.kind == tokenOperator || before.kind == tokenComma) {
		p.missingValue(line, at)
		return
	}
	if form != nil && line[max(at-2, 0)].text == "%" && resumes(line[at-1:], form) {
		p.missingValue(line, at-1)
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
	case form != nil && !hasEquals && form.has("=") && before.text != "when" &&
		(inSubject && t.kind != tokenName || inSubject && form.needs("=") || !inSubject && t.kind == tokenNumber && form.keyword == "input"):
		if t.kind == tokenName && at+1 < len(line) && startsValue(line[at+1]) {
			p.fail(p.span(t), codeMissingEquals, "write = in place of %s to give a value, as in %s", quote(t.text), quote(form.example)).Fix = "="
		} else {
			p.missingEquals(p.span(t))
		}
	case inSubject && declares && t.kind == tokenName && before.kind == tokenName && before.text != "when" && before.text != "on":
		name := before.text + "_" + t.text
		p.fail(p.cover(line[at-1:at+1]), codeSyntax, "a name is one word, such as %s%s", quote(name), hint)
		p.doubtful[name] = true
	case inSubject && form != nil && form.subject.takes != oneExpr:
		p.fail(p.cover(line[1:at+1]), codeSyntax, "this is not how %s is written%s", quote(line[0].text), hint)
	case before.kind == tokenNumber && t.kind == tokenName && (at+1 == len(line) || line[at+1].kind == tokenLead):
		like("5 ft").report(p.fail, p.cover(line[at-1:at+1]), t.text, before.text)
	case before.kind == tokenNumber && t.kind == tokenNumber && at+2 < len(line) && line[at+1].text == "/" && line[at+2].kind == tokenNumber:
		sum := "(" + before.text + " + " + t.text + "/" + line[at+2].text + ")"
		like("1 1/2").report(p.fail, p.cover(line[at-1:at+3]), "", sum)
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
		like("50%").report(p.fail, p.cover(line[at-2:at]), "", line[at-2].text+" / 100")
	case before.text == ":" && at == len(line):
		p.fail(p.span(before), codeSyntax, "a line cannot end in a colon; what belongs to it goes between { and }")
	default:
		p.fail(p.span(before), codeSyntax, "a value is missing after %s", quote(p.span(before).Text()))
	}
}

// explainWord reports a word that stands where an operator or a keyword should, if it can tell
// which was meant.
func (p *parser) explainWord(line []token, at int, form *form) bool {
	word, span := line[at].text, p.span(line[at])
	switch lower := strings.ToLower(word); {
	case source.IsOperatorWord(lower):
		like("AND").report(p.fail, span, word, lower)
	case slipOf(foreignWord, lower) != nil:
		slipOf(foreignWord, lower).report(p.fail, span, word, "")
	case lower == "x" && at+1 < len(line) && startsValue(line[at+1]):
		like("2 x 3").report(p.fail, span, word, "*")
	case timesFactor(word) != "" && (at+1 == len(line) || line[at+1].kind != tokenNumber) && slices.ContainsFunc(line[1:at], func(t token) bool { return t.kind == tokenLead }):
		like("2 x3").report(p.fail, span, word, "* "+timesFactor(word))
	default:
		return form != nil && p.explainKeyword(line, at, form)
	}
	return true
}

func (p *parser) explainKeyword(line []token, at int, form *form) bool {
	word, span := line[at].text, p.span(line[at])
	switch near := source.Nearest(word, form.leads()); {
	case word == "unless" && form.has("when"):
		like("unless").report(p.fail, span, word, "")
	case word == "when" && !form.has("when"):
		p.fail(span, codeSyntax, "%s cannot end in `when`; for a value that depends on something, write if … then … else …", quote(line[0].text))
	case word == "to" && line[at-1].kind == tokenNumber && at+1 < len(line) && line[at+1].kind == tokenNumber && (form.keyword == "range" || form.has(":")):
		like("1 to 6").report(p.fail, span, word, "")
	case form.keyword == "rule" && (word == "turn" || word == "phase" || word == "each" || word == "every") && at+2 >= len(line):
		p.fail(span, codeSyntax, "a rule for the end of a turn has a name and then `after turn`, as in `rule tiring after turn`; likewise `after phase`")
	case word == "each" && form.keyword == "choose":
		p.fail(span, codeMisplaced, "a choice inside a move lasts one step; one for `each turn` belongs outside any { }")
	case (word == "resets" || word == "reset") && form.keyword == "state":
		p.fail(span, codeSyntax, "write `resets each turn` or `resets each phase`")
	case len(near) > 2:
		p.fail(span, codeKeyword, "%s has no meaning here; did you mean %s?", quote(word), quote(near)).Fix = near
	default:
		return false
	}
	return true
}

// single returns the one expression that a part may have.
func (p *parser) single(items []ast.Expr) ast.Expr {
	if len(items) == 1 {
		return items[0]
	}
	if at, ok := decimalComma(items); ok {
		reportDecimalComma(p.fail, at)
	} else {
		p.fail(items[1].Span(), codeSyntax, "only one value belongs here, but a comma adds %s; a list goes inside [ ], and conditions are joined with `and`", quote(items[1].Span().Text()))
	}
	return items[0]
}

// decimalComma finds two neighbours that are written like one number with a comma in it.
func decimalComma(items []ast.Expr) (source.Span, bool) {
	const digits = "0123456789"
	for i := 1; i < len(items); i++ {
		a, b := items[i-1].Span(), items[i].Span()
		whole, rest := strings.TrimRight(a.Text(), digits), strings.TrimLeft(b.Text(), digits)
		if a.End+1 == b.Start && whole != a.Text() && rest != b.Text() {
			return a.File.Span(a.Start+len(whole), b.End-len(rest)), true
		}
	}
	return source.Span{}, false
}

// suspectDecimals refuses values such as [0,5, 1,5], where some commas have a space after them
// and one between two numbers does not. Nothing else would stop them from being misread.
func (p *parser) suspectDecimals(items []ast.Expr) {
	var tight source.Span
	spaced := false
	for i := 1; i < len(items); i++ {
		if a, b := items[i-1], items[i]; a.Span().End+1 < b.Span().Start {
			spaced = true
		} else if isWholeLiteral(a) && isWholeLiteral(b) && tight.File == nil {
			tight, _ = decimalComma(items[i-1 : i+1])
		}
	}
	if spaced && tight.File != nil {
		like("[0,5, 1]").report(p.fail, tight, tight.Text(), strings.Replace(tight.Text(), ",", ".", 1))
	}
}

func reportDecimalComma(to reportFunc, at source.Span) {
	like("1,5").report(to, at, at.Text(), strings.Replace(at.Text(), ",", ".", 1))
}

// explainOperator says why the grammar of expressions stopped at an index, though all neighbours fit.
func (p *parser) explainOperator(tokens []token, at int) {
	open, _ := unfinished(tokens[:at])
	open = slices.DeleteFunc(open, func(o opening) bool { return o.awaits == "" })
	if n := len(open) - 1; n >= 0 && open[n].text == "if" && endsValue(tokens[at-1]) {
		p.fail(p.span(open[n].token), codeSyntax, "this `if` has no %s; write all three parts, as in `if rise > 0 then 2 else 1`", quote(open[n].awaits))
		return
	}
	t := tokens[min(at, len(tokens)-1)]
	if s := slipOf(strayOperator, t.text); s != nil {
		s.report(p.fail, p.span(t), t.text, "")
	} else {
		p.fail(p.span(t), codeSyntax, "%s needs a value on each side", quote(p.span(t).Text()))
	}
}
