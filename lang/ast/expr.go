package ast

// An Expr is an expression. The parser bounds its depth.
type Expr interface {
	Node
	expr()
}

// A Word is an [*Ident] or a [*Text], where either may stand.
type Word interface {
	Expr
	String() string
}

// An Ident is a name, in canonical Unicode form. In an expression it may also be true, false or
// impassable.
type Ident struct {
	Extent
	Name string `parser:"@Name"`
}

// String returns the name, or "" for a nil Ident.
func (n *Ident) String() string {
	if n == nil {
		return ""
	}
	return n.Name
}

// A Text is what stands between two quotes, with its escapes undone. Its span covers the quotes.
type Text struct {
	Extent
	Value string `parser:"@String"`
}

// String returns the value, or "" for a nil Text.
func (n *Text) String() string {
	if n == nil {
		return ""
	}
	return n.Value
}

// A Number is digits, perhaps with a full stop. A sign is a [Unary], and a fraction a [Binary].
type Number struct {
	Extent
	Digits string
}

// A Unary is -X, +X or not X.
type Unary struct {
	Extent
	Op string
	X  Expr
}

// A Binary is X Op Y. Op is in ASCII, and may be "not in".
type Binary struct {
	Extent
	X    Expr
	Op   string
	OpAt Span
	Y    Expr
}

// An If is if Cond then Then else Else.
type If struct {
	Extent
	Cond, Then, Else Expr
}

// A Call is Func(Args).
type Call struct {
	Extent
	Func *Ident
	Args []Expr
}

// A Field is X.Name.
type Field struct {
	Extent
	X    Expr
	Name *Ident
}

// An Index is X[Key].
type Index struct {
	Extent
	X, Key Expr
}

// A List is [Items].
type List struct {
	Extent
	Items []Expr
}

// A Paren is (X).
type Paren struct {
	Extent
	X Expr
}

func (*Ident) expr()  {}
func (*Text) expr()   {}
func (*Number) expr() {}
func (*Unary) expr()  {}
func (*Binary) expr() {}
func (*If) expr()     {}
func (*Call) expr()   {}
func (*Field) expr()  {}
func (*Index) expr()  {}
func (*List) expr()   {}
func (*Paren) expr()  {}
