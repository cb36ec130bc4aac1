package lint

import (
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

func freeMovementCheck() check {
	return check{
		code: "free-movement", summary: "A move can be repeated without end, for nothing.",
		reason: "One turn then crosses any map. The witness repeats the move, or a loop of several moves, and\n" +
			"lint has seen it come back to a position that it was in before. A step that calls for a check or has\n" +
			"an effect is not free, and nor is one that is free only on a slope, which must end.",
		finders: []finder{{"free movement", findFreeMovement, 1}},
	}
}

// findFreeMovement warns of a move that can cover any distance within one phase, for nothing.
func findFreeMovement(p *pass) {
	distance := p.m.Builtin.Distance
	for _, move := range p.m.Chosen() {
		// The least distance there is to speak of; a proof cannot start just above 0.
		scene := p.levelScene(move)
		scene.Between = map[*ir.Var][2]value.Value{distance: {value.Frac(1, math.MaxInt16+1), value.Impassable()}}
		if p.exhausted() || move.Along != nil || p.always(scene, func() bool { return p.prover.OutOfRange() || p.paid(move) }) || p.latches(move) || p.runsOut(move) {
			continue
		}
		moving := func(f *step.Frame) bool {
			x, err := f.Get(distance)
			return err == nil && value.Sign(x) > 0
		}
		p.findLoop(move, nil, moving, func(l loop) bool {
			plan, endless := p.endless(l)
			if endless {
				f := p.warn(freeMovementCheck, move.NameSpan,
					"%s can be repeated without end and costs nothing, so one turn can go any distance; give it a cost, or a `minimum`", move.Name)
				f.Witness, f.plays, f.near = costWitness(plan), true, priceClauses(p.m.OnMove[move.Index])
			}
			return endless
		})
	}
}

// runsOut reports whether each step of a move counts some state toward the end of its range, and no
// move counts it back.
func (p *pass) runsOut(move *ir.Move) bool {
	return slices.ContainsFunc(move.Clauses, func(c *ir.Clause) bool {
		if c.Kind != ir.Add || !unconditional(c) || c.State.Clamped || c.State == p.m.Builtin.Facing || c.Value.Op != ir.OpConst {
			return false
		}
		way := value.Sign(c.Value.Value)
		return way != 0 && !p.changedBy(c.State, func(other *ir.Clause) bool {
			return other.Kind == ir.Set || other.Value.Op != ir.OpConst || value.Sign(other.Value.Value) != way
		})
	})
}

// endless reports whether a loop comes back to a position that it has been in, and so can go on for
// ever. The plan shows it a good many times.
func (p *pass) endless(l loop) (plan string, ok bool) {
	const period = 24 // a multiple of every short cycle, such as of diagonals or of facings
	shown := 100
	if len(l.body) > 1 {
		shown = 5
	}
	plan, first := p.round(l, shown)
	if first == nil {
		return "", false
	}
	for _, times := range [...]int{100, 2000} {
		_, a := p.round(l, times)
		if a == nil {
			break
		}
		if _, b := p.round(l, times+period); b != nil && slices.Equal(a.State, b.State) {
			return plan, value.Compare(b.Length, a.Length) > 0
		}
	}
	return "", false
}
