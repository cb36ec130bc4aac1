package lang

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/source"
)

// keyword finds the form of a line, and returns the line with its keyword as one token.
// change is override or remove if the line began with that.
func (p *parser) keyword(line []token, in enclosure, change string) (*form, []token) {
	if line[0].is(tokenOperator, "then") {
		line[0].kind = tokenName
	}
	first, at := line[0], p.span(line[0])
	switch {
	case in == inSettings && source.IsReserved(first.text) && first.kind != tokenText:
		p.reserved(at, first.text)
		return nil, nil
	case first.kind != tokenName:
		p.fail(at, codeSyntax, "a line cannot start with %s; %s", quote(at.Text()), expectedIn(in))
		return nil, nil
	case in == inSettings:
		return formOf("", inSettings), line
	}
	if form := formOf(first.text, in); form != nil {
		return form, line
	}
	if len(line) > 1 && line[1].kind == tokenName {
		both := token{tokenName, first.start, line[1].end, first.text + " " + line[1].text}
		if form := formOf(both.text, anywhere); form != nil || slices.Contains([]string{"round", "any", "passes"}, first.text) {
			first, at, line = both, p.span(both), line[1:]
			if line[0] = both; form != nil && form.in&in != 0 {
				return form, line
			}
		}
	}
	assigns := len(line) > 1 && line[1].is(tokenOperator, "=")
	if form := formOf(first.text, anywhere); form != nil && (!assigns || !likelyName(first.text, in)) {
		places := form.in
		if other := formOf(first.text, ^places); other != nil {
			places |= other.in
		}
		p.fail(at, codeMisplaced, "%s cannot stand here: it belongs %s", quote(first.text), placeNames(places))
		return nil, nil
	}
	return p.unknownKeyword(line, in, change), line
}

// likelyName reports whether a misplaced keyword with an = after it is more likely meant as a name.
func likelyName(word string, in enclosure) bool {
	return slices.Contains([]string{"along", "as", "for", "forced", "from", "link", "map", "module", "path", "profile", "reach", "reroll", "roll", "use"}, word) || word == "stance" && formOf("set", in) != nil
}

// unknownKeyword reports one, and returns the form that was most likely meant, or nil.
func (p *parser) unknownKeyword(line []token, in enclosure, change string) *form {
	if p.failed {
		return nil
	}
	word := line[0].text
	d := p.errorf(p.span(line[0]), codeKeyword, "%s is not a word that can start a line here", quote(word))
	keywords := keywordsIn(in)
	if in == inFile {
		keywords = append(keywords, "override", "remove")
	}
	assigns := len(line) > 1 && line[1].is(tokenOperator, "=")
	switch {
	case change == "override" && assigns:
		d.Message = "say what kind of thing " + quote(word) + " is, as the base does: " + quote("override terrain "+word) + " or " + quote("override input "+word) + ", for example"
	case change == "remove" && len(line) == 1:
		d.Message = "say what kind of thing " + quote(word) + " is, as the base does: " + quote("remove rule "+word) + " or " + quote("remove move "+word) + ", for example"
	case in == inFile && word == "extends":
		d.Message = "`extends` belongs on the line of the title, as in `ruleset \"Title\" extends \"base.rule\"`"
	case in == inFile && !assigns && slices.Contains([]string{"import", "include", "includes", "require", "uses", "using", "load"}, strings.ToLower(word)):
		d.Message, d.Fix = "to add the rules of another file, write `use`, as in `use \"weather.rule\"`", "use"
		p.doubtful["extends"] = true
	case suggest(d, word, keywords):
		if form := formOf(d.Fix, in); form != nil {
			line[0].text, p.failed = d.Fix, true
			return form
		}
	case in == inFile && assigns:
		d.Fix = "let " + word
		d.Message += "; to name a value, write " + quote(d.Fix+" = …")
	case assigns && formOf("set", in) != nil:
		d.Message += "; to change a state, write " + quote("set "+word+" = …") + ", or to pay from a pool, " + quote("cost "+word+" = …")
	default:
		d.Message += "; " + expectedIn(in)
	}
	p.failed = true
	return nil
}

func keywordsIn(in enclosure) (keywords []string) {
	for _, form := range forms() {
		if form.in&in != 0 {
			keywords = append(keywords, form.keyword)
		}
	}
	return keywords
}

func expectedIn(in enclosure) string {
	if in == inSettings {
		return "here each line is a setting, as in `wet = true`"
	}
	return "start it with " + source.List(keywordsIn(in), "or") + ", or with # for a comment"
}

func placeNames(in enclosure) string {
	if in == inFile {
		return "outside any { }"
	}
	var places []string
	for i, name := range []string{"", "a move", "a rule on moves", "a rule after a phase or turn", "a phase", "a test"} {
		if in&(1<<i) != 0 && name != "" {
			places = append(places, name)
		}
	}
	if in&inFile != 0 {
		return "inside " + source.List(places, "or") + ", or outside any { }"
	}
	return "inside " + source.List(places, "or")
}
