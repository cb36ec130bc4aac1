package lang

import "slices"

// markLeads marks the tokens that begin the parts of a statement. A word does so only where a
// value has just ended, which is why any keyword can also be a name.
func (p *parser) markLeads(line []token, form *form) []token {
	if form.has("") && len(line) > 2 && line[1].kind == tokenText && line[2].kind == tokenText {
		line = slices.Insert(line, 2, token{tokenLead, line[2].start, line[2].start, ""})
	}
	line[0].kind = tokenLead
	marked := line[:1]
	depth, part, signed := 0, "", false
	afterValue := form.subject.takes == nothing || form.mayOmitSubject() && !form.needs("=") && (form.subject.takes == oneText || skipsPool(line[1:]))
	for i := 1; i < len(line); i++ {
		t := line[i]
		if t.kind == tokenOperator && !signed {
			if signed = true; part == "" && depth == 0 && standsForEquals(t.text, form) {
				p.errorf(p.span(t), codeMissingEquals, "write = in place of %s to give a value, as in %s", quote(t.text), quote(form.example)).Fix = "="
				t.text = "="
			} else if part == "" && depth == 0 && t.text == "=" && form.has(":") && listsValues(line[i+1:]) {
				p.errorf(p.span(t), codeSyntax, "the values that it may take come after a colon, as in %s", quote(form.example)).Fix = ":"
				t.text = ":"
			} else if i <= 2 && t.text == "=" && !form.has("=") && form.subject.takes != oneExpr {
				p.fail(p.span(t), codeSyntax, "%s takes no =; write it like %s", quote(form.keyword), quote(form.example))
			}
		}
		if depth == 0 && t.kind == tokenName && afterValue {
			if i+1 < len(line) && (t.text == "worst" && line[i+1].is(tokenName, "of") || t.text == "resets" && line[i+1].is(tokenName, "each")) {
				i++
				t.text, t.end = t.text+" "+line[i].text, line[i].end
			}
			if form.has(t.text) {
				t.kind = tokenLead
			}
		} else if depth == 0 && t.kind == tokenOperator && form.has(t.text) && signLeads(t.text, part, form) {
			t.kind = tokenLead
		}
		switch t.kind {
		case tokenOpen:
			depth++
		case tokenClose:
			depth--
		case tokenLead:
			part = t.text
		case tokenComma:
			if depth == 0 && form.repeats() {
				t.kind, part, signed = tokenLead, "", false
			}
		}
		afterValue = endsValue(t) || t.kind == tokenLead && form.has(t.text) && form.slots[form.slotAt(t.text)].takes == nothing
		marked = append(marked, t)
	}
	return marked
}

// listsValues reports whether the rest of a line starts like a domain: light | heavy, or 1..6.
func listsValues(rest []token) bool {
	return len(rest) > 2 && (rest[0].kind == tokenName && rest[1].is(tokenOperator, "|") || rest[0].kind == tokenNumber && rest[1].is(tokenOperator, ".."))
}

func standsForEquals(sign string, form *form) bool {
	return (sign == "==" || sign == ":=" || sign == ":" && !form.has(":")) && form.has("=")
}

func endsValue(t token) bool {
	return t.kind == tokenName || t.kind == tokenNumber || t.kind == tokenText || t.kind == tokenField || t.kind == tokenClose
}

// skipsPool reports whether the rest of a round clause starts with its to or when, rather than
// with a pool of that name.
func skipsPool(rest []token) bool {
	leads := func(i int) bool {
		return i+1 < len(rest) && (rest[i].is(tokenName, "to") || rest[i].is(tokenName, "when"))
	}
	return leads(0) && (!leads(1) || rest[2].kind == tokenField || rest[2].kind == tokenOperator && rest[2].text != "not")
}

// signLeads reports whether a sign begins a new part when it comes within that one.
func signLeads(sign, within string, form *form) bool {
	switch sign {
	case ":":
		return within == ""
	case "=":
		return within != "=" && within != "when"
	case "|":
		return within == ":" || within == "|"
	default:
		return within == ":" || (within == "=" || within == "") && form.keyword == "range"
	}
}
