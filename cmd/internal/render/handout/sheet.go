package handout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// A sheet is a ruleset as one mover meets it.
type sheet struct {
	*ir.Ruleset
	ruleset  *interp.Ruleset
	settings []string
	// given are the variables that the settings name.
	given []*ir.Var
	// values has each of those, and every other input whose default can be worked out.
	values map[*ir.Var]value.Value
	rows   map[*ir.Table]map[value.Value]*ir.Row
	// closed says why this mover can never make a move.
	closed map[*ir.Move]string
	// atStart takes state and choices for a turn to be known too, as they start.
	atStart bool
}

func newSheet(ruleset *interp.Ruleset, settings []string) (*sheet, error) {
	s := &sheet{
		Ruleset: outline.Rules(ruleset), ruleset: ruleset, settings: settings,
		values: map[*ir.Var]value.Value{}, rows: map[*ir.Table]map[value.Value]*ir.Row{}, closed: map[*ir.Move]string{},
	}
	if err := s.checkSize(); err != nil {
		return nil, err
	}
	if _, err := ruleset.Eval("0", settings...); err != nil {
		return nil, err
	}
	for _, a := range assignments(strings.Join(settings, " ")) {
		v := s.variable(a.name)
		if v == nil {
			return nil, fmt.Errorf("a handout covers every step, so it takes only inputs, state and choices for a turn; leave out %s", source.Clip(a.name))
		}
		x, err := ruleset.Eval(v.Name, settings...)
		if err != nil {
			return nil, err
		}
		if s.values[v] = x; !slices.Contains(s.given, v) {
			s.given = append(s.given, v)
		}
	}
	for _, move := range s.Moves {
		if why := s.closure(move); why != "" {
			s.closed[move] = why
		}
	}
	return s, nil
}

// variable finds what lasts longer than a step by its name, as a query may write it.
func (s *sheet) variable(name string) *ir.Var {
	name = source.Canonical(name)
	lasting := slices.Concat(s.Inputs, s.States, s.TurnChoices, []*ir.Var{s.Builtin.Stance, s.Builtin.Facing})
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		if i := slices.IndexFunc(lasting, func(v *ir.Var) bool { return same(v.Name, name) }); i >= 0 {
			return lasting[i]
		}
	}
	return nil
}

func (s *sheet) fixed(v *ir.Var) bool { return v.Role == ir.Input && slices.Contains(s.given, v) }

// worth works out an expression that reads only inputs, with those that are not given at their defaults.
func (s *sheet) worth(e *ir.Expr) (value.Value, bool) {
	x, err := ir.Fold(e, s.outside)
	return x, err == nil
}

func (s *sheet) outside(e *ir.Expr) (value.Value, error) {
	switch {
	case e.Op == ir.OpVar && (e.Var.Role == ir.Input || s.atStart && e.Var.Role <= ir.TurnChoice):
		x, known := s.values[e.Var]
		if !known {
			if x, known = s.worth(e.Var.Default); !known {
				break
			}
			s.values[e.Var] = x
		}
		return x, nil
	case e.Op == ir.OpLookup:
		key, keyed := s.worth(e.Args[0])
		column, named := s.worth(e.Args[1])
		if i := slices.Index(e.Table.Columns, column.String()); keyed && named && i >= 0 && s.row(e.Table, key) != nil {
			return s.row(e.Table, key).Cells[i], nil
		}
	}
	return value.Value{}, ir.ErrNotConstant
}

// spread works out a number for each value of the one choice for a turn, or open input, of a few
// symbols that it depends on: "fair 1, bad 2". It is empty if there is no such thing.
func (s *sheet) spread(e *ir.Expr) string {
	const mostSymbols = 6
	var pivots []*ir.Var
	stateful := false
	reads(e, func(v *ir.Var) {
		stateful = stateful || v.Role == ir.State
		if (v.Role == ir.Input || v.Role == ir.TurnChoice) && v.Type.Kind == value.Symbol && len(pivots) < 2 && !slices.Contains(pivots, v) {
			pivots = append(pivots, v)
		}
	})
	if len(pivots) != 1 || len(pivots[0].Domain.Values) > mostSymbols {
		return ""
	}
	var cases []string
	for _, symbol := range pivots[0].Domain.Values {
		other := *s
		other.atStart, other.values = true, map[*ir.Var]value.Value{}
		for _, v := range s.given {
			other.values[v] = s.values[v]
		}
		other.values[pivots[0]] = symbol
		x, ok := other.worth(e)
		if !ok {
			return ""
		}
		cases = append(cases, word(symbol)+" "+word(x))
	}
	return strings.Join(cases, ", ") + either(stateful, "", ", to begin with")
}

func reads(e *ir.Expr, visit func(*ir.Var)) {
	e.Walk(func(part *ir.Expr) bool {
		if part.Op == ir.OpVar {
			visit(part.Var)
		}
		return true
	})
}

// row returns nil for a key that has no row, or several.
func (s *sheet) row(t *ir.Table, key value.Value) *ir.Row {
	if s.rows[t] == nil {
		index := map[value.Value]*ir.Row{}
		for i := range t.Rows {
			row, key := &t.Rows[i], t.Rows[i].Cells[0]
			if _, again := index[key]; again {
				row = nil
			}
			index[key] = row
		}
		s.rows[t] = index
	}
	return s.rows[t][key]
}

func constant(x value.Value) *ir.Expr {
	return &ir.Expr{Op: ir.OpConst, Value: x, Type: ir.Type{Kind: value.KindOf(x)}}
}

func is(e *ir.Expr, truth bool) bool { return e.Op == ir.OpConst && e.Value == value.Bool(truth) }

// settle returns an expression without what the fixed inputs decide, nor the move if one is given.
// A missing condition is true.
func (s *sheet) settle(e *ir.Expr, move *ir.Move) *ir.Expr {
	switch {
	case e == nil:
		return constant(value.Bool(true))
	case e.Op == ir.OpVar && s.fixed(e.Var):
		return constant(s.values[e.Var])
	case e.Op == ir.OpVar && e.Var == s.Builtin.Move && move != nil:
		return constant(move.Symbol)
	case len(e.Args) == 0:
		return e
	}
	out, open := *e, false
	out.Args = make([]*ir.Expr, len(e.Args))
	for i, arg := range e.Args {
		out.Args[i] = s.settle(arg, move)
		open = open || out.Args[i].Op != ir.OpConst
	}
	switch {
	case e.Op == ir.OpAnd || e.Op == ir.OpOr:
		return join(e.Op, out.Args...)
	case e.Op == ir.OpIf && is(out.Args[0], true):
		return out.Args[1]
	case e.Op == ir.OpIf && is(out.Args[0], false):
		return out.Args[2]
	case open:
		return &out
	case e.Op == ir.OpProperty && e.Property.Values[out.Args[0].Value] != nil:
		return s.settle(e.Property.Values[out.Args[0].Value], move)
	}
	if x, ok := s.worth(&out); ok {
		return constant(x)
	}
	return &out
}

// join is the "and" or the "or" of two settled conditions.
func join(op ir.Op, sides ...*ir.Expr) *ir.Expr {
	for i, side := range sides {
		if is(side, op == ir.OpOr) {
			return side
		} else if is(side, op == ir.OpAnd) {
			return sides[1-i]
		}
	}
	return &ir.Expr{Op: op, Args: sides, Type: ir.Type{Kind: value.Boolean}}
}

// condition returns when a clause applies.
func (s *sheet) condition(c *ir.Clause, move *ir.Move) *ir.Expr {
	if c.Rule == nil {
		return s.settle(c.When, move)
	}
	return join(ir.OpAnd, s.settle(c.Rule.When, move), s.settle(c.When, move))
}

func (s *sheet) closure(move *ir.Move) string {
	for _, c := range move.Clauses {
		if c.Kind == ir.Forbid && is(s.condition(c, move), true) {
			return c.Name
		}
	}
	if move.Nearest != nil {
		nearest, farthest := s.settle(move.Nearest, move), s.settle(move.Farthest, move)
		if nearest.Op == ir.OpConst && farthest.Op == ir.OpConst && value.Compare(nearest.Value, farthest.Value) > 0 {
			return "it has no range"
		}
	}
	return ""
}

// open returns the moves of a list that this mover has.
func (s *sheet) open(moves []*ir.Move) []*ir.Move {
	return slices.DeleteFunc(slices.Clone(moves), func(m *ir.Move) bool { return s.closed[m] != "" })
}

// cell is the word for one cell of the board.
func (s *sheet) cell() string {
	return map[grid.Kind]string{grid.Square: "square", grid.Hex: "hex", grid.Free: "place"}[s.Grid.Kind]
}

// summary says whose sheet this is, and what the board is like.
func (s *sheet) summary() (paragraphs []string) {
	w, board := s.wording(), ""
	size := s.settle(s.Grid.Size, nil)
	switch x, _ := s.worth(size); {
	case s.Grid.Kind == grid.Free && s.Grid.Unit != "":
		board = "Distances are measured freely, in " + s.Grid.Unit + "."
	case s.Grid.Kind == grid.Free:
		board = "Distances are measured freely."
	case s.Grid.Unit != "" && strings.Contains(" "+oneLine(s.Grid.Doc), " "+word(x)+" "+s.Grid.Unit): // its description says so
	case s.Grid.Unit == "" && x == value.Int(1):
		board = "Played on " + plural(s.cell()) + "."
	default:
		board = "A " + s.cell() + " is " + w.measure(size, s.Grid.Unit).plain() + " across."
	}
	if width := s.settle(s.Grid.Footprint, nil); width.Op != ir.OpConst || width.Value != value.Int(1) {
		board += " The mover is " + w.measure(width, plural(s.cell())).plain() + " wide."
	}
	paragraphs = append(paragraphs, strings.TrimSpace(board+" "+oneLine(s.Grid.Doc)))
	var given []string
	for _, v := range s.given {
		if x := s.values[v]; v.Type.Kind == value.Boolean {
			given = append(given, either(x.True(), "no ", "")+name(v.Name))
		} else {
			given = append(given, name(v.Name)+" "+word(x))
		}
	}
	if given != nil {
		paragraphs = append(paragraphs, "This sheet is for a mover with "+list(given, "and")+".")
	}
	if len(s.Inputs) > 0 {
		paragraphs[0] += " Prices, and any numbers in [square brackets], are worked out for the values under “Your numbers”."
	}
	return paragraphs
}
