package lsp

import (
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/rulec/rulec/lang"
	"github.com/rulec/rulec/lang/ast"
)

// looks returns the icons that an editor shows for a kind of name, in an outline and in completion.
func looks(kind string) (protocol.SymbolKind, protocol.CompletionItemKind) {
	switch kind {
	case "ruleset", "module", "use", "grid":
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
	case "property", "column", "feature", "edge", "link", "figure", "pool":
		return protocol.SymbolKindField, protocol.CompletionItemKindField
	case "keyword":
		return protocol.SymbolKindKey, protocol.CompletionItemKindKeyword
	}
	return protocol.SymbolKindVariable, protocol.CompletionItemKindVariable
}

// outline gives a tree of symbols or, to a client that cannot show one, a list.
func (s *server) outline(p *protocol.DocumentSymbolParams) (any, error) {
	a := s.opened(p.TextDocument)
	if a == nil {
		return nil, nil
	}
	var tree []protocol.DocumentSymbol
	for _, d := range a.trees[0].Decls {
		tree = append(tree, s.can.symbolsOf(d)...)
	}
	if s.can.TextDocument.DocumentSymbol.HierarchicalDocumentSymbolSupport {
		return tree, nil
	}
	return flatten(tree, a.uris[a.Files[0].Name], nil), nil
}

func flatten(tree []protocol.DocumentSymbol, in uri.URI, container *string) (list []protocol.SymbolInformation) {
	for _, symbol := range tree {
		list = append(list, protocol.SymbolInformation{
			BaseSymbolInformation: protocol.BaseSymbolInformation{Name: symbol.Name, Kind: symbol.Kind, ContainerName: container},
			Location:              protocol.Location{URI: in, Range: symbol.Range},
		})
		list = append(list, flatten(symbol.Children, in, &symbol.Name)...)
	}
	return list
}

func (can *abilities) symbolsOf(s ast.Stmt) (symbols []protocol.DocumentSymbol) {
	var choices []protocol.DocumentSymbol
	for _, inner := range ast.Body(s) {
		if _, ok := inner.(*ast.StepChoice); ok {
			choices = append(choices, can.symbolsOf(inner)...)
		}
	}
	keyword, names := &s.Header().Keyword, ast.Names(s)
	detail := keyword.Name
	var title ast.Word = keyword
	switch s := s.(type) {
	case *ast.Ruleset:
		title = s.Title
	case *ast.Test:
		title = s.Title
	case *ast.Grid:
		title = s.Kind
	case *ast.Remove:
		keyword, title, detail = s.Kind, s.Title, "remove "+s.Kind.Name
	}
	if d, ok := s.(ast.Decl); ok && d.Declaration().Override {
		detail = "override " + detail
	}
	if strings.TrimSpace(title.String()) == "" {
		title = keyword
	}
	if names == nil {
		names = []*ast.Ident{{Extent: ast.Extent{At: title.Span()}, Name: title.String()}}
	}
	kind, _ := can.icons(keyword.Name)
	for _, name := range names {
		symbols = append(symbols, protocol.DocumentSymbol{
			Name: name.Name, Detail: &detail, Kind: kind, Range: rangeOf(s.Span()), SelectionRange: rangeOf(name.At), Children: choices,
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
