package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

func (c *checker) checkTests() {
	// A variant may well test that an effect of its base is gone.
	for _, change := range c.rules.Changes {
		for _, s := range change.Old.Body {
			if name := s.Name(); s.Keyword.Text == "effect" && c.effects[name.Text].File == nil {
				c.effects[name.Text] = name.Span
			}
		}
		c.work += len(change.Old.Body) / symbolsPerWork
	}
	for _, s := range c.rules.Syntax[0].Declarations {
		if s.Keyword.Text == "test" && !s.Remove {
			c.rules.Tests = append(c.rules.Tests, c.checkTest(s))
		}
	}
}

func (c *checker) checkTest(s *ast.Statement) *ir.Test {
	trial := &ir.Trial{}
	test := &ir.Test{Decl: declaration{s, s.Name()}.decl(), Trials: []*ir.Trial{trial}}
	for _, line := range s.Body {
		if line.Keyword.Text == "expect" {
			trial.Expects = append(trial.Expects, c.wholeOf(value.Boolean, line.Value, &scope{inExpect: true}, noStep("an `expect`")).Expr)
			continue
		}
		// Expects above the first plan are that plan's.
		if trial.PlanSpan.File != nil {
			trial = &ir.Trial{}
			test.Trials = append(test.Trials, trial)
		}
		if plan := line.Name(); plan.Quoted {
			trial.Plan, trial.PlanSpan = plan.Text, plan.Span.File.Span(plan.Span.Start+1, plan.Span.End-1)
		}
	}
	return test
}

func isWord(e *ast.Expr, word string) bool { return e.Kind == ast.Name && e.Text == word }

// isAnswer reports whether e is a bare word that, in an expect, is a field of the answer.
func isAnswer(e *ast.Expr) bool {
	return isWord(e, "legal") || isWord(e, "length") || isWord(e, "turns")
}

func (c *checker) answerField(field ir.Field, e *ast.Expr, typ ir.Type, args ...term) term {
	if !allSound(args) {
		return term{}
	}
	t := c.node(ir.OpAnswer, e.Span, typ, args...)
	t.Field = field
	return t
}

// answer checks the forms that only an expect has, and reports whether e is one.
func (c *checker) answer(e *ast.Expr, s *scope) (term, bool) {
	switch e.Kind {
	case ast.Name:
		return c.answerName(e)
	case ast.Field:
		return c.answerMember(e, s)
	case ast.Binary:
		return c.answerChecks(e, s)
	case ast.Call:
		if e.Text == "count" && len(e.Args) == 1 && isWord(e.Args[0], "checks") {
			return c.answerField(ir.FieldCheckCount, e, ir.Type{}), true
		}
		if e.Text == "count" && len(e.Args) == 1 && isWord(e.Args[0], "steps") {
			return c.answerField(ir.FieldStepCount, e, ir.Type{}), true
		}
	}
	return term{}, false
}

func (c *checker) answerName(e *ast.Expr) (term, bool) {
	example := ""
	switch e.Text {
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
		example = e.Text + ".NAME"
	case "refusal":
		example = "refusal.step"
	case "checks", "steps":
		example = "count(" + e.Text + ")"
	}
	if example == "" || c.values[e.Text] != nil || c.symbols[e.Text] != nil {
		return term{}, false
	}
	c.errorf(e.Span, codeType, "%s has several parts; say which, as in %s", quote(e.Text), quote(example))
	return term{}, true
}

func (c *checker) answerMember(e *ast.Expr, s *scope) (term, bool) {
	switch owner := e.Args[0]; {
	case isWord(owner, "cost"):
		return c.answerPool(ir.FieldCost, e), true
	case owner.Kind == ast.Field && owner.Text == "price" && isWord(owner.Args[0], "refusal"):
		return c.answerPool(ir.FieldRefusalPrice, e), true
	case isWord(owner, "effects"):
		return c.answerEffect(e), true
	case isWord(owner, "state"):
		return c.answerState(e, s), true
	case isWord(owner, "reports"):
		return c.answerReport(e, s), true
	case isWord(owner, "checks"):
		if _, ok := c.checks[e.Text]; !ok {
			c.unknown(e.Word(), "check", sortedKeys(c.checks))
		}
		return c.answerField(ir.FieldHasCheck, e, ir.Type{Kind: value.Boolean}, constant(value.Str(e.Text), e.TextSpan)), true
	case isWord(owner, "refusal"):
		kinds := symbolSet([]value.Value{value.Sym("rule"), value.Sym("budget")}).Type
		return c.answerPart(e, "a refusal", ir.FieldRefusalStep, []string{"step", "kind", "message"}, []ir.Type{{}, kinds, {Kind: value.Text}}), true
	case owner.Kind == ast.Index && isWord(owner.Args[0], "checks"):
		at := c.want(value.Number, c.expr(owner.Args[1], s))
		return c.answerPart(e, "a check", ir.FieldCheckName, []string{"name", "target", "step"}, []ir.Type{{Kind: value.Text}, {}, {}}, at), true
	case owner.Kind == ast.Index && isWord(owner.Args[0], "steps"):
		at := c.want(value.Number, c.expr(owner.Args[1], s))
		return c.answerPart(e, "a step", ir.FieldStepTurn, []string{"turn", "phase"}, []ir.Type{{}, c.rules.Builtin.Phase.Type}, at), true
	}
	return term{}, false
}

// answerPart checks one of several fields that follow one another from first.
func (c *checker) answerPart(e *ast.Expr, of string, first ir.Field, parts []string, types []ir.Type, args ...term) term {
	i := slices.Index(parts, e.Text)
	if i >= 0 {
		return c.answerField(first+ir.Field(i), e, types[i], args...)
	}
	if first == ir.FieldRefusalStep {
		parts = append(parts, "price.POOL")
	}
	c.unknown(e.Word(), "part of "+of, func() []string { return parts })
	return term{}
}

func (c *checker) answerPool(field ir.Field, e *ast.Expr) term {
	if c.poolOf(nil, e.Word()) == nil {
		return term{}
	}
	t := c.answerField(field, e, ir.Type{})
	t.Name = e.Text
	return t
}

func (c *checker) answerEffect(e *ast.Expr) term {
	first, ok := c.effects[e.Text]
	if !ok {
		c.unknown(e.Word(), "effect", sortedKeys(c.effects))
		return term{}
	}
	c.refer("effect", e.Word(), first)
	t := c.answerField(ir.FieldEffect, e, ir.Type{})
	t.Name = e.Text
	return t
}

func (c *checker) answerState(e *ast.Expr, s *scope) term {
	if n := c.values[e.Text]; n != nil && n.variable != nil {
		c.refer(n.kind, e.Word(), n.span)
		return c.named(n, e, s)
	}
	if b := c.builtins[e.Text]; b != nil && b.Role == ir.State {
		return c.builtin(b, e, s)
	}
	c.unknown(e.Word(), "state", c.stateNames)
	return term{}
}

func (c *checker) answerReport(e *ast.Expr, s *scope) term {
	if n := c.values[e.Text]; n != nil && n.kind == "report" {
		c.refer(n.kind, e.Word(), n.span)
		return c.named(n, e, s)
	}
	c.unknown(e.Word(), "report", func() (all []string) {
		for _, r := range c.rules.Reports {
			all = append(all, r.Name)
		}
		return all
	})
	return term{}
}

// answerChecks checks NAME in checks, and checks == [NAME, …].
func (c *checker) answerChecks(e *ast.Expr, s *scope) (term, bool) {
	left, right := e.Args[0], e.Args[1]
	truth := ir.Type{Kind: value.Boolean}
	if (e.Text == "in" || e.Text == "not in") && isWord(right, "checks") {
		return c.negateIf(e.Text == "not in", c.answerField(ir.FieldHasCheck, e, truth, c.checkName(left, s))), true
	}
	if e.Text != "==" && e.Text != "!=" || !isWord(left, "checks") || right.Kind != ast.List {
		return term{}, false
	}
	number := func(n int, at source.Span) term { return constant(value.Int(int64(n)), at) }
	all := c.node(ir.OpEqual, e.Span, truth, c.answerField(ir.FieldCheckCount, left, ir.Type{}), number(len(right.Args), right.Span))
	for i, member := range right.Args {
		name := c.checkName(member, s)
		if name.Expr == nil {
			return term{}, true
		}
		actual := c.answerField(ir.FieldCheckName, left, name.Type, number(i, member.Span))
		all = c.node(ir.OpAnd, e.Span, truth, all, c.node(ir.OpEqual, e.Span, truth, actual, name))
	}
	return c.negateIf(e.Text == "!=", all), true
}

// checkName checks the name of a check, which may be written without quotes.
func (c *checker) checkName(e *ast.Expr, s *scope) term {
	if _, ok := c.checks[e.Text]; ok && e.Kind == ast.Name {
		return constant(value.Str(e.Text), e.Span)
	}
	if e.Kind == ast.Name && c.values[e.Text] == nil {
		c.unknown(e.Word(), "check", sortedKeys(c.checks))
		return term{}
	}
	return c.want(value.Text, c.expr(e, s))
}

// answerWord reads a word or text as the field of the answer that it is compared with needs it.
func (c *checker) answerWord(e *ast.Expr, field term) (term, bool) {
	if field.Op != ir.OpAnswer || e.Kind != ast.Name && e.Kind != ast.Text {
		return term{}, false
	}
	if symbol := value.Sym(e.Text); slices.Contains(field.Type.Symbols, symbol) && (e.Kind == ast.Text || field.Field == ir.FieldRefusalKind) {
		return constant(symbol, e.Span), true
	}
	if _, ok := c.checks[e.Text]; ok && field.Field == ir.FieldCheckName {
		return constant(value.Str(e.Text), e.Span), true
	}
	return term{}, false
}
