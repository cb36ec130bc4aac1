package lang

import (
	"slices"
	"sort"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// A parser cuts a file into statements and gives each to the grammar alone, so that a mistake in
// one hides nothing in the next.
type parser struct {
	*reporter
	file     *source.File
	tokens   []token
	comments []source.Span
	at       int
	// closers gives, by index, the } of each { that has one.
	closers   map[int]int
	withTests bool
	// statements and parses hold the parse of each shape of line and of expression met so far.
	statements map[shapeKey]ast.Stmt
	parses     map[string]*expr
	// doubtful gathers the names in broken statements, which those may have meant to declare.
	doubtful map[string]bool

	// line is the statement being read, and failed whether it has had its one report.
	line   []token
	failed bool
}

func newParser(file *source.File, r *reporter) *parser {
	p := &parser{reporter: r, file: file, closers: map[int]int{}, statements: map[shapeKey]ast.Stmt{}, parses: map[string]*expr{}, doubtful: map[string]bool{}}
	p.tokens, p.comments = scan(file, r)
	var open []int
	for i, t := range p.tokens {
		if t.kind == tokenOpenBlock {
			open = append(open, i)
		} else if t.kind == tokenCloseBlock && len(open) > 0 {
			p.closers[open[len(open)-1]] = i
			open = open[:len(open)-1]
		}
	}
	return p
}

func (p *parser) span(t token) source.Span { return p.file.Span(int(t.start), int(t.end)) }

func (p *parser) cover(tokens []token) source.Span {
	return p.file.Span(int(tokens[0].start), int(tokens[len(tokens)-1].end))
}

// fail reports the first mistake in the shape of a statement. Later ones would be its echoes.
func (p *parser) fail(at source.Span, code, format string, args ...any) *complaint {
	if p.failed {
		return &complaint{}
	}
	p.failed = true
	return p.errorf(at, code, format, args...)
}

// skipBreaks moves to the next statement, and returns the kind of its first token.
func (p *parser) skipBreaks() tokenKind {
	for p.tokens[p.at].kind == tokenBreak || p.tokens[p.at].kind == tokenSemicolon {
		p.at++
	}
	return p.tokens[p.at].kind
}

func (p *parser) parseFile() *ast.File {
	f := &ast.File{Extent: ast.Extent{At: p.file.Span(0, len(p.file.Text))}}
	for _, at := range p.comments {
		f.Comments = append(f.Comments, &ast.Comment{Extent: ast.Extent{At: at}, Text: at.Text()})
	}
	for p.skipBreaks() != tokenEnd && !p.stopped {
		switch t := p.tokens[p.at]; t.kind {
		case tokenCloseBlock:
			p.errorf(p.span(t), codeSyntax, "this } closes nothing; remove it, or add the { that it belongs to")
			p.at++
		case tokenOpenBlock:
			p.errorf(p.span(t), codeSyntax, "this { belongs to nothing; it should follow a declaration, as in `move walk {`")
			p.skipBlock()
		default:
			if s := p.declaration(); s != nil {
				f.Decls = append(f.Decls, s)
			}
		}
	}
	return f
}

// parseExpression parses a text that is one expression. It returns nil after a mistake.
func parseExpression(file *source.File, r *reporter) ast.Expr {
	if len(file.Text) > ir.MaxFileSize {
		r.refuseFile(file.Name, codeLimit, source.TooLarge(ir.MaxFileSize))
		return nil
	}
	p := newParser(file, r)
	p.tokens = slices.DeleteFunc(p.tokens, func(t token) bool { return t.kind == tokenBreak })
	p.readLine(0)
	if t := p.tokens[p.at]; t.kind != tokenEnd {
		p.fail(p.span(t), codeSyntax, "%s cannot stand in an expression", quote(t.text))
	} else if len(p.line) == 0 {
		p.fail(p.span(t), codeSyntax, "the expression is empty; write one such as 1 + 2")
	}
	if p.failed || p.stopped {
		return nil
	}
	return p.loneExpression(p.line)
}

// declaration reads one with its block. It returns nil for what cannot be made out, or is skipped.
func (p *parser) declaration() ast.Decl {
	if !p.withTests && p.tokens[p.at].is(tokenName, "test") && p.tokens[p.at+1].kind == tokenText && p.tokens[p.at+2].kind == tokenOpenBlock {
		if end, closed := p.closers[p.at+2]; closed {
			p.at = end + 1
			return nil
		}
	}
	p.readLine(inFile)
	d, _ := p.statement(inFile).(ast.Decl)
	switch braced := p.skipBreaks() == tokenOpenBlock; {
	case d == nil && braced:
		p.skipBlock()
	case d == nil:
	case !braced:
		p.skipOrphans(d)
	case holds(d) == 0 || is[*ast.Remove](d):
		p.fail(p.span(p.tokens[p.at]), codeSyntax, "%s takes no { } block", quote(strings.Fields(d.Span().Text())[0]))
		d.Header().Broken = true
		p.skipBlock()
	default:
		p.block(d)
	}
	return d
}

// orphanEnd returns the index of a } that ends the lines ahead though no { began them, or 0.
func (p *parser) orphanEnd(holds enclosure) int {
	for i := p.at; ; i++ {
		switch t := p.tokens[i]; {
		case t.kind == tokenCloseBlock:
			return i
		case t.kind == tokenOpenBlock, t.kind == tokenEnd, p.beginsDeclaration(i, holds):
			return 0
		}
	}
}

// skipOrphans passes the lines of a block whose { is missing.
func (p *parser) skipOrphans(d ast.Decl) {
	head, in := d.Header(), holds(d)
	if in == 0 || !head.Broken && (in == inSettings || is[*ast.Remove](d)) {
		return
	}
	if end := p.orphanEnd(in); end > 0 {
		p.fail(head.At, codeSyntax, "a { is missing at the end of this line")
		head.Broken = true
		p.doubt(p.tokens[p.at:end])
		p.at = end + 1
	}
}

// beginsDeclaration reports whether the token at i starts a line that cannot belong to that block.
func (p *parser) beginsDeclaration(i int, holds enclosure) bool {
	t := p.tokens[i]
	if t.kind != tokenName || p.tokens[i-1].kind != tokenBreak && p.tokens[i-1].kind != tokenSemicolon {
		return false
	}
	if holds == inSettings && p.tokens[i+1].is(tokenOperator, "=") {
		return false
	}
	return t.text == "override" || t.text == "remove" || formOf(t.text, inFile) != nil && formOf(t.text, holds) == nil
}

func (p *parser) skipBlock() {
	end := max(p.closers[p.at], p.at)
	p.doubt(p.tokens[p.at:end])
	p.at = end + 1
}

func (p *parser) doubt(tokens []token) {
	for _, t := range tokens {
		if t.kind == tokenName || t.kind == tokenLead {
			p.doubtful[t.text] = true
		}
	}
}

func (p *parser) block(d ast.Decl) {
	open, holds := p.tokens[p.at], holds(d)
	_, closed := p.closers[p.at]
	if !closed {
		p.errorf(p.span(open), codeUnclosed, "this { is never closed; add a } after its last line")
	}
	end := open.end
	for p.at++; !p.stopped; end = p.tokens[p.at-1].end {
		kind := p.skipBreaks()
		if kind == tokenEnd || !closed && p.beginsDeclaration(p.at, holds) {
			break
		}
		if kind == tokenCloseBlock {
			end = p.tokens[p.at].end
			p.at++
			break
		}
		p.blockLine(d, holds)
	}
	head := d.Declaration()
	head.Block, head.At.End = p.file.Span(int(open.start), int(end)), int(end)
}

func (p *parser) blockLine(d ast.Decl, holds enclosure) {
	p.readLine(holds)
	switch {
	case p.tokens[p.at].kind == tokenOpenBlock:
		p.fail(p.span(p.tokens[p.at]), codeMisplaced, "a { } block cannot stand inside another; close the first with }, or end each clause with `when` and its condition")
		p.doubt(p.line)
		p.skipBlock()
	case holds == inTable:
		if row := p.row(); row != nil {
			addLine(d, row)
		}
		if p.failed {
			d.Header().Broken = true
			p.doubt(p.line)
		}
	default:
		if inner := p.statement(holds); inner != nil {
			addLine(d, inner)
		}
	}
}

func isPadding(r rune) bool { return r == ';' || isBlank(r) }

// doc returns the comment lines directly above a statement that begins at that offset.
func (p *parser) doc(start int) string {
	var lines []string
	for i := sort.Search(len(p.comments), func(i int) bool { return p.comments[i].Start > start }) - 1; i >= 0; i-- {
		c := p.comments[i]
		if gap := strings.TrimRightFunc(p.file.Text[c.End:start], isPadding); gap != "\n" && gap != "\r\n" && gap != "\r" {
			break
		}
		if before := strings.TrimRightFunc(p.file.Text[:c.Start], isPadding); before != "" && !strings.ContainsAny(before[len(before)-1:], "\r\n") {
			break
		}
		if _, silences := source.Silences(c.Text()); !silences {
			lines = append(lines, strings.TrimRightFunc(strings.TrimPrefix(strings.TrimLeft(c.Text(), "#"), " "), isBlank))
		}
		start = c.Start
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}
