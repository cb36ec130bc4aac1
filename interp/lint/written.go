package lint

import (
	"iter"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
)

// written returns the expressions that the file itself has, outside its tests: one for each clause's
// condition and value, each formula, and so on. The body of a formula stands apart from its uses, with
// an unknown for each parameter, so that what is proved of it holds for every call.
func (p *pass) written() (roots []*ir.Expr) {
	seen := map[any]bool{}
	var take func(root *ir.Expr)
	takeFormula := func(f *ir.Formula, body *ir.Expr) {
		if body != nil && !seen[f] {
			seen[f] = true
			if take(body); len(f.Params) > 0 && f.Span.File == p.own {
				roots = append(roots, p.withUnknowns(body, f.Span, map[any]*ir.Expr{}))
			} else if f.Span.File == p.own {
				roots = append(roots, body)
			}
		}
	}
	take = func(root *ir.Expr) {
		root.Walk(func(e *ir.Expr) bool {
			if p.work++; e.Op == ir.OpFormula {
				takeFormula(e.Formula, e.Args[0])
			}
			return e.Op != ir.OpFormula && !p.exhausted()
		})
	}
	all := p.m.Exprs()
	for _, property := range slices.Concat(p.m.TerrainProperties, p.m.StanceProperties) {
		all = append(all, cases.Values(property)...)
	}
	for _, e := range all {
		if !seen[e] {
			if seen[e] = true; e.Span.File == p.own {
				roots = append(roots, e)
			}
			take(e)
		}
	}
	for _, f := range p.m.Formulas {
		takeFormula(f, f.Body)
	}
	return roots
}

// withUnknowns returns a formula's body with a variable in the place of all that its caller gave.
func (p *pass) withUnknowns(e *ir.Expr, formula source.Span, unknowns map[any]*ir.Expr) *ir.Expr {
	p.work++
	var key any
	switch {
	case e.Span.File != formula.File || e.Span.Start < formula.Start || e.Span.End > formula.End:
		key = e.Span
	case e.Op == ir.OpFormula && len(e.Formula.Params) > 0:
		key = e.Span.Text()
	case e.Op == ir.OpFormula || len(e.Args) == 0:
		return e
	default:
		general := *e
		general.Args = make([]*ir.Expr, len(e.Args))
		for i, arg := range e.Args {
			general.Args[i] = p.withUnknowns(arg, formula, unknowns)
		}
		return &general
	}
	if unknowns[key] == nil {
		unknowns[key] = variable(&ir.Var{Type: ir.Type{Kind: e.Type.Kind, Impassable: true}})
	}
	return unknowns[key]
}

// eachWritten visits each part of what is written, but for the parts of those for which visit returns false.
func (p *pass) eachWritten(visit func(*ir.Expr) bool) {
	for _, root := range p.written() {
		root.Walk(func(e *ir.Expr) bool {
			p.work++
			return e.Op != ir.OpFormula && e.Span.File == p.own && !p.exhausted() && visit(e)
		})
	}
}

// never reports whether a condition is proved to have an answer in no case.
func (p *pass) never(condition *ir.Expr, answer bool) bool {
	return p.always(prove.Scene{}, func() bool { return !p.prover.Eval(condition).May(value.Bool(answer)) })
}

// ownClauses yields each clause that the file itself has, with the scenes in which it is in force.
func (p *pass) ownClauses() iter.Seq2[*ir.Clause, []prove.Scene] {
	scenes := map[*ir.Clause][]prove.Scene{}
	for _, move := range p.m.Moves {
		for _, c := range move.Clauses {
			scenes[c] = append(scenes[c], prove.Scene{Move: move})
		}
		p.work += len(move.Clauses)
	}
	return func(yield func(*ir.Clause, []prove.Scene) bool) {
		for _, c := range p.m.Clauses() {
			if scenes[c] == nil {
				scenes[c] = []prove.Scene{{}}
			}
			if p.exhausted() || c.Span.File == p.own && !yield(c, scenes[c]) {
				return
			}
		}
	}
}

// inAll reports whether a claim is proved in each of some scenes. The claim is told the scene's move.
func (p *pass) inAll(scenes []prove.Scene, claim func(*ir.Move) bool) bool {
	return !slices.ContainsFunc(scenes, func(scene prove.Scene) bool { return !p.always(scene, func() bool { return claim(scene.Move) }) })
}

// neverApplies reports whether a clause is proved to apply in no scene, which has a check of its own.
func (p *pass) neverApplies(c *ir.Clause, scenes []prove.Scene) bool {
	return p.inAll(scenes, func(*ir.Move) bool { return !p.prover.Applies(c).MayHold() })
}

// testSettings returns the values that the plans of tests give, by the name that they are given to.
func (s *subject) testSettings() map[string][]string {
	given := map[string][]string{}
	for _, test := range s.m.Tests {
		for _, trial := range test.Trials {
			parsed, err := notation.Parse(notation.Text("plan", trial.Plan.Text))
			if err != nil {
				continue
			}
			for _, c := range append(parsed.Commands, notation.Command{Assignments: parsed.Trailing}) {
				for _, a := range c.Assignments {
					given[a.Name.Text()] = append(given[a.Name.Text()], a.Value.Text())
				}
			}
		}
	}
	return given
}
