package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/parsed"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// A declaration is one of the names that a statement declares or removes.
type declaration struct {
	*ast.Head
	node ast.Stmt
	// kind is the keyword of what is declared.
	kind string
	name *ast.Ident
}

func declarationOf(s ast.Stmt, name *ast.Ident) declaration {
	return declaration{s.Header(), s, kindOf(s).Name, name}
}

func (d declaration) removes() bool { return is[*ast.Remove](d.node) }

func (d declaration) overrides() bool { return d.node.(ast.Decl).Declaration().Override }

func (d declaration) decl() ir.Decl {
	return ir.Decl{Name: d.name.Name, Doc: d.Doc, NameSpan: d.name.At, Span: d.At}
}

// A declKey is what an override or remove must match.
type declKey struct{ kind, name string }

// kindFunction is the kind of a let with parameters, whose name is apart from other formulas'.
const kindFunction = "let()"

func (d declaration) key() declKey {
	if let, ok := d.node.(*ast.Let); ok && len(let.Params) > 0 {
		return declKey{kindFunction, d.name.Name}
	}
	if d.kind == "grid" || d.kind == "footprint" {
		return declKey{d.kind, ""}
	}
	return declKey{d.kind, d.name.Name}
}

func declarationsOf(s ast.Decl) (all []declaration) {
	names := ast.Names(s)
	if g, ok := s.(*ast.Grid); ok && g.Kind != nil {
		names = []*ast.Ident{g.Kind}
	} else if r, ok := s.(*ast.Remove); ok && r.Title != nil {
		names = []*ast.Ident{wordOf(r.Title)}
	} else if kind := kindOf(s); kind.Name == "footprint" || kind.Name == "grid" && names == nil {
		names = []*ast.Ident{kind}
	}
	for _, name := range names {
		all = append(all, declarationOf(s, name))
	}
	return all
}

// A merger lays each file over those that it builds on.
type merger struct {
	*checker
	list  []declaration // with a nil node where one was removed
	index map[declKey]int
	// last has the latest declaration or remove of each key.
	last   map[declKey]declaration
	layers map[*source.File]*layer
	// hosts are the files whose uses are being laid, the outermost first, and settled counts those of
	// them that override or remove a key, and so have the last word on it.
	hosts   []*layer
	settled map[declKey]int
}

// merge returns the declarations that are in force, without headings and tests.
func (c *checker) merge(top *layer) []declaration {
	m := merger{checker: c, index: map[declKey]int{}, last: map[declKey]declaration{}, layers: map[*source.File]*layer{}, settled: map[declKey]int{}}
	c.rules.OverriddenInputs = map[string]string{}
	m.lay(top)
	return slices.DeleteFunc(m.list, func(d declaration) bool { return d.node == nil })
}

// lay adds a file's base, its own declarations, and what it uses. Its changes to those come last.
func (m *merger) lay(l *layer) {
	if m.layers[l.file] != nil {
		return
	}
	if m.layers[l.file] = l; l.base != nil {
		m.lay(l.base)
	}
	m.rank[l.file] = len(m.rank) + 1
	var own, late []declaration
	fresh := map[declKey]bool{}
	for _, s := range l.tree.Decls {
		for _, d := range m.declared(s, l.tree) {
			own, fresh[d.key()] = append(own, d), fresh[d.key()] || !changesBase(s)
		}
	}
	// Removes go first, since the order of declarations changes nothing.
	hasBase := len(m.rank) > 1 || l.uses != nil
	for _, removes := range [...]bool{true, false} {
		for _, d := range own {
			switch {
			case d.removes() != removes:
			case l.uses != nil && (d.overrides() || removes && !fresh[d.key()]):
				late = append(late, d)
				m.settled[d.key()]++
			default:
				m.apply(d, hasBase)
			}
		}
	}
	m.hosts = append(m.hosts, l)
	for _, u := range l.uses {
		if m.layers[u.file] == nil && m.fits(u) {
			m.lay(u.layer)
		}
	}
	m.hosts = m.hosts[:len(m.hosts)-1]
	for _, d := range late {
		m.settled[d.key()]--
		m.apply(d, hasBase)
	}
}

// declared returns the names that a statement declares or removes, and checks a heading.
func (m *merger) declared(s ast.Decl, tree *ast.File) []declaration {
	kind := kindOf(s)
	heading := func(d ast.Decl) bool { return is[*ast.Ruleset](d) || is[*ast.Module](d) }
	switch {
	case kind.Name == "ruleset" && changesBase(s):
		m.errorf(kind.At, codeSyntax, "a variant has a title of its own; write `ruleset` without `override` or `remove`")
	case (kind.Name == "module" || kind.Name == "use") && changesBase(s):
		m.errorf(kind.At, codeSyntax, "%s takes no `override` or `remove`; change the declarations themselves", quote(kind.Name))
	case heading(s):
		if first := tree.Decls[slices.IndexFunc(tree.Decls, heading)]; first != s {
			relate(m.errorf(kind.At, codeDuplicate, "a file has only one `ruleset` or `module` line; remove one of the two"), first.Span(), "the first is here")
		}
	case kind.Name != "test" && kind.Name != "use":
		return declarationsOf(s)
	}
	return nil
}

func (m *merger) apply(d declaration, hasBase bool) {
	if m.stopped {
		return
	}
	key := d.key()
	if _, found := m.index[key]; !found && key.kind == "let" && (d.removes() || d.overrides() && d.Broken) {
		key.kind = kindFunction
	}
	what := "the " + d.kind
	if key.name != "" {
		what += " " + quote(key.name)
	}
	// A change is excused from fitting what is there if that comes from a file that is used beside or by its own.
	previous, touched := m.last[key]
	excused := touched && (m.settled[key] > 0 || m.rank[previous.At.File] > m.rank[d.At.File])
	if m.last[key] = d; touched && !excused && m.conflicts(d, previous) {
		if excused = true; !d.removes() || !previous.removes() {
			m.reportConflict(d, previous, what)
		}
	}
	at, found := m.index[key]
	if !found {
		if !excused && (d.removes() || d.overrides()) && (!hasBase || key.name != "" || d.removes()) {
			m.notInBase(d, hasBase)
		}
		if !d.removes() {
			m.index[key] = len(m.list)
			if m.list = append(m.list, d); len(m.list) > maxDeclarations {
				m.stop(d.name.At, "this makes more declarations than the limit of %d", maxDeclarations)
			}
		}
		return
	}
	old := m.list[at]
	domain := domainOf(old.node)
	switch {
	case old.At.File == d.At.File:
		if !old.Broken && !d.Broken {
			relate(m.errorf(d.name.At, codeDuplicate, "%s is declared twice; remove or rename one of the two", what), old.name.At, "the first is here")
		}
		m.doubtAll(d.node)
		return
	case d.removes():
		m.list[at].node = nil
		delete(m.index, key)
		m.removed[key.name] = d.name.At
	default:
		if m.list[at] = d; d.overrides() || d.Broken || excused {
			break
		}
		if module := m.modules[d.At.File]; module != nil {
			relate(m.errorf(d.name.At, codeMisfit, "the module %s brings %s, which this game already has; say which counts with an `override` in a variant that has the `use`",
				quote(module.Title.String()), what), old.name.At, "the game declares it here")
		} else {
			report := m.errorf(d.Keyword.At, codeNeedsOverride, "the base already has %s; to replace it, write `override` in front", what)
			if domain != nil && domainOf(d.node) == nil {
				report.Message += ", and give its values again, as in " + quote(key.name+": "+domain.At.Text())
			}
			report.Fix = "override " + d.kind
			relate(report, old.name.At, "the base declares it here")
		}
	}
	if key.kind == "terrain" || key.kind == "stance" {
		m.noteDrops(d, old)
	} else if domain != nil && !d.removes() && m.spend(len(domain.Members), d.At) {
		for _, member := range domain.Members {
			m.dropped[wordOf(member).Name] = drop{d, old.node}
		}
	}
	if d.kind == "input" && domain != nil {
		m.rules.OverriddenInputs[key.name] = source.Clip(domain.At.Text())
	} else if _, known := m.rules.OverriddenInputs[key.name]; d.kind == "input" && !known {
		m.rules.OverriddenInputs[key.name] = ""
	}
	m.changes = append(m.changes, parsed.Change{Kind: d.kind, Name: key.name, By: d.node.(ast.Decl), Old: old.node.(ast.Decl)})
	if key.name != "" {
		m.refer(d.kind, d.name, old.name.At)
	}
}

// A drop is a line of a base that went when a variant replaced or removed a declaration.
type drop struct {
	by   declaration
	line ast.Stmt
}

func (m *merger) noteDrops(by, old declaration) {
	if body := ast.Body(old.node); m.spend(len(body), by.At) {
		for _, s := range body {
			m.dropped[by.kind+"."+s.(*ast.Setting).Name.Name] = drop{by, s}
		}
	}
}

// blameDrop reports a property that nothing has any more at the change that took it away, since the
// line that reads it is sound. It returns false if no variant is the cause.
func (c *checker) blameDrop(kind string, use *ast.Ident) bool {
	d, ok := c.dropped[kind+"."+use.Name]
	if !ok || c.doubtful[use.Name] {
		return false
	}
	cause, cure := "an override keeps nothing of the old "+kind, "write "+quote("{ "+d.line.Span().Text()+" }")+" here too"
	if d.by.removes() {
		cause, cure = "this is removed", "give it to another"
	}
	relate(c.errorf(d.by.name.At, codeUnknown, "%s, so now no %s has %s, which the rules still read; %s, or change the line that reads it",
		cause, kind, quote(use.Name), cure), use.At, "it is read here")
	return true
}

// blameMember is blameDrop for a word that only the domain of an overridden declaration had.
func (c *checker) blameMember(use *ast.Ident) bool {
	d, ok := c.dropped[use.Name]
	if !ok {
		return false
	}
	cure := "list its values again, as in " + quote(d.by.name.Name+": "+domainOf(d.line).At.Text())
	if domainOf(d.by.node) != nil {
		cure = "list it here too, or change the line that reads it"
	}
	relate(c.errorf(d.by.name.At, codeUnknown, "an override keeps nothing of the old %s, so now there is no %s; %s",
		d.by.kind, quote(use.Name), cure), use.At, "it is read here")
	return true
}

// doubtAll notes the names that a declaration would have brought, had it not been set aside.
func (c *checker) doubtAll(s ast.Stmt) {
	body := ast.Body(s)
	if !c.spend(len(body), s.Span()) {
		return
	}
	var words []ast.Expr
	if domain := domainOf(s); domain != nil {
		words = domain.Members
	} else if row, ok := s.(*ast.Row); ok {
		words = row.Cells
	}
	for _, e := range words {
		c.doubtful[wordOf(e).Name] = true
	}
	for _, inner := range body {
		c.doubtful[inner.Header().Keyword.Name] = true
		for _, name := range ast.Names(inner) {
			c.doubtful[name.Name] = true
		}
		if check, ok := inner.(*ast.Check); ok {
			c.doubtful[wordOf(check.Title).Name] = true
		}
		c.doubtAll(inner)
	}
}

func (m *merger) notInBase(d declaration, hasBase bool) {
	verb := "override"
	if d.removes() {
		verb = "remove"
	}
	if d.Broken || m.doubtful[d.name.Name] || m.needs(d.name) {
		return
	}
	if !hasBase {
		m.errorf(d.name.At, codeNotInBase, "there is nothing to %s, as this file has no base; name one with `ruleset \"Title\" extends \"base.rule\"`", verb)
		return
	}
	report := m.errorf(d.name.At, codeNotInBase, "the base has no %s %s to %s", d.kind, quote(d.name.Name), verb)
	if m.wordMisfit(report, d.name, d.kind); m.modules[d.At.File] != nil {
		return
	}
	var sameKind []string
	for _, other := range m.list {
		if other.node == nil || other.At.File == d.At.File {
			continue
		}
		if other.name.Name == d.name.Name {
			relate(report, other.name.At, "it has this "+other.kind+"; to put another kind of thing in its place, `remove` it first")
		} else if other.kind == d.kind {
			sameKind = append(sameKind, other.name.Name)
		}
	}
	if !suggest(report, d.name.Name, sameKind) && d.overrides() {
		report.Message += "; to add a new one, leave out `override`"
	}
}
