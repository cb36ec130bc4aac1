package diff

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
)

// The bounds on the search for one witness: cases that are replayed, those of them that are unlikely
// to be convincing, cases passed over once there is a witness of some kind, and repeats of a step.
const (
	mostReplays  = 24
	mostUnlikely = 3
	mostPassed   = 20_000
	mostRepeats  = 512
)

// prove looks for a witness to a group. It returns nil if none of the group's cases can show, and
// also, after recording that as unsettled, if it cannot tell.
func (in *inquiry) prove(g *group, limit int) *finding {
	plain := plainest(g.members)
	tries := []map[string][]value.Value{g.only(g.exactly(plain.row, false)), g.only(g.box), g.first}
	if g.cut {
		tries = append(tries, nil)
	}
	s := witnessSearch{inquiry: in, group: g, limit: limit}
	for i, only := range tries {
		// The later tries may find a case of another sentence, which serves only if this one has none.
		const within = 2
		if i == within && s.best != nil && s.best.strength > showsDetail {
			break
		}
		for _, scene := range in.scenes {
			if !s.best.convinces() && in.ctx.Err() == nil {
				s.search(scene, only)
			}
		}
	}
	switch {
	case s.best != nil || s.shown:
	case s.sampled:
		in.outOfWork = true
		in.unsettle("it differs (%s), and there are too many cases to tell whether that ever shows", in.effect(g))
		return nil
	default:
		return nil
	}
	in.blameEntries(g, &s.lines)
	f := &finding{topic: in.topic, declarative: in.declarative, secondary: in.secondary, pool: in.pool, example: g.first, proof: s.best, Change: Change{
		Aspect: in.aspect, NeedsMap: s.best == nil && in.needsMap, Direction: g.direction, Moves: movesOf(in.scenes), Old: Side{Lines: s.lines[0]}, New: Side{Lines: s.lines[1]},
	}}
	if slices.ContainsFunc(f.Moves, func(move string) bool { return in.forcible[move] }) && !f.declarative {
		f.Direction = Neither // whether a forced step is taken decides where the mover ends up
	}
	f.aim, f.ofPlay = in.aimFor(plain.seen), !slices.Contains([]string{"default", "report", "formula", "grid", "map"}, in.aspect)
	for _, d := range g.members {
		f.frees = f.frees || in.aspect == "price" && slices.Contains(d.seen[:], amount(value.Int(0), nil))
		f.reach += d.share * float64(len(in.scenes))
	}
	return f
}

// blameEntries adds the lines of the other terrains, table rows and the like that a group is about.
func (in *inquiry) blameEntries(g *group, lines *[2][]Line) {
	const work = 2000
	tried := 0
	for i, c := range g.columns {
		parts := g.partition(i)
		for x := 0; c.key && x < len(c.alike); x++ {
			for _, entry := range c.alike[x] {
				if parts[int32(x)] == nil || tried == mostParts {
					break
				}
				only := g.only(g.exactly(plainest(parts[int32(x)]).row, false))
				only[c.Name], tried = []value.Value{entry}, tried+1
				in.walk(in.scenes[0], cases.Question{Focus: in.focus, Only: only, Limit: work}, func(t *trial, _ *cases.Case) bool {
					differs := in.differs(t)
					for side := 0; differs && side < len(lines); side++ {
						lines[side] = mergeLines(lines[side], in.blame(t)[side])
					}
					return !differs
				})
			}
		}
	}
}

func (q *question) aimFor(seen [2]outcome) aim {
	return aim{field: q.field, errors: seen[0].kind == broken || seen[1].kind == broken}
}

type witnessSearch struct {
	*inquiry
	group *group
	limit int

	best  *proof
	lines [2][]Line
	// shown is whether a case could show, and sampled whether one that can may have been missed.
	shown, sampled bool
}

func (s *witnessSearch) search(where *scene, only map[string][]value.Value) {
	var replays, passed int
	var unlikely [2]int
	q := cases.Question{Focus: join(s.focus, where.focus), Only: only, Limit: s.limit / len(s.scenes)}
	cover := s.walk(where, q, func(t *trial, c *cases.Case) bool {
		if passed += count(s.best != nil); passed > mostPassed {
			return false
		}
		if !s.differs(t) || likenessOf(t.seen, s.weigh(t.seen)) != s.group.likeness || !s.showsIn(t, c, len(c.Picks())) {
			return true
		}
		// A witness is likely where both sides take the step or, if legality is at stake, one does.
		if taken := t.takers(); taken == 0 || taken == 1 && s.field != "legal" {
			if unlikely[taken]++; unlikely[taken] > mostUnlikely {
				return true
			}
		}
		lines := s.blame(t)
		if p := s.replayAll(s.aimFor(t.seen), s.queries(t, t.words(c))); p.beats(s.best) {
			s.best, s.lines = p, lines
		} else if !s.shown {
			s.lines = lines
		}
		s.shown, replays = true, replays+1
		return !s.best.convinces() && replays < mostReplays
	})
	s.sampled = s.sampled || cover.Sampled
}

// takers plays the whole step, so that the case has a value for all that a plan will read. It returns
// how many sides can afford it.
func (t *trial) takers() int {
	if t.move[0] == nil {
		return len(t.f)
	}
	return count(t.play(0) != refused) + count(t.play(1) != refused)
}

// words returns the picks of a case as a plan gives them, the facts of the step first.
func (t *trial) words(c *cases.Case) []word {
	picks := filtered(c.Picks(), func(p cases.Pick) bool { return !strings.HasSuffix(p.Name, owedSuffix) })
	b := &t.m[0].Builtin
	angle := func(v *ir.Var) (degrees int64, picked bool) {
		i := slices.IndexFunc(picks, func(p cases.Pick) bool { return p.Sides[0] == v })
		if i >= 0 {
			degrees, _ = value.Whole(picks[i].Value)
		}
		return degrees, i >= 0
	}
	// A plan gives one of the two, and its bearing turns clockwise.
	if direction, picked := angle(b.Direction); picked {
		facing, _ := angle(b.Facing)
		spare := b.Bearing
		if bearing, picked := angle(b.Bearing); picked && (facing+bearing)%360 == direction {
			spare = b.Direction
		}
		picks = slices.DeleteFunc(picks, func(p cases.Pick) bool { return p.Sides[0] == spare })
	}
	slices.SortStableFunc(picks, func(p, q cases.Pick) int { return count(p.Var().Lasts()) - count(q.Var().Lasts()) })
	return mapped(picks, func(p cases.Pick) word {
		return word{text: notation.Setting(p.Name, p.Value), of: p.Var(), lacks: [2]bool{p.Sides[0] == nil, p.Sides[1] == nil}}
	})
}

// order is the scene's step with its words: the move, or at rest the end of the turn.
func (t *trial) order(given []word) []word {
	if t.move[0] == nil && t.move[1] == nil {
		return append(fixed("end"), given...)
	}
	return append(fixed(t.name()), given...)
}

// oneStep suggests the step itself. Where that gives state that one side lacks or names otherwise, taking it a few times
// may lead there with words that both know.
func oneStep(t *trial, given []word) (queries []query) {
	known := filtered(given, func(w word) bool {
		return w.lacks == [2]bool{} && t.setting(0, w.text) == w.text || w.of.Role != ir.State
	})
	if len(known) < len(given) {
		queries = append(queries, query{command: "cost", steps: [][]word{t.order(known)}, repeat: 8, shared: true})
	}
	return append(queries, query{command: "cost", steps: [][]word{t.order(given)}, repeat: 2})
}

func repeatedStep(t *trial, given []word) []query {
	return []query{{command: "cost", steps: [][]word{t.order(given)}, repeat: mostRepeats}}
}

// withSpent suggests the step with so much spent already.
func withSpent(t *trial, given []word, ledger *ir.Var, amounts ...value.Value) []query {
	given = filtered(given, func(w word) bool { return w.of.Name != ledger.Name })
	return mapped(amounts, func(spent value.Value) query {
		return query{command: "cost", steps: [][]word{append(t.order(given), fixed(notation.Setting(ledger.Name, spent))...)}}
	})
}

// endings suggests ways to end the phase or the turn. An answer shows state from before the last
// resets, so it may take a second ending to show those.
func endings(t *trial, given []word) []query {
	var queries []query
	for _, first := range []string{"end", "next"} {
		queries = append(queries, query{command: "cost", steps: [][]word{append(fixed(first), given...)}, repeat: 3})
	}
	phase, err := t.f[0].Phase()
	if err != nil || phase.Times == nil {
		return queries
	}
	// Only the last repeat of a phase ends the turn, and a plan must walk there.
	times, _ := t.f[0].Get(t.m[0].Times[phase.Index])
	if before := minus(times, value.Int(1)); value.Sign(before) > 0 {
		settled := filtered(given, func(w word) bool { return w.of.Role == ir.Input || w.of == t.m[0].Builtin.Phase })
		queries = append(queries, query{command: "cost", steps: [][]word{
			append(fixed(notation.Step{Name: notation.Next, Times: int(before.Float64())}.Words()...), settled...), append(fixed("next"), given...), fixed("next"),
		}})
	}
	return queries
}

// crookedSteps suggests steps across open ground that follow no line of the grid.
func crookedSteps(t *trial, given []word) []query {
	given = filtered(given, func(w word) bool { return w.of.Role != ir.Ground && w.of.Role != ir.Fact })
	n := int(t.cells())
	cells := []grid.Cell{{X: n, Y: 1}, {X: n, Y: 0}, {X: n - 1, Y: 1}, {X: 1, Y: n - 1}, {X: 1, Y: -n}, {X: 1, Y: 1 - n}, {X: n, Y: -1}}
	return mapped(cells, func(to grid.Cell) query {
		return query{command: "cost", open: true, steps: [][]word{append(fixed(t.name(), "@"+to.String()), given...)}}
	})
}
