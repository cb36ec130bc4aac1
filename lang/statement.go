package lang

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// statement parses the current line. It returns nil if not even the keyword can be made out.
func (p *parser) statement(in enclosure) ast.Stmt {
	line, whole, first := p.line, p.cover(p.line), p.line[0]
	change := ""
	if in == inFile && len(line) > 1 && (first.is(tokenName, "override") || first.is(tokenName, "remove")) {
		change, line = first.text, line[1:]
	}
	form, line := p.keyword(line, in, change)
	if form == nil {
		p.doubt(p.line)
		return nil
	}
	if change == "remove" {
		form = form.removal()
	} else {
		first = line[0]
	}
	var s ast.Stmt
	if !p.failed {
		line = p.markLeads(line, form)
	}
	if !p.failed {
		s = p.parseLine(line, form, whole)
	}
	if p.failed {
		p.doubt(line)
		s = p.salvage(line, form)
	}
	head := s.Header()
	if head.At, head.Doc, head.Broken = whole, p.doc(whole.Start), p.failed; in != inSettings {
		head.Keyword = *p.ident(first)
	}
	if change == "override" {
		s.(ast.Decl).Declaration().Override = true
	}
	return s
}

// A part is a keyword or sign and the values that follow it, such as "on walk, run".
type part struct {
	lead   token
	values [][]token
}

// partsOf cuts a line at its leads, and at the commas outside brackets.
func partsOf(line []token) []part {
	parts := make([]part, 0, 4)
	for start, end := 0, 1; start < len(line); start, end = end, end+1 {
		for end < len(line) && line[end].kind != tokenLead {
			end++
		}
		parts = append(parts, part{line[start], cutAtCommas(line[start+1 : end])})
	}
	return parts
}

func cutAtCommas(tokens []token) (values [][]token) {
	for start := 0; start < len(tokens); {
		end := valueEnd(tokens, start)
		values, start = append(values, tokens[start:end]), end+1
	}
	return values
}

// valueEnd returns where the value that goes on at that index ends: at a comma or a closing
// bracket of its own level, or with the tokens.
func valueEnd(tokens []token, at int) int {
	for depth := 0; at < len(tokens); at++ {
		switch kind := tokens[at].kind; {
		case kind == tokenOpen:
			depth++
		case depth == 0 && (kind == tokenComma || kind == tokenClose):
			return at
		case kind == tokenClose:
			depth--
		}
	}
	return at
}

// parseLine parses a line whose leads are marked, or reports why it cannot.
func (p *parser) parseLine(line []token, form *form, whole source.Span) ast.Stmt {
	if form.node == reflect.TypeFor[ast.Multiplier]() && p.explainFactor(line) || p.explainNeighbours(line, form) {
		return nil
	}
	parts := partsOf(line)
	parse, values := p.match(form, parts)
	// What a remove may name depends on its kind, which its production does not tell apart.
	if parse == nil || form.removes() {
		p.explainParts(parts, form, whole)
	}
	if parse == nil {
		p.fail(whole, codeSyntax, "this is not how %s is written; write it like %s", quote(line[0].text), quote(form.example))
	}
	if p.failed {
		return nil
	}
	return p.fill(reflect.ValueOf(parse), values).Interface().(ast.Stmt)
}

// A shapeKey finds the parse of a line.
type shapeKey struct {
	node  reflect.Type
	shape string
}

// match gives the parts of a line to its production, in the production's order. It returns the
// parse, or nil, and the values that the parse has by number.
func (p *parser) match(form *form, parts []part) (ast.Stmt, [][]token) {
	order := func(a, b part) int { return form.slotAt(a.lead.text) - form.slotAt(b.lead.text) }
	if !form.repeats() && !slices.IsSortedFunc(parts[1:], order) {
		parts = slices.Clone(parts)
		slices.SortStableFunc(parts[1:], order)
	}
	l := layout{shape: make(shape, 0, 64), values: make([][]token, 0, 4)}
	for i, part := range parts {
		at := form.subject
		if i > 0 && form.in != inTable {
			at = form.slots[form.slotAt(part.lead.text)]
		}
		if i == 0 && form.removes() {
			l.shape = l.shape.with("remove")
		}
		if i == 0 && (form.removes() || form.in == inSettings) {
			l.add(markName, []token{{tokenName, part.lead.start, part.lead.end, part.lead.text}})
		} else if part.lead.text != "" {
			l.shape = l.shape.with(part.lead.text)
		}
		for j, value := range part.values {
			if j > 0 {
				l.shape = l.shape.with(",")
			}
			l.value(value, at, i == 0 && form.hasParams)
		}
	}
	key := shapeKey{form.node, string(l.shape)}
	if p.statements[key] == nil {
		if parse, _ := parseShape(form.grammar(), l.shape); parse != nil {
			p.statements[key] = parse.Stmt
		}
	}
	return p.statements[key], l.values
}

// A layout is the shape of a line, with the tokens behind each of its marks.
type layout struct {
	shape  shape
	values [][]token
}

func (l *layout) add(mark string, value []token) {
	l.shape, l.values = l.shape.with(mark), append(l.values, value)
}

// value adds what stands in a slot. With params, a name and its brackets go token by token.
func (l *layout) value(value []token, at slot, params bool) {
	switch t := value[0]; {
	case len(value) > 1 && params:
		for i := range value {
			l.value(value[i:i+1], at, false)
		}
	case len(value) > 1 || at.takes == oneExpr:
		l.add(markExpr, value)
	case t.kind == tokenOpen || t.kind == tokenClose || t.kind == tokenComma || t.kind == tokenName && slices.Contains(at.words, t.text):
		l.shape = l.shape.with(t.text)
	case t.kind == tokenText:
		l.add(markString, value)
	case t.kind == tokenName && (at.takes.takesWords() || !source.IsReserved(t.text)):
		l.add(markName, value)
	default:
		l.add(markExpr, value)
	}
}

// fill copies a parse, or a part of one, and puts the values of this line in place of their numbers.
func (p *parser) fill(parse reflect.Value, values [][]token) reflect.Value {
	if parse.Kind() == reflect.Slice && !parse.IsNil() {
		list := reflect.MakeSlice(parse.Type(), parse.Len(), parse.Len())
		for i := range parse.Len() {
			list.Index(i).Set(p.fill(parse.Index(i), values))
		}
		return list
	}
	if parse.Kind() != reflect.Pointer && parse.Kind() != reflect.Interface || parse.IsNil() {
		return parse
	}
	if word, ok := parse.Interface().(ast.Word); ok {
		n, _ := strconv.Atoi(word.String()) // the feed wrote it
		return reflect.ValueOf(p.expression(values[n]))
	}
	node := reflect.New(parse.Type().Elem())
	for i := 1; i < node.Elem().NumField() && !p.failed; i++ {
		node.Elem().Field(i).Set(p.fill(parse.Elem().Field(i), values))
	}
	if part := node.Interface().(ast.Node); !is[ast.Stmt](part) {
		node.Elem().Field(0).Set(reflect.ValueOf(ast.Extent{At: coverParts(part)}))
	}
	return node
}

// coverParts returns the span from a node's first part to its last.
func coverParts(node ast.Node) (all source.Span) {
	ast.Inspect(node, func(part ast.Node) bool {
		if all.File == nil {
			all = part.Span()
		}
		all.End = part.Span().End
		return part == node
	})
	return all
}

// salvage returns a statement with only the names that a broken line begins with.
func (p *parser) salvage(line []token, form *form) ast.Stmt {
	var names []*ast.Ident
	for i := 1; i < len(line) && line[i].kind == tokenName && (i == 1 || line[i-1].kind == tokenComma); i += 2 {
		names = append(names, p.ident(line[i]))
	}
	node := reflect.New(form.node)
	if form.removes() || form.in == inSettings {
		node.Elem().Field(1).Set(reflect.ValueOf(p.ident(line[0])))
	}
	if field := node.Elem().FieldByName(form.subject.field); names != nil && field.IsValid() {
		if takes := fillingOf(field.Type()); takes == manyNames {
			field.Set(reflect.ValueOf(names))
		} else if takes == oneName || takes == nameOrText {
			field.Set(reflect.ValueOf(names[0]))
		}
	}
	return node.Interface().(ast.Stmt)
}

// addLine puts a line into the block of a declaration, which is its last field.
func addLine(d ast.Decl, line ast.Stmt) {
	node := reflect.ValueOf(d).Elem()
	block := node.Field(node.NumField() - 1)
	block.Set(reflect.Append(block, reflect.ValueOf(line)))
}

// row parses the current line as a row of a table. It returns nil for a line of dashes.
func (p *parser) row() ast.Stmt {
	line := p.line
	if p.failed || len(line) == 1 && line[0].kind == tokenDashes {
		return nil
	}
	if !line[0].is(tokenOperator, "|") {
		p.fail(p.cover(line), codeTable, "a row of a table starts with a bar, as in | rain | 2 |")
		return nil
	}
	var parts []part
	for end := 1; len(line) > 0 && !p.failed; line, end = line[end:], 1 {
		for end < len(line) && !line[end].is(tokenOperator, "|") && !line[end].is(tokenOperator, "||") {
			end++
		}
		if end < len(line) && (end == 1 || line[end].text == "||") {
			p.fail(p.span(line[end]), codeTable, `a cell is empty here; every cell needs a value, such as 0, false or ""`)
		} else if parts = append(parts, part{line[0], nil}); end > 1 {
			parts[len(parts)-1].values = [][]token{line[1:end]}
			if end > 2 || !startsValue(line[1]) {
				p.loneExpression(line[1:end])
			}
		}
	}
	if p.failed {
		return nil
	}
	parse, cells := p.match(formOf("", inTable), parts)
	row := p.fill(reflect.ValueOf(parse), cells).Interface().(*ast.Row)
	row.At = p.cover(p.line)
	return row
}
