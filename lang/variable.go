package lang

import (
	"errors"
	"math/big"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// A variable is what an input, a state and a choice have in common. Either of domain and value may be nil.
type variable struct {
	declaration
	domain *ast.Domain
	value  ast.Expr
}

func (c *checker) declareVariable(d declaration, s ast.Stmt) {
	switch s := s.(type) {
	case *ast.Input:
		v := c.variable(variable{d, s.Domain, s.Value}, ir.Input, fromInputs("an input's default"))
		if c.rules.Inputs = append(c.rules.Inputs, v); s.Rolled != nil {
			c.declareRolled(v, s.Rolled)
		}
	case *ast.State:
		v := c.variable(variable{d, s.Domain, s.Value}, ir.State, atStart("a state's starting value"))
		v.Clamped, v.Resets, c.rules.States = s.Clamped, timing(s.ResetsEach), append(c.rules.States, v)
	case *ast.TurnChoice:
		c.rules.TurnChoices = append(c.rules.TurnChoices, c.variable(variable{d, s.Domain, s.Value}, ir.TurnChoice, atStart("the default of a turn's choice")))
	}
}

func (c *checker) variable(d variable, role ir.Role, where context) *ir.Var {
	v := c.newVar(d.decl(), role)
	members := c.declareMembers(d.domain)
	c.declareValue(d.name, &named{kind: d.kind, variable: c.later(v.Name, d.name.At, func() term {
		set, start, ok := c.valuesOf(d, members, &scope{}, where)
		if !ok {
			return term{}
		}
		v.Type, v.Domain, v.Default = set.Type, set.Domain, start
		if v.Clamped && set.Kind != value.Number {
			c.errorf(d.name.At, codeType, "only a number can be `clamped`, but %s is %s", quote(v.Name), describe(v.Type))
		}
		return c.read(v, d.name.At)
	})})
	return v
}

func timing(period string) ir.Timing {
	switch period {
	case "phase":
		return ir.AfterPhase
	case "turn":
		return ir.AfterTurn
	}
	return ir.OnMoves
}

// wholeFamily returns the built-in whose values a domain such as "stance" stands for, or nil.
func (c *checker) wholeFamily(d *ast.Domain) *builtin {
	if len(d.Members) == 1 && slices.Contains([]string{"stance", "terrain", "move", "phase"}, nameOf(d.Members[0])) {
		return c.builtins[nameOf(d.Members[0])]
	}
	return nil
}

func isSymbol(e ast.Expr) bool { return is[*ast.Ident](e) && !source.IsReserved(nameOf(e)) }

// declareMembers makes symbols of the words in a domain, and returns them.
func (c *checker) declareMembers(d *ast.Domain) []value.Value {
	if d == nil || c.wholeFamily(d) != nil {
		return nil
	}
	family := new([]value.Value)
	for _, member := range d.Members {
		if isSymbol(member) {
			c.declareSymbol(wordOf(member), "symbol", family)
		}
	}
	return *family
}

// valuesOf works out the values that an input, state or choice may take, and its default.
func (c *checker) valuesOf(d variable, members []value.Value, s *scope, where context) (set valueSet, start *ir.Expr, ok bool) {
	kind, name := d.kind, source.Clip(d.name.Name)
	switch {
	case d.Broken:
		return set, nil, false
	case d.domain != nil:
		set, ok = c.domain(d.domain, members)
		start = c.defaultIn(set, ok, d, s, where)
	case d.value == nil:
		c.errorf(d.name.At, codeDomain, "say what %s can be, as in `%s %s: 1..6` or `%[2]s %[3]s = false`", quote(name), kind, name)
	default:
		if start = c.whole(d.value, s, where).Expr; start != nil {
			set, ok = c.impliedBy(start), true
		}
		if ok && set.Kind == value.Number && kind != "input" {
			c.errorf(d.name.At, codeDomain, "this number needs a range, as in `%s %s: 0..10`", kind, name)
		}
	}
	if ok && set.Kind == value.Text && kind != "input" {
		c.errorf(d.name.At, codeType, "%s cannot hold a text; list its values as plain words, as in `%s %s: calm | angry`", describeKind(kind), kind, name)
		ok = false
	}
	return set, start, ok
}

// defaultIn checks the default of a variable that has a domain, which may be unsound.
func (c *checker) defaultIn(set valueSet, sound bool, d variable, s *scope, where context) *ir.Expr {
	if d.value == nil {
		if !sound {
			return nil
		}
		first := set.At(0)
		if set.Kind == value.Boolean {
			first = value.Bool(nameOf(d.domain.Members[0]) == "true")
		}
		return constant(first, d.domain.At).Expr
	}
	t := c.finish(c.like(d.value, term{Expr: &ir.Expr{Type: set.Type}}, s), s, where)
	if !sound || c.want(set.Kind, t).Expr == nil {
		return nil
	}
	if v, err := ir.Fold(t.Expr, nil); err == nil && !set.Contains(v) {
		c.errorf(d.value.Span(), codeOutside, "%s cannot be %s: its values are %s", quote(d.name.Name), source.Clip(v.String()), &set.Domain)
	} else if set.Kind == value.Symbol && !c.overlap(set.Symbols, t.Type.Symbols) {
		c.errorf(d.value.Span(), codeOutside, "%s cannot be %s: its values are %s", quote(d.name.Name), describe(t.Type), &set.Domain)
	}
	return t.Expr
}

// impliedBy returns the values of a variable that has only a default.
func (c *checker) impliedBy(start *ir.Expr) valueSet {
	switch {
	case start.Type.Kind == value.Boolean:
		return booleans()
	case start.Type.Kind != value.Symbol:
		return valueSet{Type: start.Type}
	case start.Op == ir.OpVar:
		return symbolSet(start.Type.Symbols)
	}
	var families []term
	seen := map[*[]value.Value]bool{}
	for _, v := range start.Type.Symbols {
		if s := c.symbols[v.String()]; s != nil {
			c.work += len(s.families)
			for _, family := range s.families {
				if !seen[family] {
					seen[family] = true
					families = append(families, term{Expr: &ir.Expr{Type: symbolSet(*family).Type}})
				}
			}
		}
	}
	return symbolSet(c.union(append(families, term{Expr: start})).Symbols)
}

// domain checks a domain, whose words have been declared as members.
func (c *checker) domain(d *ast.Domain, members []value.Value) (valueSet, bool) {
	if d.Low != nil {
		return c.numberRange(d)
	}
	if b := c.wholeFamily(d); b != nil {
		if b.Domain.Values[0] == value.Sym("") {
			if !c.needs(&ast.Ident{Name: "a " + b.Name}) {
				c.errorf(d.At, codeDomain, "there is no %s to pick; declare one first", b.Name)
			}
			c.mistakes++
			return valueSet{}, false
		}
		return valueSet{b.Type, b.Domain}, true
	}
	if only := d.Members[0]; len(d.Members) == 1 && (is[*ast.Binary](only) || is[*ast.List](only) || isSymbol(only) && namesType(wordOf(only).Name)) {
		suggest(c.errorf(d.At, codeDomain, "after the colon come the values themselves: a range such as 1..6, words such as light | heavy, true | false, `stance` or `terrain`"),
			wordOf(only).Name, []string{"stance", "terrain"})
		return valueSet{}, false
	}
	if !c.spend(2*len(d.Members), d.At) {
		return valueSet{}, false
	}
	terms := make([]term, len(d.Members))
	values := make([]value.Value, len(d.Members))
	seen := make(map[value.Value]source.Span, len(d.Members))
	for i, member := range d.Members {
		var ok bool
		if values[i], ok = c.literal(member); !ok {
			return valueSet{}, false
		}
		if first, twice := seen[values[i]]; twice {
			c.clash(values[i].String(), first, "symbol", member.Span(), "symbol")
		}
		terms[i], seen[values[i]] = constant(values[i], member.Span()), member.Span()
	}
	switch {
	case !c.sameKind(terms, "every value to pick from"):
		return valueSet{}, false
	case members != nil:
		return symbolSet(members), true
	case terms[0].Type.Kind == value.Boolean:
		return booleans(), true
	}
	return valueSet{c.union(terms), ir.Domain{Values: values}}, true
}

// namesType reports whether a lone word after a colon is a programmer's type or a slip.
func namesType(word string) bool {
	return slices.Contains([]string{"bool", "boolean", "int", "integer", "number", "float", "text", "string"}, word) ||
		source.Nearest(word, []string{"stance", "terrain"}) != ""
}

// literal returns a table's cell or a domain's member, where a word is a symbol.
func (c *checker) literal(e ast.Expr) (value.Value, bool) {
	if isSymbol(e) {
		return value.Sym(nameOf(e)), true
	}
	if band := asBinary(e, "-"); band != nil && is[*ast.Number](band.X) && is[*ast.Number](band.Y) {
		c.errorf(e.Span(), codeNumber, "%s would be a subtraction, not the numbers from %s to %s; list each of them by itself, or write a formula with `if`",
			quote(e.Span().Text()), wordOf(band.X).Name, wordOf(band.Y).Name)
		return value.Value{}, false
	}
	return c.fixed(c.whole(e, &scope{}, inConstant))
}

// fixed returns the value of a term that reads nothing.
func (c *checker) fixed(t term) (value.Value, bool) {
	if t.Expr == nil {
		return value.Value{}, false
	}
	v, err := ir.Fold(t.Expr, nil)
	if errors.Is(err, ir.ErrNotConstant) {
		c.errorf(t.Span, codeUnavailable, "this must be a fixed value, such as 10")
	} else if err != nil {
		c.errorf(t.Span, codeNumber, "%v", err)
	}
	return v, err == nil
}

func (c *checker) numberRange(d *ast.Domain) (valueSet, bool) {
	parts, sound := [3]value.Value{2: value.Int(1)}, true
	for i, e := range [...]ast.Expr{d.Low, d.High, d.Step} {
		if e != nil {
			v, ok := c.fixed(c.wholeOf(value.Number, e, &scope{}, inConstant))
			if ok && value.IsImpassable(v) {
				c.errorf(e.Span(), codeDomain, "a range is made of ordinary numbers, and `impassable` is not one")
			}
			parts[i], sound = v, sound && ok && !value.IsImpassable(v)
		}
	}
	if !sound {
		return valueSet{}, false
	}
	low, high, step := parts[0], parts[1], parts[2]
	if value.Sign(step) <= 0 {
		c.errorf(d.Step.Span(), codeDomain, "a step must be more than 0")
		return valueSet{}, false
	}
	count := new(big.Rat).Sub(exact(high), exact(low))
	count.Quo(count, exact(step))
	if d.Step != nil && count.Sign() > 0 && !count.IsInt() {
		// A stated step stops at the last value that it lands on, as in 0..359 step 60.
		whole := new(big.Rat).SetInt(new(big.Int).Quo(count.Num(), count.Denom()))
		last := new(big.Rat).Mul(whole, exact(step))
		if last.Add(last, exact(low)); whole.Sign() > 0 && last.Num().IsInt64() && last.Denom().IsInt64() {
			count, high = whole, value.Frac(last.Num().Int64(), last.Denom().Int64())
		}
	}
	switch {
	case count.Sign() < 0:
		c.errorf(d.At, codeDomain, "a range goes from its lowest value to its highest: write %s..%s", high, low)
	case count.Cmp(big.NewRat(maxDomain, 1)) > 0:
		c.errorf(d.At, codeLimit, "this range has more steps than the limit of %d", maxDomain)
	case !count.IsInt():
		c.errorf(d.At, codeDomain, "steps of %s from %s never land on %s; change the end, or add a `step` that fits", step, low, high)
	case !fits(low, high, step):
		c.errorf(d.At, codeNumber, "%v", value.ErrOverflow)
	default:
		return valueSet{Domain: ir.Domain{Low: low, High: high, Step: step}}, true
	}
	return valueSet{}, false
}

func exact(v value.Value) *big.Rat { return big.NewRat(v.Fraction()) }

// fits reports whether every member of a range, and its distance from low, can be kept exactly.
func fits(low, high, step value.Value) bool {
	_, a := low.Fraction()
	_, b := step.Fraction()
	common, ok := value.Times(a/value.GCD(a, b), b)
	width, err := value.Sub(high, low)
	for _, v := range [...]value.Value{low, high, width} {
		if ok = ok && err == nil; ok {
			_, err = value.Mul(v, value.Int(common))
		}
	}
	return ok && err == nil
}
