package lang

import (
	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/source"
)

// How tightly operators bind, from loosest to tightest.
const (
	bindNone = iota
	bindOr
	bindAnd
	bindNot
	bindCompare
	bindSum
	bindProduct
	bindSign
	bindPower
)

func binding(operator string) int {
	switch operator {
	case "or", "||", "|":
		return bindOr
	case "and", "&&", "&":
		return bindAnd
	case "==", "!=", "<", "<=", ">", ">=", "in", "not in", "=", "===", "!==", "<>", "=>", "=<":
		return bindCompare
	case "+", "-":
		return bindSum
	case "*", "/", "%":
		return bindProduct
	case "^", "**":
		return bindPower
	}
	return bindNone
}

// loneExpression parses tokens that are one expression and no statement.
func (p *parser) loneExpression(tokens []token) *ast.Expr {
	line := append([]token{{kind: tokenLead}}, tokens...)
	parts, at := p.parseParts(line)
	if parts == nil {
		p.explain(line, at, nil)
		return nil
	}
	if e := p.single(p.chains(line, parts[0].Items)); !p.failed {
		return e
	}
	return nil
}

func (p *parser) chains(line []token, chains []chainSyntax) []*ast.Expr {
	exprs := make([]*ast.Expr, len(chains))
	for i, chain := range chains {
		b := builder{parser: p, line: line, operands: chain.Operands, at: chain.Operands[0].Tokens[0].Pos.Offset}
		if exprs[i] = b.expression(bindNone); len(b.operands) > 0 {
			p.strayOperator(line[b.at])
		}
		if len(chain.Operands) > maxDepth/maxNesting && deeperThan(exprs[i], maxDepth) {
			p.tooDeep(exprs[i].Span)
		}
	}
	return exprs
}

func deeperThan(e *ast.Expr, depth int) bool {
	for _, arg := range e.Args {
		if depth == 0 || deeperThan(arg, depth-1) {
			return true
		}
	}
	return false
}

func (p *parser) tooDeep(at source.Span) {
	p.fail(at, codeLimit, "this has more operations inside one another than the limit of %d; a table may say it more simply", maxDepth)
}

// A builder applies precedence to one chain. line[at] is the next operator, or else the start of
// operands[0].
type builder struct {
	*parser
	line     []token
	operands []operandSyntax
	at       int
	depth    int
}

// expression builds what follows, as far as its operators bind more tightly than floor.
func (b *builder) expression(floor int) *ast.Expr {
	if b.depth++; b.depth > maxDepth {
		b.tooDeep(b.span(b.line[b.at]))
		return b.giveUp()
	}
	left, compared := b.prefixed(), false
	for len(b.operands) > 0 {
		t := b.line[b.at]
		level := binding(t.text)
		if level <= floor {
			break
		}
		if level == bindCompare && compared {
			b.fail(b.span(t), codeSyntax, "compare two values at a time: write `a < b and b < c` in place of `a < b < c`")
		}
		if compared = level == bindCompare; level == bindPower {
			level = bindSign // so that powers group from the right
		}
		b.at++
		left = b.node(ast.Binary, t, left.Span.Start, left, b.expression(level))
	}
	b.depth--
	return left
}

func (b *builder) giveUp() *ast.Expr {
	b.operands = nil
	return &ast.Expr{Span: b.cover(b.line[1:])}
}

func (b *builder) node(kind ast.Kind, operator token, start int, args ...*ast.Expr) *ast.Expr {
	at := b.file.Span(start, args[len(args)-1].Span.End)
	return &ast.Expr{Kind: kind, Span: at, Text: b.translate(operator), TextSpan: b.span(operator), Args: args}
}

func (b *builder) prefixed() *ast.Expr {
	t := b.line[b.at]
	if t.kind != tokenOperator {
		return b.operand()
	}
	b.at++
	switch t.text {
	case "-", "+":
		return b.node(ast.Unary, t, int(t.start), b.expression(bindSign))
	case "not", "!":
		return b.node(ast.Unary, t, int(t.start), b.expression(bindNot))
	case "if":
		return b.conditional(t)
	}
	b.strayOperator(t)
	return b.giveUp()
}

func (b *builder) conditional(t token) *ast.Expr {
	args := []*ast.Expr{b.expression(bindNone)}
	for _, word := range [...]string{"then", "else"} {
		if len(b.operands) == 0 || b.line[b.at].text != word {
			b.fail(b.span(t), codeSyntax, "this `if` has no %s; write all three parts, as in `if rise > 0 then 2 else 1`", quote(word))
			return b.giveUp()
		}
		b.at++
		args = append(args, b.expression(bindNone))
	}
	return b.node(ast.If, t, int(t.start), args...)
}

// operand builds a value with its fields, calls and keys.
func (b *builder) operand() *ast.Expr {
	syntax := b.operands[0]
	b.operands = b.operands[1:]
	end := syntax.Tokens[len(syntax.Tokens)-1].Pos.Offset
	var e *ast.Expr
	for ; b.at <= end; b.at++ {
		switch t := b.line[b.at]; t.kind {
		case tokenOpen:
			bracket := syntax.Brackets[0]
			syntax.Brackets = syntax.Brackets[1:]
			b.at += len(bracket.Tokens) - 1
			e = b.bracket(e, t, b.file.Span(int(t.start), int(b.line[b.at].end)), b.chains(b.line, bracket.Items))
		case tokenField:
			name := b.file.Span(int(t.start)+1, int(t.end))
			e = &ast.Expr{Kind: ast.Field, Span: b.file.Span(e.Span.Start, name.End), Text: t.text, TextSpan: name, Args: []*ast.Expr{e}}
		default:
			e = b.atom(t)
		}
	}
	if len(syntax.Tokens) > maxDepth && deeperThan(e, maxDepth) {
		b.tooDeep(e.Span)
	}
	return e
}

// bracket builds a pair of brackets that follows head, or stands alone if head is nil.
func (p *parser) bracket(head *ast.Expr, open token, at source.Span, items []*ast.Expr) *ast.Expr {
	round := open.text == "("
	if head != nil {
		at.Start = head.Span.Start
	}
	if head == nil && !round || head != nil && (head.Text == "min" || head.Text == "max") {
		p.suspectDecimals(items)
	}
	switch {
	case head == nil && !round:
		return &ast.Expr{Kind: ast.List, Span: at, Args: items}
	case head != nil && round && head.Kind == ast.Name:
		return &ast.Expr{Kind: ast.Call, Span: at, Text: head.Text, TextSpan: head.Span, Args: items}
	case head != nil && round:
		p.fail(p.span(open), codeSyntax, "an operator is missing before this bracket; to multiply, write *").Fix = "* ("
	case len(items) == 0:
		p.fail(at, codeSyntax, "there is nothing between these brackets")
	case head == nil:
		return &ast.Expr{Kind: ast.Paren, Span: at, Args: []*ast.Expr{p.single(items)}}
	default:
		return &ast.Expr{Kind: ast.Index, Span: at, Args: []*ast.Expr{head, p.single(items)}}
	}
	return &ast.Expr{Span: at}
}

func (p *parser) atom(t token) *ast.Expr {
	e := &ast.Expr{Kind: ast.Name, Span: p.span(t), Text: t.text, TextSpan: p.span(t)}
	switch t.kind {
	case tokenNumber:
		e.Kind = ast.Number
	case tokenText:
		e.Kind = ast.Text
	}
	return e
}
