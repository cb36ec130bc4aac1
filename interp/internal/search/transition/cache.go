// Package transition answers "what can the mover do from here?" for a search, and remembers the
// answers. Make a [Cache], list a position's exits with [Cache.Arcs] and [Cache.Tables], and call
// [Cache.Learn] for each that is [Untried].
//
// It knows no rule. Every step goes through the step function, whose result is kept twice: by what
// it read (results.go), and as transitions by mode, arc and survey, so that most steps are a few
// lookups in tables.
package transition

import (
	"cmp"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/search/meter"
	"github.com/rulec/rulec/interp/internal/search/relevance"
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/step"
)

// A Scorer says what one step is worth to a search's objective.
type Scorer interface {
	// Pools has an entry for each amount that a route adds up, best ranked first: the pool that it
	// is paid from, or nil. Every pool is there, and there is at least one entry.
	Pools() []*ir.Pool
	// Amount returns what a legal step adds at a rank. It is never below 0.
	Amount(o *step.Outcome, rank int) (value.Value, error)
	// Objects says why no route may take a legal step, or else gives an empty reason.
	Objects(o *step.Outcome) (reason string, at source.Span)
	// Minds reports whether a check or an effect can change those answers.
	Minds(c *ir.Clause) bool
	// WeighsOdds reports whether a step's rolls bear on its worth.
	WeighsOdds() bool
}

// A Cache holds what has been learnt of the rules on one board. It is for one goroutine.
type Cache struct {
	topology topology.Topology
	meter    *meter.Meter
	stepper  stepper
	actions  []Action
	modes    modes
	arcSets  []*ArcSet
	results  results
	amounts  amounts

	// transitions lie in runs, one for each arc and survey of a mode, and rests has their other amounts.
	transitions []Transition
	rests       []int64
	// resultAt has the result that each came from.
	resultAt []int32
	starts   int32

	// board names the cells in messages.
	board *grid.Map
	// forcedAction is by move. chains has how many forced steps lie ahead of a position, by key and node,
	// and blank is tables that know nothing.
	forcedAction map[*ir.Move]int32
	chains       topology.Table
	blank        [][]int32
}

// A Transition is a legal step from some mode, ready for the inner loop.
type Transition struct {
	// Cost is the amount that ranks first, and Packed has the others and the new mode's resources.
	Cost        int64
	Tie, Packed uint64
	// Mode is the one after the step, and Key that mode's.
	Mode, Key, Action int32
	// EndsTurn also holds for the starts. More is whether the next transition is in the same run.
	EndsTurn, More bool
	// Unfit is whether it ends a turn in a way that the last turn may not end.
	Unfit bool
}

// The first numbers of transitions stand for an exit that is not yet tried, for one by which
// nothing is legal, and for a forced step that is refused. Those of the starts follow: one for each way of choosing for the first turn.
const (
	Untried    = 0
	DeadEnd    = topology.Closed
	resisted   = DeadEnd + 1
	FirstStart = resisted + 1
)

// A route's tie decides between routes of equal turns and amounts, and less is better. From most to
// least it counts checks and effects, the phase of arrival, the length drawn on the map, cells skipped (so that a walk
// beats a jump of the same price), steps, changes of direction, moves that are declared late, and
// moving late in a turn.
const (
	RiskTie = 1 << 46
	// The phase of arrival is not summed. It is 1 more than the layer of the turn's last chosen step that went somewhere, or 0.
	ArrivalTie  = 1 << 40
	ArrivalBits = RiskTie - ArrivalTie
	cellTie     = 1 << 16
	skipTie     = 1 << 14
	stepTie     = 1 << 13
	BendTie     = 1 << 11
	moveTie     = 1 << 6
	// The most that count of a move's place in the file, and of the phases gone by.
	lastMove, lastLayer = 15, 32
	LastArrival         = ArrivalBits / ArrivalTie
)

// New takes over a frame that holds the mover's starting position.
func New(f *step.Frame, a *relevance.Analysis, on *grid.Map, t topology.Topology, scorer Scorer, m *meter.Meter) (*Cache, error) {
	c := &Cache{topology: t, meter: m, transitions: make([]Transition, FirstStart), resultAt: make([]int32, FirstStart)}
	if c.board = on; f.M.Due != nil {
		c.forcedAction, c.chains = map[*ir.Move]int32{}, topology.NewTable(t.Bounds())
		m.Tables = append(m.Tables, func() int { return c.chains.Bytes })
	}
	if err := c.listActions(a, f.M.Ruleset); err != nil {
		return nil, err
	}
	c.modes = newModes(f, a.Dimensions, a.Open)
	c.stepper = stepper{frame: f, defaults: f.Supply, out: f.M.NewOutcome(false), dims: &c.modes.dims, diagonals: a.Reads[f.M.Builtin.Diagonal.Index]}
	c.stepper.where, c.stepper.out.NoteResets = a.Where, a.Where != nil
	f.Supply = c.stepper.supply
	c.amounts = newAmounts(scorer.Pools(), c.modes.dims.all)
	c.results = results{scorer: scorer, all: make([]result, objected+1), amounts: make([]int64, (objected+1)*c.Ranks())}
	c.rests = make([]int64, FirstStart*(c.Ranks()-1))
	m.Tables = append(m.Tables, c.results.memo.bytes)
	return c, nil
}

// Begin adds the starts, unless the mover cannot be at a node at all.
func (c *Cache) Begin(at topology.Node) error {
	if err := c.stepper.checkStart(c.modes.next, c.topology.Stay(at), c.board.Call(c.topology.Bounds().Cell(at))); err != nil {
		return err
	}
	err := c.eachTurnChoice(func() error { return c.add(Transition{EndsTurn: true}, refused, FirstStart, 0) })
	c.starts = int32(len(c.transitions))
	return err
}

// Starts returns the number after that of the last start.
func (c *Cache) Starts() int32 { return c.starts }

// Topology returns the board.
func (c *Cache) Topology() topology.Topology { return c.topology }

// At returns a transition, which is good until the next one is learnt. Its number is called a via.
func (c *Cache) At(via int32) *Transition { return &c.transitions[via] }

// Rest returns a transition's amounts after the first.
func (c *Cache) Rest(via int32) []int64 {
	n := c.Ranks() - 1
	return c.rests[int(via)*n:][:n]
}

// Tables returns a mode's arcs, or nil before [Cache.Arcs] has found them, and what their fan needs
// to list the exits from a node. Each exit then has the first of its transitions, or is [Untried].
func (c *Cache) Tables(mode int32) (*ArcSet, [][]int32) {
	return c.modes.all[mode].arcs, c.modes.all[mode].tables
}

// Learn returns the first transition of a mode's arc at a survey, and works them out if they are new.
func (c *Cache) Learn(mode, arc, survey int32) (via int32, err error) {
	m := c.modes.all[mode]
	a, first := &m.arcs.All[arc], int32(len(c.transitions))
	table := &m.tables[a.Table]
	if had := len(*table); int(survey) >= had {
		size := min(2*int(survey)+8, m.arcs.Fan.Surveys(arc).Len())
		*table = append(*table, make([]int32, size-had)...)
		(*table)[topology.OffMap] = DeadEnd
		c.meter.Bytes += 4 * (size - had)
	}
	if via = (*table)[survey]; via != Untried {
		return via, c.meter.CheckIfDue()
	}
	c.stepper.load(m.numbers)
	c.stepper.place(topology.Step{Shape: a.Shape, Surveys: m.arcs.Fan.Surveys(arc), Survey: survey}, a.line)
	for _, action := range a.Actions {
		r, err := c.resultOf(action)
		if r == refused && err == nil && c.actions[action].Forced {
			(*table)[survey] = resisted
			return resisted, nil
		} else if r > objected {
			err = c.apply(mode, action, r, a.Shape, first)
		}
		if err != nil {
			return Untried, &failure{err, &c.actions[action]}
		}
		if err := c.meter.CheckIfDue(); err != nil {
			return Untried, err
		}
	}
	if via = DeadEnd; len(c.transitions) > int(first) {
		via, c.transitions[len(c.transitions)-1].More = first, false
	}
	(*table)[survey] = via
	return via, c.meter.Check()
}

// apply adds the transitions of a result from a mode to the run that starts at first.
func (c *Cache) apply(from, action, result int32, sh *topology.Shape, first int32) error {
	r, m := c.results.all[result], c.modes.all[from]
	t := Transition{Action: action, EndsTurn: r.endsTurn, Unfit: r.unfit, More: true}
	if move := c.actions[action].Move; move != nil && m.free {
		t.Tie = stepTie + uint64(min(move.Index, lastMove))*moveTie + uint64(min(m.layer, lastLayer))
		if sh.Cells > 0 {
			t.Tie += ArrivalTie
		}
	}
	if r.risky {
		t.Tie += RiskTie
	}
	copy(c.modes.next, m.numbers)
	for _, change := range c.results.changes[r.from:r.to] {
		c.modes.next[change.axis] = change.number
	}
	if t.EndsTurn {
		return c.eachTurnChoice(func() error { return c.add(t, result, first, 0) })
	}
	if sh.Cells > 0 || !m.free {
		from = 0
	}
	return c.add(t, result, first, from)
}

// add completes a transition with the next mode and a result's amounts, and keeps it unless another
// from first on is as good. A step in place, from the mode stay, must also be better than doing nothing.
func (c *Cache) add(t Transition, result, first, stay int32) (err error) {
	if t.Mode, err = c.nextMode(); err != nil {
		return err
	}
	if t.Tie&ArrivalBits != 0 {
		t.Tie += uint64(min(c.Layer(t.Mode), LastArrival-1)) * ArrivalTie
	}
	if t.Key = c.modes.all[t.Mode].key; stay != 0 && c.modes.all[stay].key == t.Key && c.SpentNoMore(stay, t.Mode) {
		return nil
	}
	amounts := c.results.amounts[int(result)*c.Ranks():][:c.Ranks()]
	t.Cost, amounts = amounts[0], amounts[1:]
	c.meter.Work += (len(c.transitions) - int(first)) * c.CompareWork()
	for i := first; int(i) < len(c.transitions); i++ {
		other := c.At(i)
		if other.Key == t.Key && other.EndsTurn == t.EndsTurn && c.SpentNoMore(other.Mode, t.Mode) &&
			Compare(other.Cost, t.Cost, c.Rest(i), amounts, other.Tie, t.Tie) <= 0 && c.results.noRiskier(c.resultAt[i], result) {
			return nil
		}
	}
	t.Packed = c.Pack(amounts, t.Tie, t.Mode)
	if a := &c.amounts; t.Cost > 0 && (a.cheapest == 0 || t.Cost < a.cheapest) {
		a.cheapest, a.revision = t.Cost, a.revision+1
	}
	c.transitions, c.rests = push(c.transitions, t), push(c.rests, amounts...)
	c.resultAt = push(c.resultAt, result)
	c.meter.Bytes += 2 * (44 + 8*len(amounts))
	return nil
}

// Compare orders two steps or routes by their amounts, and then by their checks and effects.
func Compare(costA, costB int64, restA, restB []int64, tieA, tieB uint64) int {
	if costA != costB {
		return cmp.Compare(costA, costB)
	}
	for i, a := range restA {
		if a != restB[i] {
			return cmp.Compare(a, restB[i])
		}
	}
	return cmp.Compare(tieA/RiskTie, tieB/RiskTie)
}
