package lang

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// name checks a bare word. expected are the symbols that would fit, to suggest for a wrong one.
func (c *checker) name(e *ast.Ident, s *scope, expected []value.Value) term {
	switch e.Name {
	case "true", "false":
		return constant(value.Bool(e.Name == "true"), e.Span())
	case "impassable":
		return constant(value.Impassable(), e.Span())
	}
	if p, ok := s.params[e.Name]; ok {
		c.mention(s, "parameter", e, p.span)
		return p.argument
	}
	if c.clashing[e.Name] {
		c.mistakes++
		return term{}
	}
	if n := c.values[e.Name]; n != nil {
		c.mention(s, n.kind, e, n.span)
		return c.named(n, e, s)
	}
	if sym := c.symbols[e.Name]; sym != nil {
		c.mention(s, sym.kind, e, sym.span)
		return term{&ir.Expr{Span: e.Span(), Type: ir.Type{Kind: value.Symbol, Symbols: sym.only}, Value: sym.only[0]}, weight{size: 1, depth: 1}}
	}
	if b := c.builtins[e.Name]; b != nil {
		return c.builtin(b, e, s)
	}
	c.unknownName(e, s, expected)
	return term{}
}

// mention records a reference, unless the formula's own check already has.
func (c *checker) mention(s *scope, kind string, e ast.Expr, definition source.Span) {
	if !s.called {
		c.refer(kind, wordOf(e), definition)
	}
}

func (c *checker) named(n *named, e ast.Expr, s *scope) term {
	switch {
	case n.formula != nil:
		return c.formula(n.formula, e, nil, s)
	case n.choices != nil:
		return c.choice(n, e, s)
	case n.table != nil:
		c.errorf(e.Span(), codeType, "%s is a whole table; pick a row and a column, as in %s", quote(wordOf(e).Name), quote(n.table.example()))
	default:
		if t := c.need(n.variable, e.Span()); t.Expr != nil {
			return c.read(t.Var, e.Span())
		}
	}
	return term{}
}

func (c *checker) builtin(b *builtin, e ast.Expr, s *scope) term {
	if c.refer(b.kind, wordOf(e), b.span); b.Builtin.Geometric && c.needsGrid(e.Span(), quote(b.Name)) {
		return term{}
	}
	if p := c.pools[wordOf(e).Name]; p != nil && p.Left == b.Var && p.limits == nil && !c.doubtful["budget"] {
		relate(c.errorf(e.Span(), codeNoLimit, "the pool %s has no limit, so there is no telling what is left; give it an amount or a `budget`, or read %s",
			quote(p.Name), quote(p.Spent.Name)), p.NameSpan, "it is declared here")
		return term{}
	}
	beneath := c.need(b.needs, e.Span())
	if b.needs != nil && b.needs.failed || c.clashing[wordOf(e).Name] {
		return term{}
	}
	t := c.read(b.Var, e.Span())
	if t.reads == readsMove && s.on != nil {
		t.Type.Symbols = s.on.symbols
	}
	return c.weigh(t, beneath.weight)
}

func (c *checker) unknownName(e *ast.Ident, s *scope, expected []value.Value) {
	name := source.Clip(e.Name)
	switch {
	case c.doubtful[e.Name] || c.muted(e.Span()):
		c.mistakes++
	case c.needs(e):
		c.mistakes++
	case c.blameMember(e):
	case c.pools[e.Name] != nil:
		c.errorf(e.Span(), codeUnknown, "`%s` is a pool, not a value; write `spent.%[1]s` or `left.%[1]s`, or in a test `cost.%[1]s`", name)
	case c.functions[e.Name] != nil || ir.Function(e.Name) != nil:
		c.errorf(e.Span(), codeArguments, "`%s` needs values to work on, in brackets, as in `%[1]s(…)`", name)
	case prefixTakes(e.Name) != "":
		c.errorf(e.Span(), codeUnknown, "`%s` must be followed by a full stop and the name of a %s", name, prefixTakes(e.Name))
	case c.terrains.properties[e.Name] != nil || c.builtins["terrain."+e.Name] != nil:
		c.errorf(e.Span(), codeUnknown, "`%s` belongs to a terrain; write `terrain.%[1]s`", name).Fix = "terrain." + e.Name
	case c.stances.properties[e.Name] != nil:
		c.errorf(e.Span(), codeUnknown, "`%s` belongs to a stance; write `stance.%[1]s`", name).Fix = "stance." + e.Name
	case c.builtins["edge."+e.Name] != nil:
		c.errorf(e.Span(), codeUnknown, "`%s` is an edge; for whether the step crosses one, write `edge.%[1]s`", name).Fix = "edge." + e.Name
	case c.links[e.Name] != nil:
		c.errorf(e.Span(), codeUnknown, "`%s` is a link; for whether the step goes along one, write `link.%[1]s`", name).Fix = "link." + e.Name
	case c.builtins["near."+e.Name] != nil:
		c.errorf(e.Span(), codeUnknown, "`%s` is a figure; count them with `occupants.%[1]s` or `near.%[1]s`, as in `near.%[1]s > 0`", name)
	case name == "yes" || name == "no":
		c.errorf(e.Span(), codeUnknown, "write true or false in place of `%s`", name).Fix = value.Bool(name == "yes").String()
	default:
		d := c.unknown(e, "value", func() []string {
			all := slices.Concat(symbolNames(expected), slices.Sorted(maps.Keys(s.params)), slices.Sorted(maps.Keys(c.values)))
			if len(expected) > 0 {
				if all = append(all, "terrain", "from", "stance", "move", "phase"); source.Nearest(e.Name, all) == "" {
					return symbolNames(expected)
				}
				return all
			}
			all = slices.Concat(all, slices.Sorted(maps.Keys(c.symbols)), c.membersOf(""), []string{"true", "false", "impassable"})
			if s.answer != nil {
				all = append(all, "legal", "length", "turns", "chance", "cost", "effects", "checks", "refusal", "reports", "state", "steps")
			}
			return append(all, "spent", "spent_in_phase", "left", "crossed", "edge", "occupants", "near", "was_near", "leaving", "distance_to", "was_distance_to", "link")
		})
		if s.wholeProperty == e && d.Fix == "" && d.Related == nil {
			d.Message += "; a word of your own goes in quotes here, as in " + quote(`"`+e.Name+`"`)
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
	case "link":
		return "declared link"
	case "occupants", "near", "was_near", "leaving", "distance_to", "was_distance_to":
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
func (c *checker) field(e *ast.Field, s *scope) term {
	owner := e.X
	if row, ok := unwrap(owner).(*ast.Index); ok {
		if t := c.tableOf(row.X, s); t != nil {
			return c.lookup(t, e, row.Key, s)
		}
	}
	if prefix, ok := owner.(*ast.Ident); ok && prefixTakes(prefix.Name) != "" && !c.ownsProperty(prefix, e.Name.Name, s) {
		return c.dotted(e, prefix.Name, s)
	}
	if t := c.expr(owner, s); t.Expr != nil {
		return c.property(e, t, s)
	}
	return term{}
}

// ownsProperty reports whether a word such as "left" is the file's own name for a terrain or
// stance that has that property. Any other own name leaves left.POOL as it was.
func (c *checker) ownsProperty(owner *ast.Ident, name string, s *scope) bool {
	if c.terrains.properties[name] == nil && c.stances.properties[name] == nil {
		return false
	}
	if _, ok := s.params[owner.Name]; ok {
		return true
	}
	if n := c.values[owner.Name]; (n == nil || n.table != nil) && c.symbols[owner.Name] == nil {
		return false
	}
	t := c.name(owner, &scope{on: s.on, trial: s.trial, called: true}, nil)
	return t.Expr == nil || c.familyFor(t, name) != nil
}

func (c *checker) dotted(e *ast.Field, prefix string, s *scope) term {
	if b := c.builtins[prefix+"."+e.Name.Name]; b != nil {
		return c.builtin(b, e, s)
	}
	if p := c.terrains.properties[e.Name.Name]; p != nil && prefix == "crossed" {
		return c.crossed(e, p)
	}
	if prefix == "crossed" && c.blameDrop("terrain", e.Name) {
		return term{}
	}
	c.unknown(e.Name, prefixTakes(prefix), func() []string { return c.membersOf(prefix) })
	return term{}
}
