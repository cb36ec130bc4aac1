package cases

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
	"github.com/rulec/rulec/interp/internal/step"
)

// DefaultLimit is the work of a Question that states none: a few tenths of a second.
const DefaultLimit = 10_000_000

const mostSampled = 7_000_000

// A Question says which cases to try.
type Question struct {
	// Move names the move whose step is at hand: each side that has it has entered it, and its range
	// and choices bound the cases. With none the mover is at rest, unless Lone is set.
	Move string
	// Lone sets the scene of the eval command: a step of any move, whatever its range.
	Lone bool
	// Beyond also tries distances just outside the range, and everything between the sides' ranges.
	Beyond bool
	// Focus is all that the function may evaluate. Windows cover its constants, and values that it
	// cannot tell apart are tried once. Nil is all of a step of Move, the ends of phases, and reports.
	Focus *Focus
	// Only gives the values to try for some variables, by name. One value pins it.
	Only map[string][]value.Value
	// Keep, if not nil, picks the inputs, state, choices and ledger entries that are not varied, but
	// have each side's own default. Only wins over it.
	Keep func(*Variable) bool
	// Limit bounds the work. It goes to trying every case, but for the last half, or the last
	// mostSampled if that is less, which goes to a sample.
	Limit int
}

// Coverage says how much was tried.
type Coverage struct {
	Cases, Work int
	// Sampled is set unless every case within Bounds was tried, or Stopped is.
	Sampled bool
	// Stopped is whether the function asked to stop.
	Stopped bool
	// Bounds are the windows that were used, in the order of the space's variables.
	Bounds []Bound
}

// A Bound is the window taken for a variable that has no domain, or for an angle or a distance.
type Bound struct {
	Name string
	// Values are in rising order.
	Values []value.Value
	// Complete is whether every other value is known to act as one of these.
	Complete bool
}

// Proved reports whether every case was tried, with no window that may have missed one.
func (c *Coverage) Proved() bool {
	return !c.Sampled && !c.Stopped && !slices.ContainsFunc(c.Bounds, func(b Bound) bool { return !b.Complete })
}

// A Walker goes through cases on one goroutine. Its frames remember results, which saves work: so
// that the same cases are tried on every run, give each job that may run in parallel its own.
type Walker struct {
	*Space
	// Frames has one for each side.
	Frames []*step.Frame

	q      Question
	moves  []*ir.Move
	survey *survey
	likely likely
	probe  *eval.Frame
	// lines are those of the question, and linesOf those of all so far.
	lines   *lines
	linesOf map[linesKey]*lines
	// pinned are the built-in values that the question fixes, and facings those that it allows, or nil.
	pinned  Picks
	facings *options

	// trail is the picks of this case and, past depth, those that it has yet to repeat.
	trail []Pick
	depth int
	// at is where each variable stands in the trail, counted from 1; or busy.
	at     []int
	random *rand.Rand
	work   int
}

type linesKey struct {
	move         string
	lone, beyond bool
}

// busy marks a variable whose values are being worked out, which may read other variables.
const busy = -1

var errBusy = errors.New("a variable is needed to find its own values")

// NewWalker returns a walker with a frame for each side.
func (s *Space) NewWalker() *Walker {
	w := &Walker{Space: s, at: make([]int, len(s.Variables)), moves: make([]*ir.Move, len(s.Machines)), likely: likely{}, linesOf: map[linesKey]*lines{}}
	for side, m := range s.Machines {
		f := m.NewFrame()
		f.Supply = func(v *ir.Var) (value.Value, error) { return w.supply(side, v) }
		// Bearing is picked, and direction follows: the other way round would try every facing.
		f.Derive(m.Builtin.Bearing, nil)
		w.Frames = append(w.Frames, f)
	}
	return w
}

// Each calls visit once for each case, until it returns false. The frames start each case with
// nothing set. visit may set, mark and undo as it likes: a variable keeps its pick throughout a
// case. What it reads must follow from the values that it has read. The first case has the usual
// value of everything. If ctx ends, so does Each, and the coverage says Sampled.
func (w *Walker) Each(ctx context.Context, q Question, visit func(*Case) bool) Coverage {
	w.begin(q)
	limit := q.Limit
	if limit == 0 {
		limit = DefaultLimit
	}
	var cover Coverage
	c := &Case{w}
	for {
		cover.Cases++
		more := w.try(c, visit)
		if cover.Stopped = !more; !more || w.random == nil && !w.advance() {
			break
		}
		const often = 64
		if w.work > limit || cover.Cases%often == 0 && ctx.Err() != nil {
			cover.Sampled = true
			break
		}
		if w.random == nil && w.work > limit-min(limit/2, mostSampled) {
			w.random = rand.New(rand.NewPCG(1, 2)) //nolint:gosec // A sample must be the same on every run.
		}
		if w.random != nil {
			w.trail = w.trail[:0]
		}
	}
	cover.Work, cover.Bounds = w.work, w.survey.bounds()
	return cover
}

func (w *Walker) begin(q Question) {
	w.q, w.trail, w.random, w.work = q, w.trail[:0], nil, 0
	for side, m := range w.Machines {
		w.moves[side] = nil
		if i := slices.IndexFunc(m.Moves, func(move *ir.Move) bool { return move.Name == q.Move }); i >= 0 {
			w.moves[side] = m.Moves[i]
		}
		w.Frames[side].Clear()
	}
	key := linesKey{q.Move, q.Lone, q.Beyond}
	if w.linesOf[key] == nil {
		w.linesOf[key] = w.newLines()
	}
	w.lines = w.linesOf[key]
	if only := w.only(w.of[w.Machines[0].Builtin.Facing]); only == nil {
		w.facings = nil
	} else if w.facings == nil || !slices.Equal(only, w.facings.values) {
		w.facings = listed(only...)
	}
	w.pin()
	w.survey = newSurvey(w)
}

// pin notes the single values that the question gives, so that what is picked before them agrees with
// them. It leaves out those that contradict each other, or that only a case can judge.
func (w *Walker) pin() {
	w.pinned, w.depth = nil, 0
	for _, v := range w.Variables {
		own, only := v.Var(), w.only(v)
		if len(only) != 1 || own.Property != nil || own.Role != ir.Fact && familyOf(own) == "" {
			continue
		}
		k, pin := w.facts(v), Pick{Variable: v, Value: only[0]}
		if k.picks = append(k.picks, pin); k.allow() {
			w.pinned = append(w.pinned, pin)
		}
	}
}

// kept reports whether a variable keeps its usual value.
func (w *Walker) kept(v *Variable) bool {
	_, narrowed := w.q.Only[v.Name]
	return v.Hidden || !narrowed && v.Var().Role != ir.Ground && v.Var().Role != ir.Fact && w.q.Keep != nil && w.q.Keep(v)
}

func (w *Walker) try(c *Case, visit func(*Case) bool) bool {
	w.depth = 0
	for side, f := range w.Frames {
		if f.Leave(); w.stepping() {
			f.Enter(w.moves[side])
		}
	}
	more := visit(c)
	const overhead = 8
	w.work += overhead + 2*w.depth
	for _, f := range w.Frames {
		f.Undo(0)
		w.work += f.Work
		f.Work = 0
	}
	w.trail = w.trail[:w.depth]
	for _, p := range w.trail {
		w.at[p.index] = 0
	}
	return more
}

func (w *Walker) stepping() bool { return w.q.Move != "" || w.q.Lone }

// advance moves the trail on to the next case, if there is one.
func (w *Walker) advance() bool {
	for last := len(w.trail) - 1; last >= 0; last-- {
		if p := &w.trail[last]; p.nth+1 < p.among.len() {
			p.take(p.nth + 1)
			w.trail = w.trail[:last+1]
			return true
		}
	}
	return false
}

func (w *Walker) supply(side int, own *ir.Var) (value.Value, error) {
	v := w.of[own]
	if w.kept(v) {
		return w.usual(side, own)
	}
	x, err := w.pick(v)
	if err == nil && len(w.Machines) > 1 && own.Role != ir.Ledger && !w.domain(side, own).Contains(x) && own != w.Machines[side].Builtin.Bearing {
		err = source.Errorf(own.NameSpan, "bad-value", "%s can be %s, not %s", own.Name, w.domain(side, own), x)
	}
	return x, err
}

// pick returns a variable's value in this case.
func (w *Walker) pick(v *Variable) (value.Value, error) {
	switch at := w.at[v.index]; {
	case at == busy:
		return value.Value{}, errBusy
	case at > 0:
		return w.trail[at-1].Value, nil
	}
	// Finding the values may pick other variables, which then stand earlier in the trail.
	if w.depth >= len(w.trail) || w.trail[w.depth].Variable != v {
		w.at[v.index] = busy
		among := w.options(v)
		if w.depth >= len(w.trail) || w.trail[w.depth].Variable != v {
			p := Pick{Variable: v, among: among}
			p.take(w.first(among.len()))
			w.trail = append(w.trail[:w.depth], p)
		}
	}
	w.depth++
	w.at[v.index] = w.depth
	return w.trail[w.depth-1].Value, nil
}

// first returns which of n values a new pick takes. A sample favours the ends, where faults are.
func (w *Walker) first(n int) int {
	if w.random == nil {
		return 0
	}
	const ends = 3
	switch near := w.random.IntN(min(n, ends)); w.random.IntN(5) {
	case 0:
		return near
	case 1:
		return n - 1 - near
	default:
		return w.random.IntN(n)
	}
}

// picked returns the value of one side's variable, if this case has picked it.
func (w *Walker) picked(v *ir.Var) (value.Value, bool) {
	if at := w.at[w.of[v].index]; at > 0 {
		return w.trail[at-1].Value, true
	}
	return value.Value{}, false
}
