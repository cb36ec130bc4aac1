package lsp

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang"
)

// patience is how long mended errors may stay on show while lint runs. Waiting for it at all
// keeps its warnings from blinking at every key.
const patience = 500 * time.Millisecond

// A publisher sends each document's diagnostics, and never those of an older text after a newer.
type publisher struct {
	ctx  context.Context
	conn jsonrpc2.Conn
	// linting lets one lint run at a time, so that fast typing cannot pile them up.
	linting sync.Mutex

	mu sync.Mutex
	// cancels ends the work on each document's last text, and shown is what was last sent for it.
	cancels map[uri.URI]context.CancelFunc
	shown   map[uri.URI]findings
}

type findings struct {
	of  *analysis
	all lang.Diagnostics
	can *abilities
}

func newPublisher(ctx context.Context, conn jsonrpc2.Conn) *publisher {
	return &publisher{ctx: ctx, conn: conn, cancels: map[uri.URI]context.CancelFunc{}, shown: map[uri.URI]findings{}}
}

// supersede ends the work on a document's last text, and returns a context for the next.
func (p *publisher) supersede(u uri.URI) context.Context {
	p.mu.Lock()
	defer p.mu.Unlock()
	if cancel := p.cancels[u]; cancel != nil {
		cancel()
	}
	ctx, cancel := context.WithCancel(p.ctx)
	p.cancels[u] = cancel
	return ctx
}

func (p *publisher) publish(u uri.URI, version int32, a *analysis, can *abilities) {
	ctx := p.supersede(u)
	send := func(all lang.Diagnostics) {
		p.send(ctx, &protocol.PublishDiagnosticsParams{URI: u, Version: protocol.NewOptional(version)}, findings{a, all, can})
	}
	if len(a.mistakes) > 0 {
		send(a.mistakes)
		return
	}
	linted := make(chan lang.Diagnostics, 1)
	go func() {
		p.linting.Lock()
		defer p.linting.Unlock()
		if ctx.Err() == nil {
			linted <- a.lint(ctx)
		}
	}()
	go func() {
		for slow := time.After(patience); ; {
			select {
			case <-ctx.Done():
				return
			case <-slow:
				send(nil)
			case all := <-linted:
				send(all)
				return
			}
		}
	}()
}

func (p *publisher) withdraw(u uri.URI) {
	p.send(p.supersede(u), &protocol.PublishDiagnosticsParams{URI: u}, findings{})
}

func (p *publisher) send(ctx context.Context, params *protocol.PublishDiagnosticsParams, found findings) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	p.shown[params.URI], params.Diagnostics = found, []protocol.Diagnostic{}
	for _, d := range found.all {
		params.Diagnostics = append(params.Diagnostics, found.of.diagnostic(d, found.can))
	}
	_ = p.conn.Notify(p.ctx, protocol.MethodTextDocumentPublishDiagnostics, params) // Serve reports a dead connection
}

// current returns what is known to be wrong with an analysis, lint's findings too if they are in.
func (p *publisher) current(u uri.URI, a *analysis) lang.Diagnostics {
	p.mu.Lock()
	defer p.mu.Unlock()
	if found := p.shown[u]; found.of == a {
		return found.all
	}
	return a.mistakes
}

// diagnostic converts one. A mistake in another file is shown where this one brings that in.
func (a *analysis) diagnostic(d *lang.Diagnostic, can *abilities) protocol.Diagnostic {
	out := protocol.Diagnostic{
		Range: rangeOfPlace(a.file(d.File), d.Place), Severity: protocol.DiagnosticSeverityError,
		Code: protocol.String(d.Code), Source: protocol.NewOptional("rulec"), Message: protocol.String(d.Message),
	}
	if d.Severity == source.Warning {
		out.Severity = protocol.DiagnosticSeverityWarning
	}
	related := d.Related
	if d.File != a.sources[0].Name {
		where, at := "in the base: ", source.Span{}
		if len(a.Files) > 0 {
			at = a.Entry(a.Files[0], d.File)
		}
		if slices.ContainsFunc(a.Imports, func(i ir.Import) bool { return i.At == at && i.Used }) {
			where = "in a file that is used: "
		}
		out.Range, out.Message = rangeOf(at), protocol.String(where+d.Error())
		related = append([]source.Related{{Place: d.Place, Message: d.Message}}, related...)
	}
	for _, r := range related {
		if !can.TextDocument.PublishDiagnostics.RelatedInformation {
			break
		}
		if at, ok := a.location(r.Place); ok {
			out.RelatedInformation = append(out.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: at, Message: r.Message})
		}
	}
	return out
}

func (s *server) quickFixes(p *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	actions := []protocol.CodeAction{}
	a := s.opened(p.TextDocument)
	only := p.Context.Only
	wanted := len(only) == 0 || slices.Contains(only, protocol.CodeActionKindQuickFix) || slices.Contains(only, "")
	if a == nil || !wanted || s.can.TextDocument.CodeAction.CodeActionLiteralSupport == nil {
		return actions, nil
	}
	var preferred *bool
	if s.can.TextDocument.CodeAction.IsPreferredSupport {
		preferred = new(true)
	}
	u := a.uris[a.Files[0].Name]
	for _, d := range s.publisher.current(u, a) {
		at := rangeOfPlace(a.Files[0], d.Place)
		if d.Fix == "" || d.File != a.Files[0].Name || before(p.Range.End, at.Start) || before(at.End, p.Range.Start) {
			continue
		}
		actions = append(actions, protocol.CodeAction{
			Title: "Change to " + source.Clip(strings.TrimSpace(d.Fix)), Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: preferred,
			Diagnostics: []protocol.Diagnostic{a.diagnostic(d, s.can)},
			Edit:        &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{u: {{Range: at, NewText: d.Fix}}}},
		})
	}
	return actions, nil
}
