package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

func isWord(e ast.Expr, word string) bool { return nameOf(e) == word }

// isAnswer reports whether e is a bare word that, in an expect, is a field of the answer.
func isAnswer(e ast.Expr) bool {
	return isWord(e, "legal") || isWord(e, "length") || isWord(e, "turns")
}

func (c *checker) answerField(s *scope, field ir.Field, e ast.Expr, typ ir.Type, args ...term) term {
	if ofReach := field >= ir.FieldCells && field <= ir.FieldChanceTo; s.answer.Asks == ir.AskReach && !ofReach && field < ir.FieldVaried {
		c.errorf(e.Span(), codeUnavailable, "a `reach` has no %s; its answer has `cells`, `farthest`, `reaches(\"PLACE\")` and `chance_to(\"PLACE\")`", quote(e.Span().Text()))
		return term{}
	}
	if !allSound(args) {
		return term{}
	}
	t := c.node(ir.OpAnswer, e.Span(), typ, args...)
	t.Field, t.Trial = field, s.answer
	return t
}

// answer checks the forms that only an expect has, and reports whether e is one.
func (c *checker) answer(e ast.Expr, s *scope) (term, bool) {
	if rest, trial := s.test.unname(e); trial != nil {
		return c.answerOf(trial, rest), true
	}
	switch e := e.(type) {
	case *ast.Ident:
		return c.answerName(e, s)
	case *ast.Field:
		return c.answerMember(e, s)
	case *ast.Binary:
		return c.answerChecks(e, s)
	case *ast.Call:
		return c.answerCall(e, s)
	}
	return term{}, false
}

// unname returns e without the name of an answer that it begins with, and that answer's trial.
// If it begins with none, that is e itself and nil. t may be nil.
func (t *testScope) unname(e ast.Expr) (ast.Expr, *ir.Trial) {
	if t == nil || len(t.named) == 0 {
		return e, nil
	}
	switch e := e.(type) {
	case *ast.Field:
		if trial := t.named[nameOf(e.X)]; trial != nil {
			return &ast.Ident{Extent: e.Extent, Name: e.Name.Name}, trial
		}
		rest, trial := t.unname(e.X)
		return &ast.Field{Extent: e.Extent, X: rest, Name: e.Name}, trial
	case *ast.Index:
		rest, trial := t.unname(e.X)
		return &ast.Index{Extent: e.Extent, X: rest, Key: e.Key}, trial
	}
	return e, nil
}

// answerOf checks what follows the name of an answer: whatever an expect below its trial may read.
func (c *checker) answerOf(trial *ir.Trial, rest ast.Expr) term {
	s := &scope{answer: trial}
	inner := c.whole(rest, s, noStep("an `expect`"))
	if inner.Expr == nil || inner.Op == ir.OpAnswer {
		return inner
	}
	t := c.answerField(s, ir.FieldThere, rest, inner.Type)
	t.There = inner.Expr
	return t
}

// listOf returns the scope of the answer whose checks or steps e is, or nil if it is not that list.
func listOf(list string, e ast.Expr, s *scope) *scope {
	rest, trial := s.test.unname(e)
	switch {
	case !isWord(rest, list):
		return nil
	case trial != nil:
		return &scope{answer: trial}
	}
	return s
}

func (c *checker) answerCall(e *ast.Call, s *scope) (term, bool) {
	switch name := e.Func.Name; {
	case name == "count" && len(e.Args) == 1:
		if of := listOf("checks", e.Args[0], s); of != nil {
			return c.answerField(of, ir.FieldCheckCount, e, ir.Type{}), true
		} else if of := listOf("steps", e.Args[0], s); of != nil {
			return c.answerField(of, ir.FieldStepCount, e, ir.Type{}), true
		}
	case (name == "reaches" || name == "chance_to") && c.functions[name] == nil:
		of, args := s, e.Args
		if len(args) == 2 && s.test != nil && s.test.named[nameOf(args[0])] != nil {
			of, args = &scope{answer: s.test.named[nameOf(args[0])]}, args[1:]
		}
		if len(args) != 1 || of.answer.Asks != ir.AskReach {
			c.errorf(e.At, codeArguments, "below a `reach`, write `%s(\"3,4\")` or `%[1]s(\"goal\")`; for one with a name, `%[1]s(NAME, \"goal\")`", name)
			return term{}, true
		}
		place := c.want(value.Text, c.expr(args[0], s))
		if name == "chance_to" {
			return c.answerField(of, ir.FieldChanceTo, e, ir.Type{}, place), true
		}
		return c.answerField(of, ir.FieldReaches, e, ir.Type{Kind: value.Boolean}, place), true
	}
	return term{}, false
}

func (c *checker) answerName(e *ast.Ident, s *scope) (term, bool) {
	// A file's own names hide the chance and the fields of a search, except after the name of an answer.
	own := c.values[e.Name] != nil || c.symbols[e.Name] != nil
	searched := func(asks ir.Question) bool { return s.answer.Asks == asks && (!own || s.test == nil) }
	switch name := e.Name; {
	case name == "legal":
		return c.answerField(s, ir.FieldLegal, e, ir.Type{Kind: value.Boolean}), true
	case name == "length":
		return c.answerField(s, ir.FieldLength, e, ir.Type{}), true
	case name == "turns":
		return c.answerField(s, ir.FieldTurns, e, ir.Type{}), true
	case name == "chance" && (!own || s.test == nil):
		return c.answerField(s, ir.FieldChance, e, ir.Type{}), true
	case name == "found" && searched(ir.AskPath):
		return c.answerField(s, ir.FieldFound, e, ir.Type{Kind: value.Boolean}), true
	case name == "cells" && searched(ir.AskReach):
		return c.answerField(s, ir.FieldCells, e, ir.Type{}), true
	case name == "farthest" && searched(ir.AskReach):
		return c.answerField(s, ir.FieldFarthest, e, ir.Type{}), true
	}
	if t, ok := c.variedName(e, s); ok {
		return t, true
	}
	example := partExample(e.Name)
	if s.test != nil && s.test.named[e.Name] != nil {
		example = e.Name + [...]string{ir.AskPlan: ".legal", ir.AskReach: ".cells", ir.AskPath: ".found"}[s.test.named[e.Name].Asks]
	} else if e.Name == "cost" && len(c.rules.Pools) > 0 {
		example = "cost." + c.rules.Pools[0].Name
	}
	if example == "" || own {
		return term{}, false
	}
	c.errorf(e.Span(), codeType, "%s has several parts; say which, as in %s", quote(e.Name), quote(example))
	return term{}, true
}

// partExample shows how to read a field of the answer that has several parts. It is empty for any other word.
func partExample(word string) string {
	switch word {
	case "cost":
		return "cost.POOL"
	case "effects", "state", "reports":
		return word + ".NAME"
	case "refusal":
		return "refusal.step"
	case "checks", "steps":
		return "count(" + word + ")"
	}
	return ""
}

// variedName reads a name of the test's for as it was given, though the plan may have changed it since.
func (c *checker) variedName(e *ast.Ident, s *scope) (term, bool) {
	if s.test == nil {
		return term{}, false
	}
	i := slices.IndexFunc(s.test.For, func(varied *ir.Varied) bool { return varied.Var.Name == e.Name && varied.Var.Lasts() })
	if i < 0 {
		return term{}, false
	}
	read := c.name(e, s, nil)
	if read.Expr == nil {
		return read, true
	}
	t := c.answerField(s, ir.FieldVaried, e, read.Type)
	t.Var = s.test.For[i].Var
	return t, true
}

func (c *checker) answerMember(e *ast.Field, s *scope) (term, bool) {
	field, _ := e.X.(*ast.Field)
	index, _ := e.X.(*ast.Index)
	switch owner := e.X; {
	case isWord(owner, "cost"):
		return c.answerPool(s, ir.FieldCost, e), true
	case field != nil && field.Name.Name == "price" && isWord(field.X, "refusal"):
		return c.answerPool(s, ir.FieldRefusalPrice, e), true
	case isWord(owner, "effects"):
		return c.answerEffect(e, s), true
	case isWord(owner, "state"):
		return c.answerState(e, s), true
	case isWord(owner, "reports"):
		return c.answerReport(e, s), true
	case isWord(owner, "checks"):
		if _, ok := c.checks[e.Name.Name]; !ok {
			c.unknown(e.Name, "check", sortedKeys(c.checks))
		}
		return c.answerField(s, ir.FieldHasCheck, e, ir.Type{Kind: value.Boolean}, constant(value.Str(e.Name.Name), e.Name.At)), true
	case isWord(owner, "refusal"):
		kinds := symbolSet([]value.Value{value.Sym("rule"), value.Sym("budget")}).Type
		return c.answerPart(s, e, "a refusal", ir.FieldRefusalStep, []string{"step", "kind", "message"}, []ir.Type{{}, kinds, {Kind: value.Text}}), true
	case index != nil && isWord(index.X, "checks"):
		at := c.want(value.Number, c.expr(index.Key, s))
		return c.answerPart(s, e, "a check", ir.FieldCheckName, []string{"name", "target", "step", "chance"}, []ir.Type{{Kind: value.Text}, {}, {}, {}}, at), true
	case index != nil && isWord(index.X, "steps"):
		at := c.want(value.Number, c.expr(index.Key, s))
		return c.answerPart(s, e, "a step", ir.FieldStepTurn, []string{"turn", "phase"}, []ir.Type{{}, c.rules.Builtin.Phase.Type}, at), true
	}
	return term{}, false
}

// answerPart checks one of several fields that follow one another from first.
func (c *checker) answerPart(s *scope, e *ast.Field, of string, first ir.Field, parts []string, types []ir.Type, args ...term) term {
	i := slices.Index(parts, e.Name.Name)
	if i >= 0 {
		return c.answerField(s, first+ir.Field(i), e, types[i], args...)
	}
	if first == ir.FieldRefusalStep {
		parts = append(parts, "price.POOL")
	}
	c.unknown(e.Name, "part of "+of, func() []string { return parts })
	return term{}
}

func (c *checker) answerPool(s *scope, field ir.Field, e *ast.Field) term {
	if c.poolOf(nil, e.Name) == nil {
		return term{}
	}
	return withName(c.answerField(s, field, e, ir.Type{}), e)
}

func (c *checker) answerEffect(e *ast.Field, s *scope) term {
	first, ok := c.effects[e.Name.Name]
	if !ok {
		c.unknown(e.Name, "effect", sortedKeys(c.effects))
		return term{}
	}
	c.refer("effect", e.Name, first)
	return withName(c.answerField(s, ir.FieldEffect, e, ir.Type{}), e)
}

func withName(t term, e *ast.Field) term {
	if t.Expr != nil {
		t.Name = e.Name.Name
	}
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
	if of := listOf("checks", right, s); of != nil && (e.Op == "in" || e.Op == "not in") {
		return c.negateIf(e.Op == "not in", c.answerField(of, ir.FieldHasCheck, e, truth, c.checkName(left, s))), true
	}
	list, isList := right.(*ast.List)
	of := listOf("checks", left, s)
	if e.Op != "==" && e.Op != "!=" || of == nil || !isList {
		return term{}, false
	}
	count := c.answerField(of, ir.FieldCheckCount, left, ir.Type{})
	if count.Expr == nil {
		return count, true
	}
	number := func(n int, at source.Span) term { return constant(value.Int(int64(n)), at) }
	all := c.node(ir.OpEqual, e.Span(), truth, count, number(len(list.Items), list.At))
	for i, member := range list.Items {
		name := c.checkName(member, s)
		if name.Expr == nil {
			return term{}, true
		}
		actual := c.answerField(of, ir.FieldCheckName, left, name.Type, number(i, member.Span()))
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
	if field.Op != ir.OpAnswer || field.Field >= ir.FieldVaried || !is[ast.Word](e) {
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
