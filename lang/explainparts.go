package lang

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// explainParts says why a production refused a line: which part is twice there, is missing, or
// holds the wrong kind of thing.
func (p *parser) explainParts(parts []part, form *form, whole source.Span) {
	seen := map[string]bool{}
	for i, part := range parts {
		lead, items := part.lead, p.expressions(part.values)
		switch {
		case p.failed:
			return
		case i == 0:
			p.explainSubject(lead, items, form, len(parts) == 1 || parts[1].lead.text != "=")
			continue
		case lead.text == ",":
			clear(seen)
			p.explainSlot(lead, items, form.subject, form)
		case seen[lead.text] && lead.text != "|":
			p.fail(p.span(lead), codeSyntax, "%s can come only once in a line, as in %s", quote(lead.text), quote(form.example))
		default:
			p.explainSlot(lead, items, form.slots[form.slotAt(lead.text)], form)
		}
		if seen[lead.text] = true; lead.text == "step" && !seen[".."] {
			p.fail(p.span(lead), codeSyntax, "`step` does not fit here; write either a range such as 0..3 step 0.5, or values such as light | heavy")
		}
	}
	if form.needs("=") && !seen["="] {
		p.fail(whole, codeMissingEquals, "this needs = and a value, as in %s", quote(form.example))
	} else if form.needs("each") && !seen["each"] {
		p.fail(whole, codeSyntax, "a choice outside a move lasts a whole turn: end this line with `each turn`, or put it inside a move")
	}
}

// explainSubject looks at what follows the keyword. bare says that no = comes after it.
func (p *parser) explainSubject(keyword token, items []ast.Expr, form *form, bare bool) {
	takes := form.subject.takes
	if len(items) == 0 {
		if form.subject.required {
			p.missingAfter(keyword, form)
		}
		return
	}
	_, isName := items[0].(*ast.Ident)
	call, isCall := items[0].(*ast.Call)
	switch {
	case bare && form.needs("=") && (takes == nothing || form.mayOmitSubject() && !isName):
		p.missingEquals(items[0].Span())
	case takes == nothing:
		p.misfit(items[0].Span(), form)
	case form.hasParams && isCall && len(items) == 1:
		p.explainNames(append(slices.Clone(call.Args), call.Func), form)
	case takes == oneName && len(items) > 1:
		p.fail(items[1].Span(), codeSyntax, "%s takes one name; give each its own line", quote(form.keyword))
	default:
		p.explainSlot(keyword, items, form.subject, form)
	}
}

func (p *parser) explainSlot(lead token, items []ast.Expr, at slot, form *form) {
	switch {
	case len(items) == 0 && at.takes == nothing:
		return
	case len(items) == 0:
		p.missingAfter(lead, form)
		return
	case at.takes == manyNames:
		p.explainNames(items, form)
		return
	case at.takes == namesOrTexts:
		for i := range items {
			p.explainSlot(lead, items[i:i+1], slot{takes: nameOrText}, form)
		}
		return
	}
	name, isName := items[0].(*ast.Ident)
	if (at.lead == ":" || at.lead == "|") && len(items) > 1 && isName {
		p.fail(items[1].Span(), codeSyntax, "the values to pick from are separated by bars, as in light | heavy")
	}
	e := p.single(items)
	_, isText := e.(*ast.Text)
	switch quoted := `"` + e.Span().Text() + `"`; {
	case at.takes == nothing:
		p.misfit(e.Span(), form)
	case at.takes == oneName:
		p.explainNames(items[:1], form)
	case at.takes == oneOfWords && !slices.Contains(at.words, name.String()):
		suggest(p.fail(e.Span(), codeSyntax, "after %s comes the word %s", quote(lead.text), source.List(at.words, "or")), wordOf(e).Name, at.words)
	case isText || isName && at.takes == nameOrText:
	case at.lead == "extends":
		p.fail(e.Span(), codeSyntax, `a base is the name of a bundled game, or a path in quotes such as "base.rule"`).Fix = quoted
	case at.takes == oneText || at.takes == nameOrText:
		p.fail(e.Span(), codeSyntax, "this must be a text in quotes, as in %s", quote(form.example)).Fix = quoted
	}
}

func (p *parser) explainNames(items []ast.Expr, form *form) {
	for _, e := range items {
		text := e.Span().Text()
		name, isName := e.(*ast.Ident)
		quoted, _ := e.(*ast.Text)
		switch {
		case isName && source.IsReserved(name.Name):
			p.reserved(name.At, name.Name)
		case isName:
		case quoted.String() != "" || asBinary(e, "-") != nil && !strings.Contains(text, " "):
			meant := strings.NewReplacer(" ", "_", "-", "_", `"`, "").Replace(text)
			p.fail(e.Span(), codeSyntax, "a name is one word of letters, digits and _, without quotes; write %s", quote(meant)).Fix = meant
			p.doubtful[meant] = true
		default:
			p.fail(e.Span(), codeSyntax, "a name belongs here, as in %s", quote(form.example))
		}
	}
}

func (p *parser) missingAfter(lead token, form *form) {
	p.fail(p.span(lead), codeSyntax, "something is missing after %s; write it like %s", quote(lead.text), quote(form.example))
}

func (p *parser) missingEquals(before source.Span) {
	p.fail(before, codeMissingEquals, "an = is missing before %s", quote(before.Text())).Fix = "= " + before.Text()
}

func (p *parser) misfit(at source.Span, form *form) {
	p.fail(at, codeSyntax, "%s does not belong here; write it like %s", quote(at.Text()), quote(form.example))
}

func (p *parser) reserved(at source.Span, word string) {
	p.fail(at, codeReserved, "%s has a meaning of its own, so it cannot be a name; pick another", quote(word))
}
