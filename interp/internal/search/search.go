// Package search finds the best routes on a map under any ruleset. Call [Run].
//
// It is Dijkstra's algorithm over positions: a cell and a mode, which is all else that the mover is.
// Towards a goal it becomes A*, once it has proved how far one turn can go (horizon.go).
// It knows no rule. Every step goes through the step function, whose result is remembered twice: by
// what it read (recall.go), and as an outcome by mode, shape of step and site, so that most steps are
// a few lookups in tables (expand.go). What belongs in a mode, and when one position is at least as
// good as another, is worked out from the rules first (relevance.go).
package search

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/step"
)

// DefaultLimit is how many positions a search may hold, unless its query says otherwise.
const DefaultLimit = 20_000_000

// A limit in positions stands for so much memory and work, which also pay for the tables.
// A unit of work is about one step looked up.
const (
	bytesPerPosition = 48
	workPerPosition  = 60
	stepWork         = 20
	recallWork       = 4
	surveyWork       = 2
	// Each cell of a step past shortStep adds cellWork to its survey.
	shortStep, cellWork = 8, 8
)

// A Query is one question.
type Query struct {
	Board    *ground.Board
	From     grid.Cell
	Settings []plan.Setting
	Moves    []*ir.Move
	Safe     bool
	// Goal is nil to find the best route to every cell.
	Goal *grid.Cell
	// Turns is the most that a route may take, or 0 for any number.
	Turns int
	// Minimize, if not nil, ranks before turns. Turns must then be 0.
	Minimize *ir.Pool
	Limit    int
	Progress func(positions int)
}

// A Search holds the routes that were found. Once Run has returned it does not change.
type Search struct {
	ctx   context.Context
	query Query

	// The step function, and what it is asked.
	frame    *step.Frame
	defaults func(*ir.Var) (value.Value, error)
	out      *step.Outcome
	now      situation
	failed   *action

	// The map. Cells are counted from its corner, and index is nil unless tiles alone make a site.
	field            *ground.Field
	origin           grid.Cell
	width, height    int
	parityX, parityY int
	index            []uint16
	goal             *grid.Cell
	sites            map[needs]*sites
	views            int32
	// siteAt remembers sites by view and cell, since the work was at sitesDropped.
	siteAt       pages
	sitesDropped int
	needOf       []needs
	shapes       map[bend]*shape
	// clipped is whether some range was longer than the map.
	clipped bool

	// What has been learnt of the rules.
	dims            []dimension
	axisOf          []int // by a variable's Index: its dimension, or -1
	turnChoices     []*ir.Var
	diagonals       bool // whether any rule reads diagonal
	actions         []action
	modes           []*mode
	modeIDs, keyIDs interner
	lines           numbering[ground.Line]
	recall          recall
	menus           []*menu
	results         []result
	resultPrices    []int64
	changes         []change
	outcomes        []outcome
	outcomeRest     []int64
	starts          int32

	// order lists the pools as they rank, and others counts those after the first.
	order  []int
	others int
	scale  []int64
	// spoilt is set when the amounts overflow, or the tables take the search past its limit. It cannot go on then.
	spoilt     bool
	cheapest   int64
	minimizing bool
	packing    packing

	// flat, if set, holds the routes in place of labels and heads.
	flat   *flat
	labels labels
	heads  pages
	agenda
	horizon  horizon
	lastTurn int32
	arrived  int

	// called is the work at the last call of watch, and watched all the work when it last looked.
	bytes, work, called, watched int

	// Scratch space.
	open         []exit
	key, after   []int32
	prices, rest []int64
}

// Run searches. It uses the player only until it returns.
func Run(ctx context.Context, p *plan.Player, q Query) (*Search, error) {
	if q.Limit <= 0 {
		q.Limit = DefaultLimit
	}
	s := &Search{ctx: ctx, query: q, horizon: horizon{wanted: q.Goal != nil && q.Minimize == nil}}
	err := s.answer(p)
	// The charting shares the search's tables and units, and fills them with ground that no route may
	// come to. If those gave out, the search has another try without it, on the work that is left.
	if err != nil && s.spoilt && s.horizon.work > 0 {
		s = &Search{ctx: ctx, query: q, work: s.allWork()}
		p.Reset()
		runtime.GC() // or both tries would be in memory at once
		err = s.answer(p)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Search) answer(p *plan.Player) error {
	q := &s.query
	if err := p.Start(q.Settings); err != nil {
		return err
	}
	s.frame, s.defaults, s.out = p.Frame, p.Supply, p.M.NewOutcome(false)
	pinned := func(v *ir.Var) bool {
		return slices.ContainsFunc(q.Settings, func(setting plan.Setting) bool { return setting.Var == v })
	}
	p.Commit()
	r := analyse(p.Frame, q.Moves, pinned, q.Safe)
	s.turnChoices = slices.DeleteFunc(slices.Clone(p.M.TurnChoices), pinned)
	s.diagonals = r.read[p.M.Builtin.Diagonal.Index]
	if err := s.survey(r); err != nil {
		return err
	}
	s.rankPools()
	if err := s.listActions(r); err != nil {
		return err
	}
	s.takeDimensions(r.dimensions())
	p.Supply = s.supply
	if err := s.begin(); err != nil {
		return err
	}
	if err := s.ctx.Err(); err != nil {
		return err
	}
	if s.isFlat(r) {
		if err := s.runFlat(); err != nil || s.flat != nil {
			return err
		}
	}
	s.offerStarts()
	return s.run()
}

func (s *Search) survey(r *relevance) error {
	q := &s.query
	s.assignNeeds(r)
	s.sites = map[needs]*sites{}
	all, err := s.sitesFor(allNeeds)
	if err != nil {
		return err
	}
	f := all.field
	s.field = f
	if err := f.Fits(q.From); err != nil {
		return err
	}
	if q.Goal != nil {
		if err := f.Fits(*q.Goal); err != nil {
			return err
		}
		s.goal = &grid.Cell{X: q.Goal.X - f.Origin.X, Y: q.Goal.Y - f.Origin.Y}
	}
	s.origin, s.width, s.height = f.Origin, f.Width, f.Height
	s.parityX, s.parityY = f.Geometry.Parity(grid.Cell{X: 1}), f.Geometry.Parity(grid.Cell{Y: 1})
	if f.Plain() {
		s.index = f.Index
	}
	s.shapes, s.heads, s.siteAt = map[bend]*shape{}, newPages(f.Width, f.Height), newPages(f.Width, f.Height)
	return nil
}

func (s *Search) rankPools() {
	pools, first := s.frame.M.Pools, s.query.Minimize
	if s.minimizing = first != nil; s.minimizing {
		s.order = append(s.order, first.Index)
	}
	for _, pool := range pools {
		if pool != first {
			s.order = append(s.order, pool.Index)
		}
	}
	s.others = max(len(pools)-1, 0)
	s.scale, s.rest = slices.Repeat([]int64{1}, len(pools)), make([]int64, s.others)
}

// begin adds an outcome that stands for the start, for each way of choosing for the turn.
func (s *Search) begin() error {
	q, f := &s.query, s.field
	s.lastTurn = int32(min(q.Turns, math.MaxInt32))
	s.modes, s.labels = make([]*mode, 1), labels{others: s.others}
	s.prices = make([]int64, s.others+1)
	s.results, s.resultPrices = make([]result, refused+1), slices.Clone(s.prices)
	s.outcomes, s.outcomeRest = make([]outcome, firstStart), make([]int64, firstStart*s.others)
	s.labels.add()
	x, y := q.From.X-f.Origin.X, q.From.Y-f.Origin.Y
	if err := s.checkStart(x, y); err != nil {
		return err
	}
	s.firstTurn()
	s.after = append(s.after, s.now.numbers[:len(s.dims)]...)
	err := s.eachTurnChoice(func() error { return s.add(outcome{endsTurn: true}, s.pricesOf(refused), firstStart, 0) })
	s.starts = int32(len(s.outcomes) - firstStart)
	return err
}

func (s *Search) offerStarts() {
	from, origin := s.query.From, s.origin
	for via := int32(firstStart); via < firstStart+s.starts; via++ {
		s.offer(&label{word: s.outcomes[via].word, turn: 1, via: via, x: uint16(from.X - origin.X), y: uint16(from.Y - origin.Y)}, s.rest, &s.outcomes[via])
	}
}

// checkStart refuses a start inside something that is impassable whatever the mover does.
func (s *Search) checkStart(x, y int) error {
	defer s.frame.Undo(0)
	m := s.frame.M
	inPlace, err := s.shape(bend{})
	if err != nil {
		return err
	}
	all := s.sites[allNeeds]
	site := all.view(inPlace).find(inPlace, x, y, s.field.Geometry.Parity(s.query.From))
	s.place(inPlace, all, site)
	terrain, err := s.frame.Get(m.Builtin.Terrain)
	cost := m.TerrainProperties[0].Values[terrain]
	if err != nil || cost == nil || slices.ContainsFunc(step.MayRead(cost), func(v *ir.Var) bool { return v.Role != ir.Input }) {
		return err
	}
	if x, _ := s.frame.Eval(cost); value.IsImpassable(x) {
		return fmt.Errorf("the mover cannot start at %s: that is %s, which is impassable", s.query.From, terrain)
	}
	return nil
}

func (s *Search) allWork() int { return s.work + 2*s.frame.Work }

// watch stops a search that is cancelled or past its limit, and reports its progress. It also stops
// a charting that is far past its share.
func (s *Search) watch() error {
	const interval = 1 << 16
	s.work++
	if s.called = s.work; s.horizon.deadline > 0 && s.work > s.horizon.deadline {
		return errNoBound
	}
	work := s.allWork()
	if work < s.watched+interval && s.query.Limit > interval {
		return nil
	}
	s.watched = work
	positions := max(int(s.labels.len), s.arrived)
	if s.query.Progress != nil {
		s.query.Progress(positions)
	}
	limit := min(s.query.Limit, math.MaxInt32/2)
	routes, tables := s.heads.bytes+int(s.labels.len)*(52+8*s.others), s.bytes+s.siteAt.bytes+s.recall.bytes()
	for _, sites := range s.sites {
		tables += sites.bytes()
	}
	full := (routes+tables)/bytesPerPosition > max(limit, interval)
	if positions > limit || full || work/workPerPosition > max(limit, interval) {
		s.spoilt = full && tables > routes/4
		return source.Errorf(source.Span{}, "limit",
			"the search is past its limit of %d positions, so there is no answer yet. Narrow it with %v, fewer turns or a smaller map, or raise %v",
			limit, source.Flag("moves"), source.Flag("limit"))
	}
	return s.ctx.Err()
}

// watchIfDue is watch for loops whose rounds are nearly always short, but can be very long.
func (s *Search) watchIfDue() error {
	if s.work-s.called < 1<<18 {
		return nil
	}
	return s.watch()
}

// blame adds the step that failed to an error of evaluation.
func (s *Search) blame(err error, from *label, sh *shape) error {
	if s.failed == nil {
		return err
	}
	start := s.cell(from)
	to := start
	if sh != nil {
		parity := s.field.Geometry.Parity(start)
		to = grid.Cell{X: start.X + sh.dx[parity], Y: start.Y + sh.dy[parity]}
	}
	text := s.failed.write(nil)
	if to != start {
		text = s.failed.write([]grid.Cell{to})
	}
	return plan.Blame(err, fmt.Sprintf("on the step %q from %s, in turn %d", text, start, from.turn))
}

func (s *Search) cell(l *label) grid.Cell {
	return grid.Cell{X: s.origin.X + int(l.x), Y: s.origin.Y + int(l.y)}
}
