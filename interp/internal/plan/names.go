package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// Pick returns the index of a name: as written, or in another letter case if only one fits so.
// Otherwise the error says that there is no such thing, and what there is.
func Pick(what, name string, names []string) (int, error) {
	name = source.Canonical(name)
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	var alike []string
	for _, other := range names {
		if strings.EqualFold(other, name) && !slices.Contains(alike, other) {
			alike = append(alike, other)
		}
	}
	if len(alike) == 1 {
		return slices.Index(names, alike[0]), nil
	}
	message := fmt.Sprintf("there is no %s %q", what, source.Clip(name))
	if len(alike) > 1 {
		return -1, fmt.Errorf("%s. Did you mean %s?", message, source.List(alike, "or"))
	}
	if near := source.Nearest(name, names); near != "" {
		message += ". Did you mean " + near + "?"
	} else {
		message += "."
	}
	if len(names) == 0 {
		return -1, errors.New(message + " These rules have none")
	}
	return -1, errors.New(message + " Choose from " + source.List(names, "and"))
}

// Find returns the declaration with a name, as [Pick] finds it.
func Find[T interface{ Declared() *ir.Decl }](what, name string, among []T) (found T, err error) {
	i, err := Pick(what, name, ir.Names(among))
	if err != nil {
		return found, err
	}
	return among[i], nil
}

// FindMove returns the move with a name.
func FindMove(m *step.Machine, name string) (*ir.Move, error) { return Find("move", name, m.Moves) }

// A Setting is a variable with the value that a query gives it.
type Setting struct {
	Var   *ir.Var
	Value value.Value
	Span  source.Span
	Alone bool
}

// Settable lists what a step of a move can be given, in the order in which names are tried. With a
// nil move it lists the choices of every move.
func Settable(m *step.Machine, move *ir.Move) []*ir.Var {
	var vars []*ir.Var
	for _, other := range m.Moves {
		for _, c := range other.Choices {
			if move == other || move == nil && !slices.Contains(vars, c.Var) {
				vars = append(vars, c.Var)
			}
		}
	}
	vars = slices.Concat(vars, m.Inputs, m.TurnChoices, m.States)
	for _, v := range m.Vars {
		if b := v.Builtin; b != nil && b.Name != "left." && (!b.Newer && v != m.Builtin.Stance && m.Grid.Kind != grid.NoGrid || !m.Hides(v)) {
			vars = append(vars, v)
		}
	}
	return vars
}

// DomainOf returns a variable's domain in a step of a move, which may be nil.
func DomainOf(v *ir.Var, move *ir.Move) *ir.Domain {
	if c := move.Choice(v); c != nil {
		return &c.Domain
	}
	return &v.Domain
}

// FindVar returns the variable that a name means in a step of a move, which may be nil.
func FindVar(m *step.Machine, move *ir.Move, name string) (*ir.Var, error) {
	return findVar(m, move, Settable(m, move), name)
}

func findVar(m *step.Machine, move *ir.Move, vars []*ir.Var, name string) (*ir.Var, error) {
	if i := slices.IndexFunc(vars, func(v *ir.Var) bool { return v.Name == name }); i >= 0 {
		return vars[i], nil
	}
	i, err := Pick("input, state or fact", name, ir.Names(vars))
	if err == nil {
		return vars[i], nil
	}
	for _, other := range m.Moves {
		if move != nil && slices.ContainsFunc(other.Choices, func(c *ir.Choice) bool { return c.Name == name }) {
			return nil, fmt.Errorf("%s is a choice of %s, not of %s", name, other.Name, move.Name)
		}
	}
	for _, v := range vars {
		if strings.HasSuffix(v.Name, "."+name) {
			return nil, fmt.Errorf("there is no input, state or fact %q. Did you mean %s?", name, v.Name)
		}
	}
	if slices.ContainsFunc(slices.Concat(m.Formulas, m.Reports), func(f *ir.Formula) bool { return f.Name == name }) {
		return nil, fmt.Errorf("%s is a formula, so it is worked out and cannot be given; give the inputs that it reads", name)
	}
	return nil, err
}

// ParseValue reads the value of a variable as a plan writes it.
func ParseValue(m *step.Machine, move *ir.Move, v *ir.Var, text string) (value.Value, error) {
	var x value.Value
	var err error
	switch v.Type.Kind {
	case value.Text:
		x = value.Str(source.Canonical(text))
	case value.Boolean:
		x = value.Bool(strings.EqualFold(text, "true"))
		if !x.True() && !strings.EqualFold(text, "false") {
			err = fmt.Errorf("%s is true or false, not %q", v.Name, source.Clip(text))
		}
	case value.Symbol:
		x, err = parseSymbol(m, v, symbolsOf(v, move), text)
	default:
		x, err = parseNumber(v, text)
	}
	if err != nil {
		return x, err
	}
	return Admit(m, move, v, x)
}

func symbolsOf(v *ir.Var, move *ir.Move) []value.Value {
	if d := DomainOf(v, move); d.Values != nil {
		return d.Values
	}
	return v.Type.Symbols
}

func parseSymbol(m *step.Machine, v *ir.Var, symbols []value.Value, text string) (value.Value, error) {
	names := make([]string, len(symbols))
	for i, x := range symbols {
		names[i] = x.String()
	}
	i, err := Pick(v.Name, text, names)
	if err == nil {
		return symbols[i], nil
	}
	if v == m.Builtin.Terrain || v == m.Builtin.From {
		named := slices.DeleteFunc(slices.Clone(m.Terrains), func(t *ir.Entry) bool { return !slices.Contains(t.Aliases, text) })
		if len(named) == 1 {
			return named[0].Symbol, nil
		}
	}
	return value.Value{}, err
}

func parseNumber(v *ir.Var, text string) (value.Value, error) {
	if text == "impassable" && v.Type.Impassable {
		return value.Impassable(), nil
	}
	text = strings.NewReplacer("−", "-", "–", "-").Replace(text)
	x, err := value.Parse(text)
	if !errors.Is(err, value.ErrSyntax) {
		return x, err
	}
	if _, err := value.Parse(strings.Replace(text, ",", ".", 1)); err == nil {
		return x, fmt.Errorf("a number takes no comma: write decimals with a point, as in %s, and thousands with nothing between",
			source.Clip(strings.Replace(text, ",", ".", 1)))
	}
	if digits := strings.TrimRightFunc(text, func(r rune) bool { return r < '0' || r > '9' }); digits != text {
		if _, err := value.Parse(digits); err == nil {
			return x, fmt.Errorf("write the number alone, as %s=%s", v.Name, source.Clip(digits))
		}
	}
	return x, fmt.Errorf("%s is a number, such as 2, -1, 0.5 or 1/3, not %q", v.Name, source.Clip(text))
}

// Admit returns a value as a variable keeps it, or says why the variable cannot take it.
func Admit(m *step.Machine, move *ir.Move, v *ir.Var, x value.Value) (value.Value, error) {
	measure, domain := v.Measure(), DomainOf(v, move)
	_, whole := value.Whole(x)
	switch {
	case value.KindOf(x) != v.Type.Kind || value.IsImpassable(x) && !v.Type.Impassable:
		return x, fmt.Errorf("%s cannot be %s", v.Name, source.Clip(x.String()))
	case measure == ir.Degrees:
		if x, whole = step.Wrap(x); !whole {
			return x, fmt.Errorf("%s is counted in whole degrees", v.Name)
		}
	case (measure == ir.Offset || measure == ir.Gap && !value.IsImpassable(x)) && !whole:
		return x, fmt.Errorf("%s is counted in whole cells, so it cannot be %s", v.Name, x)
	case measure == ir.Length && !whole && m.Whole(v):
		return x, fmt.Errorf("%s is counted in whole cells on a %s grid, so it cannot be %s", v.Name, m.Grid.Kind, x)
	case v.Type.Kind == value.Symbol && !slices.Contains(symbolsOf(v, move), x):
		return x, fmt.Errorf("%s can be %s, not %s", v.Name, &ir.Domain{Values: symbolsOf(v, move)}, source.Clip(x.String()))
	case v.Type.Kind == value.Symbol:
	case !domain.Contains(x):
		if domain.Skips(x) && domain.Step == value.Int(1) {
			return x, fmt.Errorf("%s can be %s in steps of 1, not %s", v.Name, domain, x)
		}
		return x, fmt.Errorf("%s can be %s, not %s", v.Name, domain, source.Clip(x.String()))
	case v.Type.Kind != value.Number:
	case measure == ir.Figures && (!whole || value.Sign(x) < 0):
		return x, fmt.Errorf("%s counts figures, so it cannot be %s", v.Name, x)
	case value.Sign(x) < 0 && v.NeverNegative():
		return x, fmt.Errorf("%s cannot be below 0", v.Name)
	}
	return x, nil
}
