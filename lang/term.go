package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// A term is a checked expression. Its Expr is nil after a mistake that has been reported, and
// whatever is built on such a term is nil too, in silence.
type term struct {
	*ir.Expr
	weight
}

// A weight is what it takes to work an expression out, with its formulas and properties.
type weight struct {
	size, depth int
	reads       roles
}

func (w weight) beside(other weight) weight {
	return weight{w.size + other.size, max(w.depth, other.depth), w.reads | other.reads}
}

// symbolsPerWork is how many members of a set of symbols count as one unit of work.
const symbolsPerWork = 4

func constant(v value.Value, at source.Span) term {
	t := ir.Type{Kind: value.KindOf(v), Impassable: value.IsImpassable(v)}
	if t.Kind == value.Symbol {
		t.Symbols = []value.Value{v}
	}
	return term{&ir.Expr{Op: ir.OpConst, Span: at, Type: t, Value: v}, weight{size: 1, depth: 1}}
}

func (c *checker) read(v *ir.Var, at source.Span) term {
	return term{&ir.Expr{Op: ir.OpVar, Span: at, Type: v.Type, Var: v}, weight{1, 1, c.roleOf(v)}}
}

func allSound(terms []term) bool {
	return !slices.ContainsFunc(terms, func(t term) bool { return t.Expr == nil })
}

// node builds an operation on sound arguments.
func (c *checker) node(op ir.Op, at source.Span, typ ir.Type, args ...term) term {
	t := term{Expr: &ir.Expr{Op: op, Span: at, Type: typ, Args: make([]*ir.Expr, len(args))}}
	for i, arg := range args {
		t.Args[i], t.weight = arg.Expr, t.beside(arg.weight)
	}
	t.size++
	return c.weigh(t, weight{depth: t.depth})
}

// weigh adds to a term what lies beneath it, and ends the run if that passes a limit.
func (c *checker) weigh(t term, beneath weight) term {
	beneath.depth++
	t.weight = t.beside(beneath)
	if t.size > maxExpansion {
		c.stop(t.Span, "with its formulas written out, this has more parts than the limit of %d", maxExpansion)
	} else if t.depth > maxDepth {
		c.stopDeep(t.Span)
	}
	return t
}

func (c *checker) stopDeep(at source.Span) {
	c.stop(at, "with its formulas written out, this has more operations inside one another than the limit of %d", maxDepth)
}

func describeValueKind(k value.Kind) string {
	return [...]string{"a number", "true or false", "a name such as a terrain's", "a text"}[k]
}

// describe finishes the sentence "this is …".
func describe(t ir.Type) string {
	switch names := symbolNames(t.Symbols); {
	case t.Kind != value.Symbol:
		return describeValueKind(t.Kind)
	case len(names) == 0:
		return "empty, as none is declared"
	case len(names) == 1:
		return "the name " + quote(names[0])
	default:
		return "one of " + source.List(names, "or")
	}
}

// want returns t if it is of that kind, and reports it otherwise.
func (c *checker) want(kind value.Kind, t term) term {
	if t.Expr == nil || t.Type.Kind == kind {
		return t
	}
	if c.muted(t.Span) {
		c.mistakes++
		return term{}
	}
	text := source.Clip(t.Span.Text())
	d := c.errorf(t.Span, codeType, "this must be %s, but `%s` is %s", describeValueKind(kind), text, describe(t.Type))
	switch have := t.Type.Kind; {
	case c.hintHidden(d, t):
	case kind == value.Boolean && have == value.Number:
		d.Message += "; compare it with something, as in `" + text + " > 0`"
	case kind == value.Number && have == value.Boolean:
		d.Message += "; write `if " + text + " then 1 else 0`"
	case kind == value.Number && c.holds(&c.terrains, t.Type.Symbols) > 0:
		d.Fix = t.Span.Text() + ".cost"
		d.Message += "; for its cost write `" + text + ".cost`"
	case kind == value.Number && c.holds(&c.stances, t.Type.Symbols) > 0:
		d.Fix = t.Span.Text() + ".level"
		d.Message += "; for its level write `" + text + ".level`"
	case kind == value.Boolean && have == value.Symbol && t.Op == ir.OpConst:
		d.Message += "; say what should be equal to it, as in `" + c.holderOf(t.Value) + " == " + text + "`"
	case have == value.Text && t.Op == ir.OpConst && t.Value.String() != "":
		d.Message += "; leave out the quotes"
	}
	return term{}
}

// holderOf names a variable that can hold a symbol.
func (c *checker) holderOf(symbol value.Value) string {
	for _, v := range c.rules.Vars {
		if slices.Contains(v.Type.Symbols, symbol) {
			return source.Clip(v.Name)
		}
	}
	return "…"
}

// hintHidden adds a note if t is a name of the file's own that hides a built-in one.
func (c *checker) hintHidden(d *complaint, t term) bool {
	name := t.Span.Text()
	if c.builtins[name] == nil {
		return false
	}
	var own source.Span
	if n := c.values[name]; n != nil {
		own = n.span
	} else if s := c.symbols[name]; s != nil {
		own = s.span
	}
	relate(d, own, "this hides the built-in "+quote(name)+"; rename it to use both")
	return own.File != nil
}

// sameKind reports whether sound terms are of one kind, and complains about the first that is not.
func (c *checker) sameKind(terms []term, what string) bool {
	for _, t := range terms {
		if first := terms[0]; t.Type.Kind != first.Type.Kind {
			d := c.errorf(t.Span, codeType, "%s must be of one kind, but this is %s and the first is %s", what, describe(t.Type), describe(first.Type))
			relate(d, first.Span, "the first is here")
			return false
		}
	}
	return true
}

// union returns the type that holds each of some terms of one kind.
func (c *checker) union(terms []term) ir.Type {
	all := terms[0].Type
	var seen map[value.Value]bool
	for _, t := range terms[1:] {
		all.Impassable = all.Impassable || t.Type.Impassable
		if len(t.Type.Symbols) == 0 || sameList(t.Type.Symbols, all.Symbols) {
			continue
		}
		if seen == nil {
			seen, all.Symbols = c.setOf(all.Symbols), slices.Clip(all.Symbols)
		}
		if c.work += len(t.Type.Symbols); c.work > maxWork {
			break // the next spend reports it
		}
		for _, s := range t.Type.Symbols {
			if !seen[s] {
				seen[s], all.Symbols = true, append(all.Symbols, s)
			}
		}
	}
	return all
}

// sameList reports whether two sets of symbols are one and the same list, without reading them.
func sameList(a, b []value.Value) bool { return len(a) > 0 && len(a) == len(b) && &a[0] == &b[0] }

func (c *checker) setOf(symbols []value.Value) map[value.Value]bool {
	c.work += len(symbols)
	set := make(map[value.Value]bool, len(symbols))
	for _, s := range symbols {
		set[s] = true
	}
	return set
}

// overlap reports whether two sets of symbols share a member.
func (c *checker) overlap(a, b []value.Value) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	const few = 8
	if len(a) == 1 && len(b) > few {
		if s := c.symbols[a[0].String()]; s != nil && sameList(*s.families[0], b) {
			return true
		}
	}
	if len(a) <= few {
		c.work += len(b) / (few * few)
		return slices.ContainsFunc(a, func(s value.Value) bool { return slices.Contains(b, s) })
	}
	if a[0] == b[0] {
		return true
	}
	c.work += len(b) / symbolsPerWork
	set := c.setOf(a)
	return slices.ContainsFunc(b, func(s value.Value) bool { return set[s] })
}
