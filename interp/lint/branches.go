package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/prove"
)

func hiddenBranchCheck() check {
	return check{
		code: "hidden-branch", summary: "An earlier `if` takes every case that a branch is for.",
		reason: "An `if` takes the first branch whose condition holds, so the narrowest condition must come first. A\n" +
			"last `else` after conditions that share out every case between them is left alone.",
		finders: []finder{{"hidden branches", findHiddenBranches, 1}},
	}
}

// A fork is an earlier condition, with the answer that leads to a branch.
type fork struct {
	condition *ir.Expr
	answer    bool
}

func findHiddenBranches(p *pass) {
	for _, root := range p.written() {
		p.judgeBranches(root, nil)
	}
}

func (p *pass) judgeBranches(e *ir.Expr, path []fork) {
	if p.work++; e.Op == ir.OpFormula || e.Span.File != p.own || p.exhausted() {
		return
	}
	if e.Op != ir.OpIf {
		for _, arg := range e.Args {
			p.judgeBranches(arg, path)
		}
		return
	}
	condition := e.Args[0]
	for i, answer := range [...]bool{true, false} {
		here := fork{condition, answer}
		switch {
		case len(path) == 0 || !p.closes(path, here):
			p.judgeBranches(e.Args[1+i], append(slices.Clip(path), here))
		case p.never(condition, answer): // that is a fixed condition
		case answer:
			p.warn(hiddenBranchCheck, condition.Span, "what follows `then` is never used, because an earlier `if` has taken every case in which this is true; put this condition first, or correct it").
				relate(p.culprit(path, here), "this is tried first")
		case !p.sharesOut(path, e):
			p.warn(hiddenBranchCheck, condition.Span, "what follows `else` is never used, because after the earlier `if` this is always true; put this condition first, or correct it").
				relate(p.culprit(path, here), "this is tried first")
		}
	}
}

// closes reports whether no case takes some forks and then one more.
func (p *pass) closes(path []fork, last fork) bool {
	p.work += len(path)
	return slices.ContainsFunc(path, func(f fork) bool {
		return f.answer != last.answer && f.condition.Span.Text() == last.condition.Span.Text()
	}) ||
		p.always(prove.Scene{}, func() bool {
			missed := func(f fork) bool { return !p.prover.Eval(f.condition).May(value.Bool(f.answer)) }
			return missed(last) || slices.ContainsFunc(path, missed)
		})
}

// sharesOut reports whether an if ends a chain that names every case, and has an else only because it must.
func (p *pass) sharesOut(path []fork, last *ir.Expr) bool {
	if path[len(path)-1].answer {
		return false
	}
	otherwise := last.Args[2]
	return otherwise.Is(value.Int(0)) || otherwise.Is(value.Impassable()) || !slices.ContainsFunc(path, func(f fork) bool {
		return !f.answer && !p.closes([]fork{{f.condition, true}}, fork{last.Args[0], true})
	})
}

// culprit returns the earlier condition that alone closes a branch, or else the nearest.
func (p *pass) culprit(path []fork, last fork) source.Span {
	i := slices.IndexFunc(path, func(f fork) bool { return p.closes([]fork{f}, last) })
	if i < 0 {
		i = len(path) - 1
	}
	return path[i].condition.Span
}
