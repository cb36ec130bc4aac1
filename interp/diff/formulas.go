package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/lang"
)

// values makes a question one about the value of an expression on each side, at rest unless it has a scene.
func (c *comparison) values(exprs [2]*ir.Expr, q *question) *question {
	q.delta, q.focus = c.shapes.between(exprs[0], exprs[1]), &cases.Focus{Exprs: exprs[:]}
	q.look = func(t *trial, side int) outcome { return amount(t.f[side].Eval(exprs[side])) }
	if q.scenes == nil {
		q.scenes = []*scene{{}}
	}
	return q
}

// evaluating suggests the eval command.
func evaluating(expression string) func(*trial, []word) []query {
	return func(_ *trial, given []word) []query {
		return []query{{command: "eval", expression: expression, lead: given}}
	}
}

func formulaKey(f *ir.Formula) string { return fmt.Sprint(f.Name, len(f.Params) > 0) }

func (c *comparison) askOfFormulas() {
	for _, report := range filtered(pairUp(c.m[0].Reports, c.m[1].Reports, formulaKey), both) {
		name := report[0].Name
		q := c.values([2]*ir.Expr{report[0].Body, report[1].Body}, &question{aspect: "report", topic: "the report " + name, field: "reports." + name})
		q.queries = func(_ *trial, given []word) []query {
			usual := fixed(notation.Setting("facing", value.Int(0))) // a plan must have some word
			return []query{{command: "cost", lead: given}, {command: "cost", lead: slices.Concat(usual, given)}, {command: "eval", expression: name, lead: given}}
		}
		c.ask(q)
	}
	if c.narrowed {
		return
	}
	for _, f := range filtered(pairUp(c.m[0].Formulas, c.m[1].Formulas, formulaKey), both) {
		if name := f[0].Name; f[0].Body != nil && f[1].Body != nil {
			c.ask(c.formula(name, [2]*ir.Expr{f[0].Body, f[1].Body}, evaluating(name)))
		}
	}
	for _, call := range c.calls {
		c.ask(c.formula(call.heading, call.bodies, call.queries))
	}
}

func (c *comparison) formula(heading string, bodies [2]*ir.Expr, queries func(*trial, []word) []query) *question {
	return c.values(bodies, &question{
		aspect: "formula", topic: "the formula " + heading, declarative: true, secondary: true, field: "value",
		scenes: []*scene{{lone: true}}, queries: queries,
	})
}

func (c *comparison) edited(formula string) bool {
	return slices.ContainsFunc(c.edits, func(e Edit) bool { return e.Kind == "let" && e.Name == formula })
}

// A call is a formula with parameters that both sides declare, expanded with a variable for each.
type call struct {
	name, heading string
	params        []string
	bodies        [2]*ir.Expr
}

// expandCalls adds the variables of calls to both rulesets. A parameter has no type of its own, so it
// takes that of the first sample variable with which the call checks on both sides.
func (c *comparison) expandCalls(programs [2]*lang.Program, r [2]*ir.Ruleset) {
	const mostTries = 200
	samples := oneOfEachType(r)
	for _, f := range filtered(pairUp(r[0].Formulas, r[1].Formulas, formulaKey), both) {
		name, n := f[0].Name, len(f[0].Params)
		if n != len(f[1].Params) {
			c.note("the formula %s takes %d values and now %d, so it is compared only where rules use it", name, n, len(f[1].Params))
			continue
		}
		// Where nothing at all was edited, no formula can differ.
		expanded := n == 0 || len(c.edits) == 0
		if len(c.calls) == mostQuestions || c.ctx.Err() != nil {
			c.unasked++
			return
		}
		for try := 0; !expanded && try < mostTries && len(samples) > 0; try++ {
			args, rest := make([]*ir.Var, n), try
			for i := range args {
				args[i], rest = samples[rest%len(samples)], rest/len(samples)
			}
			if rest > 0 {
				break
			}
			expanded = c.expand(programs, r, f[1], args)
		}
		if !expanded && c.edited(name) {
			c.unsettled = append(c.unsettled, fmt.Sprintf("the formula %s: it could be compared only where rules use it", name))
		}
	}
}

// oneOfEachType returns a variable of each type that both sides have, numbers first.
func oneOfEachType(r [2]*ir.Ruleset) []*ir.Var {
	typeOf := func(v *ir.Var) string { return fmt.Sprint(v.Type.Kind, v.Type.Symbols) }
	vars := filtered(byName(r[0].Vars, r[1].Vars), func(v [2]*ir.Var) bool {
		return both(v) && v[0].Type.Kind == v[1].Type.Kind && v[0].Role != ir.StepChoice && !strings.Contains(v[0].Name, ".")
	})
	slices.SortStableFunc(vars, func(a, b [2]*ir.Var) int { return int(a[0].Type.Kind) - int(b[0].Type.Kind) })
	seen := map[string]bool{}
	return filtered(mapped(vars, func(v [2]*ir.Var) *ir.Var { return v[0] }), func(v *ir.Var) bool {
		defer func() { seen[typeOf(v)] = true }()
		return !seen[typeOf(v)]
	})
}

func (c *comparison) expand(programs [2]*lang.Program, r [2]*ir.Ruleset, f *ir.Formula, args []*ir.Var) bool {
	var checked [2]*ir.Expr
	var offsets [2][]int
	for side, program := range programs {
		text := f.Name + "("
		for _, v := range args {
			offsets[side], text = append(offsets[side], len(text)), text+c.called(side, v.Name)+","
		}
		e, err := program.Expression(strings.TrimSuffix(text, ",") + ")")
		if err != nil {
			return false
		}
		checked[side] = ir.OpenExpr((*ir.SealedExpr)(e))
	}
	made := call{name: f.Name, heading: f.Name + "(" + strings.Join(f.Params, ", ") + ")"}
	for side := range r {
		params := map[int]*ir.Var{}
		for i, like := range args {
			// No file can declare a name with a space, so none is taken for this one.
			v := parameter(f.Params[i]+strings.Repeat(" ", len(c.calls)+1), like, len(r[side].Vars))
			params[offsets[side][i]], r[side].Vars = v, append(slices.Clip(r[side].Vars), v)
			made.params = distinct(made.params, []string{v.Name})
		}
		made.bodies[side] = substitute(checked[side].Args[0], func(e *ir.Expr) *ir.Var {
			if e.Span.File != checked[side].Span.File {
				return nil
			}
			return params[e.Span.Start]
		}, map[*ir.Expr]*ir.Expr{})
	}
	c.calls = append(c.calls, made)
	return true
}

func parameter(name string, like *ir.Var, index int) *ir.Var {
	v := &ir.Var{Decl: ir.Decl{Name: name}, Index: index, Role: ir.Input, Type: like.Type, Default: constant(value.Empty(like.Type.Kind))}
	switch like.Type.Kind {
	case value.Number:
		v.Type.Impassable, v.Default = false, constant(value.Int(1))
	case value.Symbol, value.Boolean:
		v.Domain = like.Domain
	}
	return v
}

// substitute copies an expression with other variables in the places for which replacement gives one.
func substitute(e *ir.Expr, replacement func(*ir.Expr) *ir.Var, done map[*ir.Expr]*ir.Expr) *ir.Expr {
	if done[e] != nil {
		return done[e]
	}
	copied := *e
	if v := replacement(e); v != nil {
		copied = *reading(v)
	}
	copied.Args = mapped(copied.Args, func(arg *ir.Expr) *ir.Expr { return substitute(arg, replacement, done) })
	done[e] = &copied
	return &copied
}

// queries suggests the call with the values of a case.
func (c call) queries(t *trial, given []word) []query {
	args := mapped(c.params, func(name string) string {
		x, _ := t.f[0].Get(t.m[0].Vars[slices.IndexFunc(t.m[0].Vars, func(v *ir.Var) bool { return v.Name == name })])
		if value.KindOf(x) == value.Text {
			return quote(x.String())
		}
		return x.String()
	})
	given = filtered(given, func(w word) bool { return !slices.Contains(c.params, w.of.Name) })
	return evaluating(c.name+"("+strings.Join(args, ", ")+")")(t, given)
}
