package lsp

import (
	"cmp"
	"maps"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/rulec/rulec/internal/source"
)

func (s *server) definition(p *protocol.DefinitionParams) ([]protocol.Location, error) {
	a, offset := s.at(p.TextDocumentPositionParams)
	if a == nil {
		return nil, nil
	}
	ref, _ := a.nameAt(offset)
	for _, i := range a.Imports {
		if touches(i.At, a.Files[0], offset) {
			ref.Definition = i.File.Span(0, 0)
		}
	}
	if at, ok := a.location(ref.Definition.Place()); ok {
		return []protocol.Location{at}, nil
	}
	return nil, nil
}

// A spot is a span that stays the same from one analysis to the next.
type spot struct {
	file  string
	start int
}

func spotOf(at source.Span) spot { return spot{at.File.Name, at.Start} }

// An occurrence is one place where a name is written, with an analysis that has its file.
type occurrence struct {
	source.Span
	in       *analysis
	declares bool
}

// occurrences returns, in order, every place in some analyses that means what the name at start does.
func occurrences(related []*analysis, start source.Span) []occurrence {
	links := map[spot][]occurrence{}
	defines, uses := map[spot]bool{}, map[spot]bool{}
	for _, a := range related {
		for _, ref := range a.mentions {
			if ref.Definition.File != nil {
				use, definition := spotOf(ref.Use), spotOf(ref.Definition)
				links[use] = append(links[use], occurrence{Span: ref.Definition, in: a})
				links[definition] = append(links[definition], occurrence{Span: ref.Use, in: a})
				uses[use], defines[definition] = true, true
			}
		}
	}
	found := map[spot]occurrence{}
	for queue := []occurrence{{Span: start, in: related[0]}}; len(queue) > 0; queue = queue[1:] {
		if o, at := queue[0], spotOf(queue[0].Span); found[at].File == nil {
			o.declares = defines[at] || !uses[at]
			found[at], queue = o, append(queue, links[at]...)
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b occurrence) int {
		return cmp.Or(cmp.Compare(a.File.Name, b.File.Name), cmp.Compare(a.Start, b.Start))
	})
}

func (s *server) references(p *protocol.ReferenceParams) ([]protocol.Location, error) {
	a, offset := s.at(p.TextDocumentPositionParams)
	if a == nil {
		return nil, nil
	}
	ref, ok := a.nameAt(offset)
	var found []occurrence
	if ok && ref.Definition.File != nil {
		found = occurrences(s.relatives(a), ref.Use)
	} else if ok {
		for _, other := range a.mentions {
			if other.Definition.File == nil && other.Kind == ref.Kind && other.Name == ref.Name {
				found = append(found, occurrence{Span: other.Use, in: a})
			}
		}
	}
	var locations []protocol.Location
	for _, o := range found {
		if at, ok := o.in.location(o.Place()); ok && (p.Context.IncludeDeclaration || !o.declares) {
			locations = append(locations, at)
		}
	}
	return locations, nil
}
