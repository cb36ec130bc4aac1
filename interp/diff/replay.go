package diff

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// A word is one word of a plan.
type word struct {
	text string
	// of is the variable that it gives. Without one, the word cannot be left out.
	of *ir.Var
	// lacks marks a side that does not know the name.
	lacks [2]bool
}

func fixed(texts ...string) []word {
	return mapped(texts, func(text string) word { return word{text: text} })
}

// A query is a would-be witness.
type query struct {
	// command is "cost" or "eval". For eval, lead is the settings of expression.
	command, expression string
	// lead stands before the steps.
	lead  []word
	steps [][]word
	// repeat, if above 1, lets the steps be taken up to so many times.
	repeat int
	// open plays the plan on open ground, from 0,0 and with figure, if there is one.
	open   bool
	figure string
	// shared marks a query that counts only if it convinces, and whole one in which it counts that only
	// one side has some state, report or pool.
	shared, whole bool
	// between knows what each side calls things. It is set once the query is replayed.
	between *comparison
}

func (q *query) spell(words []word, side int) []string {
	return mapped(filtered(words, func(w word) bool { return !w.lacks[side] }), func(w word) string { return q.between.setting(side, w.text) })
}

// plan writes a step of a forced move as one that forces it, and then its facts.
func (q *query) plan(side int) string {
	var steps []notation.Step
	for _, words := range q.steps {
		step := notation.Step{Settings: q.spell(words, side)}
		if len(step.Settings) > 0 && q.between.forced[step.Settings[0]] {
			steps, step.Settings[0] = append(steps, q.between.cause(step.Settings[0])...), notation.Then
		}
		steps = append(steps, step)
	}
	return notation.After(q.spell(q.lead, side), notation.Write(steps...))
}

func (q *query) witness(side int) *interp.Witness {
	if q.command == "eval" {
		return &interp.Witness{Command: "eval", Args: append([]string{q.between.called(side, q.expression)}, q.spell(q.lead, side)...)}
	}
	args := []string{q.plan(side)}
	if !strings.ContainsAny(args[0], `;"`) {
		args = strings.Fields(args[0])
	}
	if q.open {
		args = append(args, "--from", "0,0")
	}
	if q.figure != "" {
		args = append(args, "--figure", q.figure)
	}
	return &interp.Witness{Command: "cost", Args: args}
}

// times returns the query with its steps taken n times.
func (q query) times(n int) query {
	if len(q.steps) == 1 && n > 1 {
		q.steps = [][]word{append(fixed(notation.Step{Name: q.steps[0][0].text, Times: n}.Words()...), q.steps[0][1:]...)}
	} else {
		q.steps = slices.Repeat(q.steps, n)
	}
	return q
}

// put gives a query to one side, just as the command would.
func (q *query) put(rules *interp.Ruleset, side int) reply {
	if q.command == "eval" {
		x, err := rules.Eval(q.between.called(side, q.expression), q.spell(q.lead, side)...)
		return valueReply(q.expression, x, err)
	}
	if !q.open {
		return answerReply(rules.Cost(q.plan(side)))
	}
	ground, err := board.OpenGround(board.Options{})
	if err == nil && q.figure != "" {
		var figure board.Figure
		if figure, err = board.ParseFigure(q.figure); err == nil {
			ground, err = ground.With(figure)
		}
	}
	if err != nil {
		return answerReply(nil, err)
	}
	return answerReply(rules.CostOn(interp.Start{Map: ground}, q.plan(side)))
}

// An aim is what a witness should show: a difference in the fields whose names start so, or an error.
type aim struct {
	field  string
	errors bool
}

// A strength is how well a query shows a change.
type strength int

const (
	showsNothing strength = iota
	// showsDetail is a difference only in such things as the price of a step that both sides refuse.
	showsDetail
	showsOther
	// showsApart is showsAim with a word that only one side takes.
	showsApart
	showsAim
)

// best is the most that a query can show.
func (q *query) best() strength {
	if q.plan(0) != q.plan(1) || q.between.called(0, q.expression) != q.expression {
		return showsApart
	}
	return showsAim
}

// A proof is a query with what the two sides made of it.
type proof struct {
	query
	replies  [2]reply
	strength strength
}

func (p *proof) convinces() bool { return p != nil && p.strength == showsAim }

func (p *proof) beats(other *proof) bool {
	return p != nil && p.strength > showsNothing && (other == nil || p.strength > other.strength)
}

func (c *comparison) replay(a aim, q query) *proof {
	q.between = c
	p := &proof{query: q, replies: onSides(func(side int) reply { return q.put(c.rules[side], side) })}
	for side, r := range p.replies {
		if r.answer != nil && c.hasRolls() {
			p.replies[side].facts = append(p.replies[side].facts, chanceFact(r.answer.Odds))
		}
	}
	before, after := p.replies[0], p.replies[1]
	for _, f := range before.facts {
		f.field = c.called(1, f.field)
	}
	if before.failed || after.failed {
		if before.failed != after.failed && (a.errors || !before.rejected && !after.rejected) {
			p.strength = []strength{showsOther, q.best()}[count(a.errors)]
		}
		return p
	}
	for _, pair := range p.differences() {
		switch f := either(pair); {
		case f.detail:
			p.strength = max(p.strength, showsDetail)
		case strings.HasPrefix(f.field, a.field) && (a.field == "legal" || a.field == "" || !before.refused && !after.refused):
			p.strength = q.best()
		default:
			p.strength = max(p.strength, showsOther)
		}
	}
	return p
}

// replayAll returns the first query that convinces, or else the best, or nil. It is as short as can be.
func (c *comparison) replayAll(a aim, queries []query) (best *proof) {
	for _, q := range queries {
		if p := c.trim(a, c.shortest(a, q)); p.beats(best) && (!q.shared || p.convinces()) {
			best = p
		}
		if best.convinces() {
			break
		}
	}
	return best
}

// shortest repeats a query's steps just often enough.
func (c *comparison) shortest(a aim, q query) *proof {
	best, enough := c.replay(a, q), 1
	stuck := func(r reply) bool { return r.failed || r.refused }
	for n, last := 1, best; n < q.repeat && best.strength < showsApart && (!stuck(last.replies[0]) || !stuck(last.replies[1])); {
		n = min(2*n, q.repeat)
		if last = c.replay(a, q.times(n)); last.beats(best) {
			best, enough = last, n
		}
	}
	for few := enough / 2; few+1 < enough; {
		n := (few + enough) / 2
		if p := c.replay(a, q.times(n)); p.strength >= best.strength {
			best, enough = p, n
		} else {
			few = n
		}
	}
	return best
}

// trim leaves out each word, wherever it stands, without which both sides say the same as with it.
func (c *comparison) trim(a aim, p *proof) *proof {
	words := distinct(slices.Concat(p.lead, slices.Concat(p.steps...)))
	// Where either would do, what the turn has spent is plainer than what the phase has.
	inPhase := filtered(words, func(w word) bool { return strings.HasPrefix(w.text, "spent_in_phase.") })
	for _, w := range distinct(inPhase, words) {
		if w.of != nil && p.strength > showsNothing && !c.pinned(w) {
			q := p.query
			q.lead = without(q.lead, []word{w})
			q.steps = mapped(q.steps, func(step []word) []word { return without(step, []word{w}) })
			p = c.ifAlike(a, q, p)
		}
	}
	return p
}

// polish trims a plan that gives every value at every step, and counts the steps that repeat.
func (c *comparison) polish(a aim, p *proof) *proof {
	const longest = 40 // of a longer plan, single words are left as they are
	p = c.trim(a, p)
	for i := len(p.steps) - 1; i >= 0 && len(p.steps) <= longest; i-- {
		for _, w := range filtered(p.steps[i], func(w word) bool { return w.of != nil && (i > 0 || !c.pinned(w)) }) {
			q := p.query
			q.steps = slices.Clone(q.steps)
			q.steps[i] = without(q.steps[i], []word{w})
			p = c.ifAlike(a, q, p)
		}
	}
	q := p.query
	q.steps = nil
	for rest := p.steps; len(rest) > 0; {
		n := 1
		for n < len(rest) && slices.Equal(rest[n], rest[0]) {
			n++
		}
		q.steps, rest = append(q.steps, query{steps: rest[:1]}.times(n).steps...), rest[n:]
	}
	return c.ifAlike(a, q, p)
}

// ifAlike returns the proof by a shorter query, if both sides say to that what they said before.
func (c *comparison) ifAlike(a aim, q query, p *proof) *proof {
	if q.command == "cost" && (q.plan(0) == "" || q.plan(1) == "") {
		return p
	}
	short := c.replay(a, q)
	if short.strength >= p.strength && short.says(0) == p.says(0) && short.says(1) == p.says(1) && short.replies[0].refused == p.replies[0].refused {
		return short
	}
	return p
}

// givesSpent reports whether a query starts from an amount spent, which play may never come to.
func (q *query) givesSpent() bool {
	return slices.ContainsFunc(slices.Concat(q.lead, slices.Concat(q.steps...)), func(w word) bool {
		return strings.HasPrefix(w.text, "spent.") || strings.HasPrefix(w.text, "spent_in_phase.")
	})
}

// pinned reports whether a word is one of the user's settings, which a witness keeps to.
func (c *comparison) pinned(w word) bool { return w.of.Role == ir.Input && c.pins[w.of.Name] != nil }

// describe fills in what a change has from its witness.
func (p *proof) describe(change *Change) {
	witnesses := onSides(p.witness)
	words := func(w *interp.Witness) int { return len(strings.Fields(strings.Join(w.Args, " "))) }
	change.Witness, change.Old.Answer, change.New.Answer = witnesses[1], p.says(0), p.says(1)
	switch {
	case slices.Equal(witnesses[0].Args, witnesses[1].Args):
	case words(witnesses[0]) > words(witnesses[1]):
		change.Witness, change.New.Witness = witnesses[0], witnesses[1]
	default:
		change.Old.Witness = witnesses[0]
	}
	change.Test = p.test(change.Summary)
}
