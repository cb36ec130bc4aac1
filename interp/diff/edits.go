package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/parsed"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/syntax"
	"github.com/rulec/rulec/lang/ast"
)

// A declaration is one name that is in force once every variant is laid over its base.
type declaration struct {
	kind, name string
	ast.Decl
}

func (d declaration) key() string {
	if let, ok := d.Decl.(*ast.Let); ok && len(let.Params) > 0 {
		return d.kind + "() " + d.name
	}
	return d.kind + " " + d.name
}

// declarations lists what is in force, in the order of the files, a base's first.
func declarations(r *interp.Ruleset) []declaration {
	type use struct {
		by   ast.Decl
		name string
	}
	replaced := map[use]bool{}
	for _, c := range parsed.Of((*ir.Sealed)(r.Program())).Changes {
		replaced[use{c.Old, c.Name}] = true
	}
	var all []declaration
	for _, file := range slices.Backward(parsed.Of((*ir.Sealed)(r.Program())).Files) {
		for _, d := range file.Decls {
			names := ast.Names(d)
			switch d.(type) {
			case *ast.Remove:
				continue
			case *ast.Grid, *ast.Footprint:
				names = []*ast.Ident{{}}
			}
			for _, name := range names {
				if !replaced[use{d, name.Name}] {
					all = append(all, declaration{d.Header().Keyword.Name, name.Name, d})
				}
			}
		}
	}
	return all
}

// edits compares the declarations, whatever their layout, comments and order.
func edits(before, after *interp.Ruleset) []Edit {
	found, olds := []Edit{}, map[string]declaration{}
	for _, d := range declarations(before) {
		olds[d.key()] = d
	}
	for _, d := range declarations(after) {
		old, both := olds[d.key()]
		delete(olds, d.key())
		e := Edit{Action: "added", Kind: d.kind, Name: d.name, Old: []Line{}, New: d.parts().lines(nil)}
		if both {
			e.Action, e.Old, e.New = "changed", old.parts().lines(d.parts()), d.parts().lines(old.parts())
		}
		if len(e.Old)+len(e.New) > 0 {
			found = append(found, e)
		}
	}
	for _, d := range declarations(before) {
		if _, gone := olds[d.key()]; gone {
			found = append(found, Edit{Action: "removed", Kind: d.kind, Name: d.name, Old: d.parts().lines(nil), New: []Line{}})
		}
	}
	return append(found, reorderings(rulesOf(before), rulesOf(after))...)
}

// wasEdited reports whether a place on one side lies in a line that the other side lacks.
func wasEdited(edits []Edit, side int, at source.Place) bool {
	return slices.ContainsFunc(edits, func(e Edit) bool {
		return slices.ContainsFunc([2][]Line{e.Old, e.New}[side], func(l Line) bool {
			return l.File == at.File && l.Line <= at.Line && at.Line <= l.EndLine
		})
	})
}

// reorderings are the edits to the lists in which order counts.
func reorderings(before, after *ir.Ruleset) (found []Edit) {
	lists := func(r *ir.Ruleset) [4][]string {
		return [4][]string{ir.Names(r.Phases), ir.Names(r.Pools), ir.Names(r.Terrains), ir.Names(r.Stances)}
	}
	olds, news := lists(before), lists(after)
	for i, kind := range []string{"phase", "pool", "terrain", "stance"} {
		a, b := shared(olds[i], news[i]), shared(news[i], olds[i])
		if onlyFirstCounts := i >= 2; onlyFirstCounts && len(a) > 0 {
			a, b = a[:1], b[:1]
		}
		if !slices.Equal(a, b) {
			found = append(found, Edit{
				Action: "reordered", Kind: kind,
				Old: []Line{{Text: strings.Join(olds[i], ", ")}}, New: []Line{{Text: strings.Join(news[i], ", ")}},
			})
		}
	}
	return found
}

// A part is the head of a declaration, or one line of its block, with a form that layout does not change.
type part struct {
	form string
	span source.Span
}

type parts []part

func (d declaration) parts() parts {
	head := d.Span()
	head.Start = d.Header().Keyword.At.Start
	if block := d.Declaration().Block; block.File != nil {
		head.End = block.Start
	}
	all, body := parts{{syntax.Normal(d.Decl), head}}, ast.Body(d.Decl)
	for i, s := range body {
		row, ok := s.(*ast.Row)
		if !ok {
			all = append(all, part{syntax.Normal(s), s.Span()})
			continue
		}
		cells := mapped(row.Cells, func(e ast.Expr) string { return syntax.Normal(e) })
		for j := 1; i > 0 && j < len(cells); j++ {
			cells[j] = fmt.Sprint(body[0].(*ast.Row).Cells[j], "=", cells[j])
		}
		slices.Sort(cells[1:])
		all = append(all, part{strings.Join(cells, "|"), row.At})
	}
	return all
}

// lines returns the parts that the others lack.
func (ps parts) lines(others parts) []Line {
	lines := []Line{}
	only, _ := unmatched(ps, others, func(p part) string { return p.form })
	for _, p := range only {
		lines = append(lines, Line{p.span.Place(), oneLine(p.span.Text())})
	}
	return lines
}

// oneLine drops the comments from a piece of a rule file, and its runs of blanks outside quotes.
func oneLine(text string) string {
	const longest = 200
	var out []rune
	var quoted, escaped, comment, blank bool
	for _, r := range text {
		switch {
		case len(out) >= longest:
			return string(out) + "…"
		case r == '\n' || r == '\r':
			comment, quoted, blank = false, false, true
		case comment || r == '#' && !quoted:
			comment = true
		case !quoted && (r == ' ' || r == '\t'):
			blank = true
		default:
			if blank && len(out) > 0 {
				out = append(out, ' ')
			}
			out, blank = append(out, r), false
			quoted, escaped = quoted != (r == '"' && !escaped), quoted && r == '\\' && !escaped
		}
	}
	return string(out)
}

// linesAt returns the whole lines at some places, once each and in order.
func linesAt(spans []source.Span) []Line {
	const most = 8
	lines := []Line{}
	for _, s := range spans {
		if s.File != nil && len(lines) < most {
			at := s.Place()
			if !slices.ContainsFunc(lines, func(l Line) bool { return l.File == at.File && l.Line == at.Line }) {
				lines = append(lines, Line{at, strings.TrimSuffix(oneLine(at.Source), " {")})
			}
		}
	}
	slices.SortFunc(lines, func(a, b Line) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return lines
}

func (l Line) key() string { return fmt.Sprint(l.Line, " ", l.File) }

func mergeLines(a, b []Line) []Line {
	more, _ := unmatched(b, a, Line.key)
	return slices.Concat(a, more)
}
