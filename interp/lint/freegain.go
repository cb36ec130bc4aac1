package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
)

func freeGainCheck() check {
	return check{
		code: "free-gain", summary: "Free steps in place can be repeated to gain something.",
		reason: "A player will always take them until the state is at its best, so the state limits nothing. A change\n" +
			"is a gain if it makes another move legal, cheaper or less limited, or spares a check; where nothing\n" +
			"tells, more counts as better. A state that free steps turn both ways, such as a gear, is left alone,\n" +
			"and so is a count that resets and by which a `forbid` rations the move.",
		finders: []finder{{"free gains", findFreeGains, 1}},
	}
}

// findFreeGains warns of free steps in place that count a state up, or down, again and again, where
// that is to the mover's good. A state that free steps turn both ways is a dial, such as a gear.
func findFreeGains(p *pass) {
	for _, move := range p.m.Chosen() {
		if p.exhausted() || len(p.m.OnMove[move.Index].Changes) == 0 || !p.freeInPlace(move) || p.latches(move) {
			continue
		}
		for _, changes := range prove.ByState(p.m.OnMove[move.Index].Changes) {
			v := changes[0].State
			if p.exhausted() || v.Type.Kind != value.Number || v == p.m.Builtin.Facing {
				continue
			}
			up, down := p.freelyTurned(v)
			way := 1
			if down {
				way = -1
			}
			if up != down && !p.rationed(v, way, move) && p.isGood(v, way, move) {
				p.findGain(move, changes, way)
			}
		}
	}
}

// freeInPlace reports whether a move may cost nothing in place.
func (p *pass) freeInPlace(move *ir.Move) bool {
	scene := p.levelScene(move)
	scene.Only[p.m.Builtin.Distance] = []value.Value{{}}
	return !p.always(scene, func() bool { return p.prover.OutOfRange() || p.paid(move) })
}

// shift returns which way some changes take their state: -1, 0 or 1.
func shift(f *step.Frame, changes []*ir.Clause) int {
	changed, err := f.Changes(changes)
	if err != nil || len(changed) == 0 {
		return 0
	}
	after := changed[0].Value
	before, _ := f.Get(changes[0].State)
	return value.Compare(after, before)
}

// shifts reports whether some changes can take their state one way, in a step of a move or at rest.
func (p *pass) shifts(move string, changes []*ir.Clause, way int) bool {
	return len(changes) > 0 && p.each(cases.Question{Move: move, Focus: &cases.Focus{Clauses: changes}, Limit: stepWork}, func(f *step.Frame, _ *cases.Case) bool {
		return shift(f, changes) != way
	}).Stopped && !p.exhausted()
}

// shiftsInPlace returns a test for a step in place in which some changes take their state one way.
func (p *pass) shiftsInPlace(changes []*ir.Clause, way int) func(*step.Frame) bool {
	return func(f *step.Frame) bool {
		distance, err := f.Get(p.m.Builtin.Distance)
		return err == nil && value.Sign(distance) == 0 && shift(f, changes) == way
	}
}

func changesTo(v *ir.Var, clauses *step.Clauses) []*ir.Clause {
	return slices.DeleteFunc(slices.Clone(clauses.Changes), func(c *ir.Clause) bool { return c.State != v })
}

// freelyTurned returns the ways in which free steps in place can take a state.
func (p *pass) freelyTurned(v *ir.Var) (up, down bool) {
	for _, move := range p.m.Moves {
		changes := changesTo(v, p.m.OnMove[move.Index])
		if p.work += 1 + len(move.Clauses); len(changes) == 0 || p.exhausted() || !p.freeInPlace(move) {
			continue
		}
		up, down = up || p.shifts(move.Name, changes, 1), down || p.shifts(move.Name, changes, -1)
	}
	return up, down
}

// limitsItself reports whether a move's forbids read a state.
func (p *pass) limitsItself(v *ir.Var, move *ir.Move) bool {
	return slices.Contains(p.reads(clausesFocus(p.m.OnMove[move.Index].Forbids)), v)
}

// rationed reports whether a state counts the times that a move is allowed in a phase or turn.
func (p *pass) rationed(v *ir.Var, way int, move *ir.Move) bool {
	return v.Resets != 0 && p.limitsItself(v, move) && !p.changedBy(v, func(c *ir.Clause) bool {
		return c.Kind == ir.Set || c.Value.Op != ir.OpConst || value.Sign(c.Value.Value) != way
	})
}

// isGood reports whether it helps to have a state at one end of its range. If nothing tells, more is
// taken to be better, unless the state only counts how often the move itself is taken.
func (p *pass) isGood(v *ir.Var, way int, by *ir.Move) bool {
	better, worse := p.weigh(v, way, by)
	return !worse && (better || way > 0 && !p.limitsItself(v, by))
}

// weigh reports whether, with a state at one end of its range, some other move or the end of the turn
// is better off than at the other end, and whether one is worse off.
func (p *pass) weigh(v *ir.Var, way int, by *ir.Move) (better, worse bool) {
	d := &v.Domain
	from, to := d.At(0), d.At(d.Len()-1)
	if value.Compare(to, from) != way {
		from, to = to, from
	}
	compare := func(move string, score func(*step.Frame) []value.Value) {
		p.each(cases.Question{Move: move, Limit: stepWork}, func(f *step.Frame, _ *cases.Case) bool {
			f.Set(v, from)
			a := score(f)
			f.Set(v, to)
			b := score(f)
			for i := range min(len(a), len(b)) {
				better, worse = better || value.Compare(b[i], a[i]) > 0, worse || value.Compare(b[i], a[i]) < 0
			}
			return !worse
		})
	}
	o := p.m.NewOutcome(false)
	for _, move := range p.m.Moves {
		if move != by && !worse {
			compare(move.Name, func(f *step.Frame) []value.Value { return ease(f, move, o) })
		}
	}
	checks := slices.Concat(p.m.AfterPhase.Checks, p.m.AfterTurn.Checks)
	compare("", func(f *step.Frame) []value.Value { return []value.Value{safety(f, checks)} })
	return better, worse
}

// safety returns a number that is the higher, the fewer of some checks are called for.
func safety(f *step.Frame, checks []*ir.Clause) value.Value {
	called, _ := f.Events(checks, nil)
	return value.Int(-int64(len(called)))
}

// ease returns numbers that are the higher, the better a move is off.
func ease(f *step.Frame, move *ir.Move, o *step.Outcome) []value.Value {
	if !moveAct(move).allowed(f, o) {
		return []value.Value{value.Int(0)}
	}
	scores := []value.Value{value.Int(1)}
	for _, pool := range f.M.Pools {
		price, _ := f.Price(f.M.OnMove[move.Index], pool, o)
		saved, _ := value.Neg(price)
		left, _ := f.Left(pool)
		scores = append(scores, saved, left.Amount)
	}
	return append(scores, safety(f, f.M.OnMove[move.Index].Checks))
}

func (p *pass) findGain(move *ir.Move, changes []*ir.Clause, way int) {
	v := changes[0].State
	p.findLoop(move, changes, p.shiftsInPlace(changes, way), func(l loop) bool {
		_, once := p.round(l, 1)
		if once == nil {
			return false
		}
		plan, twice := p.round(l, 2)
		if twice == nil || once.Length != twice.Length || !p.onlyGains(once.State, twice.State, v.Name, way, move) {
			return false
		}
		f := p.warn(freeGainCheck, changes[0].Span, "%s %s %s each time, and can be repeated for nothing; give it a cost, or forbid a second one",
			move.Name, map[int]string{1: "raises", -1: "lowers"}[way], v.Name)
		f.Witness, f.plays, f.near = costWitness(plan), true, move.Clauses
		return true
	})
}

// onlyGains reports whether one state has gone that way, and nothing else has changed but for the better.
func (p *pass) onlyGains(before, after interp.Values, name string, way int, by *ir.Move) bool {
	for i, state := range before {
		switch at := slices.IndexFunc(p.m.States, func(v *ir.Var) bool { return v.Name == state.Name }); {
		case state.Name == name:
			if value.Compare(after[i].Value, state.Value) != way {
				return false
			}
		case after[i] == state:
		case at < 0 || value.KindOf(state.Value) != value.Number:
			return false
		default:
			if better, worse := p.weigh(p.m.States[at], value.Compare(after[i].Value, state.Value), by); !better || worse {
				return false
			}
		}
	}
	return true
}
