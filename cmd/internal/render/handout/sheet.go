package handout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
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
	// character is the name of the sheet's owner, or empty.
	character string
	// given are the variables that the settings name.
	given []*ir.Var
	// values has each of those, and every other input whose default can be worked out.
	values map[*ir.Var]value.Value
	// closed says why this mover can never make a move.
	closed map[*ir.Move]string
	// atStart takes state and choices for a turn to be known too, as they start.
	atStart bool
}

func newSheet(ruleset *interp.Ruleset, settings []string) (*sheet, error) {
	s := &sheet{
		Ruleset: render.Rules(ruleset), ruleset: ruleset, settings: settings,
		values: map[*ir.Var]value.Value{}, closed: map[*ir.Move]string{},
	}
	if err := s.checkSize(); err != nil {
		return nil, err
	}
	mover, err := ruleset.Mover(settings...)
	if err != nil {
		return nil, err
	}
	for _, setting := range mover.Settings() {
		v := s.variable(setting.Name)
		if v == nil {
			return nil, fmt.Errorf("a handout covers every step, so it takes only inputs, state and choices for a turn; leave out %s", source.Clip(setting.Name))
		}
		if s.values[v] = setting.Value; !slices.Contains(s.given, v) {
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

// variable finds what lasts longer than a step by its name.
func (s *sheet) variable(name string) *ir.Var {
	lasting := slices.Concat(s.Inputs, s.States, s.TurnChoices, []*ir.Var{s.Builtin.Stance, s.Builtin.Facing})
	if i := slices.IndexFunc(lasting, func(v *ir.Var) bool { return v.Name == name }); i >= 0 {
		return lasting[i]
	}
	return nil
}

func (s *sheet) fixed(v *ir.Var) bool { return v.Role == ir.Input && slices.Contains(s.given, v) }

// worth works out an expression that reads only inputs, with those that are not given at their defaults.
func (s *sheet) worth(e *ir.Expr) (value.Value, bool) {
	x, err := ir.Fold(e, s.known)
	return x, err == nil
}

func (s *sheet) known(v *ir.Var) (value.Value, bool) {
	if v.Role != ir.Input && (!s.atStart || v.Role > ir.TurnChoice) {
		return value.Value{}, false
	}
	x, known := s.values[v]
	if !known {
		if x, known = s.worth(v.Default); known {
			s.values[v] = x
		}
	}
	return x, known
}

// spread works out a number for each value of the one choice for a turn, or open input, of a few
// symbols that it depends on: "fair 1, bad 2". It is empty if there is no such thing.
func (s *sheet) spread(e *ir.Expr) string {
	const mostSymbols = 6
	var pivots []*ir.Var
	stateful := false
	for _, v := range ir.Reads(e) {
		stateful = stateful || v.Role == ir.State
		if (v.Role == ir.Input || v.Role == ir.TurnChoice) && v.Type.Kind == value.Symbol {
			pivots = append(pivots, v)
		}
	}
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

func is(e *ir.Expr, truth bool) bool { return e.Is(value.Bool(truth)) }

// settle returns an expression without what the fixed inputs decide, nor the move if one is given.
// A missing condition is true.
func (s *sheet) settle(e *ir.Expr, move *ir.Move) *ir.Expr {
	return ir.Simplifier{Hindsight: true, Known: func(v *ir.Var) (value.Value, bool) {
		if v == s.Builtin.Move && move != nil {
			return move.Symbol, true
		}
		return s.values[v], s.fixed(v)
	}}.Simplify(e)
}

// condition returns when a clause applies.
func (s *sheet) condition(c *ir.Clause, move *ir.Move) *ir.Expr { return s.settle(c.Condition(), move) }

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
	return map[grid.Kind]string{grid.Square: "square", grid.Hex: "hex", grid.Free: "place", grid.NoGrid: "area"}[s.Grid.Kind]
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
		board = capital(article(s.cell())) + " is " + w.measure(size, s.Grid.Unit).plain() + " across."
	}
	if s.Grid.FourWay {
		board += " There are no diagonal steps."
	}
	if width := s.settle(s.Grid.Footprint, nil); width.Op != ir.OpConst || width.Value != value.Int(1) {
		board += " The mover is " + w.measure(width, plural(s.cell())).plain() + " wide."
	}
	paragraphs = append(paragraphs, strings.TrimSpace(board+" "+oneLine(s.Grid.Doc)))
	var given []string
	for _, v := range s.given {
		given = append(given, valued(v, s.values[v]))
	}
	if given != nil {
		paragraphs = append(paragraphs, "This sheet is for "+either(s.character == "", oneLine(s.character)+",", "a mover")+" with "+list(given, "and")+".")
	}
	if len(s.Inputs) > 0 {
		paragraphs[0] += " Prices, and any numbers in [square brackets], are worked out for the values under “Your numbers”."
	}
	return paragraphs
}
