package lang

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/source"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota // of the file
	tokenBreak
	tokenSemicolon
	tokenName
	tokenNumber
	tokenText
	tokenOperator
	tokenField // .name
	tokenComma
	tokenOpen // ( or [
	tokenClose
	tokenOpenBlock
	tokenCloseBlock
	tokenDashes // the line under a Markdown table's header
	tokenBad    // already reported
	tokenLead   // begins a part of a statement; the parser marks these, as they are contextual
)

type token struct {
	kind       tokenKind
	start, end int32
	// text is the token's meaning: a canonical name, a text without quotes, an operator in ASCII.
	text string
}

func (t token) is(kind tokenKind, text string) bool { return t.kind == kind && t.text == text }

// A scanner is the lexer. It looks at each byte a bounded number of times.
type scanner struct {
	*reporter
	file     *source.File
	src      string
	at       int
	tokens   []token
	comments []source.Span
}

// scan returns a file's tokens, which end in tokenEnd, and its comments.
func scan(file *source.File, r *reporter) ([]token, []source.Span) {
	s := &scanner{reporter: r, file: file, src: file.Text, tokens: make([]token, 0, len(file.Text)/5+8)}
	for s.at < len(s.src) && !s.stopped {
		s.next()
	}
	s.emit(tokenEnd, s.at, "")
	return s.tokens, s.comments
}

// emit adds the token that runs from the current place to end.
func (s *scanner) emit(kind tokenKind, end int, text string) {
	s.tokens = append(s.tokens, token{kind, int32(s.at), int32(end), text})
	if kind != tokenBreak && kind != tokenEnd {
		if s.words++; s.words > maxWords {
			s.stop(s.file.Span(s.at, end), "this makes more words and signs than the limit of %d", maxWords)
		}
	}
	s.at = end
}

func (s *scanner) last() token {
	if len(s.tokens) == 0 {
		return token{kind: tokenBreak}
	}
	return s.tokens[len(s.tokens)-1]
}

func (s *scanner) lineEnd(from int) int {
	if n := strings.IndexAny(s.src[from:], "\r\n"); n >= 0 {
		return from + n
	}
	return len(s.src)
}

// while returns where the run of characters that pass the test ends.
func (s *scanner) while(from int, test func(rune) bool) int {
	for i, r := range s.src[from:] {
		if !test(r) {
			return from + i
		}
	}
	return len(s.src)
}

func (s *scanner) peek(at int) rune {
	r, _ := utf8.DecodeRuneInString(s.src[min(at, len(s.src)):])
	return r
}

func isDigit(r rune) bool     { return '0' <= r && r <= '9' }
func isNameStart(r rune) bool { return r == '_' || unicode.IsLetter(r) }

func isNamePart(r rune) bool {
	return isNameStart(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && (unicode.IsMark(r) || r == '\u200C' || r == '\u200D')
}

func isBlank(r rune) bool {
	return r != '\n' && r != '\r' && unicode.IsSpace(r) || r == '\u200B' || r == '\u2060' || r == '\uFEFF'
}

func (s *scanner) next() {
	r, size := utf8.DecodeRuneInString(s.src[s.at:])
	switch {
	case r == ' ' || isBlank(r):
		s.at += size
	case r == '\r' && s.peek(s.at+1) == '\n':
		s.emit(tokenBreak, s.at+2, "")
	case r == '\n' || r == '\r':
		s.emit(tokenBreak, s.at+1, "")
	case r == '#' && s.bareColour():
	case r == '#':
		end := s.lineEnd(s.at)
		s.comments = append(s.comments, s.file.Span(s.at, end))
		s.at = end
	case isNameStart(r):
		s.word()
	case isDigit(r), r == '.' && isDigit(s.peek(s.at+1)):
		s.number()
	case r == '.' && isNameStart(s.peek(s.at+1)):
		end := s.while(s.at+1, isNamePart)
		s.emit(tokenField, end, source.Canonical(s.src[s.at+1:end]))
	case r == '"':
		s.text()
	case strings.ContainsRune(foreignQuotes, r):
		s.foreignText(size)
	default:
		s.sign(r, size)
	}
}

func (s *scanner) word() {
	end := s.while(s.at, isNamePart)
	word := source.Canonical(s.src[s.at:end])
	if source.IsOperatorWord(word) {
		s.emit(tokenOperator, end, word)
	} else {
		s.emit(tokenName, end, word)
	}
}

func (s *scanner) number() {
	end := s.while(s.at, isDigit)
	if s.peek(end) == '.' && isDigit(s.peek(end+1)) {
		end = s.while(end+1, isDigit)
	}
	digits := s.src[s.at:end]
	tail := s.while(end, func(r rune) bool { return isNamePart(r) || r == '°' })
	if tail == end {
		s.emit(tokenNumber, end, digits)
		return
	}
	at, suffix := s.file.Span(s.at, tail), s.src[end:tail]
	switch {
	case len(suffix) > 1 && suffix[0] == 'd' && isDigit(rune(suffix[1])):
		like("2d6").report(s.errorf, at, at.Text(), "")
	case strings.ContainsAny(suffix, "0123456789_"):
		s.errorf(at, codeNumber, "%s is neither a number nor a name: a number is plain digits, such as 1000 or 0.5, and a name starts with a letter", quote(at.Text()))
	default:
		like("5ft").report(s.errorf, at, suffix, digits)
		s.emit(tokenNumber, tail, digits)
		return
	}
	s.emit(tokenBad, tail, "")
}

// text reads a quoted text. Only a plan may run over several lines.
func (s *scanner) text() {
	isPlan := s.last().is(tokenName, "plan")
	end, multiline := s.at+1, false
	for ; end < len(s.src) && s.src[end] != '"'; end++ {
		if c := s.src[end]; c == '\n' || c == '\r' {
			if multiline = true; !isPlan {
				break
			}
		} else if c == '\\' && (s.peek(end+1) == '"' || s.peek(end+1) == '\\') {
			end++
		}
	}
	closed := s.peek(end) == '"'
	if closed && multiline {
		after := s.while(end+1, isBlank)
		closed = after == len(s.src) || strings.ContainsRune("\r\n;}#", s.peek(after))
	}
	if !closed {
		s.unclosedText()
		return
	}
	text := s.src[s.at+1 : end]
	if strings.Contains(text, `\`) {
		text = strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(text)
	}
	s.emit(tokenText, end+1, source.Canonical(text))
}

func (s *scanner) unclosedText() {
	line := s.src[s.at:s.lineEnd(s.at)]
	if strings.ContainsAny(line, "“”") {
		s.foreignText(1)
		return
	}
	// A brace at the end of the line is more likely the block's than the text's.
	end := s.at + len(strings.TrimRight(line, " \t{}"))
	s.errorf(s.file.Span(s.at, end), codeUnclosed, `this text has no closing quote; end it with " on the same line`)
	s.emit(tokenBad, end, "")
}

const foreignQuotes = "“”„‟«»‘’‚'`"

// bareColour reads the #7fae6a of `color = #7fae6a`, which as a comment would hide the closing brace.
func (s *scanner) bareColour() bool {
	n := len(s.tokens)
	if n < 2 || !s.last().is(tokenOperator, "=") || !s.tokens[n-2].is(tokenName, "color") {
		return false
	}
	end := s.while(s.at+1, isNamePart)
	text := s.src[s.at:end]
	if len(text) != len("#7a6") && len(text) != len("#7fae6a") || strings.Trim(text[1:], "0123456789abcdefABCDEF") != "" {
		return false
	}
	like("#7a6").report(s.errorf, s.file.Span(s.at, end), text, `"`+text+`"`)
	s.emit(tokenText, end, text)
	return true
}

// foreignText reads a text in curly or single quotes, whose opening quote has that size.
func (s *scanner) foreignText(size int) {
	closers := `"“”„‟«»`
	if !strings.ContainsRune(closers, s.peek(s.at)) {
		closers = "‘’'`"
	}
	end := s.while(s.at+size, func(r rune) bool { return r != '\n' && r != '\r' && !strings.ContainsRune(closers, r) })
	if !strings.ContainsRune(closers, s.peek(end)) {
		s.errorf(s.file.Span(s.at, s.at+size), codeQuotes, `%s has no meaning here; a text stands between two straight quotes, "like this"`, quote(s.src[s.at:s.at+size]))
		s.emit(tokenBad, s.at+size, "")
		return
	}
	text := s.src[s.at+size : end]
	end += utf8.RuneLen(s.peek(end))
	slip := like("“a”")
	if c := s.src[s.at]; c == '\'' || c == '`' {
		slip = like("'a'")
	}
	slip.report(s.errorf, s.file.Span(s.at, end), text, `"`+text+`"`)
	s.emit(tokenText, end, source.Canonical(text))
}

// longOperators include those of other languages, so that they can be refused by name.
var longOperators = [...]string{"===", "!==", "...", "==", "!=", "<=", ">=", "..", "&&", "||", "**", "<>", "=>", "=<", "+=", "-=", ":="}

func (s *scanner) sign(r rune, size int) {
	rest := s.src[s.at:]
	if i := strings.IndexRune(";,([)]{}", r); i >= 0 {
		kinds := [...]tokenKind{tokenSemicolon, tokenComma, tokenOpen, tokenOpen, tokenClose, tokenClose, tokenOpenBlock, tokenCloseBlock}
		s.emit(kinds[i], s.at+1, rest[:1])
		return
	}
	if r == '|' && s.last().kind == tokenBreak && s.dashes() {
		return
	}
	if strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") {
		s.foreignComment()
		return
	}
	for _, op := range longOperators {
		if rest[0] == op[0] && strings.HasPrefix(rest, op) {
			s.emit(tokenOperator, s.at+len(op), op)
			return
		}
	}
	if strings.ContainsRune("+-*/%^<>=|:?!&", r) {
		s.emit(tokenOperator, s.at+1, rest[:1])
	} else if op := typeset(r); op != "" {
		s.emit(tokenOperator, s.at+size, op)
	} else {
		s.stray(r, size)
	}
}

// typeset returns the operator that a mathematical sign can only mean.
func typeset(r rune) string {
	switch r {
	case '−':
		return "-"
	case '×':
		return "*"
	case '÷':
		return "/"
	case '≤':
		return "<="
	case '≥':
		return ">="
	case '≠':
		return "!="
	}
	return ""
}

func (s *scanner) dashes() bool {
	end := s.while(s.at, func(r rune) bool { return r == '|' || r == '-' || r == ':' || isBlank(r) })
	line := strings.TrimRightFunc(s.src[s.at:end], isBlank)
	if !strings.Contains(line, "-") || end < len(s.src) && !strings.ContainsRune("\r\n#", s.peek(end)) {
		return false
	}
	s.emit(tokenDashes, s.at+len(line), line)
	return true
}

// foreignComment reports a comment of another language and skips it. A // before a number or a
// bracket is more likely a division.
func (s *scanner) foreignComment() {
	at := s.file.Span(s.at, s.at+2)
	if r := s.peek(s.while(at.End, isBlank)); at.Text() == "//" && s.last().kind != tokenBreak && (isDigit(r) || r == '(') {
		like("7 // 2").report(s.errorf, at, "//", "")
		s.emit(tokenOperator, at.End, "/")
		return
	}
	d := like("// a").report(s.errorf, at, at.Text(), "")
	if at.Text() == "//" {
		d.Fix = "#"
	} else if n := strings.Index(s.src[at.End:], "*/"); n >= 0 {
		s.at = at.End + n + 2
		return
	}
	s.at = s.lineEnd(s.at)
}

func (s *scanner) stray(r rune, size int) {
	at := s.file.Span(s.at, s.at+size)
	switch {
	case unicode.Is(unicode.Pd, r):
		like("1–6").report(s.errorf, at, at.Text(), "")
	case r == '…':
		like("1…6").report(s.errorf, at, at.Text(), "")
	case r == '.':
		s.errorf(at, codeCharacter, "a full stop belongs inside a number, as in 1.5, or directly before a name, as in terrain.cost; a note needs a # in front of it")
	case unicode.Is(unicode.No, r):
		like("½").report(s.errorf, at, at.Text(), "")
	case unicode.IsGraphic(r):
		s.errorf(at, codeCharacter, "%s has no meaning here; remove it, or put it inside quotes or after a #", quote(at.Text()))
	default:
		s.errorf(at, codeCharacter, "there is an invisible character here (%U); remove it", r)
	}
	s.emit(tokenBad, s.while(at.End, func(next rune) bool { return next == r }), "")
}
