package lang

import (
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar is flat, needs no lookahead and accepts too much. That keeps it fast, and lets
// statement.go and expression.go refuse what is wrong in words that fit the mistake.

// A partSyntax is a keyword or sign, and what it leads. A statement is a run of them, such as
// "rule slope", "on walk, run" and "when rise > 0".
type partSyntax struct {
	Items []chainSyntax `parser:"Lead (@@ (Comma @@)*)?"`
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
	terminalOther = iota
	terminalLead
	terminalAtom
	terminalOperator
	terminalField
	terminalComma
	terminalOpen
	terminalClose
)

func terminalOf(kind tokenKind) byte {
	return [tokenLead + 1]byte{
		tokenLead: terminalLead, tokenName: terminalAtom, tokenNumber: terminalAtom, tokenText: terminalAtom,
		tokenOperator: terminalOperator, tokenField: terminalField, tokenComma: terminalComma,
		tokenOpen: terminalOpen, tokenClose: terminalClose,
	}[kind]
}

var grammar = sync.OnceValue(func() *participle.Parser[partSyntax] {
	return participle.MustBuild[partSyntax](participle.Lexer(&feed{}), participle.UseLookahead(0))
})

// A feed hands the terminals of one part to Participle. Each one's Offset is its index.
type feed struct {
	terminals []byte
	next      int
}

// Symbols names the terminals for the grammar.
func (*feed) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"Lead": terminalLead, "Atom": terminalAtom, "Operator": terminalOperator,
		"Field": terminalField, "Comma": terminalComma, "Open": terminalOpen, "Close": terminalClose,
	}
}

// Lex completes lexer.Definition. The text is already scanned.
func (f *feed) Lex(string, io.Reader) (lexer.Lexer, error) { return f, nil }

// Next returns the next terminal.
func (f *feed) Next() (lexer.Token, error) {
	at := lexer.Position{Offset: f.next}
	if f.next == len(f.terminals) {
		return lexer.EOFToken(at), nil
	}
	f.next++
	return lexer.Token{Type: lexer.TokenType(f.terminals[at.Offset]), Pos: at}, nil
}

// A part is some tokens, of which the first is a lead, with their parse.
type part struct {
	tokens []token
	*partSyntax
}

// parseParts parses a statement whose leads are marked. If that fails, it returns nil and the
// index of the token that does not fit, which may be len(line).
//
// A parse holds positions and no words, so parts with the same terminals share one. A file has
// few shapes of part, and this saves most of the parser's time.
func (p *parser) parseParts(line []token) ([]part, int) {
	parts := make([]part, 0, 2)
	for start, end := 0, 0; end < len(line); start = end {
		shape := make([]byte, 0, 32)
		for ; end == start || end < len(line) && line[end].kind != tokenLead; end++ {
			shape = append(shape, terminalOf(line[end].kind))
		}
		syntax := p.shapes[string(shape)]
		if syntax == nil {
			var stop int
			if syntax, stop = parseShape(slices.Clone(shape)); syntax == nil {
				return nil, start + stop
			}
			p.shapes[string(shape)] = syntax
		}
		parts = append(parts, part{line[start:end], syntax})
	}
	return parts, 0
}

func parseShape(terminals []byte) (*partSyntax, int) {
	peeker, _ := lexer.Upgrade(&feed{terminals: terminals}) // a feed never fails
	syntax, err := grammar().ParseFromLexer(peeker)
	if err == nil {
		return syntax, 0
	}
	if e, ok := errors.AsType[participle.Error](err); ok {
		return nil, max(e.Position().Offset, 1)
	}
	return nil, len(terminals)
}
