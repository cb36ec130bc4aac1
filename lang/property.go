package lang

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// A family is the terrains or the stances.
type family struct {
	// kind is "terrain" or "stance", and main the property that follows the =.
	kind, main string
	symbols    []value.Value
	entries    *[]*ir.Entry
	list       *[]*ir.Property
	properties map[string]*property
}

// A property is one column of a family. Its task gives its type, and the weight of reading it.
type property struct {
	*ir.Property
	span   source.Span
	task   *task
	givers []value.Value
	values map[value.Value]*task
}

func (c *checker) startFamilies() {
	r := c.rules
	c.terrains = family{kind: "terrain", main: "cost", entries: &r.Terrains, list: &r.TerrainProperties, properties: map[string]*property{}}
	c.stances = family{kind: "stance", main: "level", entries: &r.Stances, list: &r.StanceProperties, properties: map[string]*property{}}
}

func (c *checker) finishFamilies() {
	if len(c.terrains.symbols) == 0 {
		implied := &ast.Statement{Value: &ast.Expr{Kind: ast.Number, Text: "1"}}
		c.declareEntry(&c.terrains, declaration{implied, ast.Word{Text: "open"}})
	}
}

func (c *checker) declareEntry(f *family, d declaration) {
	settings := c.settings(d)
	entry := &ir.Entry{Decl: d.decl(), Symbol: c.declareSymbol(d.name, f.kind, &f.symbols), Look: c.look(settings)}
	*f.entries = append(*f.entries, entry)
	c.give(f, entry, ast.Word{Text: f.main}, d.Value)
	for _, s := range d.Body {
		switch name := s.Keyword.Text; {
		case settings[name] != s || name == "aliases" || name == "color" && f.kind == "terrain":
		case f.kind == "terrain" && s.Value != nil && s.Value.Kind == ast.List:
			c.errorf(s.Keyword.Span, codeType, "only `aliases`, the names that maps use for a terrain, can be a list").Fix = "aliases"
			c.doubtful[name] = true
		case name == f.main:
			c.errorf(s.Keyword.Span, codeDuplicate, "a %s's %s is the value after its name and =; remove this setting", f.kind, f.main)
		default:
			c.give(f, entry, s.Keyword, s.Value)
		}
	}
}

// give records one entry's value for a property. e is nil in a broken line.
func (c *checker) give(f *family, entry *ir.Entry, name ast.Word, e *ast.Expr) {
	p := f.properties[name.Text]
	if p == nil {
		p = &property{Property: &ir.Property{Name: name.Text, Values: map[value.Value]*ir.Expr{}}, span: name.Span, values: map[value.Value]*task{}}
		p.task = c.later(f.kind+"."+name.Text, name.Span, func() term { return c.checkProperty(f, p) })
		f.properties[name.Text], *f.list = p, append(*f.list, p.Property)
	}
	c.refer("property", name, p.span)
	if e == nil {
		return
	}
	p.givers = append(p.givers, entry.Symbol)
	p.values[entry.Symbol] = &task{name: entry.Name + "." + name.Text, span: e.Span, run: func() term {
		if name.Text == f.main {
			return c.wholeOf(value.Number, e, &scope{inEntry: true}, inStep)
		}
		return c.whole(e, &scope{inEntry: true, wholeProperty: e}, inStep)
	}}
}

func (c *checker) checkProperty(f *family, p *property) term {
	var all term
	var values []term
	sound := len(p.givers) > 0
	for _, giver := range p.givers {
		t := c.need(p.values[giver], p.values[giver].span)
		if t.Expr == nil {
			sound = false
			continue
		}
		if p.Values[giver], values = t.Expr, append(values, t); t.Op != ir.OpConst {
			all.weight = all.beside(t.weight)
		}
	}
	if !c.sameKind(values, "every "+f.kind+"'s "+quote(p.Name)) || !sound {
		return term{}
	}
	if values[0].Type.Kind == value.Symbol && len(values) < len(f.symbols) {
		values = append(values, constant(value.Empty(value.Symbol), p.span))
	}
	p.Type = c.union(values)
	if f.kind == "terrain" && (p.Type.Kind == value.Number || p.Type.Kind == value.Boolean) {
		p.Crossed = c.builtinVar(ir.FindBuiltin("crossed."), p.Name, valueSet{Type: p.Type})
		if p.Crossed.Property = p.Property; p.Type.Kind == value.Boolean {
			p.Crossed.Domain = booleans().Domain
		}
	}
	all.Expr = &ir.Expr{Type: p.Type}
	return all
}

// holds counts the symbols that are members of the family.
func (c *checker) holds(f *family, symbols []value.Value) (count int) {
	c.work += len(symbols) / symbolsPerWork
	for _, v := range symbols {
		// Terrains and stances are the first families to be declared.
		if s := c.symbols[v.String()]; s != nil && slices.Contains(s.families[:min(2, len(s.families))], &f.symbols) {
			count++
		}
	}
	return count
}

// familyFor returns the family whose property of that name is meant after owner, or else the
// family that owner belongs to, or else nil.
func (c *checker) familyFor(owner term, name string) *family {
	first, second := &c.terrains, &c.stances
	symbols := owner.Type.Symbols
	for _, f := range [...]*family{first, second} {
		if sameList(symbols, f.symbols) {
			return f
		}
	}
	inFirst, inSecond := c.holds(first, symbols), c.holds(second, symbols)
	if inSecond > inFirst {
		first, second, inFirst, inSecond = second, first, inSecond, inFirst
	}
	switch {
	case inFirst == 0:
		return nil
	case first.properties[name] == nil && inSecond > 0 && second.properties[name] != nil:
		return second
	}
	return first
}

// property checks owner.NAME, for a terrain or a stance.
func (c *checker) property(e *ast.Expr, owner term, s *scope) term {
	inner := owner.Expr
	for inner.Op == ir.OpFormula {
		inner = inner.Args[0]
	}
	prefix := ""
	if inner.Var == c.rules.Builtin.Terrain || inner.Var == c.rules.Builtin.From {
		prefix = inner.Var.Name
		if b := c.builtins[prefix+"."+e.Text]; b != nil {
			return c.builtin(b, e, s)
		}
	}
	f := c.familyFor(owner, e.Text)
	if f == nil && inner.Var == c.rules.Builtin.Stance {
		c.errorf(e.Span, codeUnknown, "there are no stances; declare some, as in `stance standing = 2`")
		return term{}
	}
	if f == nil {
		c.hintHidden(c.errorf(e.Span, codeType, "%s is %s, but only a terrain or a stance has properties such as %s", quote(owner.Span.Text()), describe(owner.Type), quote("."+e.Text)), owner)
		return term{}
	}
	p := f.properties[e.Text]
	if p == nil && c.blameDrop(f.kind, e.Word()) {
		return term{}
	}
	if p == nil && slices.Contains(f.symbols, value.Sym(e.Text)) {
		asked := owner.Span.Text() + " == " + e.Text
		c.errorf(e.Span, codeUnknown, "%s is a %s, not a property of one; write %s", quote(e.Text), f.kind, quote(asked)).Fix = asked
		return term{}
	}
	if p == nil {
		c.unknown(e.Word(), f.kind+" property", func() []string {
			return append(slices.Sorted(maps.Keys(f.properties)), c.membersOf(prefix)...)
		})
		return term{}
	}
	c.refer("property", e.Word(), p.span)
	if one := p.values[inner.Value]; s.inEntry && inner.Op == ir.OpConst && one != nil {
		// One entry may build on another, as in swamp = mud.cost + 1, without needing them all.
		body := c.need(one, e.Span)
		return c.use(&ir.Formula{Decl: ir.Decl{Name: one.name, Span: one.span}, Body: body.Expr}, body, e.Span)
	}
	all := c.need(p.task, e.Span)
	if all.Expr == nil {
		return term{}
	}
	t := c.node(ir.OpProperty, e.Span, p.Type, owner)
	t.Property = p.Property
	return c.weigh(t, all.weight)
}

// crossed checks crossed.NAME, for a terrain's property.
func (c *checker) crossed(e *ast.Expr, p *property) term {
	c.refer("property", e.Word(), p.span)
	all := c.need(p.task, e.Span)
	if all.Expr == nil {
		return term{}
	}
	if p.Crossed == nil {
		c.errorf(e.Span, codeType, "`crossed.` takes a property that is a number, or true or false, but %s is %s", quote(p.Name), describe(p.Type))
		return term{}
	}
	return c.weigh(c.read(p.Crossed, e.Span), all.weight)
}
