package lang

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// name checks a bare word. expected are the symbols that would fit, to suggest for a wrong one.
func (c *checker) name(e *ast.Expr, s *scope, expected []value.Value) term {
	switch e.Text {
	case "true", "false":
		return constant(value.Bool(e.Text == "true"), e.Span)
	case "impassable":
		return constant(value.Impassable(), e.Span)
	}
	if p, ok := s.params[e.Text]; ok {
		c.mention(s, "parameter", e, p.span)
		return p.argument
	}
	if c.clashing[e.Text] {
		c.mistakes++
		return term{}
	}
	if n := c.values[e.Text]; n != nil {
		c.mention(s, n.kind, e, n.span)
		return c.named(n, e, s)
	}
	if sym := c.symbols[e.Text]; sym != nil {
		c.mention(s, sym.kind, e, sym.span)
		return term{&ir.Expr{Span: e.Span, Type: ir.Type{Kind: value.Symbol, Symbols: sym.only}, Value: sym.only[0]}, weight{size: 1, depth: 1}}
	}
	if b := c.builtins[e.Text]; b != nil {
		return c.builtin(b, e, s)
	}
	c.unknownName(e, s, expected)
	return term{}
}

// mention records a reference, unless the formula's own check already has.
func (c *checker) mention(s *scope, kind string, e *ast.Expr, definition source.Span) {
	if !s.called {
		c.refer(kind, e.Word(), definition)
	}
}

func (c *checker) named(n *named, e *ast.Expr, s *scope) term {
	switch {
	case n.formula != nil:
		return c.formula(n.formula, e, nil, s)
	case n.choices != nil:
		return c.choice(n, e, s)
	case n.table != nil:
		c.errorf(e.Span, codeType, "%s is a whole table; pick a row and a column, as in %s", quote(e.Text), quote(n.table.example()))
	default:
		if t := c.need(n.variable, e.Span); t.Expr != nil {
			return c.read(t.Var, e.Span)
		}
	}
	return term{}
}

func (c *checker) builtin(b *builtin, e *ast.Expr, s *scope) term {
	c.refer(b.kind, e.Word(), b.span)
	if p := c.pools[e.Text]; p != nil && p.Left == b.Var && p.limits == nil && !c.doubtful["budget"] {
		relate(c.errorf(e.Span, codeNoLimit, "the pool %s has no limit, so there is no telling what is left; give it an amount or a `budget`, or read %s",
			quote(p.Name), quote(p.Spent.Name)), p.NameSpan, "it is declared here")
		return term{}
	}
	beneath := c.need(b.needs, e.Span)
	if b.needs != nil && b.needs.failed || c.clashing[e.Text] {
		return term{}
	}
	t := c.read(b.Var, e.Span)
	if t.reads == readsMove && s.on != nil {
		t.Type.Symbols = s.on.symbols
	}
	return c.weigh(t, beneath.weight)
}

func (c *checker) unknownName(e *ast.Expr, s *scope, expected []value.Value) {
	name := source.Clip(e.Text)
	switch {
	case c.doubtful[e.Text] || c.muted(e.Span):
		c.mistakes++
	case c.blameMember(e.Word()):
	case c.pools[e.Text] != nil:
		c.errorf(e.Span, codeUnknown, "`%s` is a pool, not a value; write `spent.%[1]s` or `left.%[1]s`, or in a test `cost.%[1]s`", name)
	case c.functions[e.Text] != nil || ir.Function(e.Text) != nil:
		c.errorf(e.Span, codeArguments, "`%s` needs values to work on, in brackets, as in `%[1]s(…)`", name)
	case prefixTakes(e.Text) != "":
		c.errorf(e.Span, codeUnknown, "`%s` must be followed by a full stop and the name of a %s", name, prefixTakes(e.Text))
	case c.terrains.properties[e.Text] != nil || c.builtins["terrain."+e.Text] != nil:
		c.errorf(e.Span, codeUnknown, "`%s` belongs to a terrain; write `terrain.%[1]s`", name).Fix = "terrain." + e.Text
	case c.stances.properties[e.Text] != nil:
		c.errorf(e.Span, codeUnknown, "`%s` belongs to a stance; write `stance.%[1]s`", name).Fix = "stance." + e.Text
	case c.builtins["edge."+e.Text] != nil:
		c.errorf(e.Span, codeUnknown, "`%s` is an edge; for whether the step crosses one, write `edge.%[1]s`", name).Fix = "edge." + e.Text
	case c.builtins["near."+e.Text] != nil:
		c.errorf(e.Span, codeUnknown, "`%s` is a figure; count them with `occupants.%[1]s` or `near.%[1]s`, as in `near.%[1]s > 0`", name)
	case name == "yes" || name == "no":
		c.errorf(e.Span, codeUnknown, "write true or false in place of `%s`", name).Fix = value.Bool(name == "yes").String()
	default:
		d := c.unknown(e.Word(), "value", func() []string {
			all := slices.Concat(symbolNames(expected), slices.Sorted(maps.Keys(s.params)), slices.Sorted(maps.Keys(c.values)))
			if len(expected) > 0 {
				if all = append(all, "terrain", "from", "stance", "move", "phase"); source.Nearest(e.Text, all) == "" {
					return symbolNames(expected)
				}
				return all
			}
			all = slices.Concat(all, slices.Sorted(maps.Keys(c.symbols)), c.membersOf(""), []string{"true", "false", "impassable"})
			if s.inExpect {
				all = append(all, "legal", "length", "turns", "cost", "effects", "checks", "refusal", "reports", "state", "steps")
			}
			return append(all, "spent", "spent_in_phase", "left", "crossed", "edge", "occupants", "near", "was_near", "leaving")
		})
		if s.wholeProperty == e && d.Fix == "" && d.Related == nil {
			d.Message += "; a word of your own goes in quotes here, as in " + quote(`"`+e.Text+`"`)
		}
	}
}

// prefixTakes returns what follows a built-in word such as "left" and a full stop, or "".
func prefixTakes(word string) string {
	switch word {
	case "spent", "spent_in_phase", "left":
		return "pool"
	case "crossed":
		return "terrain property, feature or figure"
	case "edge":
		return "declared edge"
	case "occupants", "near", "was_near", "leaving":
		return "figure"
	}
	return ""
}

// membersOf lists the built-in names that follow a prefix and a full stop, or that have none.
func (c *checker) membersOf(prefix string) []string {
	var all []string
	for name := range c.builtins {
		if before, after, dotted := strings.Cut(name, "."); dotted && before == prefix {
			all = append(all, after)
		} else if !dotted && prefix == "" {
			all = append(all, name)
		}
	}
	if prefix == "crossed" {
		all = slices.AppendSeq(all, maps.Keys(c.terrains.properties))
	}
	slices.Sort(all)
	return all
}

// field checks OWNER.NAME.
func (c *checker) field(e *ast.Expr, s *scope) term {
	owner := e.Args[0]
	if inner := unwrap(owner); inner.Kind == ast.Index {
		if t := c.tableOf(inner.Args[0], s); t != nil {
			return c.lookup(t, e, inner.Args[1], s)
		}
	}
	if owner.Kind == ast.Name && prefixTakes(owner.Text) != "" && !c.ownsProperty(owner, e.Text, s) {
		return c.dotted(e, owner.Text, s)
	}
	if t := c.expr(owner, s); t.Expr != nil {
		return c.property(e, t, s)
	}
	return term{}
}

// ownsProperty reports whether a word such as "left" is the file's own name for a terrain or
// stance that has that property. Any other own name leaves left.POOL as it was.
func (c *checker) ownsProperty(owner *ast.Expr, name string, s *scope) bool {
	if c.terrains.properties[name] == nil && c.stances.properties[name] == nil {
		return false
	}
	if _, ok := s.params[owner.Text]; ok {
		return true
	}
	if n := c.values[owner.Text]; (n == nil || n.table != nil) && c.symbols[owner.Text] == nil {
		return false
	}
	t := c.name(owner, &scope{on: s.on, trial: s.trial, called: true}, nil)
	return t.Expr == nil || c.familyFor(t, name) != nil
}

func (c *checker) dotted(e *ast.Expr, prefix string, s *scope) term {
	if b := c.builtins[prefix+"."+e.Text]; b != nil {
		return c.builtin(b, e, s)
	}
	if p := c.terrains.properties[e.Text]; p != nil && prefix == "crossed" {
		return c.crossed(e, p)
	}
	if prefix == "crossed" && c.blameDrop("terrain", e.Word()) {
		return term{}
	}
	c.unknown(e.Word(), prefixTakes(prefix), func() []string { return c.membersOf(prefix) })
	return term{}
}

func unwrap(e *ast.Expr) *ast.Expr {
	for e.Kind == ast.Paren {
		e = e.Args[0]
	}
	return e
}
