package eval

import (
	"sync"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
)

// maxPrograms bounds a compiler's cache, which expressions that are made up on the way could grow without end.
const maxPrograms = 1 << 15

// A Compiler lowers expressions when they are first evaluated. It is safe for concurrent use, and
// the zero Compiler is ready.
type Compiler struct {
	mu       sync.Mutex
	config   *conf.Config
	programs map[*ir.Expr]*program
}

type program struct {
	code        *vm.Program
	span        source.Span
	readsAnswer bool
	// dice counts the uses of chance, each of which is as much work as many other operations.
	dice int
}

// program returns the code of an expression and, with keep, holds on to it for the next call.
func (c *Compiler) program(e *ir.Expr, keep bool) (*program, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if p := c.programs[e]; p != nil {
		return p, nil
	}
	if c.programs == nil || len(c.programs) > maxPrograms {
		c.programs = map[*ir.Expr]*program{}
		c.config = conf.CreateNew()
		for name, fn := range functions() {
			c.config.Functions[name] = &builtin.Function{Name: name, Func: fn}
		}
	}
	p := &program{span: e.Span}
	code, err := compiler.Compile(&parser.Tree{Node: lower(e, p)}, c.config)
	if err != nil {
		return nil, source.Errorf(e.Span, "internal", "rulec could not compile this: %v", err)
	}
	if p.code = code; keep {
		c.programs[e] = p
	}
	return p, nil
}

// lower builds fresh nodes each time, since expr must never see one twice. Conditions become
// expr's own jumps on Go booleans. Every other operator becomes a call, because expr's arithmetic
// is on floats and wrapping integers.
func lower(e *ir.Expr, p *program) ast.Node {
	args := make([]ast.Node, len(e.Args))
	for i, arg := range e.Args {
		args[i] = lower(arg, p)
	}
	if e.Op.Rolls() {
		p.dice++
	}
	frame, self := &ast.IdentifierNode{Value: "$env"}, &ast.ConstantNode{Value: e}
	switch e.Op {
	case ir.OpConst:
		return &ast.ConstantNode{Value: box(e.Value)}
	case ir.OpFormula:
		return args[0]
	case ir.OpIf:
		return &ast.ConditionalNode{Cond: args[0], Exp1: args[1], Exp2: args[2]}
	case ir.OpOr:
		return chain("or", args)
	case ir.OpAnd:
		return chain("and", args)
	case ir.OpNot:
		return &ast.UnaryNode{Operator: "not", Node: args[0]}
	case ir.OpVar:
		return call("read", frame, self)
	case ir.OpProperty:
		return call("property", frame, self, args[0])
	case ir.OpLookup:
		return call("lookup", self, args[0], args[1])
	case ir.OpAnswer:
		p.readsAnswer = true
		return call("answer", append([]ast.Node{frame, self}, args...)...)
	default:
		return call("operate", append([]ast.Node{self}, args...)...)
	}
}

func call(name string, args ...ast.Node) ast.Node {
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: name}, Arguments: args}
}

func chain(operator string, args []ast.Node) ast.Node {
	n := args[0]
	for _, arg := range args[1:] {
		n = &ast.BinaryNode{Operator: operator, Left: n, Right: arg}
	}
	return n
}
