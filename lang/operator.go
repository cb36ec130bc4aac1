package lang

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// expr checks an expression, or a part of one.
func (c *checker) expr(e ast.Expr, s *scope) term {
	if c.depth >= maxDepth {
		c.stopDeep(e.Span())
	}
	if !c.spend(1, e.Span()) {
		return term{}
	}
	c.depth++
	defer func() { c.depth-- }()
	if s.answer != nil {
		if t, ok := c.answer(e, s); ok {
			return t
		}
	}
	switch e := e.(type) {
	case *ast.Number:
		v, err := value.Parse(e.Digits)
		if err == nil {
			return constant(v, e.Span())
		}
		c.errorf(e.Span(), codeNumber, "%v", err)
	case *ast.Text:
		return constant(value.Str(e.Value), e.Span())
	case *ast.Ident:
		return c.name(e, s, nil)
	case *ast.Paren:
		return c.expr(e.X, s)
	case *ast.Unary:
		return c.unary(e, s)
	case *ast.Binary:
		return c.binary(e, s)
	case *ast.If:
		return c.conditional(e, s)
	case *ast.Call:
		return c.call(e, s)
	case *ast.Field:
		return c.field(e, s)
	case *ast.Index:
		return c.index(e, s)
	case *ast.List:
		c.errorf(e.Span(), codeType, "a list can stand only after `in`, as in `terrain in [mud, sand]`")
	}
	return term{}
}

// like checks an expression that is to be compared with other, or stored in it.
func (c *checker) like(e ast.Expr, other term, s *scope) term {
	if other.Expr == nil {
		return c.expr(e, s)
	}
	if t, ok := c.answerWord(e, other); ok {
		return t
	}
	if name, ok := e.(*ast.Ident); ok && other.Type.Kind == value.Symbol && (s.answer == nil || !isAnswer(e) || slices.Contains(other.Type.Symbols, value.Sym(name.Name))) {
		return c.name(name, s, other.Type.Symbols)
	}
	return c.expr(e, s)
}

// operation checks an operator or function whose arguments are all of one kind.
func (c *checker) operation(o *ir.Operator, e ast.Expr, s *scope, operands ...ast.Expr) term {
	args := make([]term, len(operands))
	for i, arg := range operands {
		args[i] = c.want(o.Takes, c.expr(arg, s))
	}
	if !allSound(args) {
		return term{}
	}
	return c.node(o.Op, e.Span(), o.Type(len(args), func(i int) bool { return args[i].Type.Impassable }), args...)
}

func (c *checker) unary(e *ast.Unary, s *scope) term {
	if e.Op == "+" {
		return c.want(value.Number, c.expr(e.X, s))
	}
	t := c.operation(ir.Sign(e.Op, 1), e, s, e.X)
	if t.Expr != nil && is[*ast.Number](e.X) {
		negative, _ := value.Neg(t.Args[0].Value) // digits are never impassable
		return constant(negative, e.Span())
	}
	return t
}

func (c *checker) binary(e *ast.Binary, s *scope) term {
	switch o := ir.Sign(e.Op, 2); {
	case o == nil || o.Op == ir.OpIn:
		return c.negateIf(e.Op == "not in", c.membership(e, s))
	case o.Alike:
		return c.equality(o.Op, e, s)
	default:
		return c.operation(o, e, s, e.X, e.Y)
	}
}

func (c *checker) negateIf(negate bool, t term) term {
	if !negate || t.Expr == nil {
		return t
	}
	return c.node(ir.OpNot, t.Span, t.Type, t)
}

func (c *checker) equality(op ir.Op, e *ast.Binary, s *scope) term {
	// The side that is more than a word goes first, and says what the word should be.
	operands, first, second := [2]ast.Expr{e.X, e.Y}, 0, 1
	if is[ast.Word](e.X) && is[*ast.Field](e.Y) {
		first, second = 1, 0
	}
	var sides [2]term
	sides[first] = c.expr(operands[first], s)
	sides[second] = c.like(operands[second], sides[first], s)
	if !allSound(sides[:]) || !c.comparable(e, sides[0], sides[1:], s) {
		return term{}
	}
	return c.node(op, e.Span(), ir.Type{Kind: value.Boolean}, sides[:]...)
}

func (c *checker) membership(e *ast.Binary, s *scope) term {
	args := []term{c.expr(e.X, s)}
	list, ok := unwrap(e.Y).(*ast.List)
	if !ok {
		c.errorf(e.Y.Span(), codeType, "after `in` comes a list in square brackets, as in `terrain in [mud, sand]`")
		return term{}
	}
	for _, member := range list.Items {
		args = append(args, c.like(member, args[0], s))
	}
	if !allSound(args) || !c.comparable(e, args[0], args[1:], s) {
		return term{}
	}
	return c.node(ir.OpIn, e.Span(), ir.Type{Kind: value.Boolean}, args...)
}

// comparable reports whether left can be compared with each of the others.
func (c *checker) comparable(e ast.Expr, left term, others []term, s *scope) bool {
	for _, other := range others {
		if other.Type.Kind == left.Type.Kind {
			continue
		}
		d := c.errorf(e.Span(), codeType, "%s is %s and %s is %s, so they cannot be compared",
			quote(left.Span.Text()), describe(left.Type), quote(other.Span.Text()), describe(other.Type))
		if !c.hintHidden(d, left) && other.Type.Kind == value.Text && other.Op == ir.OpConst {
			d.Message += "; leave out the quotes"
		}
		return false
	}
	if left.Type.Kind == value.Symbol && len(others) > 0 {
		right := c.union(others)
		c.mayBeEqual(e.Span(), c.overlap(left.Type.Symbols, right.Symbols), s, func() {
			c.hintHidden(c.errorf(e.Span(), codeNeverEqual, "these can never be the same: %s is %s, but it is compared with %s",
				quote(left.Span.Text()), describe(left.Type), describe(right)), left)
		})
	}
	return true
}

// mayBeEqual complains about two sets of symbols that do not overlap. Inside a called formula,
// that waits until no call has made them overlap.
func (c *checker) mayBeEqual(at source.Span, overlap bool, s *scope, complain func()) {
	switch _, seen := c.comparisons[at]; {
	case !s.called && !overlap:
		complain()
	case c.lone || !s.called || s.params == nil:
	case overlap || !seen:
		if c.comparisons == nil {
			c.comparisons = map[source.Span]func(){}
		}
		if c.comparisons[at] = complain; overlap {
			c.comparisons[at] = nil
		}
	}
}

func (c *checker) settleComparisons() {
	for name := range c.functions {
		if c.lostCall || c.doubtful[name] {
			return // the call that has a mistake may be the one that fits
		}
	}
	for _, at := range slices.SortedFunc(maps.Keys(c.comparisons), func(a, b source.Span) int { return a.Start - b.Start }) {
		if complain := c.comparisons[at]; complain != nil {
			complain()
		}
	}
}

func (c *checker) conditional(e *ast.If, s *scope) term {
	args := []term{c.want(value.Boolean, c.expr(e.Cond, s)), c.expr(e.Then, s), c.expr(e.Else, s)}
	if !allSound(args[1:]) || !c.sameKind(args[1:], "both results of an `if`") || args[0].Expr == nil {
		return term{}
	}
	return c.node(ir.OpIf, e.Span(), c.union(args[1:]), args...)
}
