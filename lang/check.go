package lang

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// A checker builds a ruleset in two passes. The first declares every name, and queues a task for
// everything that holds an expression. The second runs the tasks, each when it is first needed,
// so that the order of declarations does not matter and a cycle shows as a task that needs itself.
type checker struct {
	*reporter
	*names
	rules *ir.Ruleset
	// lone is set for an expression checked after its ruleset, when rules and names are shared
	// and must not change.
	lone bool

	tasks   []*task
	running []*task
	// These count towards maxWork, maxExpansion and maxDepth.
	work, expanded, depth int
	// compared counts the names searched for suggestions, which stop before they take long.
	compared int
	// deferrals counts what a formula's own check had to leave to its uses.
	deferrals int
	// comparisons holds, for each one inside a called formula, its complaint while no call has let
	// the two sides be equal.
	comparisons map[source.Span]func()
	// lostCall says that a mistake kept a call from being written out.
	lostCall bool
}

// A task works out one thing at most once.
type task struct {
	// name is how a cycle's message calls it, or empty for what is only a link in the chain.
	name   string
	span   source.Span
	run    func() term
	result term
	// failed says that it, or something that it needs, has a reported mistake.
	started, done, failed bool
}

func checkSource(src Source, resolve Resolver, withTests bool) *checker {
	c := &checker{reporter: &reporter{}, names: newNames(), rules: &ir.Ruleset{}}
	top := c.load(src, resolve, withTests)
	if top == nil {
		return c
	}
	c.entitle(top)
	c.declare(c.merge(top))
	for _, t := range c.tasks {
		c.need(t, t.span)
	}
	c.settleFormulas()
	if withTests {
		c.checkTests()
		c.settleComparisons()
	}
	c.sortReferences()
	return c
}

// later queues a task.
func (c *checker) later(name string, at source.Span, run func() term) *task {
	t := &task{name: name, span: at, run: run}
	c.tasks = append(c.tasks, t)
	return t
}

// need returns a task's result, for a use at that span. A nil task gives the zero term.
func (c *checker) need(t *task, use source.Span) term {
	switch {
	case t == nil || c.stopped:
		return term{}
	case t.done:
	case t.started:
		c.cycle(t, use)
		return term{}
	default:
		before := c.mistakes
		t.started, c.running = true, append(c.running, t)
		if t.result = t.run(); t.span.File != nil {
			c.spend(0, t.span)
		}
		c.running = c.running[:len(c.running)-1]
		t.done, t.failed, t.run = true, c.mistakes > before, nil
	}
	if t.failed {
		c.mistakes++
	}
	return t.result
}

func (c *checker) cycle(t *task, use source.Span) {
	if c.mistakes++; t.failed {
		return
	}
	var chain []*task
	for _, link := range c.running[slices.Index(c.running, t):] {
		if link.failed = true; link.name != "" && (len(chain) == 0 || chain[len(chain)-1].name != link.name) {
			chain = append(chain, link)
		}
	}
	var through []string
	for _, link := range chain[1:] {
		through = append(through, quote(link.name))
	}
	way := ""
	if len(through) > 0 {
		way = ", by way of " + source.List(through, "and")
	}
	d := c.errorf(use, codeCycle, "%s depends on itself%s, so it can never be worked out", quote(chain[0].name), way)
	for _, link := range chain[:min(len(chain), 4)] {
		relate(d, link.span, quote(link.name)+" comes from here")
	}
}

// spend counts work, and reports whether the run may go on.
func (c *checker) spend(work int, at source.Span) bool {
	if c.work += work; c.work > maxWork && !c.stopped {
		c.stop(at, "checking the rules up to here takes more steps than the limit of %d", maxWork)
	}
	return !c.stopped
}

// refer records that a word means what is declared at definition.
func (c *checker) refer(kind string, use *ast.Ident, definition source.Span) {
	if !c.lone && use.At != definition {
		c.rules.References = append(c.rules.References, ir.Reference{Kind: kind, Name: use.Name, Use: use.At, Definition: definition})
	}
}

func (c *checker) sortReferences() {
	slices.SortStableFunc(c.rules.References, func(a, b ir.Reference) int {
		if a.Use.File != b.Use.File {
			return cmp.Compare(slices.Index(c.rules.Files, a.Use.File), slices.Index(c.rules.Files, b.Use.File))
		}
		return cmp.Compare(a.Use.Start, b.Use.Start)
	})
	c.rules.References = slices.Compact(c.rules.References)
}

// unknown reports a word that names nothing, where what says what was wanted: "a pool".
// The result is never nil.
func (c *checker) unknown(word *ast.Ident, what string, candidates func() []string) *complaint {
	if c.mistakes++; c.doubtful[word.Name] || c.muted(word.At) || c.needs(word) {
		return &complaint{}
	}
	d := c.errorf(word.At, codeUnknown, "there is no %s called %s", what, quote(word.Name))
	c.wordMisfit(d, word, what)
	if at, ok := c.removed[word.Name]; ok {
		d.Message = quote(word.Name) + " is still used here, but a variant removes it; `remove` or `override` this too"
		relate(d, at, "it is removed here")
		return d
	}
	const fewEnoughToList, mostCompared = 12, 100_000
	var names []string
	if c.compared < mostCompared {
		names = candidates()
		c.compared += len(names)
	}
	switch own := ownWordFor(word.Name); {
	case own != "" && slices.Contains(names, own):
		d.Message, d.Fix = d.Message+"; did you mean "+quote(own)+"?", own
	case c.modules[word.At.File] != nil:
		d.Message += "; declare it in a variant that has the `use`"
		if near := source.Nearest(word.Name, names); near != "" {
			d.Message += ". The game has " + quote(near)
		}
	case !suggest(d, word.Name, names) && len(names) > 0 && len(names) <= fewEnoughToList:
		d.Message += "; write " + source.List(names, "or")
	case d.Fix == "":
		d.Message += "; check its spelling, or declare it"
	}
	return d
}

// ownWordFor returns this language's word for one that rulebooks and spreadsheets use, or "".
func ownWordFor(word string) string {
	switch strings.ToLower(word) {
	case "blocked", "impossible", "infinite", "infinity":
		return "impassable"
	case "slope", "uphill":
		return "rise"
	case "roundup", "round_up", "ceiling":
		return "ceil"
	case "rounddown", "round_down":
		return "floor"
	}
	return ""
}

// clash reports two things that share a name, at whichever was written later.
func (c *checker) clash(name string, a source.Span, aKind string, b source.Span, bKind string) {
	if a.File == b.File && a.Start > b.Start || c.rank[a.File] > c.rank[b.File] {
		a, aKind, b, bKind = b, bKind, a, aKind
	}
	d := c.errorf(b, codeDuplicate, "%s is already the name of %s, so it cannot also be %s; rename one of the two", quote(name), describeKind(aKind), describeKind(bKind))
	if aKind == bKind {
		d.Message = quote(name) + " is given twice; remove or rename one of the two"
	}
	relate(d, a, "the other is here")
	c.clashing[name] = true
}

func describeKind(kind string) string {
	switch kind {
	case "input", "edge":
		return "an " + kind
	case "let":
		return "a formula"
	case "choose":
		return "a choice"
	case "symbol":
		return "a value in a table or a list of choices"
	}
	return "a " + kind
}
