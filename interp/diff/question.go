package diff

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

// A question is one aspect of play that is written differently on the two sides.
type question struct {
	aspect string
	// topic is the subject of its sentences, or empty for the move's name. lead and unit stand
	// before and after the values, and none is the word for an outcome that is absent. A limit
	// that is impassable is called unlimited, or else "no limit".
	topic, lead, unit, none, unlimited string
	scale                              scale
	// direction, if not nil, weighs outcomes that a scale cannot.
	direction              func([2]outcome) string
	declarative, secondary bool
	// percent is whether its numbers are chances.
	percent bool

	// pool is the one that a price or a limit is of.
	pool string

	// stage, if not nil, sets up each case, and returns false for one that the question is not about.
	stage func(t *trial) bool
	delta *delta
	// focus is all that look may evaluate.
	focus *cases.Focus
	look  func(t *trial, side int) outcome

	// inOutcome is look for a check or an effect, in a step that has been played.
	inOutcome func(side int, o *step.Outcome) outcome
	// scenes are where a difference may show. If there are several, look says the same in all.
	scenes []*scene
	// shows, if not nil, reports whether the rest of the case lets a difference reach an answer.
	// It may say yes wrongly, since a witness must follow, but never no.
	shows func(t *trial) bool
	// queries suggests witnesses for a case that shows, the most natural first.
	queries func(t *trial, given []word) []query
	// field starts the names of the answer's fields in which the difference should be seen.
	field string
	// needsMap marks what may show only on a map, and so may lack a witness.
	needsMap bool
}

// A scene is a step of one move, a mover at rest, or a lone expression.
type scene struct {
	move [2]*ir.Move
	lone bool
	// clauses are the move's, gates the forbids that both sides have, and own the rest.
	clauses [2]*step.Clauses
	gates   []*ir.Clause
	own     [2][]*ir.Clause
	// focus is what a whole step may evaluate.
	focus *cases.Focus
}

func (s *scene) name() string {
	if move := either(s.move); move != nil {
		return move.Name
	}
	return ""
}

// ranges is what the range of the move is worked out from.
func (s *scene) ranges() *cases.Focus {
	return &cases.Focus{Exprs: []*ir.Expr{s.move[0].Nearest, s.move[0].Farthest, s.move[1].Nearest, s.move[1].Farthest}}
}

// A trial is the frames of the two sides in one case.
type trial struct {
	*comparison
	*scene
	f  [2]*step.Frame
	o  [2]*step.Outcome
	at *cases.Case
	// gates are the scene's, then each side's own forbids.
	gates []gate
	backjump
	// seen is what the question's look gave, and met the conditions that were tried on the way to the edit.
	seen [2]outcome
	met  []truth
}

// A truth is whether a condition held. quoted has its words for a name.
type truth struct {
	quoted *cases.Variable
	holds  bool
}

// outcome returns a side's step outcome, emptied.
func (t *trial) outcome(side int) *step.Outcome {
	t.o[side].Clear()
	return t.o[side]
}

// A result is the answer to a question.
type result struct {
	found     []*finding
	cases     int
	work      int
	bounds    []cases.Bound
	unsettled []string
	outOfWork bool
}

// An inquiry is the work on one question.
type inquiry struct {
	*comparison
	*question
	walker *cases.Walker
	result
}

func (c *comparison) answer(q *question, limit int) result {
	in := &inquiry{comparison: c, question: q, walker: c.space.NewWalker()}
	table := newTable()
	// What cannot show is left out of the sentences case by case. But a limit is the same for many
	// moves, and is worth stating even where no step fits under it, so it need only show somewhere.
	inline, focus := len(q.scenes) == 1 && q.aspect != "budget", q.focus
	for _, s := range q.scenes {
		focus = join(focus, s.focus)
	}
	lefts := in.leftovers()
	cover := in.walk(q.scenes[0], cases.Question{Focus: focus, Limit: limit * 3 / 4}, func(t *trial, c *cases.Case) bool {
		if lefts.repeats(t, c) {
			return true
		}
		differs := in.differs(t)
		switch depth := len(c.Picks()); {
		case !c.Real():
		case !differs && (t.seen[0].kind != refused || q.aspect == "legality" && t.o[0].Refusal.Reason != step.Impassable):
			table.addSame(c.Picks(), t.met)
		case differs && (!inline || in.showsIn(t, c, depth)):
			table.addDifferent(c.Picks(), depth, t.met, t.seen, in.weigh(t.seen))
			c.Settle(depth)
		}
		return true
	})
	if in.bounds = cover.Bounds; cover.Sampled {
		in.outOfWork = true
		in.unsettle("too many cases to try them all, so %d were tried", cover.Cases)
	}
	in.markColumns(table)
	groups := table.groups(cover.Sampled)
	lefts.markSkipped(groups)
	for i, g := range groups {
		if f := in.prove(g, max(limit-in.work, limit/4)/(len(groups)-i)); f != nil {
			f.when, f.Effect = in.condition(g, focus), in.effect(g)
			in.result.found = append(in.result.found, f)
		}
	}
	return in.result
}

// differs looks at both sides, where the case touches what was edited.
func (in *inquiry) differs(t *trial) bool {
	if t.seen, t.met = [2]outcome{}, t.met[:0]; in.stage != nil && !in.stage(t) || !in.delta.touched(t, nil) {
		return false
	}
	t.seen = [2]outcome{in.look(t, 0), in.look(t, 1)}
	return t.seen[0].differs(t.seen[1])
}

func (in *inquiry) weigh(o [2]outcome) string {
	if in.direction != nil && o[0].kind == valued && o[1].kind == valued {
		return in.direction(o)
	}
	return in.scale.direction(o)
}

func (in *inquiry) unsettle(format string, args ...any) {
	what := fmt.Sprintf("%s (%s): ", cmp.Or(in.topic, in.scenes[0].name()), in.aspect)
	in.result.unsettled = distinct(in.result.unsettled, []string{what + fmt.Sprintf(format, args...)})
}

// walk goes through the cases of a scene. Nothing is spent in them, unless an expression asks.
func (in *inquiry) walk(s *scene, q cases.Question, visit func(*trial, *cases.Case) bool) cases.Coverage {
	t := in.newTrial(s, in.walker)
	if in.readsLeft(q.Focus) {
		q.Focus = join(q.Focus, in.limits(s.move))
	}
	read, phase, keep := in.reads(q.Focus), in.space.Of(in.m[0].Builtin.Phase), q.Keep
	q.Keep = func(v *cases.Variable) bool {
		return in.apart[v] || v.Var().Role == ir.Ledger && v != phase && !read[v] || keep != nil && keep(v)
	}
	debts := in.debts(in.names(in.focus))
	for _, d := range debts {
		q.Focus = join(q.Focus, &cases.Focus{Exprs: []*ir.Expr{reading(d.amount.Var())}})
	}
	if q.Only == nil {
		q.Only = in.pins
	} else {
		maps.Copy(q.Only, in.pins)
	}
	q.Move, q.Lone, q.Limit = s.name(), s.lone, max(q.Limit, 1)
	cover := in.walker.Each(in.ctx, q, func(c *cases.Case) bool {
		t.at = c
		for _, d := range debts {
			d.owe(t)
		}
		return visit(t, c)
	})
	in.work += cover.Work
	in.cases += cover.Cases
	return cover
}

// newTrial prepares the walk of a scene.
func (c *comparison) newTrial(s *scene, w *cases.Walker) *trial {
	t := &trial{comparison: c, scene: s, f: [2]*step.Frame(w.Frames), backjump: backjump{walker: w}}
	t.o = onSides(func(side int) *step.Outcome { return c.m[side].NewOutcome(false) })
	if s.move[0] == nil {
		return t
	}
	for i, forbids := range [][]*ir.Clause{s.gates, s.own[0], s.own[1]} {
		for _, forbid := range forbids {
			alone := []*ir.Clause{forbid}
			t.gates = append(t.gates, gate{step.Clauses{Forbids: alone}, count(i == 2), c.deciders(focusOn(alone))})
		}
	}
	t.priced = c.affordance(s)
	return t
}

// blame returns the lines at which the case at hand differs: those that were edited, if any were.
func (in *inquiry) blame(t *trial) [2][]Line {
	var spans [2][]source.Span
	in.delta.touched(t, &spans)
	edited := onSides(func(side int) []source.Span {
		return filtered(spans[side], func(s source.Span) bool { return wasEdited(in.edits, side, s.Place()) })
	})
	if len(edited[0])+len(edited[1]) > 0 {
		spans = edited
	}
	return [2][]Line{linesAt(spans[0]), linesAt(spans[1])}
}
