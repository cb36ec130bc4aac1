package lint

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/parsed"
	"github.com/rulec/rulec/interp/internal/syntax"
	"github.com/rulec/rulec/lang/ast"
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
	moves, forms := map[string]*ir.Move{}, map[ast.Decl]string{}
	for _, move := range p.m.Moves {
		moves[move.Name] = move
	}
	changes := parsed.Of((*ir.Sealed)(p.rules.Program())).Changes
	for _, change := range changes {
		by, old := change.By, change.Old
		if _, removes := by.(*ast.Remove); by.Span().File != p.own || removes || p.exhausted() {
			continue
		}
		for _, s := range []ast.Decl{by, old} {
			if forms[s] == "" {
				forms[s] = normalForm(s)
			}
		}
		at, name, names := by.Header().Keyword.At, change.Kind, ast.Names(by)
		if i := slices.IndexFunc(names, func(w *ast.Ident) bool { return w.Name == change.Name }); i >= 0 {
			at, name = names[i].At, change.Name
		}
		if p.work += len(names) + len(forms[by])/16; forms[by] == forms[old] {
			p.warn(idleOverrideCheck, at, "this says of %s just what the base says; change it, or remove the override", name).relate(old.Span(), "the base says it here")
		} else if move, ok := old.(*ast.Move); ok {
			if lost, words := p.dropped(moves[name], move, changes); lost != nil {
				p.warn(overrideDropsCheck, at, "an override replaces the whole move, so %s loses its `%s`; repeat that line here, or add to the move with `rule … on %[1]s`",
					name, words).relate(lost.Span(), "the base has it here")
			}
		}
	}
}

// dropped returns the first range, set or add of the old move that the new one has nothing for,
// and its first words.
func (p *pass) dropped(move *ir.Move, old *ast.Move, changes []parsed.Change) (ast.Stmt, string) {
	changed := map[string]bool{}
	for _, c := range p.m.OnMove[move.Index].Changes {
		changed[c.State.Name] = true
	}
	for _, s := range old.Body {
		var state *ast.Ident
		switch s := s.(type) {
		case *ast.Range:
			if usual := s.High == nil && s.Low.Span().Text() == "1" && p.m.Grid.Kind != grid.Free; move.Nearest == nil && !usual {
				return s, "range"
			}
		case *ast.Set:
			state = s.State
		case *ast.Add:
			state = s.State
		}
		removed := func(c parsed.Change) bool {
			_, removes := c.By.(*ast.Remove)
			return removes && c.Kind == "state" && c.Name == state.Name
		}
		if state == nil || changed[state.Name] {
			continue
		}
		if p.work += len(changes); !slices.ContainsFunc(changes, removed) {
			return s, s.Header().Keyword.Name + " " + state.Name
		}
	}
	return nil, ""
}

// normalForm writes out a declaration without its layout, comments, and the order of its clauses.
func normalForm(d ast.Decl) string {
	var lines []string
	for _, s := range ast.Body(d) {
		lines = append(lines, syntax.Normal(s))
	}
	if _, ordered := d.(*ast.Table); !ordered {
		slices.Sort(lines)
	}
	return syntax.Normal(d) + strings.Join(lines, "\n")
}
