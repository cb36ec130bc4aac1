package lsp

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// A declared is a name where a file brings it in, with the statement that does.
type declared struct {
	*ast.Ident
	// kind is one of those of ir.Reference.
	kind string
	in   ast.Stmt
}

// declarations yields every declared name that is in force, a variant's before its base's.
func (a *analysis) declarations() iter.Seq[declared] {
	replaced := map[ast.Stmt][]string{}
	for _, change := range a.changes {
		replaced[change.Old] = append(replaced[change.Old], change.Name)
	}
	return func(yield func(declared) bool) {
		for _, tree := range a.trees {
			for _, s := range tree.Decls {
				if gone := replaced[s]; gone == nil || len(gone) < len(ast.Names(s)) {
					for _, d := range declaredBy(s) {
						if (d.in != s || !slices.Contains(gone, d.Name)) && !yield(d) {
							return
						}
					}
				}
			}
		}
	}
}

// declaredBy returns the names that a declaration or a line of its block brings in.
func declaredBy(s ast.Stmt) (all []declared) {
	add := func(kind string, in ast.Stmt, words ...*ast.Ident) {
		for _, word := range words {
			all = append(all, declared{word, kind, in})
		}
	}
	addSymbols := func(exprs []ast.Expr) {
		for _, e := range exprs {
			if name, ok := e.(*ast.Ident); ok && !source.IsReserved(name.Name) {
				add("symbol", s, name)
			}
		}
	}
	kind := s.Header().Keyword.Name
	if kind == "remove" {
		return nil
	}
	add(kind, s, ast.Names(s)...)
	ast.Inspect(s, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Let:
			add("parameter", s, n.Params...)
		case *ast.Domain:
			if len(n.Members) > 1 {
				addSymbols(n.Members)
			}
		case *ast.Row:
			if n != s.(*ast.Table).Rows[0] {
				addSymbols(n.Cells)
				break
			}
			for _, cell := range n.Cells {
				if word, ok := cell.(ast.Word); ok {
					add("column", s, &ast.Ident{Extent: ast.Extent{At: word.Span()}, Name: word.String()})
				}
			}
		case *ast.Setting:
			if (kind == "terrain" || kind == "stance") && n.Name.Name != "aliases" && n.Name.Name != "color" {
				add("property", n, n.Name)
			}
		case ast.Stmt:
			if n != s {
				all = append(all, declaredBy(n)...)
			}
		}
		return node == s
	})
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
	for _, s := range a.trees[slices.Index(a.Files, f)].Decls {
		if touches(s.Span(), f, offset) {
			for _, d := range declaredBy(s) {
				if touches(d.At, f, offset) {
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
	if d, ok := a.declaredNear(a.Files[0], offset); ok {
		return ir.Reference{Kind: d.kind, Name: d.Name, Use: d.At, Definition: d.At}, true
	}
	return ir.Reference{}, false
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
	case strings.HasSuffix(before, "link."):
		return []string{"link"}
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
		if key := [2]string{d.kind, d.Name}; byName[key].File == nil {
			byName[key] = d.At
		}
	}
	for _, test := range a.Tests {
		for _, trial := range test.Trials {
			for word := range wordsIn(trial.Plan.Span) {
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
