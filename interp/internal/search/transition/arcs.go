package transition

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/search/relevance"
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/step"
)

// An ArcSet is the steps that a mode does not rule out. Modes share it if they agree in what decided that.
type ArcSet struct {
	All    []Arc
	Fan    topology.Fan
	tables int32
	// Force is the step that the mode must take, if it has a Clause. The last arc is then that of resisting it.
	Force step.Force
}

// An Arc is all that a mode can do along one shape.
type Arc struct {
	// Tie is what the shape adds to a route's, and Bend what it adds after a step with another heading.
	Tie, Bend uint64
	// Clears is the bits of a route's tie that the arc's transitions replace.
	Clears uint64
	// Heading is its direction in twos of degrees plus 1, or 0 in place.
	Heading uint8
	line    [lineAxes]int32
	// Arcs that no rule tells apart have the same Table.
	topology.Arc
	Actions []int32
}

// Arcs returns those of a mode.
func (c *Cache) Arcs(mode int32) (*ArcSet, error) {
	m, s, memo := c.modes.all[mode], &c.stepper, &c.results.memo
	if m.arcs != nil {
		return m.arcs, nil
	}
	s.load(m.numbers)
	whichArcs := question{action: -1}
	i, ok := memo.find(whichArcs, s.numbers)
	if !ok {
		s.forgetReads()
		set, err := c.listArcs()
		if err != nil {
			return nil, err
		}
		i, c.arcSets = int32(len(c.arcSets)), append(c.arcSets, set)
		memo.keep(whichArcs, s.numbers, s.read, i)
	}
	m.arcs, m.tables = c.arcSets[i], make([][]int32, c.arcSets[i].tables)
	c.meter.Bytes += 24 * len(m.tables)
	return m.arcs, nil
}

// Grounds returns the most surveys that any arc has met so far.
func (c *Cache) Grounds() (most int) {
	for _, set := range c.arcSets {
		for arc := range set.All {
			most = max(most, set.Fan.Surveys(int32(arc)).Len())
		}
	}
	return most
}

// listArcs sorts the actions that the loaded mode does not rule out by the shapes in their range.
func (c *Cache) listArcs() (*ArcSet, error) {
	force, free := c.stepper.due()
	if force.Clause != nil {
		return c.forcedArcs(force)
	}
	arcs := []Arc{{Arc: topology.Arc{Shape: c.stepper.inPlace}, Actions: []int32{endOfPhase}}}
	position := map[*topology.Shape]int{c.stepper.inPlace: 0}
	for i := firstMove; free && i < len(c.actions) && !c.actions[i].Forced; i++ {
		err := c.stepper.eachShape(&c.actions[i], c.topology, func(sh *topology.Shape, forbidden bool) error {
			if !forbidden {
				if _, ok := position[sh]; !ok {
					position[sh], arcs = len(arcs), append(arcs, Arc{Arc: topology.Arc{Shape: sh}})
				}
				arcs[position[sh]].Actions = append(arcs[position[sh]].Actions, int32(i))
				c.meter.Bytes += 80
			}
			return c.meter.Check()
		})
		if err != nil {
			return nil, &failure{err, &c.actions[i]}
		}
	}
	// Steps that go somewhere come first, so that of equal routes the one that moves early is found first.
	return c.newArcSet(slices.Concat(arcs[1:], arcs[:1]))
}

// newArcSet completes some arcs. Those that differ only in a direction that no action reads share a table.
func (c *Cache) newArcSet(arcs []Arc) (set *ArcSet, err error) {
	set = &ArcSet{All: arcs}
	layout, first := make([]topology.Arc, len(arcs)), map[[lineAxes]int32]int{}
	for i := range arcs {
		a, sh, steers := &arcs[i], arcs[i].Shape, false
		a.line = c.stepper.numberLine(sh)
		a.Tie = uint64(math.Round(sh.Length*cellTie)) + uint64(max(sh.Cells-1, 0))*skipTie
		if degrees, _ := value.Whole(sh.Stride.Direction); sh.Cells > 0 && !sh.Jumps {
			a.Heading, a.Bend = uint8(degrees/2+1), BendTie
		}
		if sh.Cells > 0 && !c.actions[a.Actions[0]].Forced {
			a.Clears = ArrivalBits
		}
		for _, action := range a.Actions {
			a.Needs, steers = a.Needs|c.actions[action].needs, steers || c.actions[action].steers
		}
		kind := [lineAxes]int32{lengthAxis: a.line[lengthAxis], diagonalAxis: a.line[diagonalAxis]}
		if twin, ok := first[kind]; ok && slices.Equal(arcs[twin].Actions, a.Actions) {
			a.Table = arcs[twin].Table
		} else if a.Table, set.tables = set.tables, set.tables+1; !steers {
			first[kind] = i
		}
		layout[i] = a.Arc
	}
	set.Fan, err = c.topology.Fan(layout)
	return set, err
}

// An Action is a move with a value for each of its choices, or with no move, the end of a phase.
type Action struct {
	Move    *ir.Move
	Choices []value.Value
	// Link is the kind that a chosen move goes along, if it goes along any.
	Link *ir.Link
	// Forced marks a step that nobody chooses, and with no Move, staying in place instead.
	Forced bool
	// steers is whether it may turn out differently in another direction.
	steers, priceFirst bool
	needs              topology.Needs
}

// The indexes of the actions without a move. The chosen moves follow, and then the forced.
const (
	endOfPhase = iota
	resisting
	firstMove
)

// Step writes the action as a step of a plan, without cells.
func (a *Action) Step() notation.Step {
	if a.Move == nil {
		return notation.Step{Name: notation.Next}
	}
	s := notation.Step{Name: a.Move.Name}
	for i, x := range a.Choices {
		s.Settings = append(s.Settings, notation.Setting(a.Move.Choices[i].Name, x))
	}
	return s
}

// A failure is an error in working out an action.
type failure struct {
	error
	action *Action
}

// Blame adds the step that failed to an error from the cache.
func (c *Cache) Blame(err error, from, to topology.Node, turn int32) error {
	f, ok := errors.AsType[*failure](err)
	if !ok {
		return err
	}
	s, box := f.action.Step(), c.topology.Bounds()
	if s.On = c.board; to != from {
		s.Cells = append(s.Cells, box.Cell(to))
	}
	return plan.Blame(f.error, fmt.Sprintf("on the step %q from %s, in turn %d", s, c.board.Call(box.Cell(from)), turn))
}

// Action returns that of a transition.
func (c *Cache) Action(via int32) *Action { return &c.actions[c.At(via).Action] }

// listActions lists every move with every combination of its choices. A move that cannot help is
// listed once, so that an error in it still comes to light.
func (c *Cache) listActions(rules *relevance.Analysis, m *ir.Ruleset) error {
	newAction := func(move *ir.Move, reads []bool) Action {
		c.meter.Work += len(reads) + rules.Clauses()
		steers := slices.ContainsFunc(m.Vars, func(v *ir.Var) bool { return reads[v.Index] && lineAxis(m, v) == wholeLineAxis })
		return Action{Move: move, steers: steers, priceFirst: move != nil && relevance.PriceFirst(move), needs: c.topology.Needs(move, reads)}
	}
	c.actions = []Action{endOfPhase: newAction(nil, rules.ReadBy()), resisting: {Forced: true}}
	for _, move := range rules.Moves {
		a, useless := newAction(move, rules.ReadBy(move)), rules.Useless(move)
		picks := make([]pick, len(move.Choices))
		for i, choice := range move.Choices {
			if picks[i] = newPick(&choice.Domain, choice.Default); useless {
				picks[i].domain = &ir.Domain{}
			}
		}
		err := combine(picks, nil, func(values []value.Value) error {
			a.Choices = slices.Clone(values)
			for i := range max(len(move.Along), 1) {
				if move.Along != nil {
					a.Link = move.Along[i]
				}
				c.actions = append(c.actions, a)
				c.meter.Bytes += 100 + 48*len(values)
			}
			return c.meter.Check()
		})
		if err != nil {
			return err
		}
	}
	for _, move := range rules.Forcible {
		a := newAction(move, rules.ReadBy(move))
		a.Forced, c.forcedAction[move] = true, int32(len(c.actions))
		c.actions = append(c.actions, a)
	}
	return nil
}

// A pick is a choice to be made. Its usual value is tried first, and so wins a tie.
type pick struct {
	usual  value.Value
	domain *ir.Domain
}

func newPick(domain *ir.Domain, usual *ir.Expr) pick {
	if usual.Op == ir.OpConst && domain.Contains(usual.Value) {
		return pick{usual.Value, domain}
	}
	return pick{domain.At(0), domain}
}

func combine(picks []pick, chosen []value.Value, visit func([]value.Value) error) error {
	if len(chosen) == len(picks) {
		return visit(chosen)
	}
	p := picks[len(chosen)]
	err := combine(picks, append(chosen, p.usual), visit)
	for i, n := 0, p.domain.Len(); i < n && err == nil; i++ {
		if x := p.domain.At(i); x != p.usual {
			err = combine(picks, append(chosen, x), visit)
		}
	}
	return err
}
