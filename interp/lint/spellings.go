package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
)

func twoSpellingsCheck() check {
	return check{
		code: "two-spellings", summary: "A property, an effect or a check seems to be spelt in two ways.",
		reason: "These names are not declared, so a slip makes a new one, and the rules for the other pass it by.\n" +
			"Lint looks for names that differ in capitals, a doubled letter or two swapped ones, and for a\n" +
			"property that no rule reads and is a letter or two from one that counts.",
		finders: []finder{{"names spelt two ways", findTwoSpellings, 1}},
	}
}

// A spelling is a name that is made by writing it.
type spelling struct {
	name string
	// uses are where it is written, and owners the terrains, stances or blocks there.
	uses   []source.Span
	owners map[*ir.Decl]bool
	// unread marks a property that nothing reads.
	unread bool
}

type spellings struct {
	all    []*spelling
	byName map[string]*spelling
}

func (s *spellings) add(name string, owner *ir.Decl, at source.Span) *spelling {
	if s.byName == nil {
		s.byName = map[string]*spelling{}
	}
	if s.byName[name] == nil {
		s.byName[name] = &spelling{name: name, owners: map[*ir.Decl]bool{}}
		s.all = append(s.all, s.byName[name])
	}
	one := s.byName[name]
	if owner != nil {
		one.uses, one.owners[owner] = append(one.uses, at), true
	}
	return one
}

func findTwoSpellings(p *pass) {
	read := p.readProperties()
	var terrains, stances, effects, checks spellings
	for _, name := range slices.Concat([]string{"aliases", "color", "colour"}, ir.Names(p.m.Features)) {
		terrains.add(name, nil, source.Span{})
	}
	p.addProperties(&terrains, p.m.TerrainProperties, p.m.Terrains, read)
	p.addProperties(&stances, p.m.StanceProperties, p.m.Stances, read)
	for _, c := range p.m.Clauses() {
		switch c.Kind {
		case ir.Effect:
			effects.add(c.Name, c.Owner, wordSpan(c.Span, c.Name, c.Span))
		case ir.Check:
			checks.add(c.Name, c.Owner, wordSpan(c.Span, c.Name, c.Span))
		}
	}
	p.compareSpellings(&terrains, "property")
	p.compareSpellings(&stances, "property")
	p.compareSpellings(&effects, "effect")
	p.compareSpellings(&checks, "check")
}

// readProperties returns those that the rules, a formula or a test reads.
func (p *pass) readProperties() map[*ir.Property]bool {
	roots := p.m.Exprs()
	for _, f := range p.m.Formulas {
		roots = append(roots, f.Body)
	}
	for _, property := range slices.Concat(p.m.TerrainProperties, p.m.StanceProperties) {
		roots = append(roots, cases.Values(property)...)
	}
	for _, test := range p.m.Tests {
		for _, trial := range test.Trials {
			for _, expect := range trial.Expects {
				roots = append(roots, expect.Claim, expect.When)
			}
		}
	}
	read := map[*ir.Property]bool{}
	for _, root := range roots {
		root.Walk(func(e *ir.Expr) bool {
			if p.work++; e.Op == ir.OpVar {
				read[e.Var.Property] = true
			} else if len(e.Args) > 0 {
				read[e.Property] = true
			}
			return !p.exhausted()
		})
	}
	return read
}

func (p *pass) addProperties(to *spellings, properties []*ir.Property, entries []*ir.Entry, read map[*ir.Property]bool) {
	for i, property := range properties {
		var words spellings
		to.add(property.Name, nil, source.Span{}).unread = i > 0 && !read[property]
		for _, entry := range entries {
			given := property.Values[entry.Symbol]
			if p.work++; given == nil || i == 0 || p.exhausted() {
				continue
			}
			name := entry.NameSpan
			if given.Span.File == entry.Span.File && given.Span.Start > entry.Span.Start {
				name = wordSpan(entry.Span.File.Span(entry.Span.Start, given.Span.Start), property.Name, name)
			}
			to.add(property.Name, &entry.Decl, name)
			if given.Op == ir.OpConst && given.Type.Kind == value.Text && read[property] {
				words.add(given.Value.String(), &entry.Decl, given.Span)
			}
		}
		p.compareSpellings(&words, property.Name)
	}
}

func (p *pass) compareSpellings(s *spellings, what string) {
	for i, later := range s.all {
		for _, earlier := range s.all[:i] {
			if p.work += 1 + (len(earlier.name)+len(later.name))/2; p.exhausted() {
				return
			}
			wrong, right := later, earlier
			if earlier.unread != later.unread && earlier.unread || earlier.unread == later.unread && len(earlier.uses) > 0 && len(earlier.uses) < len(later.uses) {
				wrong, right = earlier, later
			}
			if !isSlip(wrong.name, right.name, wrong.unread && !right.unread) || p.shareAnOwner(wrong, right) {
				continue
			}
			own := func(at source.Span) bool { return at.File == p.own }
			if !slices.ContainsFunc(wrong.uses, own) {
				wrong, right = right, wrong
			}
			if at := slices.IndexFunc(wrong.uses, own); at >= 0 {
				f := p.warn(twoSpellingsCheck, wrong.uses[at], "the %s %q looks like another spelling of %q, but counts as a different one; spell them alike, or give one a clearly different name",
					what, source.Clip(wrong.name), source.Clip(right.name))
				if len(right.uses) > 0 {
					f.relate(right.uses[0], "the other is here")
				}
			}
		}
	}
}

// shareAnOwner reports whether two names stand side by side, which shows that both are meant.
func (p *pass) shareAnOwner(a, b *spelling) bool {
	p.work += len(a.owners)
	for owner := range a.owners {
		if b.owners[owner] {
			return true
		}
	}
	return false
}

// isSlip reports whether two names differ as a slip of the hand would make them. With likely, where
// there is other reason to think so, any one letter after the first will do, or two of a long name.
func isSlip(one, other string, likely bool) bool {
	plain := func(name string) []rune {
		return []rune(strings.ToLower(strings.NewReplacer("_", "", " ", "").Replace(name)))
	}
	a, b := plain(one), plain(other)
	length := max(len(a), len(b))
	undoubled := slices.Equal(slices.Compact(slices.Clone(a)), slices.Compact(slices.Clone(b)))
	start := 0
	for ; len(a) > 0 && len(b) > 0 && a[0] == b[0]; start++ {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	differing, swapped := max(len(a), len(b)), len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	switch {
	case differing == 0:
		return length > 1
	case start == 0 || slices.ContainsFunc(slices.Concat(a, b), func(r rune) bool { return !unicode.IsLetter(r) }):
		return false
	case likely:
		// Among short words, one consonant for another more often makes a word of its own.
		slight := len(a) != len(b) || strings.Trim(string(a)+string(b), "aeiouy") == ""
		return undoubled || swapped || differing == 1 && (length >= 5 || length == 4 && slight) || differing == 2 && length >= 8
	}
	return length >= 5 && (undoubled || swapped)
}

// wordSpan finds the last place where a word stands in a span.
func wordSpan(in source.Span, word string, otherwise source.Span) source.Span {
	if i := strings.LastIndex(in.Text(), word); i >= 0 && word != "" {
		return in.File.Span(in.Start+i, in.Start+i+len(word))
	}
	return otherwise
}
