package lang

import (
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// loneExpression parses tokens that are one expression and no statement. It returns nil after a mistake.
func (p *parser) loneExpression(tokens []token) ast.Expr {
	if p.explainNeighbours(append([]token{{kind: tokenLead}}, tokens...), nil) {
		return nil
	}
	if e := p.single(p.expressions(cutAtCommas(tokens))); !p.failed {
		return e
	}
	return nil
}

func (p *parser) expressions(values [][]token) []ast.Expr {
	all := make([]ast.Expr, len(values))
	for i, tokens := range values {
		all[i] = p.expression(tokens)
	}
	return all
}

// expression parses one value. After a mistake, its result is good only for its span.
func (p *parser) expression(tokens []token) ast.Expr {
	if len(tokens) == 1 {
		return p.atom(tokens[0])
	}
	var e ast.Expr = &ast.Paren{Extent: ast.Extent{At: p.cover(tokens)}}
	if len(tokens) > maxDepth {
		if _, at := unfinished(tokens); at < len(tokens) {
			p.tooDeep(p.span(tokens[at]))
			return e
		}
	}
	parse, stop := p.parseOf(tokens)
	if parse == nil {
		// A mistake further left comes first.
		sound := completed(tokens[:stop])
		if parse, _ = p.parseOf(sound); parse != nil {
			parse.build(&builder{p, sound})
		}
		p.explainOperator(tokens, stop)
		p.reportForeign(tokens[:stop])
		p.reportForeign(tokens[valueEnd(tokens, stop):])
		return e
	}
	if e = parse.build(&builder{p, tokens}); len(tokens) > maxDepth && deeperThan(e, maxDepth) {
		p.tooDeep(e.Span())
	}
	p.reportForeign(tokens)
	return e
}

// parseOf returns the parse of the shape of some tokens, or else nil and the index at which it fails.
func (p *parser) parseOf(tokens []token) (parse *expr, stop int) {
	s := make(shape, 0, 128)
	for _, t := range tokens {
		s = s.with(standIn(terminalOf(t)))
	}
	if parse = p.parses[string(s)]; parse == nil {
		parse, stop = parseShape(expressionGrammar(), s)
		p.parses[string(s)] = parse
	}
	return parse, stop
}

func terminalOf(t token) string {
	switch t.kind {
	case tokenName:
		return markName
	case tokenNumber:
		return markNumber
	case tokenText:
		return markString
	case tokenField:
		return markField
	}
	return ownOperator(t.text)
}

// standIn returns one terminal for all that the grammar takes in the same places, so that more expressions share a shape.
func standIn(terminal string) string {
	switch terminal {
	case markNumber, markString:
		return markName
	case "!=", "<", "<=", ">", ">=", "in", "not in":
		return "=="
	case "/", "%":
		return "*"
	case "+":
		return "-"
	}
	return terminal
}

func deeperThan(e ast.Node, depth int) (deeper bool) {
	ast.Inspect(e, func(part ast.Node) bool {
		if part != e {
			deeper = deeper || depth == 0 || deeperThan(part, depth-1)
		}
		return part == e
	})
	return deeper
}

func (p *parser) tooDeep(at source.Span) {
	p.fail(at, codeLimit, "this has more operations inside one another than the limit of %d; a table may say it more simply", maxDepth)
}

// A builder makes the tree of an expression from the parse of its shape. It takes the tokens in
// the order in which the parse holds them.
type builder struct {
	*parser
	rest []token
}

func (b *builder) next() (t token) {
	t, b.rest = b.rest[0], b.rest[1:]
	return t
}

func between(first, last source.Span) ast.Extent {
	return ast.Extent{At: first.File.Span(first.Start, last.End)}
}

func (b *builder) binary(x ast.Expr, op token, y ast.Expr) ast.Expr {
	return &ast.Binary{Extent: between(x.Span(), y.Span()), X: x, Op: ownOperator(op.text), OpAt: b.span(op), Y: y}
}

// fromLeft joins terms by the operators between them.
func fromLeft[T interface{ build(*builder) ast.Expr }](b *builder, terms []T) ast.Expr {
	e := terms[0].build(b)
	for _, term := range terms[1:] {
		e = b.binary(e, b.next(), term.build(b))
	}
	return e
}

func (n expr) build(b *builder) ast.Expr        { return fromLeft(b, n.Terms) }
func (n conjunction) build(b *builder) ast.Expr { return fromLeft(b, n.Terms) }
func (n sum) build(b *builder) ast.Expr         { return fromLeft(b, n.Terms) }
func (n product) build(b *builder) ast.Expr     { return fromLeft(b, n.Terms) }

func (n comparison) build(b *builder) ast.Expr {
	e := fromLeft(b, n.Terms[:min(2, len(n.Terms))])
	for _, term := range n.Terms[min(2, len(n.Terms)):] {
		b.fail(b.span(b.rest[0]), codeSyntax, "compare two values at a time: write `a < b and b < c` in place of `a < b < c`")
		e = b.binary(e, b.next(), term.build(b))
	}
	return e
}

func (n power) build(b *builder) ast.Expr {
	var bases []ast.Expr
	var ops []token
	for _, term := range n.Terms[:len(n.Terms)-1] {
		bases, ops = append(bases, term.build(b)), append(ops, b.next())
	}
	e := n.Terms[len(bases)].build(b)
	for i := len(bases) - 1; i >= 0; i-- {
		e = b.binary(bases[i], ops[i], e)
	}
	return e
}

func (n operand) build(b *builder) (e ast.Expr) {
	if n.Bracket != nil {
		e = b.bracket(nil, n.Bracket)
	} else if t := b.next(); t.kind != tokenOperator {
		e = b.atom(t)
	} else {
		return b.prefixed(t, &n)
	}
	for _, suffix := range n.Suffixes {
		if suffix.Bracket != nil {
			e = b.bracket(e, suffix.Bracket)
			continue
		}
		t := b.next()
		t.start++ // past the full stop
		e = &ast.Field{Extent: between(e.Span(), b.span(t)), X: e, Name: b.ident(t)}
	}
	return e
}

func (b *builder) prefixed(t token, n *operand) ast.Expr {
	var parts [3]ast.Expr
	switch {
	case n.Signed != nil:
		parts[0] = n.Signed.build(b)
	case n.Negated != nil:
		parts[0] = n.Negated.build(b)
	default:
		for i, part := range n.If {
			if parts[i] = part.build(b); i < 2 {
				b.next()
			}
		}
		return &ast.If{Extent: between(b.span(t), parts[2].Span()), Cond: parts[0], Then: parts[1], Else: parts[2]}
	}
	return &ast.Unary{Extent: between(b.span(t), parts[0].Span()), Op: ownOperator(t.text), X: parts[0]}
}

// bracket builds a pair of brackets that follows head, or stands alone if head is nil.
func (b *builder) bracket(head ast.Expr, n *bracket) ast.Expr {
	open, items := b.next(), make([]ast.Expr, len(n.Items))
	for i, item := range n.Items {
		if i > 0 {
			b.next()
		}
		items[i] = item.build(b)
	}
	at, round := between(b.span(open), b.span(b.next())), open.text == "("
	if at.At.End == 0 {
		return &ast.Paren{Extent: at} // it was only completed
	}
	if head != nil {
		at = between(head.Span(), at.At)
	}
	function, named := head.(*ast.Ident)
	if head == nil && !round || named && (function.Name == "min" || function.Name == "max") {
		b.suspectDecimals(items)
	}
	switch {
	case head == nil && !round:
		return &ast.List{Extent: at, Items: items}
	case named && round:
		return &ast.Call{Extent: at, Func: function, Args: items}
	case head != nil && round:
		b.fail(b.span(open), codeSyntax, "an operator is missing before this bracket; to multiply, write *").Fix = "* ("
	case len(items) == 0:
		b.fail(at.At, codeSyntax, "there is nothing between these brackets")
	case head == nil:
		return &ast.Paren{Extent: at, X: b.single(items)}
	default:
		return &ast.Index{Extent: at, X: head, Key: b.single(items)}
	}
	return &ast.Paren{Extent: at}
}

func (p *parser) ident(t token) *ast.Ident {
	return &ast.Ident{Extent: ast.Extent{At: p.span(t)}, Name: t.text}
}

func (p *parser) atom(t token) ast.Expr {
	switch at := (ast.Extent{At: p.span(t)}); t.kind {
	case tokenNumber:
		return &ast.Number{Extent: at, Digits: t.text}
	case tokenText:
		return &ast.Text{Extent: at, Value: t.text}
	}
	return p.ident(t)
}
