package lsp

import (
	"strings"

	"go.lsp.dev/protocol"

	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
	"github.com/rulec/rulec/lang/ast"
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
			return s.can.card(ref.Use, heading(d.in), d.in.Header().Doc, a.valueNote(d)), nil
		}
		return s.can.card(ref.Use, ref.Name, builtinMeaning(ref.Name)), nil
	}
	for _, d := range a.trees[0].Decls {
		if r, ok := d.(*ast.Remove); ok && touches(r.Kind.At, a.Files[0], offset) {
			return s.can.keywordCard(r.Kind, nil), nil
		}
		if keyword := &d.Header().Keyword; touches(keyword.At, a.Files[0], offset) {
			return s.can.keywordCard(keyword, nil), nil
		}
		for _, inner := range ast.Body(d) {
			if keyword := &inner.Header().Keyword; touches(keyword.At, a.Files[0], offset) {
				return s.can.keywordCard(keyword, d), nil
			}
		}
	}
	return nil, nil
}

func (can *abilities) keywordCard(keyword *ast.Ident, block ast.Decl) *protocol.Hover {
	form := formOf(keyword.Name, block)
	if form == nil {
		return nil
	}
	return can.card(keyword.At, form.Example, form.Meaning)
}

// formOf returns the form of a keyword in the block of a declaration, or with nil outside any.
func formOf(keyword string, block ast.Decl) *lang.Form {
	for _, form := range lang.Forms() {
		if form.Keyword == keyword && form.StandsIn(block) {
			return &form
		}
	}
	return nil
}

// card shows some code, and then paragraphs in which nothing is taken for Markdown.
func (can *abilities) card(at source.Span, code string, paragraphs ...string) *protocol.Hover {
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: code}
	escape := func(text string) string { return text }
	if can.prefersMarkdown() {
		fence := "```"
		for strings.Contains(code, fence) {
			fence += "`"
		}
		content.Kind, content.Value, escape = protocol.MarkupKindMarkdown, fence+"rule\n"+code+"\n"+fence, term.Markdown
	}
	for _, paragraph := range paragraphs {
		if paragraph != "" {
			content.Value += "\n\n" + escape(strings.Join(strings.Fields(paragraph), " "))
		}
	}
	return &protocol.Hover{Contents: content, Range: new(rangeOf(at))}
}

// heading returns a statement as it is written, cut short if it is long.
func heading(s ast.Stmt) string {
	const mostLines, mostBytes = 12, 1000
	text := s.Span().Text()
	if d, ok := s.(ast.Decl); ok && d.Declaration().Block.File != nil && (strings.Count(text, "\n") >= mostLines || len(text) > mostBytes) {
		text = text[:d.Declaration().Block.Start-s.Span().Start] + "{ … }"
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
	start := a.defaultOf(d.At)
	if start != nil && start.Op == ir.OpConst {
		return label + start.Value.String()
	}
	if let, _ := d.in.(*ast.Let); len(a.mistakes) == 0 && (let == nil || len(let.Params) == 0) {
		if v, err := a.valueOf(d.Name, start == nil); err == nil {
			return label + v.String()
		}
	}
	if start == nil {
		return ""
	}
	return label + start.Text()
}

// valueOf returns what a formula or a variable comes to when nothing is set.
func (a *analysis) valueOf(name string, isFormula bool) (interp.Value, error) {
	rules, err := interp.Compile(a.sources[0], a.replay())
	if err != nil {
		return interp.Value{}, err
	}
	if isFormula {
		return rules.Eval(name)
	}
	mover, err := rules.Mover()
	if err != nil {
		return interp.Value{}, err
	}
	return mover.Value(name)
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
