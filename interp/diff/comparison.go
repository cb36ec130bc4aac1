package diff

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

// A comparison is two rulesets met by name. Of every pair in this package, 0 is the old side and 1
// the new. One goroutine builds it and asks its questions; then many may answer them.
type comparison struct {
	ctx    context.Context
	rules  [2]*interp.Ruleset
	m      [2]*step.Machine
	space  *cases.Space
	shapes *shapes
	edits  []Edit
	// renames are in force in m, where the old side has the new names, but not in rules.
	renames []Rename

	// moves are those of allMoves that the options leave.
	allMoves, moves       [][2]*ir.Move
	narrowed, hasSettings bool
	pools                 [][2]*ir.Pool
	// states are those that both sides have.
	states [][2]*ir.Var
	calls  []call
	// forced names the moves that no side lets a plan choose, and forcible those that a then calls for.
	forced, forcible map[string]bool
	causes           [2]func() []cases.Cause
	// pins are the settings, and whatever else must not vary.
	pins map[string][]value.Value
	// apart holds the variables whose two domains share no value. Each side keeps its own default.
	apart map[*cases.Variable]bool

	// stepScenes, legal and read remember stepScene, legalStep and everyRead.
	stepScenes map[[2]*ir.Move]*scene
	legal      map[*ir.Move][]word
	read       map[*cases.Variable]bool

	questions []*question
	unasked   int
	// found are the changes that take no enumeration.
	found            []*finding
	notes, unsettled []string
	// stacked is a note on cells of several terrains, for where nothing else differs.
	stacked string
}

var errNoRules = errors.New("there are no rules; get a Ruleset from interp.Load or interp.Compile")

func loaded(r *interp.Ruleset) bool { return r != nil && r.Program() != nil }

func newComparison(ctx context.Context, before, after *interp.Ruleset, o Options) (*comparison, error) {
	if !loaded(before) || !loaded(after) {
		return nil, errNoRules
	}
	c := &comparison{
		ctx: ctx, rules: [2]*interp.Ruleset{before, after}, pins: map[string][]value.Value{}, apart: map[*cases.Variable]bool{},
		stepScenes: map[[2]*ir.Move]*scene{}, legal: map[*ir.Move][]word{}, hasSettings: len(o.Settings) > 0,
	}
	c.edits, c.renames = edits(before, after), Renames(before, after)
	before, err := c.meetRenamed()
	if err != nil {
		return nil, err
	}
	// Each side gets variables for the parameters of formulas, so the rules are copied.
	r := [2]*ir.Ruleset{new(*rulesOf(before)), new(*rulesOf(after))}
	c.expandCalls([2]*lang.Program{before.Program(), after.Program()}, r)
	c.m = onSides(func(side int) *step.Machine {
		addAmountsOwed(r[side])
		addSecondTerrains(r[side])
		return step.New(r[side])
	})
	c.space = cases.NewSpace(c.m[0], c.m[1])
	c.shapes = newShapes(c.space)
	c.allMoves = byName(r[0].Moves, r[1].Moves)
	c.findForced()
	c.pools = byName(r[0].Pools, r[1].Pools)
	for _, v := range c.space.Variables {
		pair := [2]*ir.Var(v.Sides)
		if !both(pair) {
			continue
		}
		if pair[0].Role == ir.State && pair[1].Role == ir.State {
			c.states = append(c.states, pair)
		}
		c.apart[v] = !overlap(&pair[0].Domain, &pair[1].Domain)
	}
	if len(shared(ir.Names(r[0].Phases), ir.Names(r[1].Phases))) == 0 {
		c.apart[c.space.Of(r[0].Builtin.Phase)] = true
	}
	if c.m[0].MayBlock() != c.m[1].MayBlock() {
		// Only one side has a cell that blocks a line, so no map has one for both.
		c.pins[r[0].TerrainProperties[0].Crossed.Name] = []value.Value{{}}
	}
	return c, cmp.Or(c.pin(o.Settings), c.narrow(o.Moves))
}

// pin fixes each setting on the sides that have its name.
func (c *comparison) pin(settings []string) error {
	for _, word := range settings {
		var unknown error
		known := false
		for _, m := range c.m {
			given, err := plan.Settings(m, []string{c.setting(1, word)})
			if code(err) == "unknown-name" {
				unknown = err
				continue
			} else if err != nil {
				return err
			}
			for _, s := range given {
				c.pins[s.Var.Name] = []value.Value{s.Value}
			}
			known = true
		}
		if !known {
			return unknown
		}
	}
	return nil
}

func (c *comparison) narrow(moves []string) error {
	if c.moves, c.narrowed = c.allMoves, len(moves) > 0; !c.narrowed {
		return nil
	}
	names, wanted := mapped(c.allMoves, func(pair [2]*ir.Move) string { return either(pair).Name }), map[string]bool{}
	for _, name := range moves {
		i, err := plan.Pick("move", name, names)
		if err != nil {
			return err
		}
		wanted[names[i]] = true
	}
	c.moves = filtered(c.allMoves, func(pair [2]*ir.Move) bool { return wanted[either(pair).Name] })
	return nil
}

// ask adds a question, unless what it is about cannot differ.
func (c *comparison) ask(q *question) {
	if q.delta != nil && !c.full() {
		c.questions = append(c.questions, q)
	}
}

// full reports whether no more can be asked, and counts what is passed over for that.
func (c *comparison) full() bool {
	full := len(c.questions) >= mostQuestions || c.ctx.Err() != nil
	c.unasked += count(full)
	return full
}

// names lists the variables that a focus names, on either side.
func (c *comparison) names(focus *cases.Focus) map[*cases.Variable]bool {
	return setOf(mapped(ir.Reads(focus.Roots()...), c.space.Of))
}

// reads is names with the amounts spent, which go together and make up what is left.
func (c *comparison) reads(focus *cases.Focus) map[*cases.Variable]bool {
	read := c.names(focus)
	for _, m := range c.m {
		for _, pool := range m.Pools {
			spent, inPhase := c.space.Of(pool.Spent), c.space.Of(pool.SpentInPhase)
			if read[c.space.Of(pool.Left)] || read[spent] || read[inPhase] {
				read[spent], read[inPhase] = true, true
			}
		}
	}
	return read
}

// readsLeft reports whether a focus reads what is left of a pool, which its own text does not show.
func (c *comparison) readsLeft(focus *cases.Focus) bool {
	read := c.reads(focus)
	return slices.ContainsFunc(slices.Concat(c.m[0].Pools, c.m[1].Pools), func(p *ir.Pool) bool { return read[c.space.Of(p.Left)] })
}

func focusOn(lists ...[]*ir.Clause) *cases.Focus {
	return &cases.Focus{Clauses: slices.Concat(lists...)}
}

func join(focuses ...*cases.Focus) *cases.Focus {
	all := &cases.Focus{}
	for _, f := range focuses {
		if f != nil {
			all.Clauses, all.Exprs = append(all.Clauses, f.Clauses...), append(all.Exprs, f.Exprs...)
		}
	}
	all.Clauses, all.Exprs = distinct(all.Clauses), distinct(all.Exprs)
	return all
}
