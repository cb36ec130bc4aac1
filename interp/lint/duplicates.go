package lint

import (
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

func duplicateKeyCheck() check {
	return check{
		code: "duplicate-key", summary: "A table has two rows for one key.",
		reason:  "Looking it up is an error wherever the two disagree.",
		finders: []finder{{"duplicates", findDuplicates, 1}},
	}
}

func duplicateAliasCheck() check {
	return check{
		code: "duplicate-alias", summary: "One name on a map could mean two things.",
		reason: "Two terrains, features, edges or figures share an alias, or an alias is another's name, or one lists\n" +
			"it twice.",
		finders: duplicateKeyCheck().finders,
	}
}

func duplicateLineCheck() check {
	return check{
		code: "duplicate-line", summary: "A move, rule or phase has the same line twice.",
		reason:  "Costs, fees, adds and effects then count twice. Two checks of one name are two rolls, and are left alone.",
		finders: duplicateKeyCheck().finders,
	}
}

// findDuplicates warns of a line, a table key or a name for maps that is given twice.
func findDuplicates(p *pass) {
	type line struct {
		owner *ir.Decl
		text  string
	}
	lines := map[line]source.Span{}
	for c := range p.ownClauses() {
		l := line{c.Owner, strings.Join(strings.Fields(c.Span.Text()), " ")}
		if at, again := lines[l]; again && c.Kind != ir.Check && at != c.Span {
			p.warn(duplicateLineCheck, c.Span, "%s has this line twice; remove one, or correct it", c.Owner.Name).relate(at, "the first is here")
		}
		lines[l] = c.Span
	}
	for _, t := range p.m.Tables {
		first := map[value.Value]source.Span{}
		for _, row := range t.Rows {
			if at, again := first[row.Cells[0]]; !again {
				first[row.Cells[0]] = row.Span
			} else if row.Span.File == p.own && !p.exhausted() {
				p.warn(duplicateKeyCheck, row.Span, "the table %s already has a row for %s; remove one of the two, or correct the key",
					t.Name, source.Clip(row.Cells[0].String())).relate(at, "the first is here")
			}
		}
	}
	p.duplicateAliases(looks(p.m.Terrains, func(t *ir.Entry) look { return look{&t.Decl, t.Aliases} }))
	p.duplicateAliases(looks(p.m.Features, func(f *ir.Feature) look { return look{&f.Decl, f.Aliases} }))
	p.duplicateAliases(looks(p.m.Edges, func(e *ir.Edge) look { return look{&e.Decl, e.Aliases} }))
	p.duplicateAliases(looks(p.m.Figures, func(f *ir.Figure) look { return look{&f.Decl, f.Aliases} }))
}

type look struct {
	*ir.Decl
	aliases []string
}

func looks[T any](things []T, of func(T) look) []look {
	all := make([]look, len(things))
	for i, thing := range things {
		all[i] = of(thing)
	}
	return all
}

func (p *pass) duplicateAliases(family []look) {
	names, aliases := map[string]*ir.Decl{}, map[string]*ir.Decl{}
	for _, l := range family {
		names[l.Name] = l.Decl
	}
	for _, l := range family {
		for _, alias := range l.aliases {
			if p.work++; p.exhausted() {
				return
			}
			alias = source.Canonical(alias)
			switch owner, named := aliases[alias], names[alias]; {
			case named != nil && named != l.Decl:
				// A variant may well give a terrain of its own to what was an alias in its base.
				if l.Span.File == p.own {
					p.warn(duplicateAliasCheck, aliasSpan(l.Decl, alias), "on a map %q means %s, so it cannot be an alias of %s; remove the alias", source.Clip(alias), named.Name, l.Name).
						relate(named.NameSpan, "it is declared here")
				}
			case owner == l.Decl:
				p.warn(duplicateAliasCheck, aliasSpan(l.Decl, alias), "%s has the alias %q twice; remove one", l.Name, source.Clip(alias))
			case owner != nil:
				here, there := l.Decl, owner
				if here.Span.File != p.own {
					here, there = there, here
				}
				p.warn(duplicateAliasCheck, aliasSpan(here, alias), "%q is an alias of both %s and %s, so a map cannot say which; remove one", source.Clip(alias), owner.Name, l.Name).
					relate(aliasSpan(there, alias), "the other is here")
			default:
				aliases[alias] = l.Decl
			}
		}
	}
}

// aliasSpan finds an alias in its declaration, or else gives the declaration's name.
func aliasSpan(d *ir.Decl, alias string) source.Span {
	return wordSpan(d.Span, `"`+alias+`"`, d.NameSpan)
}
