package lsp

import (
	"slices"
	"strings"
	"unicode"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
)

func refuse(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), format, args...)
}

// renamable returns the name at a position, or why it cannot be renamed.
func (s *server) renamable(p protocol.TextDocumentPositionParams) (*analysis, ir.Reference, error) {
	a, offset := s.at(p)
	if a == nil {
		return nil, ir.Reference{}, refuse("this file is not open")
	}
	ref, ok := a.nameAt(offset)
	switch {
	case !ok:
		return nil, ref, refuse("there is no name here to rename")
	case ref.Definition.File == nil:
		return nil, ref, refuse("%s is built in, so it cannot be renamed", ref.Name)
	case len(a.mistakes) > 0:
		return nil, ref, refuse("mend the errors first, as a broken line may use this name")
	}
	return a, ref, nil
}

func (s *server) prepareRename(p *protocol.PrepareRenameParams) (*protocol.Range, error) {
	_, ref, err := s.renamable(p.TextDocumentPositionParams)
	return new(rangeOf(ref.Use)), err
}

func (s *server) rename(p *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	a, ref, err := s.renamable(p.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	if name := p.NewName; name == "" || strings.TrimFunc(name, isNamePart) != "" || unicode.IsDigit([]rune(name)[0]) || source.IsReserved(name) {
		return nil, refuse("%q cannot be a name: a name is one word of letters, digits and _, and is not reserved", source.Clip(name))
	}
	related := s.relatives(a)
	found := occurrences(related, ref.Use)
	edit := &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{}}
	for _, o := range found {
		if rulefile.IsBundled(o.File.Name) {
			return nil, refuse("%s comes from a bundled game, which cannot be changed", ref.Name)
		}
		at, _ := o.in.location(o.Place())
		edit.Changes[at.URI] = append(edit.Changes[at.URI], protocol.TextEdit{Range: at.Range, NewText: p.NewName})
	}
	edited := replaceAll(found, p.NewName)
	for _, old := range related {
		renamed := s.analyze(old.Files[0].Name, edited)
		if len(renamed.mistakes) > len(old.mistakes) {
			return nil, refuse("that name would break the rules: %s", renamed.mistakes[0].Message)
		}
		if !slices.EqualFunc(old.mentions, renamed.mentions, sameMeaning) {
			return nil, refuse("%s already means something where %s is used or known; pick another name", p.NewName, ref.Name)
		}
	}
	return edit, nil
}

// replaceAll returns the new text of each file, given occurrences in order.
func replaceAll(found []occurrence, name string) map[string]string {
	texts := map[string]string{}
	var text strings.Builder
	done := 0
	for i, o := range found {
		text.WriteString(o.File.Text[done:o.Start] + name)
		if done = o.End; i+1 == len(found) || found[i+1].File.Name != o.File.Name {
			texts[o.File.Name] = text.String() + o.File.Text[done:]
			text.Reset()
			done = 0
		}
	}
	return texts
}

// sameMeaning compares a reference before and after a rename, which moves nothing to another line.
func sameMeaning(a, b ir.Reference) bool {
	from, to := a.Definition.Place(), b.Definition.Place()
	return a.Kind == b.Kind && from.File == to.File && from.Line == to.Line
}
