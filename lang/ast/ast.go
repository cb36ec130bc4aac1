// Package ast is the syntax tree of a rule file, as it was written. Get one from lang.Parse, start
// at [File], and walk it with [Inspect]. A tree may be shared, and must not be changed.
//
// The types of declarations and clauses are also the language's grammar: the tags of each, read
// from top to bottom, are its Participle production. An optional part that was left out is nil or
// empty. The last field of a declaration that takes { } holds the lines between them.
//
// As the language grows, so will the set of types and their fields. Give a type switch a default,
// and name the fields in a literal.
package ast

import "github.com/rulec/rulec/internal/source"

// A Span is a run of a file's text. The zero Span is nowhere. It has:
//
//	Start, End int     // byte offsets in the text, once that is decoded to UTF-8
//	Text() string      // what it covers
//	Place() lang.Place // its file, lines and columns
type Span = source.Span

// A Node is any part of the tree. Every node is a pointer to a type of this package.
type Node interface {
	Span() Span
	node()
}

// Extent is embedded in every node.
type Extent struct{ At Span }

// Span returns what the node covers. A declaration runs from its first word to the end of its block.
func (e Extent) Span() Span { return e.At }

func (Extent) node() {}

// A File is the declarations and comments of one rule file, each in the order written.
type File struct {
	Extent
	Decls    []Decl
	Comments []*Comment
}

// A Comment runs from its # to the end of the line.
type Comment struct {
	Extent
	Text string
}

// A Stmt is a declaration, or one line of its block: a clause, a setting, a row or a line of a test.
type Stmt interface {
	Node
	Header() *Head
}

// Head is embedded in every Stmt.
type Head struct {
	Extent
	// Keyword has one space inside "round up" and the like. A setting and a row have none.
	Keyword Ident
	// Doc is the comment directly above, without the # signs.
	Doc string
	// Broken says that its syntax has a mistake, so that any part may be missing.
	Broken bool
}

// Header returns what every statement has.
func (h *Head) Header() *Head { return h }

// A Decl is a statement outside any block.
type Decl interface {
	Stmt
	Declaration() *DeclHead
}

// DeclHead is embedded in every Decl.
type DeclHead struct {
	Head
	// Override says that the word override stands before the keyword.
	Override bool
	// Block covers the braces and what they hold. It is zero if there are none.
	Block Span
}

// Declaration returns what every declaration has.
func (h *DeclHead) Declaration() *DeclHead { return h }
