package lang

// readLine gathers the tokens of one statement into p.line, without the line breaks and trailing
// commas inside brackets.
func (p *parser) readLine(in enclosure) {
	p.line, p.failed = p.line[:0], false
	var open []token
	for ; ; p.at++ {
		t := p.tokens[p.at]
		if p.endsLine(len(open) > 0, in) {
			break
		}
		switch t.kind {
		case tokenBreak:
			continue
		case tokenOperator:
			if n := len(p.line); t.text == "in" && n > 0 && p.line[n-1].is(tokenOperator, "not") {
				p.line[n-1].text, p.line[n-1].end = "not in", t.end
				continue
			}
		case tokenBad:
			p.failed = true
		case tokenOpen:
			if open = append(open, t); len(open) > maxNesting {
				p.fail(p.span(t), codeLimit, "these brackets are nested deeper than the limit of %d; give the inner parts names with `let`", maxNesting)
			}
		case tokenClose:
			open = p.closeBracket(open, t)
		case tokenComma:
			if in > inFile && in != inTable && len(open) == 0 && len(p.line) > 0 && p.beginsSetting(p.at+1) {
				p.errorf(p.span(t), codeSyntax, "the parts of a { } block are separated by ; or a line break, not by a comma").Fix = ";"
				p.at++
				return
			}
		}
		p.line = append(p.line, t)
	}
	if len(open) > 0 {
		p.fail(p.span(open[0]), codeUnclosed, "this %s is never closed; add a %s", open[0].text, closerOf(open[0]))
	}
}

func (p *parser) beginsSetting(i int) bool {
	for p.tokens[i].kind == tokenBreak {
		i++
	}
	return p.tokens[i].kind == tokenName && p.tokens[i+1].is(tokenOperator, "=")
}

func closerOf(open token) string {
	if open.text == "(" {
		return ")"
	}
	return "]"
}

func (p *parser) closeBracket(open []token, t token) []token {
	if len(open) == 0 {
		p.fail(p.span(t), codeSyntax, "this %s closes nothing; remove it, or add the bracket that it belongs to", t.text)
		return nil
	}
	if opener := open[len(open)-1]; closerOf(opener) != t.text {
		p.fail(p.span(t), codeUnclosed, "the bracket to close here is a %s, so write %s", opener.text, closerOf(opener)).Fix = closerOf(opener)
	}
	if n := len(p.line); p.line[n-1].kind == tokenComma && p.line[n-2].kind != tokenOpen {
		p.line = p.line[:n-1]
	}
	return open[:len(open)-1]
}

// endsLine reports whether the statement stops before the current token.
func (p *parser) endsLine(inBrackets bool, in enclosure) bool {
	switch p.tokens[p.at].kind {
	case tokenEnd, tokenOpenBlock, tokenCloseBlock:
		return true
	case tokenSemicolon:
		return !inBrackets
	case tokenBreak:
		next := p.tokens[p.at+1]
		if !inBrackets {
			return in == inTable || !p.runsOn(next, in)
		}
		// No expression has a name and then another or an =, so there a bracket was left open.
		if next.kind != tokenName {
			return false
		}
		after := p.tokens[p.at+2]
		return after.kind == tokenName || after.kind == tokenText || after.is(tokenOperator, "=")
	}
	return false
}

// runsOn reports a line that was broken outside brackets, and whether next carries it on.
func (p *parser) runsOn(next token, in enclosure) bool {
	if len(p.line) == 0 || next.is(tokenOperator, "then") && formOf("then", in) != nil && !awaitsThen(p.line) {
		return false
	}
	last := p.line[len(p.line)-1]
	carries := next.kind == tokenOperator && !p.tokens[p.at+2].is(tokenOperator, "=") || next.is(tokenName, "when") && !p.beginsSetting(p.at+1)
	if !carries && (last.kind == tokenOperator || last.kind == tokenComma) {
		carries = next.kind == tokenNumber || next.kind == tokenOpen ||
			next.kind == tokenName && formOf(next.text, anywhere&^inTest|in) == nil && !p.beginsSetting(p.at+1) &&
				p.tokens[p.at+2].kind != tokenName && p.tokens[p.at+2].kind != tokenText
	}
	if carries && next.text == "when" {
		p.fail(p.span(next), codeSyntax, "`when` must be on the same line as its clause; a long condition may go on over several lines inside ( )")
	} else if carries {
		p.fail(p.span(next), codeSyntax, "the line above has already ended; to go on over several lines, put the whole expression inside ( )")
	}
	return carries
}

// awaitsThen reports whether a line has an if that no then has answered.
func awaitsThen(line []token) bool {
	open := 0
	for _, t := range line[1:] {
		if t.is(tokenOperator, "if") {
			open++
		} else if t.is(tokenOperator, "then") {
			open--
		}
	}
	return open > 0
}
