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

// findFreeGains warns of free steps in place that count a state up, or down, again and again, where
// that is to the mover's good. A state that free steps turn both ways is a dial, such as a gear.
func findFreeGains(p *pass) {
	for _, move := range p.m.Moves {
		if p.tired() || len(p.m.OnMove[move.Index].Changes) == 0 || !p.freeInPlace(move) || p.latches(move) {
			continue
		}
		for _, changes := range prove.ByState(p.m.OnMove[move.Index].Changes) {
			v := changes[0].State
			if p.tired() || v.Type.Kind != value.Number || v == p.m.Builtin.Facing {
				continue
			}
			up, down := p.freelyTurned(v)
			way := 1
			if down {
				way = -1
			}
			if up != down && p.isGood(v, way, move) {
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

func changesTo(v *ir.Var, clauses *step.Clauses) []*ir.Clause {
	return slices.DeleteFunc(slices.Clone(clauses.Changes), func(c *ir.Clause) bool { return c.State != v })
}

// freelyTurned returns the ways in which free steps in place can take a state.
func (p *pass) freelyTurned(v *ir.Var) (up, down bool) {
	for _, move := range p.m.Moves {
		changes := changesTo(v, p.m.OnMove[move.Index])
		if p.work += 1 + len(move.Clauses); len(changes) == 0 || p.tired() || !p.freeInPlace(move) {
			continue
		}
		p.each(cases.Question{Move: move.Name, Focus: &cases.Focus{Clauses: changes}, Limit: stepWork}, func(f *step.Frame, _ *cases.Case) bool {
			way := shift(f, changes)
			up, down = up || way > 0, down || way < 0
			return !up || !down
		})
	}
	return up, down
}

// isGood reports whether it helps to have a state at one end of its range: some other move is then
// allowed, cheaper or less limited, and none is worse off. If nothing tells, more is taken to be
// better, unless the state only counts how often the move itself is taken.
func (p *pass) isGood(v *ir.Var, way int, by *ir.Move) bool {
	d := &v.Domain
	from, to := d.At(0), d.At(d.Len()-1)
	if value.Compare(to, from) != way {
		from, to = to, from
	}
	better, worse := false, false
	for _, move := range p.m.Moves {
		if move == by || worse {
			continue
		}
		o := p.m.NewOutcome(false)
		p.each(cases.Question{Move: move.Name, Limit: stepWork}, func(f *step.Frame, _ *cases.Case) bool {
			f.Set(v, from)
			a := ease(f, move, o)
			f.Set(v, to)
			b := ease(f, move, o)
			for i := range min(len(a), len(b)) {
				better, worse = better || value.Compare(b[i], a[i]) > 0, worse || value.Compare(b[i], a[i]) < 0
			}
			return !worse
		})
	}
	limitsItself := slices.Contains(p.reads(&cases.Focus{Clauses: p.m.OnMove[by.Index].Forbids}), v)
	return !worse && (better || way > 0 && !limitsItself)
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
	return scores
}

func (p *pass) findGain(move *ir.Move, changes []*ir.Clause, way int) {
	v := changes[0].State
	gains := func(f *step.Frame) bool {
		distance, err := f.Get(p.m.Builtin.Distance)
		return err == nil && value.Sign(distance) == 0 && shift(f, changes) == way
	}
	p.findLoop(move, changes, gains, func(l loop) bool {
		_, once := p.round(l, 1)
		if once == nil {
			return false
		}
		plan, twice := p.round(l, 2)
		if twice == nil || !onlyGains(once.State, twice.State, v.Name, way) || once.Length != twice.Length {
			return false
		}
		f := p.warn(changes[0].Span, "free-gain", "%s %s %s each time, and can be repeated for nothing; give it a cost, or forbid a second one",
			move.Name, map[int]string{1: "raises", -1: "lowers"}[way], v.Name)
		f.Witness, f.plays, f.near = costWitness(plan), true, move.Clauses
		return true
	})
}

// onlyGains reports whether one state has gone that way, and nothing else has changed to pay for it.
func onlyGains(before, after interp.Values, name string, way int) bool {
	for i, state := range before {
		if state.Name == name && value.Compare(after[i].Value, state.Value) != way || state.Name != name && after[i] != state {
			return false
		}
	}
	return true
}
