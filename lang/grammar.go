package lang

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar is flat, needs no lookahead and accepts too much. That keeps it fast, and lets
// statement.go and expression.go refuse what is wrong in words that fit the mistake.

// A statementSyntax is one declaration or clause, without its block.
type statementSyntax struct {
	Parts []partSyntax `parser:"@@+"`
}

// A partSyntax is a keyword or sign, and what it leads: "on walk, run" or "= 1 + rise".
type partSyntax struct {
	Tokens []lexer.Token
	Items  []chainSyntax `parser:"Lead @@ (Comma @@)* | Alone"`
}

// A chainSyntax is an expression before precedence is applied; if, then and else are operators.
type chainSyntax struct {
	Operands []operandSyntax `parser:"@@ (Operator @@)*"`
}

// An operandSyntax is a value with its prefixes, fields, calls and keys: "-wind[weather].drag".
type operandSyntax struct {
	Tokens   []lexer.Token
	Brackets []bracketSyntax `parser:"Operator* (Atom | @@) (Field | @@)*"`
}

// A bracketSyntax is a pair of round or square brackets.
type bracketSyntax struct {
	Tokens []lexer.Token
	Items  []chainSyntax `parser:"Open (@@ (Comma @@)*)? Close"`
}

// The grammar's terminals.
const (
	terminalOther lexer.TokenType = iota
	terminalLead
	terminalAlone // a lead with nothing after it
	terminalAtom
	terminalOperator
	terminalField
	terminalComma
	terminalOpen
	terminalClose
)

var grammar = sync.OnceValue(func() *participle.Parser[statementSyntax] {
	return participle.MustBuild[statementSyntax](participle.Lexer(&feed{}), participle.UseLookahead(0))
})

// A feed hands the tokens of one statement to Participle. Each one's Offset is its index.
type feed struct {
	tokens []token
	next   int
}

// Symbols names the terminals for the grammar.
func (*feed) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"Lead": terminalLead, "Alone": terminalAlone, "Atom": terminalAtom, "Operator": terminalOperator,
		"Field": terminalField, "Comma": terminalComma, "Open": terminalOpen, "Close": terminalClose,
	}
}

// Lex completes lexer.Definition. The text is already scanned.
func (f *feed) Lex(string, io.Reader) (lexer.Lexer, error) { return f, nil }

// Next returns the next token as a terminal.
func (f *feed) Next() (lexer.Token, error) {
	at := lexer.Position{Offset: f.next}
	if f.next == len(f.tokens) {
		return lexer.EOFToken(at), nil
	}
	f.next++
	terminal := terminalOther
	switch f.tokens[at.Offset].kind {
	case tokenLead:
		terminal = terminalLead
		if f.next == len(f.tokens) || f.tokens[f.next].kind == tokenLead {
			terminal = terminalAlone
		}
	case tokenName, tokenNumber, tokenText:
		terminal = terminalAtom
	case tokenOperator:
		terminal = terminalOperator
	case tokenField:
		terminal = terminalField
	case tokenComma:
		terminal = terminalComma
	case tokenOpen:
		terminal = terminalOpen
	case tokenClose:
		terminal = terminalClose
	}
	return lexer.Token{Type: terminal, Pos: at}, nil
}

// parseTokens parses one statement, whose first token is a lead. If that fails, it returns nil
// and the index of the token that does not fit, which may be len(tokens).
func parseTokens(tokens []token) (*statementSyntax, int) {
	peeker, _ := lexer.Upgrade(&feed{tokens: tokens}) // a feed never fails
	syntax, err := grammar().ParseFromLexer(peeker)
	if err == nil {
		return syntax, 0
	}
	if e, ok := errors.AsType[participle.Error](err); ok {
		return nil, max(e.Position().Offset, 1)
	}
	return nil, len(tokens)
}
