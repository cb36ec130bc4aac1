package lsp

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
)

// A declared is a name where a file brings it in, with the statement that does.
type declared struct {
	ast.Word
	// kind is one of those of ir.Reference.
	kind string
	in   *ast.Statement
}

// declarations yields every declared name that is in force, a variant's before its base's.
func (a *analysis) declarations() iter.Seq[declared] {
	replaced := map[*ast.Statement][]string{}
	for _, change := range a.Changes {
		replaced[change.Old] = append(replaced[change.Old], change.Name)
	}
	return func(yield func(declared) bool) {
		for _, tree := range a.Syntax {
			for _, s := range tree.Declarations {
				if gone := replaced[s]; !s.Remove && (gone == nil || len(gone) < len(s.Names)) {
					for _, d := range declaredBy(s) {
						if (d.in != s || !slices.Contains(gone, d.Text)) && !yield(d) {
							return
						}
					}
				}
			}
		}
	}
}

// declaredBy returns the names that a declaration or a choice brings in.
func declaredBy(s *ast.Statement) (all []declared) {
	kind := s.Keyword.Text
	add := func(kind string, in *ast.Statement, words ...ast.Word) {
		for _, word := range words {
			all = append(all, declared{word, kind, in})
		}
	}
	addSymbols := func(exprs []*ast.Expr) {
		for _, e := range exprs {
			if e.Kind == ast.Name && !ast.IsReserved(e.Text) {
				add("symbol", s, e.Word())
			}
		}
	}
	if kind == "ruleset" || kind == "grid" || kind == "test" {
		return nil
	}
	add(kind, s, s.Names...)
	add("parameter", s, s.Params...)
	if s.Domain != nil && len(s.Domain.Members) > 1 {
		addSymbols(s.Domain.Members)
	}
	for i, row := range s.Rows {
		if i > 0 {
			addSymbols(row.Cells)
			continue
		}
		for _, cell := range row.Cells {
			add("column", s, cell.Word())
		}
	}
	for _, inner := range s.Body {
		switch word := inner.Keyword; {
		case kind == "terrain" || kind == "stance":
			if word.Text != "aliases" && word.Text != "color" {
				add("property", inner, word)
			}
		case word.Text == "choose":
			all = append(all, declaredBy(inner)...)
		case word.Text == "effect":
			add("effect", inner, inner.Names...)
		}
	}
	return all
}

// declarationAt returns the declaration whose name is at that span.
func (a *analysis) declarationAt(at source.Span) (declared, bool) {
	if at.File == nil {
		return declared{}, false
	}
	return a.declaredNear(at.File, at.Start)
}

func (a *analysis) declaredNear(f *source.File, offset int) (declared, bool) {
	for _, s := range a.Syntax[slices.Index(a.Files, f)].Declarations {
		if touches(s.Span, f, offset) && !s.Remove {
			for _, d := range declaredBy(s) {
				if touches(d.Span, f, offset) {
					return d, true
				}
			}
		}
	}
	return declared{}, false
}

// nameAt returns the name under the cursor. A declaration that refers to no other is its own definition.
func (a *analysis) nameAt(offset int) (ir.Reference, bool) {
	for _, ref := range a.mentions {
		if touches(ref.Use, a.Files[0], offset) {
			return ref, true
		}
	}
	d, ok := a.declaredNear(a.Files[0], offset)
	return ir.Reference{Kind: d.kind, Name: d.Text, Use: d.Span, Definition: d.Span}, ok
}

func isNamePart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// wordsIn yields the span of each run of letters and digits in a span.
func wordsIn(within source.Span) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for at := within.Start; at < within.End; {
			rest := within.File.Text[at:within.End]
			skipped := strings.IndexFunc(rest, isNamePart)
			if skipped < 0 {
				return
			}
			length := len(rest[skipped:]) - len(strings.TrimLeftFunc(rest[skipped:], isNamePart))
			if at += skipped + length; !yield(within.File.Span(at-length, at)) {
				return
			}
		}
	}
}

// planKinds returns the kinds of name that a plan may have after that text, likeliest first.
func planKinds(before string) []string {
	switch {
	case strings.HasSuffix(before, "edge."):
		return []string{"edge"}
	case strings.HasSuffix(before, "."):
		return []string{"feature", "figure", "property"}
	}
	return []string{"move", "input", "state", "choose", "terrain", "stance", "phase", "symbol"}
}

// planMentions finds the names inside the plans of tests, which the checker does not read.
func (a *analysis) planMentions() (found []ir.Reference) {
	if len(a.Tests) == 0 {
		return nil
	}
	byName := map[[2]string]source.Span{}
	for d := range a.declarations() {
		if key := [2]string{d.kind, d.Text}; byName[key].File == nil {
			byName[key] = d.Span
		}
	}
	for _, test := range a.Tests {
		for _, trial := range test.Trials {
			for word := range wordsIn(trial.PlanSpan) {
				name := source.Canonical(word.Text())
				for _, kind := range planKinds(word.File.Text[:word.Start]) {
					if at := byName[[2]string{kind, name}]; at.File != nil && word.File.Text[word.End] != '.' {
						found = append(found, ir.Reference{Kind: kind, Name: name, Use: word, Definition: at})
						break
					}
				}
			}
		}
	}
	return found
}
