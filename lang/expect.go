package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

func (c *checker) checkTests() {
	// A variant may well test that an effect of its base is gone.
	for _, change := range c.changes {
		body := ast.Body(change.Old)
		for _, s := range body {
			if effect, ok := s.(*ast.Effect); ok && effect.Name != nil && c.effects[effect.Name.Name].File == nil {
				c.effects[effect.Name.Name] = effect.Name.At
			}
		}
		c.work += len(body) / symbolsPerWork
	}
	for _, d := range c.trees[0].Decls {
		if test, ok := d.(*ast.Test); ok {
			c.rules.Tests = append(c.rules.Tests, c.checkTest(test))
		}
	}
}

func (c *checker) checkTest(s *ast.Test) *ir.Test {
	trial := &ir.Trial{}
	test := &ir.Test{Decl: ir.Decl{Doc: s.Doc, Span: s.At}, Trials: []*ir.Trial{trial}}
	if s.Title != nil {
		test.Name, test.NameSpan = s.Title.Value, s.Title.At
	}
	for _, line := range s.Body {
		switch line := line.(type) {
		case *ast.Expect:
			trial.Expects = append(trial.Expects, c.wholeOf(value.Boolean, line.Claim, &scope{inExpect: true}, noStep("an `expect`")).Expr)
		case *ast.Plan:
			// Expects above the first plan are that plan's.
			if trial.PlanSpan.File != nil {
				trial = &ir.Trial{}
				test.Trials = append(test.Trials, trial)
			}
			if plan := line.Steps; plan != nil {
				trial.Plan, trial.PlanSpan = plan.Value, plan.At.File.Span(plan.At.Start+1, plan.At.End-1)
			}
		}
	}
	return test
}

func isWord(e ast.Expr, word string) bool { return nameOf(e) == word }

// isAnswer reports whether e is a bare word that, in an expect, is a field of the answer.
func isAnswer(e ast.Expr) bool {
	return isWord(e, "legal") || isWord(e, "length") || isWord(e, "turns")
}

func (c *checker) answerField(field ir.Field, e ast.Expr, typ ir.Type, args ...term) term {
	if !allSound(args) {
		return term{}
	}
	t := c.node(ir.OpAnswer, e.Span(), typ, args...)
	t.Field = field
	return t
}

// answer checks the forms that only an expect has, and reports whether e is one.
func (c *checker) answer(e ast.Expr, s *scope) (term, bool) {
	switch e := e.(type) {
	case *ast.Ident:
		return c.answerName(e)
	case *ast.Field:
		return c.answerMember(e, s)
	case *ast.Binary:
		return c.answerChecks(e, s)
	case *ast.Call:
		if e.Func.Name == "count" && len(e.Args) == 1 && isWord(e.Args[0], "checks") {
			return c.answerField(ir.FieldCheckCount, e, ir.Type{}), true
		}
		if e.Func.Name == "count" && len(e.Args) == 1 && isWord(e.Args[0], "steps") {
			return c.answerField(ir.FieldStepCount, e, ir.Type{}), true
		}
	}
	return term{}, false
}

func (c *checker) answerName(e *ast.Ident) (term, bool) {
	example := ""
	switch e.Name {
	case "legal":
		return c.answerField(ir.FieldLegal, e, ir.Type{Kind: value.Boolean}), true
	case "length":
		return c.answerField(ir.FieldLength, e, ir.Type{}), true
	case "turns":
		return c.answerField(ir.FieldTurns, e, ir.Type{}), true
	case "cost":
		if example = "cost.POOL"; len(c.rules.Pools) > 0 {
			example = "cost." + c.rules.Pools[0].Name
		}
	case "effects", "state", "reports":
		example = e.Name + ".NAME"
	case "refusal":
		example = "refusal.step"
	case "checks", "steps":
		example = "count(" + e.Name + ")"
	}
	if example == "" || c.values[e.Name] != nil || c.symbols[e.Name] != nil {
		return term{}, false
	}
	c.errorf(e.Span(), codeType, "%s has several parts; say which, as in %s", quote(e.Name), quote(example))
	return term{}, true
}

func (c *checker) answerMember(e *ast.Field, s *scope) (term, bool) {
	field, _ := e.X.(*ast.Field)
	index, _ := e.X.(*ast.Index)
	switch owner := e.X; {
	case isWord(owner, "cost"):
		return c.answerPool(ir.FieldCost, e), true
	case field != nil && field.Name.Name == "price" && isWord(field.X, "refusal"):
		return c.answerPool(ir.FieldRefusalPrice, e), true
	case isWord(owner, "effects"):
		return c.answerEffect(e), true
	case isWord(owner, "state"):
		return c.answerState(e, s), true
	case isWord(owner, "reports"):
		return c.answerReport(e, s), true
	case isWord(owner, "checks"):
		if _, ok := c.checks[e.Name.Name]; !ok {
			c.unknown(e.Name, "check", sortedKeys(c.checks))
		}
		return c.answerField(ir.FieldHasCheck, e, ir.Type{Kind: value.Boolean}, constant(value.Str(e.Name.Name), e.Name.At)), true
	case isWord(owner, "refusal"):
		kinds := symbolSet([]value.Value{value.Sym("rule"), value.Sym("budget")}).Type
		return c.answerPart(e, "a refusal", ir.FieldRefusalStep, []string{"step", "kind", "message"}, []ir.Type{{}, kinds, {Kind: value.Text}}), true
	case index != nil && isWord(index.X, "checks"):
		at := c.want(value.Number, c.expr(index.Key, s))
		return c.answerPart(e, "a check", ir.FieldCheckName, []string{"name", "target", "step"}, []ir.Type{{Kind: value.Text}, {}, {}}, at), true
	case index != nil && isWord(index.X, "steps"):
		at := c.want(value.Number, c.expr(index.Key, s))
		return c.answerPart(e, "a step", ir.FieldStepTurn, []string{"turn", "phase"}, []ir.Type{{}, c.rules.Builtin.Phase.Type}, at), true
	}
	return term{}, false
}

// answerPart checks one of several fields that follow one another from first.
func (c *checker) answerPart(e *ast.Field, of string, first ir.Field, parts []string, types []ir.Type, args ...term) term {
	i := slices.Index(parts, e.Name.Name)
	if i >= 0 {
		return c.answerField(first+ir.Field(i), e, types[i], args...)
	}
	if first == ir.FieldRefusalStep {
		parts = append(parts, "price.POOL")
	}
	c.unknown(e.Name, "part of "+of, func() []string { return parts })
	return term{}
}

func (c *checker) answerPool(field ir.Field, e *ast.Field) term {
	if c.poolOf(nil, e.Name) == nil {
		return term{}
	}
	t := c.answerField(field, e, ir.Type{})
	t.Name = e.Name.Name
	return t
}

func (c *checker) answerEffect(e *ast.Field) term {
	first, ok := c.effects[e.Name.Name]
	if !ok {
		c.unknown(e.Name, "effect", sortedKeys(c.effects))
		return term{}
	}
	c.refer("effect", e.Name, first)
	t := c.answerField(ir.FieldEffect, e, ir.Type{})
	t.Name = e.Name.Name
	return t
}

func (c *checker) answerState(e *ast.Field, s *scope) term {
	if n := c.values[e.Name.Name]; n != nil && n.variable != nil {
		c.refer(n.kind, e.Name, n.span)
		return c.named(n, e, s)
	}
	if b := c.builtins[e.Name.Name]; b != nil && b.Role == ir.State {
		return c.builtin(b, e, s)
	}
	c.unknown(e.Name, "state", c.stateNames)
	return term{}
}

func (c *checker) answerReport(e *ast.Field, s *scope) term {
	if n := c.values[e.Name.Name]; n != nil && n.kind == "report" {
		c.refer(n.kind, e.Name, n.span)
		return c.named(n, e, s)
	}
	c.unknown(e.Name, "report", func() (all []string) {
		for _, r := range c.rules.Reports {
			all = append(all, r.Name)
		}
		return all
	})
	return term{}
}

// answerChecks checks NAME in checks, and checks == [NAME, …].
func (c *checker) answerChecks(e *ast.Binary, s *scope) (term, bool) {
	left, right := e.X, e.Y
	truth := ir.Type{Kind: value.Boolean}
	if (e.Op == "in" || e.Op == "not in") && isWord(right, "checks") {
		return c.negateIf(e.Op == "not in", c.answerField(ir.FieldHasCheck, e, truth, c.checkName(left, s))), true
	}
	list, isList := right.(*ast.List)
	if e.Op != "==" && e.Op != "!=" || !isWord(left, "checks") || !isList {
		return term{}, false
	}
	number := func(n int, at source.Span) term { return constant(value.Int(int64(n)), at) }
	all := c.node(ir.OpEqual, e.Span(), truth, c.answerField(ir.FieldCheckCount, left, ir.Type{}), number(len(list.Items), list.At))
	for i, member := range list.Items {
		name := c.checkName(member, s)
		if name.Expr == nil {
			return term{}, true
		}
		actual := c.answerField(ir.FieldCheckName, left, name.Type, number(i, member.Span()))
		all = c.node(ir.OpAnd, e.Span(), truth, all, c.node(ir.OpEqual, e.Span(), truth, actual, name))
	}
	return c.negateIf(e.Op == "!=", all), true
}

// checkName checks the name of a check, which may be written without quotes.
func (c *checker) checkName(e ast.Expr, s *scope) term {
	if _, ok := c.checks[nameOf(e)]; ok && is[*ast.Ident](e) {
		return constant(value.Str(nameOf(e)), e.Span())
	}
	if is[*ast.Ident](e) && c.values[nameOf(e)] == nil {
		c.unknown(wordOf(e), "check", sortedKeys(c.checks))
		return term{}
	}
	return c.want(value.Text, c.expr(e, s))
}

// answerWord reads a word or text as the field of the answer that it is compared with needs it.
func (c *checker) answerWord(e ast.Expr, field term) (term, bool) {
	if field.Op != ir.OpAnswer || !is[ast.Word](e) {
		return term{}, false
	}
	if symbol := value.Sym(wordOf(e).Name); slices.Contains(field.Type.Symbols, symbol) && (is[*ast.Text](e) || field.Field == ir.FieldRefusalKind) {
		return constant(symbol, e.Span()), true
	}
	if _, ok := c.checks[wordOf(e).Name]; ok && field.Field == ir.FieldCheckName {
		return constant(value.Str(wordOf(e).Name), e.Span()), true
	}
	return term{}, false
}
