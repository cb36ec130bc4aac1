// Package lsp is the language server for rule files. Call [Serve].
//
// Requests are answered one at a time, in order, from a fresh check of the text. Only lint, which
// may take a while, runs beside them.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// ErrNoShutdown is Serve's result when the editor says exit without having said shutdown.
var ErrNoShutdown = errors.New("the editor left without shutting the server down")

type server struct {
	version string
	*workspace
	publisher *publisher

	initialized, shutDown bool
	// exit receives Serve's result.
	exit chan error
}

// Serve speaks the Language Server Protocol until the editor says exit, or in ends.
func Serve(in io.Reader, out io.Writer, version string) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	conn := jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(streams{io.NopCloser(in), out}), jsonrpc2.WithCodec(codec{}))
	s := &server{version: version, workspace: newWorkspace(), publisher: newPublisher(ctx, conn), exit: make(chan error, 1)}
	conn.Go(ctx, s.handle)
	select {
	case err := <-s.exit:
		return err
	case <-conn.Done():
	}
	if len(s.exit) > 0 {
		return <-s.exit
	}
	if err := conn.Err(); err != nil {
		return fmt.Errorf("cannot talk to the editor: %w", err)
	}
	return nil
}

type streams struct {
	io.ReadCloser
	io.Writer
}

// codec reads and writes the protocol's union types.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// call decodes a request's parameters for a method.
func call[P, R any](req *jsonrpc2.Request, method func(*P) (R, error)) (any, error) {
	params := new(P)
	if err := protocol.Unmarshal(req.Params(), params); err != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%v", err)
	}
	return method(params)
}

// tell is call for a notification, which has nowhere to send an error.
func tell[P any](req *jsonrpc2.Request, method func(*P)) {
	if params := new(P); protocol.Unmarshal(req.Params(), params) == nil {
		method(params)
	}
}

func (s *server) handle(_ context.Context, req *jsonrpc2.Request) (any, error) {
	switch {
	case !req.IsCall():
		s.notified(req)
		return nil, nil
	case req.Method() == protocol.MethodInitialize && !s.initialized:
		return call(req, s.initialize)
	case !s.initialized:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "send initialize first")
	case s.shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	}
	switch req.Method() {
	case protocol.MethodShutdown:
		s.shutDown = true
		return nil, nil
	case protocol.MethodTextDocumentCompletion:
		return call(req, s.completion)
	case protocol.MethodTextDocumentHover:
		return call(req, s.hover)
	case protocol.MethodTextDocumentDefinition:
		return call(req, s.definition)
	case protocol.MethodTextDocumentReferences:
		return call(req, s.references)
	case protocol.MethodTextDocumentPrepareRename:
		return call(req, s.prepareRename)
	case protocol.MethodTextDocumentRename:
		return call(req, s.rename)
	case protocol.MethodTextDocumentDocumentSymbol:
		return call(req, s.outline)
	case protocol.MethodTextDocumentFormatting:
		return call(req, s.format)
	case protocol.MethodTextDocumentCodeAction:
		return call(req, s.quickFixes)
	}
	return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "rulec does not answer %s", req.Method())
}

func (s *server) notified(req *jsonrpc2.Request) {
	if req.Method() == protocol.MethodExit && len(s.exit) == 0 {
		if s.shutDown {
			s.exit <- nil
		} else {
			s.exit <- ErrNoShutdown
		}
	}
	if !s.initialized || s.shutDown {
		return
	}
	switch req.Method() {
	case protocol.MethodTextDocumentDidOpen:
		tell(req, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		tell(req, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		tell(req, s.didClose)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		s.refresh("")
	}
}

func (s *server) initialize(p *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.initialized = true
	folders, _ := p.WorkspaceFolders.Get()
	for _, folder := range folders {
		s.addFolder(folder.URI)
	}
	if root := p.RootURI; root != nil && folders == nil { //nolint:staticcheck // older editors send nothing else
		s.addFolder(*root)
	}
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "rulec", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:           &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: yes},
			CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: []string{"."}},
			RenameProvider:             &protocol.RenameOptions{PrepareProvider: new(true)},
			HoverProvider:              yes,
			DefinitionProvider:         yes,
			ReferencesProvider:         yes,
			DocumentSymbolProvider:     yes,
			DocumentFormattingProvider: yes,
			CodeActionProvider:         yes,
		},
	}, nil
}

func (s *server) didOpen(p *protocol.DidOpenTextDocumentParams) {
	name := nameOf(p.TextDocument.URI)
	s.documents[name] = &document{uri: p.TextDocument.URI, version: p.TextDocument.Version, text: p.TextDocument.Text}
	s.refresh(name)
}

func (s *server) didChange(p *protocol.DidChangeTextDocumentParams) {
	name := nameOf(p.TextDocument.URI)
	d := s.documents[name]
	if d == nil {
		return
	}
	for _, change := range p.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			d.text = change.Text
		case *protocol.TextDocumentContentChangePartial:
			start := offsetOf(d.text, change.Range.Start)
			d.text = d.text[:start] + change.Text + d.text[max(start, offsetOf(d.text, change.Range.End)):]
		}
	}
	d.version = p.TextDocument.Version
	s.refresh(name)
}

func (s *server) didClose(p *protocol.DidCloseTextDocumentParams) {
	name := nameOf(p.TextDocument.URI)
	if d := s.documents[name]; d != nil {
		delete(s.documents, name)
		s.publisher.withdraw(d.uri)
		s.refresh(name)
	}
}

// refresh checks again the open documents that are or extend the named file, or with "" all.
func (s *server) refresh(name string) {
	for own, d := range s.documents {
		if name == "" || name == own || d.analysis.asked[name] {
			d.analysis = s.analyze(own, nil)
			s.publisher.publish(d.uri, d.version, d.analysis)
		}
	}
}
