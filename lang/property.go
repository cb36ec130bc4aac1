package lang

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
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
		c.declareEntry(&c.terrains, declarationOf(&ast.Terrain{}, &ast.Ident{Name: "open"}), &ast.Number{Digits: "1"}, nil)
	}
}

func (c *checker) declareEntry(f *family, d declaration, main ast.Expr, lines []*ast.Setting) {
	settings := c.settings(d, lines)
	entry := &ir.Entry{Decl: d.decl(), Symbol: c.declareSymbol(d.name, f.kind, &f.symbols), Look: c.look(settings)}
	*f.entries = append(*f.entries, entry)
	c.give(f, entry, &ast.Ident{Name: f.main}, main)
	for _, s := range lines {
		switch name := s.Name.Name; {
		case settings[name] != s || name == "aliases" || name == "color" && f.kind == "terrain":
		case f.kind == "terrain" && is[*ast.List](s.Value):
			c.errorf(s.Name.At, codeType, "only `aliases`, the names that maps use for a terrain, can be a list").Fix = "aliases"
			c.doubtful[name] = true
		case name == f.main:
			c.errorf(s.Name.At, codeDuplicate, "a %s's %s is the value after its name and =; remove this setting", f.kind, f.main)
		default:
			c.give(f, entry, s.Name, s.Value)
		}
	}
}

// give records one entry's value for a property. e is nil in a broken line.
func (c *checker) give(f *family, entry *ir.Entry, name *ast.Ident, e ast.Expr) {
	p := f.properties[name.Name]
	if p == nil {
		p = &property{Property: &ir.Property{Name: name.Name, Values: map[value.Value]*ir.Expr{}}, span: name.At, values: map[value.Value]*task{}}
		p.task = c.later(f.kind+"."+name.Name, name.At, func() term { return c.checkProperty(f, p) })
		f.properties[name.Name], *f.list = p, append(*f.list, p.Property)
	}
	c.refer("property", name, p.span)
	if e == nil {
		return
	}
	p.givers = append(p.givers, entry.Symbol)
	p.values[entry.Symbol] = &task{name: entry.Name + "." + name.Name, span: e.Span(), run: func() term {
		if name.Name == f.main {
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
func (c *checker) property(e *ast.Field, owner term, s *scope) term {
	inner := owner.Expr
	for inner.Op == ir.OpFormula {
		inner = inner.Args[0]
	}
	prefix := ""
	if inner.Var == c.rules.Builtin.Terrain || inner.Var == c.rules.Builtin.From {
		prefix = inner.Var.Name
		if b := c.builtins[prefix+"."+e.Name.Name]; b != nil {
			return c.builtin(b, e, s)
		}
	}
	f := c.familyFor(owner, e.Name.Name)
	if f == nil && inner.Var == c.rules.Builtin.Stance {
		c.errorf(e.Span(), codeUnknown, "there are no stances; declare some, as in `stance standing = 2`")
		return term{}
	}
	if f == nil {
		c.hintHidden(c.errorf(e.Span(), codeType, "%s is %s, but only a terrain or a stance has properties such as %s", quote(owner.Span.Text()), describe(owner.Type), quote("."+e.Name.Name)), owner)
		return term{}
	}
	p := f.properties[e.Name.Name]
	if p == nil && c.blameDrop(f.kind, e.Name) {
		return term{}
	}
	if p == nil && slices.Contains(f.symbols, value.Sym(e.Name.Name)) {
		asked := owner.Span.Text() + " == " + e.Name.Name
		c.errorf(e.Span(), codeUnknown, "%s is a %s, not a property of one; write %s", quote(e.Name.Name), f.kind, quote(asked)).Fix = asked
		return term{}
	}
	if p == nil {
		c.unknown(e.Name, f.kind+" property", func() []string {
			return append(slices.Sorted(maps.Keys(f.properties)), c.membersOf(prefix)...)
		})
		return term{}
	}
	c.refer("property", e.Name, p.span)
	if one := p.values[inner.Value]; s.inEntry && inner.Op == ir.OpConst && one != nil {
		// One entry may build on another, as in swamp = mud.cost + 1, without needing them all.
		body := c.need(one, e.Span())
		return c.use(&ir.Formula{Decl: ir.Decl{Name: one.name, Span: one.span}, Body: body.Expr}, body, e.Span())
	}
	all := c.need(p.task, e.Span())
	if all.Expr == nil {
		return term{}
	}
	t := c.node(ir.OpProperty, e.Span(), p.Type, owner)
	t.Property = p.Property
	return c.weigh(t, all.weight)
}

// crossed checks crossed.NAME, for a terrain's property.
func (c *checker) crossed(e *ast.Field, p *property) term {
	c.refer("property", e.Name, p.span)
	all := c.need(p.task, e.Span())
	if all.Expr == nil || c.needsGrid(e.Span(), "`crossed.`") {
		return term{}
	}
	if p.Crossed == nil {
		c.errorf(e.Span(), codeType, "`crossed.` takes a property that is a number, or true or false, but %s is %s", quote(p.Name), describe(p.Type))
		return term{}
	}
	return c.weigh(c.read(p.Crossed, e.Span()), all.weight)
}
