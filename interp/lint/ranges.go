package lint

import (
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp/internal/prove"
)

func needsRangeCheck() check {
	return check{
		code: "needs-range", summary: "`any direction` or `passes over` has no range to use it.",
		reason: "Both are about the cells between a step's start and its end, and a step to a neighbour has none. On\n" +
			"a free grid's map, a move without a `range` goes one cell at a time.",
		finders: []finder{{"moves that lack a range", findShortRanges, 1}},
	}
}

func findShortRanges(p *pass) {
	free := p.m.Grid.Kind == grid.Free
	for _, move := range p.m.Moves {
		// Without a map, a step on a free grid has any length, and may pass over something.
		words, does := "any direction", "goes only to a neighbouring cell"
		if !move.AnyDirection {
			words, does = "passes over", "has no cell to pass over"
		}
		if move.Span.File != p.own || !move.AnyDirection && (!move.PassesOver || free) {
			continue
		}
		switch {
		case move.Nearest == nil && free:
			p.warn(needsRangeCheck, move.NameSpan, "%s has no range, so on a map `any direction` does nothing and it %s; add a line such as `range = 0..6`", move.Name, does)
		case move.Nearest == nil:
			p.warn(needsRangeCheck, move.NameSpan, "%s has no range, so `%s` does nothing and it %s; add a line such as `range = 1..3`", move.Name, words, does)
		case !free && p.always(prove.Scene{Move: move}, func() bool { return p.prover.Eval(move.Farthest).High() < 2 }):
			p.warn(needsRangeCheck, move.RangeSpan, "%s never covers more than one cell, so `%s` does nothing; lengthen the range, or leave that line out", move.Name, words)
		}
	}
}
