package lang

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// entitle gives the ruleset its title and description. A game with others stacked on it keeps its own description.
func (c *checker) entitle(top *layer) {
	c.rules.Title, c.rules.Doc = titleOf(top)
	if c.rules.Module = c.modules[top.file] != nil; c.rules.Module {
		// Whether these are mistakes depends on the game.
		c.excused = []string{codeUnknown, codeNeverEqual, codeNoLimit, codeNotState, codeNotInBase, codeUnavailable, codeMissingKey}
	}
	if top.file.Name != ir.StackName || top.base == nil {
		return
	}
	var added []string
	for _, u := range top.uses {
		title, _ := titleOf(u.layer)
		added = append(added, title)
	}
	c.rules.Title, c.rules.Doc = titleOf(top.base)
	c.rules.Title += ", with " + source.List(added, "and")
}

func titleOf(l *layer) (title, doc string) {
	if heading := headingOf(l.tree); heading != nil {
		return heading.Title.String(), heading.Doc
	} else if module := firstOf[*ast.Module](l.tree); module != nil {
		return module.Title.String(), module.Doc
	}
	return rulefile.Stem(l.file.Name), ""
}

// fits reports whether a file may be used here: a module always, and a variant if its game is being played.
func (m *merger) fits(u use) bool {
	game := u.layer
	for game.base != nil {
		game = game.base
	}
	switch name := quote(u.line.Source.String()); {
	case headingOf(game.tree) == nil && u.base == nil, m.rank[game.file] > 0, m.rules.Module:
		return true
	case game == u.layer:
		m.errorf(u.line.Source.Span(), codeMisfit, "%s is a whole game, and only a module or a variant can be added to another; to play it, name it after `extends`", name)
	default:
		m.errorf(u.line.Source.Span(), codeMisfit, "%s is a variant of %s, which is not the game that is played here", name, quote(game.file.Name))
	}
	m.stopped = true
	return false
}

// conflicts reports whether a used file changes what another has, of which it knows nothing. A module
// knows the game that it is added to.
func (m *merger) conflicts(d, old declaration) bool {
	if len(m.hosts) == 0 {
		return false
	}
	host, own := m.hosts[len(m.hosts)-1], m.layers[d.At.File]
	if own.knows[old.At.File] {
		return false
	}
	return own.base != nil || m.rank[old.At.File] > m.rank[host.file]
}

func (m *merger) reportConflict(d, old declaration, what string) {
	// Either line would settle it, as it stands.
	line, _, more := strings.Cut(strings.TrimPrefix(d.At.Text(), "override "), "\n")
	if line = "override " + strings.TrimSpace(line); more {
		line += " … }"
	}
	if d.removes() {
		line = d.At.Text()
	}
	host := m.hosts[len(m.hosts)-1].file
	where := "in " + quote(host.Name)
	if host.Name == ir.StackName {
		where = "in a variant that has a `use` for each"
	}
	at := m.rules.Entry(host, d.At.File.Name)
	if m.seen[at] { // each clash of one file is worth its own report
		at = d.name.At
	}
	report := m.errorf(at, codeClash, "%s and %s both change %s; say which counts %s, as in %s", quote(old.At.File.Name), quote(d.At.File.Name), what, where, quote(line))
	relate(report, old.name.At, "one changes it here")
	relate(report, d.name.At, "the other here")
}

// needs handles a name that a module lacks. Alone, that is no mistake: a game may have it.
func (c *checker) needs(word *ast.Ident) bool {
	if c.rules.Module {
		c.doubtful[word.Name], c.rules.Needs = true, append(c.rules.Needs, word.Name)
	}
	return c.rules.Module
}

// wordMisfit rewords the report of a name that a module needs, and that the game lacks.
func (c *checker) wordMisfit(d *complaint, word *ast.Ident, what string) {
	if module := c.modules[word.At.File]; module != nil {
		d.Message = "the module " + quote(module.Title.String()) + " needs the " + what + " " + quote(word.Name) + ", which this game does not have"
		relate(d, c.rules.Entry(c.rules.Files[0], word.At.File.Name), "it is added here")
	}
}

// alone is the error for running a module without a game.
func (c *checker) alone() error {
	module, needs := c.modules[c.rules.Files[0]], ""
	if names := slices.Sorted(slices.Values(c.rules.Needs)); names != nil {
		needs = " that has " + source.List(names, "and")
	}
	return Diagnostics{source.Errorf(module.Keyword.At, codeModuleAlone,
		"this is a module, so it runs only in a game%s; add it to one with `use`, or name the game and give this after %v", needs, source.Flag("with"))}
}
