package lang

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rulec/rulec/lang/ast"
)

// The grammar has two layers. The productions of declarations and clauses are the types of package
// ast, and forms.go says where each may stand. Those of expressions follow here, from the loosest
// binding to the tightest.
//
// Participle stops at its first error, so it is given one line, or one expression, at a time.

type expr struct {
	Terms []conjunction `parser:"@@ ('or' @@)*"`
}

type conjunction struct {
	Terms []comparison `parser:"@@ ('and' @@)*"`
}

// A comparison of more than two terms is refused afterwards, with advice.
type comparison struct {
	Terms []sum `parser:"@@ (('==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not in') @@)*"`
}

type sum struct {
	Terms []product `parser:"@@ (('+' | '-') @@)*"`
}

type product struct {
	Terms []power `parser:"@@ (('*' | '/' | '%') @@)*"`
}

// A power groups from the right.
type power struct {
	Terms []operand `parser:"@@ ('^' @@)*"`
}

type operand struct {
	Bracket  *bracket    `parser:"  (Name | Number | String | @@)"`
	Suffixes []suffix    `parser:"  @@*"`
	Signed   *power      `parser:"| ('-' | '+') @@"`
	Negated  *comparison `parser:"| 'not' @@"`
	If       []expr      `parser:"| 'if' @@ 'then' @@ 'else' @@"`
}

// A suffix is a field such as .cost, a call's arguments, or a table's key.
type suffix struct {
	Bracket *bracket `parser:"Field | @@"`
}

// A bracket with the wrong number of items for its place is refused afterwards, with advice.
type bracket struct {
	Items []expr `parser:"'(' (@@ (',' @@)*)? ')' | '[' (@@ (',' @@)*)? ']'"`
}

var expressionGrammar = sync.OnceValue(func() *participle.Parser[expr] {
	return participle.MustBuild[expr](participle.Lexer(&feed{}), participle.UseLookahead(0))
})

// A production is the root of the grammar of one kind of statement.
type production struct {
	Stmt ast.Stmt `parser:"@@"`
}

// statementGrammar builds the grammar of statements of those types. To it an expression is one token.
func statementGrammar(types ...ast.Stmt) *participle.Parser[production] {
	return participle.MustBuild[production](
		participle.Lexer(&feed{}), participle.UseLookahead(1),
		participle.Union(types...), participle.Union[ast.Word](&ast.Ident{}, &ast.Text{}),
		participle.ParseTypeWith(func(tokens *lexer.PeekingLexer) (ast.Expr, error) {
			if tokens.Peek().Type <= 0 {
				return nil, participle.NextMatch
			}
			return &ast.Ident{Name: tokens.Next().Value}, nil
		}),
	)
}

// A shape is what Participle is given in place of a line or an expression: its keywords and signs,
// with only a mark for each name, number and so on. A file has few shapes, and all that share one
// share its parse, which saves most of the time.
type shape []byte

// The marks. In a parse, each is replaced by its number among the marks, counted from 0.
const (
	markName   = "\x01"
	markNumber = "\x02"
	markString = "\x03"
	markField  = "\x04"
	markExpr   = "\x05"
)

func (s shape) with(word string) shape { return append(append(s, word...), '\n') }

// A feed hands a shape to Participle. A token's Offset is its index, and a keyword's Type is 0.
type feed struct {
	rest          string
	tokens, marks int
}

// Symbols names the marks for the grammar.
func (*feed) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"Name": lexer.TokenType(markName[0]), "Number": lexer.TokenType(markNumber[0]),
		"String": lexer.TokenType(markString[0]), "Field": lexer.TokenType(markField[0]),
	}
}

// Lex completes lexer.Definition. The text is already scanned.
func (f *feed) Lex(string, io.Reader) (lexer.Lexer, error) { return f, nil }

// Next returns the next token.
func (f *feed) Next() (lexer.Token, error) {
	t := lexer.Token{Pos: lexer.Position{Offset: f.tokens}}
	if f.rest == "" {
		return lexer.EOFToken(t.Pos), nil
	}
	f.tokens++
	if t.Value, f.rest, _ = strings.Cut(f.rest, "\n"); t.Value <= markExpr {
		t.Type, t.Value = lexer.TokenType(t.Value[0]), strconv.Itoa(f.marks)
		f.marks++
	}
	return t, nil
}

// parseShape returns a parse, or else nil and the index of the token that does not fit.
func parseShape[T any](grammar *participle.Parser[T], s shape) (*T, int) {
	tokens, _ := lexer.Upgrade(&feed{rest: string(s)}) // a feed never fails
	parse, err := grammar.ParseFromLexer(tokens)
	if e, ok := errors.AsType[participle.Error](err); ok {
		return nil, e.Position().Offset
	}
	return parse, 0
}
