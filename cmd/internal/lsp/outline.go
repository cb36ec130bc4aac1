package lsp

import (
	"strings"

	"go.lsp.dev/protocol"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/lang"
)

// looks returns the icons that an editor shows for a kind of name, in an outline and in completion.
func looks(kind string) (protocol.SymbolKind, protocol.CompletionItemKind) {
	switch kind {
	case "ruleset", "grid":
		return protocol.SymbolKindModule, protocol.CompletionItemKindModule
	case "terrain", "stance", "phase", "symbol":
		return protocol.SymbolKindEnumMember, protocol.CompletionItemKindEnumMember
	case "let", "report", "function":
		return protocol.SymbolKindFunction, protocol.CompletionItemKindFunction
	case "move":
		return protocol.SymbolKindMethod, protocol.CompletionItemKindMethod
	case "rule", "multiplier", "effect", "test":
		return protocol.SymbolKindEvent, protocol.CompletionItemKindEvent
	case "table":
		return protocol.SymbolKindStruct, protocol.CompletionItemKindStruct
	case "property", "column", "feature", "edge", "figure", "pool":
		return protocol.SymbolKindField, protocol.CompletionItemKindField
	case "keyword":
		return protocol.SymbolKindKey, protocol.CompletionItemKindKeyword
	}
	return protocol.SymbolKindVariable, protocol.CompletionItemKindVariable
}

func (s *server) outline(p *protocol.DocumentSymbolParams) ([]protocol.DocumentSymbol, error) {
	var symbols []protocol.DocumentSymbol
	if a := s.opened(p.TextDocument); a != nil {
		for _, d := range a.Syntax[0].Declarations {
			symbols = append(symbols, symbolsOf(d)...)
		}
	}
	return symbols, nil
}

func symbolsOf(s *ast.Statement) (symbols []protocol.DocumentSymbol) {
	var choices []protocol.DocumentSymbol
	for _, inner := range s.Body {
		if s.Holds() == ast.InMove && inner.Keyword.Text == "choose" {
			choices = append(choices, symbolsOf(inner)...)
		}
	}
	names, detail := s.Names, s.Keyword.Text
	if len(names) == 0 || strings.TrimSpace(names[0].Text) == "" {
		names = []ast.Word{s.Keyword}
	}
	if s.Remove {
		detail = "remove " + detail
	} else if s.Override {
		detail = "override " + detail
	}
	kind, _ := looks(s.Keyword.Text)
	for _, name := range names {
		symbols = append(symbols, protocol.DocumentSymbol{
			Name: name.Text, Detail: &detail, Kind: kind, Range: rangeOf(s.Span), SelectionRange: rangeOf(name.Span), Children: choices,
		})
	}
	return symbols
}

// format replaces the whole text. A file with a syntax error gets no edit; its diagnostics say why.
func (s *server) format(p *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	a := s.opened(p.TextDocument)
	if a == nil {
		return nil, nil
	}
	f := a.Files[0]
	if formatted, err := lang.Format(lang.Source{Name: f.Name, Data: []byte(f.Text)}); err == nil && string(formatted) != f.Text {
		return []protocol.TextEdit{{Range: rangeOf(f.Span(0, len(f.Text))), NewText: string(formatted)}}, nil
	}
	return nil, nil
}
