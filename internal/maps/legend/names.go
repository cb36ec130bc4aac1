package legend

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// A family is one of the ruleset's lists of things that a map can show.
type family uint8

const (
	terrain family = iota
	feature
	edge
	figure
	link
	families
)

func (f family) String() string {
	return [...]string{"terrain", "feature", "edge", "figure", "link"}[f]
}

type meaning struct {
	family family
	index  int
}

// A closeness is how well a spelling matches. The closest wins.
type closeness uint8

const (
	byName closeness = iota
	byAlias
	byFoldedName
	byFoldedAlias
)

type spelling struct {
	family family
	how    closeness
	text   string
}

type names struct {
	declared [families][]string
	files    [families][]*source.File
	index    map[spelling][]int
	renames  map[string]string
}

func newNames(r *ir.Ruleset) *names {
	n := &names{index: map[spelling][]int{}, renames: map[string]string{}}
	for _, t := range r.Terrains {
		n.add(terrain, &t.Decl, t.Aliases)
	}
	for _, f := range r.Features {
		n.add(feature, &f.Decl, f.Aliases)
	}
	for _, e := range r.Edges {
		n.add(edge, &e.Decl, e.Aliases)
	}
	for _, f := range r.Figures {
		n.add(figure, &f.Decl, f.Aliases)
	}
	for _, l := range r.Links {
		n.add(link, &l.Decl, l.Aliases)
	}
	return n
}

// add lets a declaration take an alias from those of another file that come before it, so that a
// variant's aliases win over its base's.
func (n *names) add(f family, d *ir.Decl, aliases []string) {
	i, name := len(n.declared[f]), d.Name
	n.declared[f], n.files[f] = append(n.declared[f], name), append(n.files[f], d.Span.File)
	note := func(how closeness, text string) {
		key := spelling{f, how, text}
		n.index[key] = append(slices.DeleteFunc(n.index[key], func(other int) bool { return other == i || n.files[f][other] != d.Span.File }), i)
	}
	note(byName, name)
	note(byFoldedName, fold(name))
	for _, alias := range aliases {
		note(byAlias, source.Canonical(alias))
		note(byFoldedAlias, fold(alias))
	}
}

// fold makes "Deep Water" and "deep-water" meet deep_water.
func fold(name string) string {
	name = strings.ToLower(source.Canonical(strings.TrimSpace(name)))
	if words := strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || r == '-' || r == '\u00a0' }); len(words) > 1 {
		return strings.Join(words, "_")
	}
	return name
}

func (n *names) rename(renames map[string]string) error {
	for _, from := range slices.Sorted(maps.Keys(renames)) {
		to := renames[from]
		known := to == "" || fold(to) == grid.Wall || grid.IsDoor(fold(to))
		for f := range families {
			known = known || n.spelled(f, to) != nil
		}
		if !known {
			all := slices.Concat(n.declared[:]...)
			return fmt.Errorf("%s=%s: the rules have no %q.%s They have %s",
				source.Clip(from), source.Clip(to), source.Clip(to), didYouMean(to, all), source.List(all, "and"))
		}
		n.renames[from] = to
		if _, taken := renames[fold(from)]; !taken {
			n.renames[fold(from)] = to
		}
	}
	return nil
}

func didYouMean(name string, among []string) string {
	if near := source.Nearest(name, among); near != "" {
		return " Did you mean " + near + "?"
	}
	return ""
}

func withLevel(label grid.Label) string { return label.Name + ":" + strconv.Itoa(label.Level) }

func (n *names) renameOf(label grid.Label) (string, bool) {
	if len(n.renames) > 0 {
		for _, text := range []string{withLevel(label), fold(withLevel(label)), label.Name, fold(label.Name)} {
			if to, ok := n.renames[text]; ok {
				return to, true
			}
		}
	}
	return "", false
}

// renamed returns a label's name after renaming, folded.
func (n *names) renamed(label grid.Label) string {
	if to, ok := n.renameOf(label); ok {
		return fold(to)
	}
	return fold(label.Name)
}

// find returns what a label may be in one family, or that it was renamed to nothing.
func (n *names) find(f family, label grid.Label) (matches []int, dropped bool) {
	if to, ok := n.renameOf(label); ok {
		return n.spelled(f, to), to == ""
	}
	if matches = n.spelled(f, withLevel(label)); matches != nil {
		return matches, false
	}
	return n.spelled(f, label.Name), false
}

func (n *names) spelled(f family, text string) []int {
	exact, folded := source.Canonical(text), fold(text)
	for how, text := range [...]string{byName: exact, byAlias: exact, byFoldedName: folded, byFoldedAlias: folded} {
		if matches := n.index[spelling{f, closeness(how), text}]; matches != nil {
			return matches
		}
	}
	return nil
}

// mentions reports whether the rules or the renames say anything of a name.
func (n *names) mentions(name string, among ...family) bool {
	label := grid.Label{Name: name, Level: 1}
	_, renamed := n.renameOf(label)
	return renamed || slices.ContainsFunc(among, func(f family) bool {
		matches, _ := n.find(f, label)
		return matches != nil
	})
}

// ofCells lists every spelling that a cell may have.
func (n *names) ofCells() []string {
	all := slices.Collect(maps.Keys(n.renames))
	for s := range n.index {
		if s.family == terrain || s.family == feature {
			all = append(all, s.text)
		}
	}
	slices.Sort(all)
	return all
}
