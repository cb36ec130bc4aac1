package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
)

func idleOverrideCheck() check {
	return check{
		code: "idle-override", summary: "An override says just what the base says.",
		reason: "Layout, comments and the order of clauses aside, nothing differs. Either the change was never made,\n" +
			"or the base has since made it too.",
		finders: []finder{{"doubtful overrides", findOverrides, 1}},
	}
}

func overrideDropsCheck() check {
	return check{
		code: "override-drops", summary: "An override loses a move's range, or a change of state.",
		reason: "`override` replaces the whole move. To add to a move, write a `rule` on it. To mean the loss of a\n" +
			"range, write `range = 1`.",
		finders: idleOverrideCheck().finders,
	}
}

// findOverrides warns of an override that says what the base says, and of one that leaves out a
// move's range or a change of state, most likely in the belief that it adds to the move.
func findOverrides(p *pass) {
	moves, forms := map[string]*ir.Move{}, map[*ast.Statement]string{}
	for _, move := range p.m.Moves {
		moves[move.Name] = move
	}
	for _, change := range p.m.Changes {
		by, old := change.By, change.Old
		if by.Span.File != p.own || by.Remove || p.exhausted() {
			continue
		}
		for _, s := range []*ast.Statement{by, old} {
			if forms[s] == "" {
				forms[s] = normalForm(s, s.Keyword.Text == "grid")
			}
		}
		at, name := by.Keyword.Span, change.Kind
		if i := slices.IndexFunc(by.Names, func(w ast.Word) bool { return w.Text == change.Name }); i >= 0 {
			at, name = by.Names[i].Span, change.Name
		}
		if p.work += len(by.Names) + len(forms[by])/16; forms[by] == forms[old] {
			p.warn(idleOverrideCheck, at, "this says of %s just what the base says; change it, or remove the override", name).relate(old.Span, "the base says it here")
		} else if change.Kind == "move" {
			if lost := p.dropped(moves[name], old); lost != nil {
				p.warn(overrideDropsCheck, at, "an override replaces the whole move, so %s loses its `%s`; repeat that line here, or add to the move with `rule … on %[1]s`",
					name, strings.TrimSpace(lost.Keyword.Text+" "+lost.Name().Text)).relate(lost.Span, "the base has it here")
			}
		}
	}
}

// dropped returns the first range, set or add of the old move that the new one has nothing for.
func (p *pass) dropped(move *ir.Move, old *ast.Statement) *ast.Statement {
	changed := map[string]bool{}
	for _, c := range p.m.OnMove[move.Index].Changes {
		changed[c.State.Name] = true
	}
	for _, s := range old.Body {
		switch s.Keyword.Text {
		case "range":
			usual := s.UpTo == nil && s.Value.Text == "1" && p.m.Grid.Kind != grid.Free
			if move.Nearest == nil && !usual {
				return s
			}
		case "set", "add":
			name := s.Name().Text
			removed := slices.ContainsFunc(p.m.Changes, func(c ir.Change) bool { return c.By.Remove && c.Kind == "state" && c.Name == name })
			if p.work += len(p.m.Changes); !changed[name] && !removed {
				return s
			}
		}
	}
	return nil
}

// normalForm writes out a statement without its layout, comments, and the order of its block.
func normalForm(s *ast.Statement, withNames bool) string {
	var b strings.Builder
	words := func(words ...ast.Word) {
		for _, w := range words {
			fmt.Fprintf(&b, "%q", w.Text)
		}
		b.WriteByte(';')
	}
	exprs := func(exprs ...*ast.Expr) {
		for _, e := range exprs {
			e.Walk(func(part *ast.Expr) bool {
				if x, err := value.Parse(part.Text); part.Kind == ast.Number && err == nil {
					fmt.Fprint(&b, x, " ")
				} else if part.Kind != ast.Paren {
					fmt.Fprintf(&b, "%d%q%d ", part.Kind, part.Text, len(part.Args))
				}
				return true
			})
			b.WriteByte(',')
		}
		b.WriteByte(';')
	}
	if withNames {
		words(s.Names...)
	}
	words(s.Keyword, s.Of, s.WorstOf, s.After, s.Each, s.ResetsEach)
	words(s.Params...)
	words(slices.SortedFunc(slices.Values(s.On), func(a, b ast.Word) int { return strings.Compare(a.Text, b.Text) })...)
	exprs(s.Value, s.UpTo, s.When, s.Times, s.To)
	if d := s.Domain; d != nil {
		exprs(append([]*ast.Expr{d.Low, d.High, d.Step}, d.Members...)...)
	}
	for _, row := range s.Rows {
		exprs(row.Cells...)
	}
	lines := make([]string, len(s.Body))
	for i, inner := range s.Body {
		lines[i] = normalForm(inner, true)
	}
	slices.Sort(lines)
	fmt.Fprint(&b, s.Clamped, lines)
	return b.String()
}
