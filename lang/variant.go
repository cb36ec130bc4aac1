package lang

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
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
		c.rules.Files, c.rules.Syntax = append(c.rules.Files, file), append(c.rules.Syntax, tree)
		maps.Copy(c.doubtful, p.doubtful)
		heading := headingOf(tree)
		if heading == nil || heading.Extends.Span.File == nil {
			return !p.doubtful["extends"] && (heading == nil || !heading.Broken || !slices.ContainsFunc(tree.Declarations, changesBase))
		}
		var ok bool
		if src, ok = c.findBase(heading.Extends, resolve); !ok {
			return false
		}
	}
}

func changesBase(s *ast.Statement) bool { return s.Override || s.Remove }

func headingOf(tree *ast.File) *ast.Statement {
	for _, s := range tree.Declarations {
		if s.Keyword.Text == "ruleset" {
			return s
		}
	}
	return nil
}

func (c *checker) findBase(name ast.Word, resolve Resolver) (Source, bool) {
	if resolve == nil {
		c.errorf(name.Span, codeBase, "the base %s cannot be read: this file must stand alone, without `extends`", quote(name.Text))
		return Source{}, false
	}
	if len(c.rules.Files) > maxBases {
		c.errorf(name.Span, codeLimit, "this makes more variants of variants than the limit of %d", maxBases)
		return Source{}, false
	}
	base, err := resolve(name.Span.File.Name, name.Text, name.Quoted)
	if err != nil {
		c.errorf(name.Span, codeBase, "the base %s cannot be read: %v", quote(name.Text), err)
		return Source{}, false
	}
	for _, file := range c.rules.Files {
		if filepath.Clean(file.Name) == filepath.Clean(base.Name) {
			c.errorf(name.Span, codeCycle, "this leads back to %s, and a ruleset cannot be a variant of itself", quote(file.Name))
			return Source{}, false
		}
	}
	return base, true
}

// A declaration is one name of a statement at the top of a file.
type declaration struct {
	*ast.Statement
	name ast.Word
}

func (d declaration) decl() ir.Decl {
	return ir.Decl{Name: d.name.Text, Doc: d.Doc, NameSpan: d.name.Span, Span: d.Span}
}

// A declKey is what an override or remove must match.
type declKey struct{ kind, name string }

// kindFunction is the kind of a let with parameters, whose name is apart from other formulas'.
const kindFunction = "let()"

func (d declaration) key() declKey {
	switch kind := d.Keyword.Text; {
	case kind == "grid" || kind == "footprint":
		return declKey{kind, ""}
	case len(d.Params) > 0:
		return declKey{kindFunction, d.name.Text}
	default:
		return declKey{kind, d.name.Text}
	}
}

func declarationsOf(s *ast.Statement) []declaration {
	if kind := s.Keyword.Text; kind == "footprint" || kind == "grid" && len(s.Names) == 0 {
		return []declaration{{s, s.Keyword}}
	}
	all := make([]declaration, len(s.Names))
	for i, name := range s.Names {
		all[i] = declaration{s, name}
	}
	return all
}

// A merger lays each variant over its base.
type merger struct {
	*checker
	list  []declaration // with a nil Statement where one was removed
	index map[declKey]int
}

// merge returns the declarations that are in force, without headings and tests.
func (c *checker) merge() []declaration {
	m := merger{checker: c, index: map[declKey]int{}}
	for i, tree := range slices.Backward(c.rules.Syntax) {
		// Removes go first, since the order of declarations changes nothing.
		for _, removes := range [...]bool{true, false} {
			for _, s := range tree.Declarations {
				if s.Remove == removes {
					m.statement(s, tree, i < len(c.rules.Syntax)-1)
				}
			}
		}
	}
	return slices.DeleteFunc(m.list, func(d declaration) bool { return d.Statement == nil })
}

func (m *merger) statement(s *ast.Statement, tree *ast.File, hasBase bool) {
	switch kind := s.Keyword.Text; {
	case kind == "ruleset" && changesBase(s):
		m.errorf(s.Keyword.Span, codeSyntax, "a variant has a title of its own; write `ruleset` without `override` or `remove`")
	case kind == "ruleset":
		if first := headingOf(tree); first != s {
			relate(m.errorf(s.Keyword.Span, codeDuplicate, "a file has only one `ruleset` line; remove one of the two"), first.Span, "the first is here")
		}
	case kind == "test":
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
	if _, found := m.index[key]; !found && key.kind == "let" && (d.Remove || d.Override && d.Broken) {
		key.kind = kindFunction
	}
	at, found := m.index[key]
	if !found {
		if changesBase(d.Statement) && (!hasBase || key.name != "" || d.Remove) {
			m.notInBase(d, hasBase)
		}
		if !d.Remove {
			m.index[key] = len(m.list)
			if m.list = append(m.list, d); len(m.list) > maxDeclarations {
				m.stop(d.name.Span, "this makes more declarations than the limit of %d", maxDeclarations)
			}
		}
		return
	}
	old := m.list[at]
	what := "the " + d.Keyword.Text
	if key.name != "" {
		what += " " + quote(key.name)
	}
	switch {
	case old.Span.File == d.Span.File:
		if !old.Broken && !d.Broken {
			relate(m.errorf(d.name.Span, codeDuplicate, "%s is declared twice; remove or rename one of the two", what), old.name.Span, "the first is here")
		}
		m.doubtAll(d.Statement)
		return
	case d.Remove:
		m.list[at].Statement = nil
		delete(m.index, key)
		m.removed[key.name] = d.name.Span
	default:
		if m.list[at] = d; !d.Override && !d.Broken {
			report := m.errorf(d.Keyword.Span, codeNeedsOverride, "the base already has %s; to replace it, write `override` in front", what)
			if old.Domain != nil && d.Domain == nil {
				report.Message += ", and give its values again, as in " + quote(key.name+": "+old.Domain.Span.Text())
			}
			report.Fix = "override " + d.Keyword.Text
			relate(report, old.name.Span, "the base declares it here")
		}
	}
	if key.kind == "terrain" || key.kind == "stance" {
		m.noteDrops(d, old)
	} else if old.Domain != nil && !d.Remove && m.spend(len(old.Domain.Members), d.Span) {
		for _, member := range old.Domain.Members {
			m.dropped[member.Text] = drop{d, old.Statement}
		}
	}
	m.rules.Changes = append(m.rules.Changes, ir.Change{Kind: d.Keyword.Text, Name: key.name, By: d.Statement, Old: old.Statement})
	if key.name != "" {
		m.refer(d.Keyword.Text, d.name, old.name.Span)
	}
}

// A drop is a line of a base that went when a variant replaced or removed a declaration.
type drop struct {
	by   declaration
	line *ast.Statement
}

func (m *merger) noteDrops(by, old declaration) {
	if m.spend(len(old.Body), by.Span) {
		for _, s := range old.Body {
			m.dropped[by.Keyword.Text+"."+s.Keyword.Text] = drop{by, s}
		}
	}
}

// blameDrop reports a property that nothing has any more at the change that took it away, since the
// line that reads it is sound. It returns false if no variant is the cause.
func (c *checker) blameDrop(kind string, use ast.Word) bool {
	d, ok := c.dropped[kind+"."+use.Text]
	if !ok || c.doubtful[use.Text] {
		return false
	}
	cause, cure := "an override keeps nothing of the old "+kind, "write "+quote("{ "+d.line.Span.Text()+" }")+" here too"
	if d.by.Remove {
		cause, cure = "this is removed", "give it to another"
	}
	relate(c.errorf(d.by.name.Span, codeUnknown, "%s, so now no %s has %s, which the rules still read; %s, or change the line that reads it",
		cause, kind, quote(use.Text), cure), use.Span, "it is read here")
	return true
}

// blameMember is blameDrop for a word that only the domain of an overridden declaration had.
func (c *checker) blameMember(use ast.Word) bool {
	d, ok := c.dropped[use.Text]
	if !ok {
		return false
	}
	cure := "list its values again, as in " + quote(d.by.name.Text+": "+d.line.Domain.Span.Text())
	if d.by.Domain != nil {
		cure = "list it here too, or change the line that reads it"
	}
	relate(c.errorf(d.by.name.Span, codeUnknown, "an override keeps nothing of the old %s, so now there is no %s; %s",
		d.by.Keyword.Text, quote(use.Text), cure), use.Span, "it is read here")
	return true
}

// doubtAll notes the names that a declaration would have brought, had it not been set aside.
func (c *checker) doubtAll(s *ast.Statement) {
	if !c.spend(len(s.Body)+len(s.Rows), s.Span) {
		return
	}
	var exprs []*ast.Expr
	if s.Domain != nil {
		exprs = slices.Clone(s.Domain.Members)
	}
	for _, row := range s.Rows {
		exprs = append(exprs, row.Cells...)
	}
	for _, e := range exprs {
		c.doubtful[e.Text] = true
	}
	for _, inner := range s.Body {
		c.doubtful[inner.Keyword.Text], c.doubtful[inner.Name().Text] = true, true
		c.doubtAll(inner)
	}
}

func (m *merger) notInBase(d declaration, hasBase bool) {
	verb := "override"
	if d.Remove {
		verb = "remove"
	}
	if d.Broken || m.doubtful[d.name.Text] {
		return
	}
	if !hasBase {
		m.errorf(d.name.Span, codeNotInBase, "there is nothing to %s, as this file has no base; name one with `ruleset \"Title\" extends \"base.rule\"`", verb)
		return
	}
	report := m.errorf(d.name.Span, codeNotInBase, "the base has no %s %s to %s", d.Keyword.Text, quote(d.name.Text), verb)
	var sameKind []string
	for _, other := range m.list {
		if other.Statement == nil || other.Span.File == d.Span.File {
			continue
		}
		if other.name.Text == d.name.Text {
			relate(report, other.name.Span, "it has this "+other.Keyword.Text+"; to put another kind of thing in its place, `remove` it first")
		} else if other.Keyword.Text == d.Keyword.Text {
			sameKind = append(sameKind, other.name.Text)
		}
	}
	if !suggest(report, d.name.Text, sameKind) && d.Override {
		report.Message += "; to add a new one, leave out `override`"
	}
}
