package cases

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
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

// Real reports whether some step has the facts that were read. It is false only where the question gives
// values that contradict each other, or where the facts need a step that is outside the move's range.
func (c *Case) Real() bool {
	return !slices.ContainsFunc(c.Picks(), func(p Pick) bool { return p.among.unreal })
}

// Settle skips the other cases that share this one's first picks. It serves a function that reads
// on from those only to find one example.
func (c *Case) Settle(picks int) {
	for i := picks; i < c.w.depth; i++ {
		p := &c.w.trail[i]
		p.nth = p.among.len() - 1
	}
}

// Usual reports whether the pick has the first value that is tried: the default, where there is one.
func (p *Pick) Usual() bool { return p.Value == p.among.at(0) }

// Last reports whether the pick has the last value that is tried.
func (p *Pick) Last() bool { return p.nth == p.among.len()-1 }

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
		case !v.Lasts():
			passing = append(passing, notation.Setting(p.Name, p.Value))
		default:
			lasting = append(lasting, notation.Setting(p.Name, p.Value))
		}
	}
	return append(passing, lasting...)
}

// Plan returns a plan of one step that gives a side these picks. The step is a move, "next" or "end".
func (s *Space) Plan(side int, step string, picks Picks) string {
	return notation.Step{Name: step, Settings: s.Words(side, step, picks)}.String()
}

// unsaid reports whether a plan that gives the rest would give v its value anyway.
func (s *Space) unsaid(side int, name string, v *ir.Var, given map[*ir.Var]value.Value) bool {
	m, x := s.Machines[side], given[v]
	b, at := &m.Builtin, ir.Step{Ruleset: m.Ruleset}
	if i := slices.Index(ir.Names(m.Moves), name); i >= 0 {
		at.Move = m.Moves[i]
	}
	_, headed := given[b.Direction]
	switch {
	case v == b.Bearing && headed:
		return true
	case v == b.Direction:
		return x == given[b.Facing]
	case v.Measure() == ir.Offset:
		return false
	case v == b.Distance:
		_, east := given[b.DX]
		_, south := given[b.DY]
		return east == south && at.Move != nil && onlyDistance(at.Move, x)
	case v.Role == ir.StepChoice:
		return at.Move.Choice(v) != nil && at.Move.Choice(v).Default.Is(x)
	case v.Default != nil:
		return v.Default.Is(x)
	}
	at.Reader = ir.Known(func(other *ir.Var) (value.Value, bool) {
		switch y, ok := given[other]; {
		case ok || other.Builtin == nil:
			return y, ok
		case other == b.Direction:
			return value.Int((degrees(given[b.Facing]) + degrees(given[b.Bearing])) % 360), true
		case other == b.Distance:
			return value.Int(1), v == b.Diagonal || at.Move != nil && onlyDistance(at.Move, value.Int(1))
		}
		y, err := at.Usual(other)
		return y, err == nil
	})
	usual, err := at.Usual(v)
	return err == nil && usual == x
}

// onlyDistance reports whether a step of a move covers x where a plan gives no distance.
func onlyDistance(move *ir.Move, x value.Value) bool {
	if move.Nearest == nil {
		return x == value.Int(1)
	}
	return move.Nearest.Is(x) && (move.Farthest.Is(x) || x == value.Int(1))
}
