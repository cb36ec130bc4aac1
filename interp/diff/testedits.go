package diff

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/parsed"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/syntax"
	"github.com/rulec/rulec/lang/ast"
)

// editedTests lists the old tests that are gone, and those that say something else. Either can hide a
// change in play from whoever runs only the new tests. A test that has only another title is neither.
func (c *comparison) editedTests() (removed, changed []TestEdit) {
	removed, changed = []TestEdit{}, []TestEdit{}
	extends := func(side int) bool {
		return slices.ContainsFunc(c.m[side].Files[1:], func(base *source.File) bool { return base.Text == c.m[1-side].Files[0].Text })
	}
	// A variant has none of its base's tests, and has not removed them for that.
	if extends(0) || extends(1) {
		return removed, changed
	}
	tests := onSides(func(side int) []writtenTest { return writtenTests(withTests(c.rules[side])) })
	gone, fresh := unmatched(tests[0], tests[1], func(t writtenTest) string {
		return strings.Join(mapped(t.parts, func(p part) string { return p.form }), "\n")
	})
	for _, old := range gone {
		i := slices.IndexFunc(fresh, func(t writtenTest) bool { return t.title == old.title })
		if i < 0 {
			removed = append(removed, TestEdit{old.title, old.at.Place(), old.lines(nil), []Line{}})
			continue
		}
		changed = append(changed, TestEdit{old.title, fresh[i].at.Place(), old.lines(fresh[i].parts), fresh[i].lines(old.parts)})
		fresh = slices.Delete(fresh, i, i+1)
	}
	return removed, changed
}

// withTests returns rules that have their tests, which a bundled game is loaded without.
func withTests(r *interp.Ruleset) *interp.Ruleset {
	if files := rulesOf(r).Files; rulefile.IsBundled(files[0].Name) {
		if whole, err := recompile(files[0].Input(), rulesOf(r), nil); err == nil {
			return whole
		}
	}
	return r
}

// A writtenTest is a test block, line by line.
type writtenTest struct {
	title string
	at    source.Span
	parts
}

func writtenTests(r *interp.Ruleset) (all []writtenTest) {
	ast.Inspect(parsed.Of((*ir.Sealed)(r.Program())).Files[0], func(node ast.Node) bool {
		if test, ok := node.(*ast.Test); ok {
			lines := mapped(test.Body, func(s ast.Stmt) part { return part{syntax.Normal(s), s.Span()} })
			all = append(all, writtenTest{test.Title.Value, test.Title.Span(), lines})
		}
		_, isFile := node.(*ast.File)
		return isFile
	})
	return all
}
