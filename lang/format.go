package lang

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// Format returns a rule file in the canonical layout, as UTF-8. It keeps every comment, the
// file's line endings and a UTF-8 byte-order mark. It needs sound syntax only, and does not look
// at names, types or bases. Its error is a [Diagnostics].
func Format(src Source) ([]byte, error) {
	tree, p, err := parse(src)
	if err != nil {
		return nil, err
	}
	f := &formatter{parser: p, joined: map[int]bool{}, tables: map[int]bool{}}
	ast.Inspect(tree, f.survey)
	f.layOut()

	var out bytes.Buffer
	if mark := "\uFEFF"; bytes.HasPrefix(src.Data, []byte(mark)) {
		out.WriteString(mark)
	}
	if !writeLines(&out, f.lines, f.lineEnding(), ir.MaxFileSize) {
		p.refuseFile(src.Name, codeLimit, errors.New("once it is laid out, "+source.TooLarge(ir.MaxFileSize).Error()))
		return nil, p.err()
	}
	return out.Bytes(), nil
}

// A formatter writes a file's tokens out again, and decides only the space between them. That is
// why it can lose no comment and change no meaning.
type formatter struct {
	*parser
	// joined holds the offsets at which a token ends with no space after it, and tables those of
	// the braces that open a table.
	joined, tables map[int]bool
	lines          []*outputLine

	previous token
	// breaks counts the line breaks since the last thing written, and ended says that the next
	// token begins a new statement.
	breaks int
	ended  bool
	// inBlock is set between braces, with oneLine if they share a line, or inTable.
	inBlock, oneLine, inTable bool
	// brackets holds the indent of the line on which each open bracket stands.
	brackets []int
}

// survey finds the places where only the tree can tell that no space belongs.
func (f *formatter) survey(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.Table:
		f.tables[n.Block.Start] = n.Block.File != nil
	case *ast.Let:
		f.joined[n.Name.At.End] = strings.HasPrefix(strings.TrimLeftFunc(f.file.Text[n.Name.At.End:], isBlank), "(")
	case *ast.Number:
		// Spaces would settle what 1-1/2 means, and so hide the warning on it.
		if m, ok := mixedNumberAt(n); ok {
			slash := n.At.End + len("-") + len(m.over)
			f.joined[n.At.End], f.joined[n.At.End+1], f.joined[slash], f.joined[slash+1] = true, true, true, true
		}
	case *ast.Call:
		f.joined[n.Func.At.End] = true
	case *ast.Index:
		f.joined[n.X.Span().End] = true
	case *ast.Unary:
		if n.Op != "not" {
			_, size := utf8.DecodeRuneInString(n.At.Text())
			f.joined[n.At.Start+size] = true
		}
	case *ast.Binary:
		if n.Op == "/" && isWholeLiteral(n.X) && isWholeLiteral(n.Y) {
			f.joined[n.X.Span().End], f.joined[n.OpAt.End] = true, true
		}
	}
	return true
}

func isWholeLiteral(e ast.Expr) bool {
	if signed, ok := e.(*ast.Unary); ok && signed.Op == "-" {
		e = signed.X
	}
	number, ok := e.(*ast.Number)
	return ok && !strings.Contains(number.Digits, ".")
}

func (f *formatter) lineEnding() string {
	for _, t := range f.tokens {
		if t.kind == tokenBreak {
			return f.span(t).Text()
		}
	}
	return "\n"
}

func (f *formatter) layOut() {
	for i, t := range f.tokens {
		if len(f.comments) > 0 && f.comments[0].Start < int(t.start) {
			f.comment(strings.TrimRightFunc(f.comments[0].Text(), isBlank))
			f.comments = f.comments[1:]
		}
		switch t.kind {
		case tokenEnd:
		case tokenBreak:
			f.breaks++
		case tokenSemicolon:
			f.ended = true
		case tokenOpenBlock:
			f.openBlock(i)
		case tokenCloseBlock:
			f.closeBlock(t)
		default:
			f.write(t)
		}
	}
}

func (f *formatter) current() *outputLine { return f.lines[len(f.lines)-1] }

// startLine begins a line, after one blank line if the file had any there and one may stand.
func (f *formatter) startLine(mayFollowBlank bool) {
	line := &outputLine{}
	if len(f.brackets) > 0 {
		line.indent = f.brackets[len(f.brackets)-1] + 1
	} else if f.inBlock {
		line.indent = 1
	}
	opensBlock := len(f.lines) == 0 || f.previous.kind == tokenOpenBlock && !f.current().isComment()
	line.afterBlank = mayFollowBlank && f.breaks > 1 && !opensBlock && len(f.brackets) == 0
	f.lines = append(f.lines, line)
}

func (f *formatter) comment(text string) {
	if f.breaks > 0 || len(f.lines) == 0 {
		f.startLine(true)
	}
	f.current().comment, f.breaks = text, 0
}

func (f *formatter) openBlock(i int) {
	t := f.tokens[i]
	var broken, filled bool
	for _, inner := range f.tokens[i+1 : f.closers[i]] {
		broken = broken || inner.kind == tokenBreak
		filled = filled || inner.kind != tokenBreak && inner.kind != tokenSemicolon
	}
	filled = filled || len(f.comments) > 0 && f.comments[0].Start < int(f.tokens[f.closers[i]].start)
	if f.current().comment != "" {
		f.startLine(false)
	}
	f.current().add("{", true)
	f.inBlock, f.inTable = true, f.tables[int(t.start)]
	f.oneLine = !filled || !broken && !f.inTable
	f.previous, f.breaks, f.ended = t, 0, true
}

func (f *formatter) closeBlock(t token) {
	if f.inBlock = false; !f.oneLine {
		f.startLine(false)
	}
	f.current().add("}", f.previous.kind != tokenOpenBlock)
	f.oneLine, f.inTable = false, false
	f.previous, f.breaks, f.ended = t, 0, true
}

func (f *formatter) write(t token) {
	fresh := len(f.lines) == 0 || f.breaks > 0 || f.ended
	if fresh && !f.oneLine {
		f.startLine(true)
	} else if fresh && f.previous.kind != tokenOpenBlock {
		f.current().add(";", false)
	}
	line, text := f.current(), f.span(t).Text()
	switch t.kind {
	case tokenOperator:
		text = t.text
	case tokenOpen:
		f.brackets = append(f.brackets, line.indent)
	case tokenClose:
		if fresh {
			line.indent--
		}
		f.brackets = f.brackets[:len(f.brackets)-1]
	}
	switch {
	case t.kind == tokenDashes:
		line.dashes = text
	case f.inTable && t.is(tokenOperator, "|") && (fresh || line.isRow()):
		line.cells = append(line.cells, nil)
	default:
		line.add(text, fresh || f.spaced(f.previous, t))
	}
	f.previous, f.breaks, f.ended = t, 0, false
}

// spaced reports whether a space belongs between two tokens of one statement.
func (f *formatter) spaced(a, b token) bool {
	switch {
	case a.is(tokenOperator, ".."):
		return b.kind == tokenNumber && b.text[0] == '.' || b.is(tokenOperator, "if") || b.is(tokenOperator, "not")
	case a.kind == tokenOpen, f.joined[int(a.end)]:
		return false
	case b.kind == tokenOperator:
		return b.text != ":" && b.text != ".."
	}
	return b.kind != tokenClose && b.kind != tokenComma && b.kind != tokenField
}
