package cases

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// A Case is the values picked so far in one call of a function. It is good only during that call.
type Case struct{ w *Walker }

// A Pick is one variable with its value.
type Pick struct {
	*Variable
	Value value.Value

	among *options
	nth   int
}

func (p *Pick) take(nth int) { p.nth, p.Value = nth, p.among.at(nth) }

// Alike returns the values that this one stands for, itself among them.
func (p *Pick) Alike() []value.Value {
	if p.among.alike == nil {
		return []value.Value{p.Value}
	}
	return p.among.alike[p.nth]
}

// Among returns how many values the variable could take here, those that are alike included.
func (p *Pick) Among() int { return max(p.among.total, p.among.len()) }

// Picks returns the picks in the order in which they were read. Clone it to keep it.
func (c *Case) Picks() Picks { return c.w.trail[:c.w.depth] }

// Picks are the values of one case. What is not among them was not read.
type Picks []Pick

// Share returns what part of all cases these picks stand for.
func (picks Picks) Share() float64 {
	share := 1.0
	for i := range picks {
		share *= float64(len(picks[i].Alike())) / float64(picks[i].Among())
	}
	return share
}

// Pins returns the picks as a Question's Only, to go on from a case with a function that reads more.
func (picks Picks) Pins() map[string][]value.Value {
	pins := make(map[string][]value.Value, len(picks))
	for _, p := range picks {
		pins[p.Name] = []value.Value{p.Value}
	}
	return pins
}

// Words returns the name=value words that give one side these picks, in a step of a move or, with
// no move, at rest or for eval. It leaves out what goes without saying.
func (s *Space) Words(side int, move string, picks Picks) []string {
	m := s.Machines[side]
	picks = slices.SortedFunc(slices.Values(picks), func(a, b Pick) int { return a.index - b.index })
	given := map[*ir.Var]value.Value{}
	for _, p := range picks {
		given[p.Sides[side]] = p.Value
	}
	var lasting, passing []string
	for _, p := range picks {
		v := p.Sides[side]
		switch {
		case v == nil || s.unsaid(side, move, v, given):
		case v == m.Builtin.Move && move != "":
		case v.Role == ir.Ground || v.Role == ir.Fact || v.Role == ir.StepChoice:
			passing = append(passing, Word(p.Name, p.Value))
		default:
			lasting = append(lasting, Word(p.Name, p.Value))
		}
	}
	return append(passing, lasting...)
}

// Plan returns a plan of one step that gives a side these picks. The step is a move, "next" or "end".
func (s *Space) Plan(side int, step string, picks Picks) string {
	return strings.Join(append([]string{step}, s.Words(side, step, picks)...), " ")
}

// Word writes a setting as a plan reads it.
func Word(name string, x value.Value) string {
	text := x.String()
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return r == ';' || unicode.IsSpace(r) }) {
		text = `"` + text + `"`
	}
	return name + "=" + text
}

// unsaid reports whether a plan that gives the rest would give v its value anyway.
func (s *Space) unsaid(side int, move string, v *ir.Var, given map[*ir.Var]value.Value) bool {
	m, x := s.Machines[side], given[v]
	b := &m.Builtin
	at := slices.IndexFunc(m.Moves, func(other *ir.Move) bool { return other.Name == move })
	plain := x == value.Empty(v.Type.Kind)
	switch v {
	case b.Phase:
		return x == m.Phases[0].Symbol
	case b.Terrain, b.From:
		return x == m.Terrains[0].Symbol
	case b.Bearing:
		_, either := given[b.Direction]
		return plain || either
	case b.Direction:
		return x == given[b.Facing]
	case b.Diagonal:
		return plain && given[b.Direction] == value.Int(0) && given[b.Facing] == value.Int(0) && given[b.Bearing] == value.Int(0)
	case b.Peak:
		return x == value.Max(given[b.Rise], value.Int(0))
	case b.Distance:
		return at >= 0 && onlyDistance(m.Moves[at], x)
	}
	switch {
	case v.Role == ir.StepChoice && at >= 0:
		return slices.ContainsFunc(m.Moves[at].Choices, func(c *ir.Choice) bool { return c.Var == v && isConst(c.Default, x) })
	case v.Role == ir.StepChoice:
		return false
	case v.Default != nil:
		return isConst(v.Default, x)
	case slices.ContainsFunc(m.TerrainProperties, func(p *ir.Property) bool { return p.Crossed == v }):
		distance, known := given[b.Distance]
		return plain && (known && value.Compare(distance, value.Int(1)) <= 0 || at >= 0 && onlyDistance(m.Moves[at], value.Int(1)))
	}
	for _, figure := range m.Figures {
		if v == figure.Leaving {
			return plain && given[figure.WasNear] == value.Int(0)
		}
	}
	return plain
}

func isConst(e *ir.Expr, x value.Value) bool { return e.Op == ir.OpConst && e.Value == x }

// onlyDistance reports whether a step of a move covers x where a plan gives no distance.
func onlyDistance(move *ir.Move, x value.Value) bool {
	if move.Nearest == nil {
		return x == value.Int(1)
	}
	return isConst(move.Nearest, x) && (isConst(move.Farthest, x) || x == value.Int(1))
}
