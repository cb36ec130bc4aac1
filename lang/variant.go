package lang

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// decode returns a source as text, or nil after reporting why not. room is the bytes it may have.
func decode(src Source, room int, r *reporter) *source.File {
	if len(src.Data) > room {
		err := source.TooLarge(ir.MaxFileSize)
		if room < ir.MaxFileSize {
			err = errors.New("together with its variants, " + err.Error())
		}
		r.refuseFile(src.Name, codeLimit, err)
		return nil
	}
	text, err := source.Decode(src.Data)
	if err != nil {
		r.refuseFile(src.Name, codeEncoding, err)
		return nil
	}
	return source.NewFile(src.Name, text)
}

// load parses a file and then each base, and reports whether it reached the last.
func (c *checker) load(src Source, resolve Resolver, withTests bool) bool {
	for room := ir.MaxFileSize; ; {
		file := decode(src, room, c.reporter)
		if file == nil {
			return false
		}
		room -= len(src.Data)
		p := newParser(file, c.reporter)
		p.withTests = withTests && len(c.rules.Files) == 0
		tree := p.parseFile()
		c.rules.Files, c.trees = append(c.rules.Files, file), append(c.trees, tree)
		maps.Copy(c.doubtful, p.doubtful)
		heading := headingOf(tree)
		if heading == nil || heading.Extends == nil {
			return !p.doubtful["extends"] && (heading == nil || !heading.Broken || !slices.ContainsFunc(tree.Decls, changesBase))
		}
		if len(c.trees) == 1 {
			c.rules.Extends = heading.Extends.Span()
		}
		var ok bool
		if src, ok = c.findBase(wordOf(heading.Extends), is[*ast.Text](heading.Extends), resolve); !ok {
			return false
		}
	}
}

func changesBase(d ast.Decl) bool { return d.Declaration().Override || is[*ast.Remove](d) }

func (c *checker) findBase(name *ast.Ident, isPath bool, resolve Resolver) (Source, bool) {
	if resolve == nil {
		c.errorf(name.At, codeBase, "the base %s cannot be read: this file must stand alone, without `extends`", quote(name.Name))
		return Source{}, false
	}
	if len(c.rules.Files) > maxBases {
		c.errorf(name.At, codeLimit, "this makes more variants of variants than the limit of %d", maxBases)
		return Source{}, false
	}
	if isPath && strings.EqualFold(filepath.Ext(name.Name), ".sketch") { // which a resolver would read, for a test
		c.errorf(name.At, codeBase, "the base %s cannot be read: it is a map, not a rule file", quote(name.Name))
		return Source{}, false
	}
	base, err := resolve(name.At.File.Name, name.Name, isPath)
	if err != nil {
		c.errorf(name.At, codeBase, "the base %s cannot be read: %v", quote(name.Name), err)
		return Source{}, false
	}
	for _, file := range c.rules.Files {
		if filepath.Clean(file.Name) == filepath.Clean(base.Name) {
			c.errorf(name.At, codeCycle, "this leads back to %s, and a ruleset cannot be a variant of itself", quote(file.Name))
			return Source{}, false
		}
	}
	return base, true
}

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

// A merger lays each variant over its base.
type merger struct {
	*checker
	list  []declaration // with a nil node where one was removed
	index map[declKey]int
}

// merge returns the declarations that are in force, without headings and tests.
func (c *checker) merge() []declaration {
	m := merger{checker: c, index: map[declKey]int{}}
	c.rules.OverriddenInputs = map[string]string{}
	for i, tree := range slices.Backward(c.trees) {
		// Removes go first, since the order of declarations changes nothing.
		for _, removes := range [...]bool{true, false} {
			for _, s := range tree.Decls {
				if is[*ast.Remove](s) == removes {
					m.statement(s, tree, i < len(c.trees)-1)
				}
			}
		}
	}
	return slices.DeleteFunc(m.list, func(d declaration) bool { return d.node == nil })
}

func (m *merger) statement(s ast.Decl, tree *ast.File, hasBase bool) {
	switch kind := kindOf(s); {
	case kind.Name == "ruleset" && changesBase(s):
		m.errorf(kind.At, codeSyntax, "a variant has a title of its own; write `ruleset` without `override` or `remove`")
	case kind.Name == "ruleset":
		if first := headingOf(tree); first != s {
			relate(m.errorf(kind.At, codeDuplicate, "a file has only one `ruleset` line; remove one of the two"), first.At, "the first is here")
		}
	case kind.Name == "test":
	default:
		for _, d := range declarationsOf(s) {
			if m.stopped {
				return
			}
			m.apply(d, hasBase)
		}
	}
}

func (m *merger) apply(d declaration, hasBase bool) {
	key := d.key()
	if _, found := m.index[key]; !found && key.kind == "let" && (d.removes() || d.overrides() && d.Broken) {
		key.kind = kindFunction
	}
	at, found := m.index[key]
	if !found {
		if (d.removes() || d.overrides()) && (!hasBase || key.name != "" || d.removes()) {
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
	what := "the " + d.kind
	if key.name != "" {
		what += " " + quote(key.name)
	}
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
		if m.list[at] = d; !d.overrides() && !d.Broken {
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
	m.changes = append(m.changes, Change{Kind: d.kind, Name: key.name, By: d.node.(ast.Decl), Old: old.node.(ast.Decl)})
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
	if d.Broken || m.doubtful[d.name.Name] {
		return
	}
	if !hasBase {
		m.errorf(d.name.At, codeNotInBase, "there is nothing to %s, as this file has no base; name one with `ruleset \"Title\" extends \"base.rule\"`", verb)
		return
	}
	report := m.errorf(d.name.At, codeNotInBase, "the base has no %s %s to %s", d.kind, quote(d.name.Name), verb)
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
