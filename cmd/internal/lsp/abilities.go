package lsp

import (
	"encoding/json"
	"slices"

	"go.lsp.dev/protocol"
)

// abilities are the client's capabilities that matter here. What it does not mention, it lacks.
type abilities struct {
	Workspace struct {
		DidChangeWatchedFiles struct{ DynamicRegistration bool }
	}
	TextDocument struct {
		Hover              struct{ ContentFormat []protocol.MarkupKind }
		Rename             struct{ PrepareSupport bool }
		PublishDiagnostics struct{ RelatedInformation bool }
		Completion         struct{ CompletionItemKind struct{ ValueSet []int } }
		DocumentSymbol     struct {
			HierarchicalDocumentSymbolSupport bool
			SymbolKind                        struct{ ValueSet []int }
		}
		CodeAction struct {
			CodeActionLiteralSupport *struct{}
			IsPreferredSupport       bool
		}
	}
}

// abilitiesIn reads the parameters of initialize.
func abilitiesIn(params []byte) *abilities {
	var p struct{ Capabilities abilities }
	_ = json.Unmarshal(params, &p) // a field of the wrong type stays unset
	return &p.Capabilities
}

// prefersMarkdown reports whether that comes before plain text in the client's list of formats.
func (can *abilities) prefersMarkdown() bool {
	formats := can.TextDocument.Hover.ContentFormat
	at := slices.Index(formats, protocol.MarkupKindMarkdown)
	return at >= 0 && !slices.Contains(formats[:at], protocol.MarkupKindPlainText)
}

// icons is looks, for this client. One that lists no kinds knows only those of the protocol's first version.
func (can *abilities) icons(kind string) (protocol.SymbolKind, protocol.CompletionItemKind) {
	symbol, item := looks(kind)
	if symbol > protocol.SymbolKindArray && can.TextDocument.DocumentSymbol.SymbolKind.ValueSet == nil {
		symbol = protocol.SymbolKindConstant
	}
	if item > protocol.CompletionItemKindReference && can.TextDocument.Completion.CompletionItemKind.ValueSet == nil {
		item = protocol.CompletionItemKindValue
	}
	return symbol, item
}

// offers returns what the server tells this client that it can do.
func (can *abilities) offers() protocol.ServerCapabilities {
	yes := protocol.Boolean(true)
	offers := protocol.ServerCapabilities{
		TextDocumentSync:           &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: yes},
		CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: []string{"."}},
		RenameProvider:             yes,
		HoverProvider:              yes,
		DefinitionProvider:         yes,
		ReferencesProvider:         yes,
		DocumentSymbolProvider:     yes,
		DocumentFormattingProvider: yes,
	}
	if can.TextDocument.Rename.PrepareSupport {
		offers.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	if can.TextDocument.CodeAction.CodeActionLiteralSupport != nil {
		offers.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}}
	}
	return offers
}
