package lsp

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang"
	"github.com/rulec/rulec/lang/ast"
)

// A cursor is what surrounds the word being typed. Its statement is most likely unfinished, so it
// is read from the text, and only the enclosing declaration comes from the tree.
type cursor struct {
	// owner is the declaration that it is in, and block the one whose braces it is in. Either may be nil.
	owner, block ast.Decl
	// before holds the words and signs of the statement before the word being typed. A text is `"`.
	before []string
	// quoted is what precedes that word inside an open text, if inText.
	quoted            string
	inText, inComment bool
}

func (a *analysis) cursorAt(offset int) *cursor {
	f := a.Files[0]
	offset = len(strings.TrimRightFunc(f.Text[:offset], isNamePart))
	c := &cursor{}
	start := strings.LastIndexAny(f.Text[:offset], "\r\n") + 1
	for _, decl := range a.trees[0].Decls {
		d := decl.Declaration()
		if d.At.Start > offset {
			break
		}
		c.owner, c.block = nil, nil
		if unclosed := d.Block.File != nil && !strings.HasSuffix(d.Block.Text(), "}"); offset < d.At.End || unclosed || d.Block.File == nil && d.At.End >= start {
			c.owner = decl
		}
		if c.owner != nil && d.Block.File != nil && offset > d.Block.Start {
			c.block = decl
		}
	}
	if c.owner != nil {
		for _, s := range append([]ast.Stmt{c.owner}, ast.Body(c.owner)...) {
			if touches(s.Span(), f, offset) && (s != c.owner || c.block == nil) {
				start = min(start, s.Span().Start)
			}
		}
	}
	c.read(f.Text[start:offset])
	return c
}

// in reports whether the cursor is in the block of a declaration of that type.
func in[T ast.Decl](c *cursor) bool {
	_, ok := c.block.(T)
	return ok
}

// inSettings reports whether the cursor is in a block of lines such as wet = true.
func (c *cursor) inSettings() bool {
	return c.block != nil && !in[*ast.Table](c) && !slices.ContainsFunc(lang.Forms(), func(f lang.Form) bool { return f.StandsIn(c.block) })
}

// read splits the text before the cursor, which begins at or before the start of its statement.
func (c *cursor) read(text string) {
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '#':
			if size = strings.IndexAny(text, "\r\n"); size < 0 {
				c.inComment = true
				return
			}
		case r == '"':
			end := strings.IndexByte(text[1:], '"')
			if end < 0 {
				c.inText, c.quoted = true, text[1:]
				return
			}
			c.before, size = append(c.before, `"`), end+2
		case r == ';' || r == '{' || r == '}':
			c.before = nil
		case isNamePart(r):
			size = len(text) - len(strings.TrimLeftFunc(text, isNamePart))
			c.before = append(c.before, source.Canonical(text[:size]))
		case !unicode.IsSpace(r):
			if slices.Contains([]string{"==", "!=", "<=", ">=", ".."}, text[:min(2, len(text))]) {
				size = 2
			}
			c.before = append(c.before, text[:size])
		}
		text = text[size:]
	}
}

// back returns the word or sign that is n before the cursor, counted from 1, or "".
func (c *cursor) back(n int) string {
	if n > len(c.before) {
		return ""
	}
	return c.before[len(c.before)-n]
}

// opener returns how far back the bracket is that is open at n back, or 0.
func (c *cursor) opener(n int) int {
	for depth := 0; n <= len(c.before); n++ {
		switch c.back(n) {
		case ")", "]":
			depth++
		case "(", "[":
			if depth--; depth < 0 {
				return n
			}
		}
	}
	return 0
}
