// Package lsp is the language server for rule files. Call [Serve].
//
// Requests are answered one at a time, in order, from a fresh check of the text. Only lint, which
// may take a while, runs beside them.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// ErrNoShutdown is Serve's result when the editor says exit without having said shutdown.
var ErrNoShutdown = errors.New("the editor left without shutting the server down")

type server struct {
	version   string
	conn      jsonrpc2.Conn
	publisher *publisher

	// mu is held while a message is handled, and while the disk is polled.
	mu  sync.Mutex
	can *abilities
	*workspace
	initialized, shutDown bool
	// exit receives Serve's result.
	exit chan error
}

// Serve speaks the Language Server Protocol until the editor says exit, or in ends.
func Serve(in io.Reader, out io.Writer, version string) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	conn := jsonrpc2.NewConn(newStream(in, out), jsonrpc2.WithCodec(codec{}))
	s := &server{version: version, conn: conn, workspace: newWorkspace(), publisher: newPublisher(ctx, conn), exit: make(chan error, 1)}
	conn.Go(ctx, func(_ context.Context, req *jsonrpc2.Request) (any, error) { return s.handle(ctx, req) })
	go s.poll(ctx)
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

// tell is call for a notification, which has nowhere to send an error. The standard decoder takes
// text that is not sound Unicode, where the protocol's would drop the whole edit.
func tell[P any](req *jsonrpc2.Request, method func(*P)) {
	if params := new(P); json.Unmarshal(req.Params(), params) == nil {
		method(params)
	}
}

func (s *server) handle(ctx context.Context, req *jsonrpc2.Request) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case !req.IsCall():
		s.notified(ctx, req)
		return nil, nil
	case req.Method() == protocol.MethodInitialize && !s.initialized:
		s.can = abilitiesIn(req.Params())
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

func (s *server) notified(ctx context.Context, req *jsonrpc2.Request) {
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
	case protocol.MethodInitialized:
		if s.can.Workspace.DidChangeWatchedFiles.DynamicRegistration {
			go s.askToWatch(ctx)
		}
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
	return &protocol.InitializeResult{ServerInfo: protocol.ServerInfo{Name: "rulec", Version: protocol.NewOptional(s.version)}, Capabilities: s.can.offers()}, nil
}

// A textEvent is the parameters of didOpen, didChange and didClose. Its URI is a plain string, since
// a uri.URI would be spelt anew, and an editor may not know its own file in another spelling.
type textEvent struct {
	TextDocument struct {
		URI, Text string
		Version   int32
	}
	ContentChanges []struct {
		Range *protocol.Range
		Text  string
	}
}

func (e *textEvent) name() string {
	if u, err := uri.Parse(e.TextDocument.URI); err == nil {
		return nameOf(u)
	}
	return e.TextDocument.URI
}

func (s *server) didOpen(p *textEvent) {
	if p.TextDocument.URI != "" {
		s.documents[p.name()] = &document{uri: uri.URI(p.TextDocument.URI), version: p.TextDocument.Version, text: p.TextDocument.Text}
		s.refresh(p.name())
	}
}

func (s *server) didChange(p *textEvent) {
	d := s.documents[p.name()]
	if d == nil {
		return
	}
	for _, change := range p.ContentChanges {
		if change.Range == nil {
			d.text = change.Text
			continue
		}
		start := offsetOf(d.text, change.Range.Start)
		d.text = d.text[:start] + change.Text + d.text[max(start, offsetOf(d.text, change.Range.End)):]
	}
	d.version = p.TextDocument.Version
	s.refresh(p.name())
}

func (s *server) didClose(p *textEvent) {
	name := p.name()
	if d := s.documents[name]; d != nil {
		delete(s.documents, name)
		s.publisher.withdraw(d.uri)
		s.refresh(name)
	}
}

// refresh checks again the open documents that are or extend the named file, or with "" all.
func (s *server) refresh(name string) {
	for own, d := range s.documents {
		if name == "" || name == own || d.analysis.extends(name) {
			d.analysis = s.analyze(own, nil)
			s.publisher.publish(d.uri, d.version, d.analysis, s.can)
		}
	}
}
