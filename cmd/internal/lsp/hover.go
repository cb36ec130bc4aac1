package lsp

import (
	"strings"

	"go.lsp.dev/protocol"

	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
)

func (s *server) hover(p *protocol.HoverParams) (*protocol.Hover, error) {
	a, offset := s.at(p.TextDocumentPositionParams)
	if a == nil {
		return nil, nil
	}
	if ref, ok := a.nameAt(offset); ok {
		// An override speaks for itself, though it refers to what it replaces.
		d, ok := a.declarationAt(ref.Use)
		if !ok || d.kind == "symbol" {
			d, ok = a.declarationAt(ref.Definition)
		}
		if ok {
			return card(ref.Use, heading(d.in), d.in.Doc, a.valueNote(d)), nil
		}
		return card(ref.Use, ref.Name, builtinMeaning(ref.Name)), nil
	}
	for _, d := range a.Syntax[0].Declarations {
		if touches(d.Keyword.Span, a.Files[0], offset) {
			return keywordCard(d, ast.InFile), nil
		}
		for _, inner := range d.Body {
			if touches(inner.Keyword.Span, a.Files[0], offset) {
				return keywordCard(inner, d.Holds()), nil
			}
		}
	}
	return nil, nil
}

func keywordCard(s *ast.Statement, in ast.Place) *protocol.Hover {
	form := ast.FormOf(s.Keyword.Text, in)
	if form == nil {
		return nil
	}
	return card(s.Keyword.Span, form.Example, form.Meaning)
}

// card shows some code, and then paragraphs in which nothing is taken for Markdown.
func card(at source.Span, code string, paragraphs ...string) *protocol.Hover {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	text := fence + "rule\n" + code + "\n" + fence
	for _, paragraph := range paragraphs {
		if paragraph != "" {
			text += "\n\n" + term.Markdown(strings.Join(strings.Fields(paragraph), " "))
		}
	}
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}, Range: new(rangeOf(at))}
}

// heading returns a statement as it is written, cut short if it is long.
func heading(s *ast.Statement) string {
	const mostLines, mostBytes = 12, 1000
	text := s.Span.Text()
	if s.Block.File != nil && (strings.Count(text, "\n") >= mostLines || len(text) > mostBytes) {
		text = text[:s.Block.Start-s.Span.Start] + "{ … }"
	}
	if len(text) > mostBytes {
		return source.Clip(text)
	}
	return text
}

// valueNote says what a variable starts as, or what a formula comes to when nothing is set.
func (a *analysis) valueNote(d declared) string {
	label := "Default: "
	switch d.kind {
	case "state":
		label = "Starts as: "
	case "let", "report":
		label = "With the defaults: "
	case "input", "choose":
	default:
		return ""
	}
	start := a.defaultOf(d.Span)
	if start != nil && start.Op == ir.OpConst {
		return label + start.Value.String()
	}
	if len(a.mistakes) == 0 && len(d.in.Params) == 0 {
		if rules, err := interp.Compile(a.sources[0], a.replay()); err == nil {
			if v, err := rules.Eval(d.Text); err == nil {
				return label + v.String()
			}
		}
	}
	if start == nil {
		return ""
	}
	return label + outline.Text(start)
}

// defaultOf returns the default of the variable or choice that is declared at that span, or nil.
func (a *analysis) defaultOf(name source.Span) *ir.Expr {
	for _, m := range a.Moves {
		for _, choice := range m.Choices {
			if choice.NameSpan == name {
				return choice.Default
			}
		}
	}
	for _, v := range a.Vars {
		if v.NameSpan == name {
			return v.Default
		}
	}
	return nil
}
