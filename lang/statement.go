package lang

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/source"
)

// settingForm is the form of every line in the block of a terrain, a grid and the like.
var settingForm = ast.Form{Parts: []string{"="}, Needs: "=", Example: "wet = true"}

// statement builds the current line. It returns nil if not even the keyword can be made out.
func (p *parser) statement(in ast.Place) *ast.Statement {
	line := p.line
	s := &ast.Statement{Span: p.cover(line)}
	s.Doc = p.doc(s.Span.Start)
	if in == ast.InFile && len(line) > 1 && line[0].kind == tokenName {
		if s.Override, s.Remove = line[0].text == "override", line[0].text == "remove"; s.Override || s.Remove {
			line = line[1:]
		}
	}
	form, line := p.keyword(line, in, s)
	if form == nil {
		p.doubt(p.line)
		return nil
	}
	if s.Remove {
		form = removeForm(form)
	}
	s.Keyword = ast.Word{Text: line[0].text, Span: p.span(line[0])}
	if !p.failed {
		line = p.markLeads(line, form)
	}
	if !p.failed {
		if parts, at := p.parseParts(line); parts == nil {
			p.explain(line, at, form)
		} else {
			p.parts(s, form, parts)
		}
	}
	if p.failed {
		p.doubt(line)
		s = &ast.Statement{Span: s.Span, Doc: s.Doc, Override: s.Override, Remove: s.Remove, Keyword: s.Keyword, Broken: true}
		for i := 1; i < len(line) && line[i].kind == tokenName && (i == 1 || line[i-1].kind == tokenComma); i += 2 {
			s.Names = append(s.Names, p.atom(line[i]).Word())
		}
	}
	return s
}

func removeForm(of *ast.Form) *ast.Form {
	form := &ast.Form{Keyword: of.Keyword, Subject: ast.ManyNames, Example: "remove " + of.Keyword + " name"}
	switch of.Keyword {
	case "grid", "footprint":
		form.Subject, form.Example = ast.MaybePool, "remove "+of.Keyword
	case "test", "ruleset":
		form.Subject, form.Example = ast.OneText, "remove rule name"
	}
	return form
}

// keyword finds the form of a line, and returns the line with its keyword as one token.
func (p *parser) keyword(line []token, in ast.Place, s *ast.Statement) (*ast.Form, []token) {
	first, at := line[0], p.span(line[0])
	switch {
	case in == ast.InSettings && ast.IsReserved(first.text) && first.kind != tokenText:
		p.reserved(at, first.text)
		return nil, nil
	case first.kind != tokenName:
		p.fail(at, codeSyntax, "a line cannot start with %s; %s", quote(at.Text()), expectedIn(in))
		return nil, nil
	case in == ast.InSettings:
		return &settingForm, line
	}
	if form := ast.FormOf(first.text, in); form != nil {
		return form, line
	}
	if len(line) > 1 && line[1].kind == tokenName {
		both := token{tokenName, first.start, line[1].end, first.text + " " + line[1].text}
		if form := ast.FormOf(both.text, ^ast.Place(0)); form != nil || slices.Contains([]string{"round", "any", "passes"}, first.text) {
			first, at, line = both, p.span(both), line[1:]
			if line[0] = both; form != nil && form.In&in != 0 {
				return form, line
			}
		}
	}
	setsStance := first.text == "stance" && len(line) > 1 && line[1].is(tokenOperator, "=") && ast.FormOf("set", in) != nil
	if form := ast.FormOf(first.text, ^ast.Place(0)); form != nil && !setsStance {
		places := form.In
		if other := ast.FormOf(first.text, ^places); other != nil {
			places |= other.In
		}
		p.fail(at, codeMisplaced, "%s cannot stand here: it belongs %s", quote(first.text), placeNames(places))
		return nil, nil
	}
	return p.unknownKeyword(line, in, s), line
}

// unknownKeyword reports one, and returns the form that was most likely meant, or nil.
func (p *parser) unknownKeyword(line []token, in ast.Place, s *ast.Statement) *ast.Form {
	if p.failed {
		return nil
	}
	word := line[0].text
	d := p.errorf(p.span(line[0]), codeKeyword, "%s is not a word that can start a line here", quote(word))
	keywords := keywordsIn(in)
	if in == ast.InFile {
		keywords = append(keywords, "override", "remove")
	}
	assigns := len(line) > 1 && line[1].is(tokenOperator, "=")
	switch {
	case s.Override && assigns:
		d.Message = "say what kind of thing " + quote(word) + " is, as the base does: " + quote("override terrain "+word) + " or " + quote("override input "+word) + ", for example"
	case s.Remove && len(line) == 1:
		d.Message = "say what kind of thing " + quote(word) + " is, as the base does: " + quote("remove rule "+word) + " or " + quote("remove move "+word) + ", for example"
	case in == ast.InFile && word == "extends":
		d.Message = "`extends` belongs on the line of the title, as in `ruleset \"Title\" extends \"base.rule\"`"
	case suggest(d, word, keywords):
		if form := ast.FormOf(d.Fix, in); form != nil {
			line[0].text, p.failed = d.Fix, true
			return form
		}
	case in == ast.InFile && assigns:
		d.Fix = "let " + word
		d.Message += "; to name a value, write " + quote(d.Fix+" = …")
	case assigns && ast.FormOf("set", in) != nil:
		d.Message += "; to change a state, write " + quote("set "+word+" = …") + ", or to pay from a pool, " + quote("cost "+word+" = …")
	default:
		d.Message += "; " + expectedIn(in)
	}
	p.failed = true
	return nil
}

func keywordsIn(in ast.Place) (keywords []string) {
	for _, form := range ast.Forms() {
		if form.In&in != 0 {
			keywords = append(keywords, form.Keyword)
		}
	}
	return keywords
}

func expectedIn(in ast.Place) string {
	if in == ast.InSettings {
		return "here each line is a setting, as in `wet = true`"
	}
	return "start it with " + source.List(keywordsIn(in), "or") + ", or with # for a comment"
}

func placeNames(in ast.Place) string {
	if in == ast.InFile {
		return "outside any { }"
	}
	var places []string
	for i, name := range []string{"", "a move", "a rule on moves", "a rule after a phase or turn", "a phase", "a test"} {
		if in&(1<<i) != 0 && name != "" {
			places = append(places, name)
		}
	}
	if in&ast.InFile != 0 {
		return "inside " + source.List(places, "or") + ", or outside any { }"
	}
	return "inside " + source.List(places, "or")
}

func (p *parser) reserved(at source.Span, word string) {
	p.fail(at, codeReserved, "%s has a meaning of its own, so it cannot be a name; pick another", quote(word))
}

// parts fills in a statement from what the grammar found.
func (p *parser) parts(s *ast.Statement, form *ast.Form, parts []part) {
	seen := make([]string, 0, 8)
	for i, part := range parts {
		lead, items := part.tokens[0], p.chains(part.tokens, part.Items)
		switch {
		case p.failed:
			return
		case i == 0:
			p.subject(s, form, items, len(parts) == 1 || parts[1].tokens[0].text != "=")
		case slices.Contains(seen, lead.text) && lead.text != "|":
			p.fail(p.span(lead), codeSyntax, "%s can come only once in a line, as in %s", quote(lead.text), quote(form.Example))
		case lead.text == "clamped" && len(items) == 0:
			s.Clamped = true
		case len(items) == 0:
			p.fail(p.span(lead), codeSyntax, "something is missing after %s; write it like %s", quote(lead.text), quote(form.Example))
		default:
			p.part(s, form, lead, items)
		}
		if i > 0 && !slices.Contains(seen, lead.text) {
			seen = append(seen, lead.text)
		}
	}
	switch {
	case form.Needs == "" || slices.Contains(seen, form.Needs):
	case form.Needs == "=":
		p.fail(s.Span, codeMissingEquals, "this needs = and a value, as in %s", quote(form.Example))
	default:
		p.fail(s.Span, codeSyntax, "a choice outside a move lasts a whole turn: end this line with `each turn`, or put it inside a move")
	}
}

// subject takes what follows the keyword. bare says that no = comes after it.
func (p *parser) subject(s *ast.Statement, form *ast.Form, items []*ast.Expr, bare bool) {
	switch {
	case len(items) == 0 && (form.Subject == ast.Nothing || form.Subject == ast.MaybePool):
	case len(items) == 0:
		p.fail(s.Keyword.Span, codeSyntax, "something is missing after %s; write it like %s", quote(s.Keyword.Text), quote(form.Example))
	case bare && form.Needs == "=" && (form.Subject == ast.Nothing || form.Subject == ast.MaybePool && items[0].Kind != ast.Name):
		p.missingEquals(items[0].Span)
	case form.Subject == ast.Nothing:
		p.fail(items[0].Span, codeSyntax, "%s does not belong here; write it like %s", quote(items[0].Span.Text()), quote(form.Example))
	case form.Subject == ast.OneExpr:
		s.Value = p.single(items)
	case form.Subject == ast.OneText:
		e := p.single(items)
		if e.Kind != ast.Text && (e.Kind != ast.Name || form.Keyword != "check") {
			p.fail(e.Span, codeSyntax, "this must be a text in quotes, as in %s", quote(form.Example)).Fix = `"` + e.Span.Text() + `"`
		}
		s.Names = []ast.Word{e.Word()}
	case form.Keyword == "let" && !s.Remove && len(items) == 1 && items[0].Kind == ast.Call:
		s.Names, s.Params = []ast.Word{items[0].Word()}, p.words(items[0].Args, form)
		if ast.IsReserved(items[0].Text) {
			p.reserved(items[0].TextSpan, items[0].Text)
		}
	case form.Subject != ast.ManyNames && len(items) > 1:
		p.fail(items[1].Span, codeSyntax, "%s takes one name; give each its own line", quote(form.Keyword))
	default:
		s.Names = p.words(items, form)
	}
}

func (p *parser) missingEquals(before source.Span) {
	p.fail(before, codeMissingEquals, "an = is missing before %s", quote(before.Text())).Fix = "= " + before.Text()
}

func (p *parser) part(s *ast.Statement, form *ast.Form, lead token, items []*ast.Expr) {
	if lead.text == "on" {
		s.On = p.words(items, form)
		return
	}
	if (lead.text == ":" || lead.text == "|") && len(items) > 1 && items[0].Kind == ast.Name {
		p.fail(items[1].Span, codeSyntax, "the values to pick from are separated by bars, as in light | heavy")
	}
	switch e := p.single(items); lead.text {
	case "=":
		s.Value = e
	case "when":
		s.When = e
	case "times":
		s.Times = e
	case "to":
		s.To = e
	case ":":
		s.Domain = &ast.Domain{Span: e.Span, Members: []*ast.Expr{e}}
	case "..", "|", "step":
		p.extendDomain(s, lead, e)
	case "extends":
		if s.Extends = e.Word(); e.Kind != ast.Name && e.Kind != ast.Text {
			p.fail(e.Span, codeSyntax, `a base is the name of a bundled game, or a path in quotes such as "base.rule"`).Fix = `"` + e.Span.Text() + `"`
		}
	case "of":
		s.Of = p.word(e, form)
	case "worst of":
		s.WorstOf = p.word(e, form)
	case "after":
		s.After = p.period(lead, e, "phase", "turn")
	case "resets each":
		s.ResetsEach = p.period(lead, e, "phase", "turn")
	case "each":
		s.Each = p.period(lead, e, "turn")
	default:
		p.fail(e.Span, codeSyntax, "%s does not belong here; write it like %s", quote(e.Span.Text()), quote(form.Example))
	}
}

func (p *parser) extendDomain(s *ast.Statement, lead token, e *ast.Expr) {
	d := s.Domain
	switch {
	case d == nil && lead.text == "..":
		s.UpTo = e
		return
	case d != nil && lead.text == ".." && len(d.Members) == 1:
		d.Low, d.High, d.Members = d.Members[0], e, nil
	case d != nil && lead.text == "|" && d.Low == nil:
		d.Members = append(d.Members, e)
	case d != nil && lead.text == "step" && d.Low != nil:
		d.Step = e
	default:
		p.fail(p.span(lead), codeSyntax, "%s does not fit here; write either a range such as 0..3 step 0.5, or values such as light | heavy", quote(lead.text))
		return
	}
	d.Span.End = e.Span.End
}

func (p *parser) period(lead token, e *ast.Expr, allowed ...string) ast.Word {
	if e.Kind != ast.Name || !slices.Contains(allowed, e.Text) {
		suggest(p.fail(e.Span, codeSyntax, "after %s comes the word %s", quote(lead.text), source.List(allowed, "or")), e.Text, allowed)
	}
	return e.Word()
}

func (p *parser) words(items []*ast.Expr, form *ast.Form) []ast.Word {
	words := make([]ast.Word, len(items))
	for i, e := range items {
		words[i] = p.word(e, form)
	}
	return words
}

func (p *parser) word(e *ast.Expr, form *ast.Form) ast.Word {
	switch text := e.Span.Text(); {
	case e.Kind == ast.Name && ast.IsReserved(e.Text):
		p.reserved(e.Span, e.Text)
	case e.Kind == ast.Name:
	case e.Kind == ast.Text && e.Text != "" || e.Kind == ast.Binary && e.Text == "-" && !strings.Contains(text, " "):
		name := strings.NewReplacer(" ", "_", "-", "_", `"`, "").Replace(text)
		p.fail(e.Span, codeSyntax, "a name is one word of letters, digits and _, without quotes; write %s", quote(name)).Fix = name
		p.doubtful[name] = true
	default:
		p.fail(e.Span, codeSyntax, "a name belongs here, as in %s", quote(form.Example))
	}
	return e.Word()
}
