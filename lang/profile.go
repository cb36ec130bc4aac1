package lang

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

func (c *checker) declareProfile(d declaration, s *ast.Profile) {
	p := &ir.Profile{Decl: d.decl()}
	if other := c.profiles[source.Fold(p.Name)]; other != nil {
		c.clash(p.Name, other.NameSpan, "profile", p.NameSpan, "profile")
	}
	c.profiles[source.Fold(p.Name)], c.rules.Profiles = p, append(c.rules.Profiles, p)
	given := c.settings(d, s.Settings)
	for _, line := range s.Settings {
		if given[line.Name.String()] == line && !line.Broken {
			c.later("", line.At, func() term { c.giveProfile(p, line); return term{} })
		}
	}
}

func (c *checker) giveProfile(p *ir.Profile, line *ast.Setting) {
	n := c.values[line.Name.Name]
	switch {
	case n == nil:
		c.unknown(line.Name, "input", func() []string { return ir.Names(c.rules.Inputs) })
		return
	case n.kind != "input":
		c.errorf(line.Name.At, codeType, "a profile gives values to inputs, and %s is %s", quote(line.Name.Name), describeKind(n.kind))
		return
	}
	c.refer("input", line.Name, n.span)
	input := c.need(n.variable, line.Name.At)
	if input.Expr == nil {
		return
	}
	v := input.Var
	e := c.defaultIn(valueSet{v.Type, v.Domain}, true, variable{declaration: declaration{name: line.Name}, value: line.Value}, &scope{}, inProfile)
	if x, err := ir.Fold(e, nil); err == nil {
		p.Given = append(p.Given, ir.Given{Var: v, Value: x, Span: line.At})
	} else if e != nil {
		c.errorf(line.Value.Span(), codeOutside, "this cannot be worked out: %v", err)
	}
}

// profileOf returns the profile that a test names, or nil.
func (c *checker) profileOf(text *ast.Text) *ir.Profile {
	if text == nil {
		return nil
	}
	p := c.profiles[source.Fold(text.Value)]
	if p == nil {
		c.unknown(wordOf(text), "profile", func() []string {
			return slices.Sorted(slices.Values(ir.Names(slices.Collect(maps.Values(c.profiles)))))
		}).Fix = ""
	}
	return p
}
