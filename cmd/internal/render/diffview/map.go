package diffview

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/scene"
	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/interp/diff"
)

// A Map is where a mover gets to under the old rules and under the new.
type Map struct {
	Gained  []Cell `json:"gained"`
	Lost    []Cell `json:"lost"`
	Cheaper []Cell `json:"cheaper"`
	Dearer  []Cell `json:"dearer"`
	// Likelier and Riskier are empty unless the likeliest routes are compared. Their cells are in no other list.
	Likelier []Cell `json:"likelier"`
	Riskier  []Cell `json:"riskier"`
	// Unchanged counts the other cells that both sides reach.
	Unchanged int `json:"unchanged"`
	// OldRoute and NewRoute are nil unless there is a goal.
	OldRoute *interp.Route `json:"old_route"`
	NewRoute *interp.Route `json:"new_route"`
	Notes    []string      `json:"notes"`

	Scene   *picture.Scene `json:"-"`
	renames []diff.Rename
	// byOdds is whether the likeliest routes are compared.
	byOdds bool
	// conditional is whether only some ends of turns count.
	conditional bool
	// noun is "cell" or "area".
	noun string
}

// A Cell is one that fares differently. A side that does not reach it is nil.
type Cell struct {
	board.Cell
	// Name is that of the cell, on areas.
	Name string   `json:"name,omitempty"`
	Old  *Arrival `json:"old"`
	New  *Arrival `json:"new"`
}

// An Arrival is what the best route to a cell takes.
type Arrival struct {
	Turns int           `json:"turns"`
	Cost  interp.Values `json:"cost"`
	interp.Odds
}

// marks compares two reaches, cell by cell, row after row. A cell is cheaper if it takes fewer turns,
// or else less from the first pool that differs. Its label is its new cost or chance, or for a lost cell its old one.
func (m *Map) marks(before, after *interp.Reach) []picture.Mark {
	var marks []picture.Mark
	pool := cmp.Or(firstPaid(after), firstPaid(before))
	mark := func(a interp.Arrival, change picture.Change) {
		mark := picture.Mark{At: a.Cell, Label: scene.Spent(a.Cost.Get(pool), a.Cell == after.From()), Risky: a.Risky, Change: change}
		if m.byOdds {
			mark.Label, mark.Risky = scene.Percent(a.ChanceExact), false
		}
		marks = append(marks, mark)
	}
	for now := range after.All() {
		if was, reached := before.At(now.Cell); reached {
			mark(now, m.change(was, now))
		} else {
			mark(now, picture.Gained)
		}
	}
	for was := range before.All() {
		if _, reached := after.At(was.Cell); !reached {
			mark(was, picture.Lost)
		}
	}
	slices.SortFunc(marks, func(a, b picture.Mark) int { return cmp.Or(a.At.Y-b.At.Y, a.At.X-b.At.X) })
	return marks
}

func (m *Map) change(was, now interp.Arrival) picture.Change {
	if m.byOdds && was.ChanceExact.Cmp(now.ChanceExact) != 0 {
		return map[int]picture.Change{-1: picture.Likelier, 1: picture.Riskier}[was.ChanceExact.Cmp(now.ChanceExact)]
	}
	return [...]picture.Change{picture.Cheaper, picture.Unchanged, picture.Dearer}[m.dearness(was, now)+1]
}

// firstPaid names the first pool that any route pays from.
func firstPaid(reach *interp.Reach) (name string) {
	first := -1
	for a := range reach.All() {
		if i := slices.IndexFunc(a.Cost, func(c interp.Named) bool { return c.Value != interp.Value{} }); i >= 0 && (first < 0 || i < first) {
			first, name = i, a.Cost[i].Name
		}
	}
	return name
}

// dearness is 1 where the new arrival is worse than the old, -1 where it is better, and otherwise 0.
func (m *Map) dearness(was, now interp.Arrival) int {
	order := cmp.Compare(now.Turns, was.Turns)
	before := slices.Clone(was.Cost)
	for i, paid := range before {
		if at := slices.IndexFunc(m.renames, func(r diff.Rename) bool { return r.Kind == "pool" && r.Old == paid.Name }); at >= 0 {
			before[i].Name = m.renames[at].New
		}
	}
	for _, pools := range []interp.Values{now.Cost, before} {
		for _, pool := range pools {
			order = cmp.Or(order, value.Compare(now.Cost.Get(pool.Name), before.Get(pool.Name)))
		}
	}
	return min(max(order, -1), 1)
}

// underBothNames adds to some settings each renamed one under its other name.
func underBothNames(settings []string, renames []diff.Rename) []string {
	var all []string
	for _, setting := range settings {
		all = append(all, setting)
		name, x, _ := strings.Cut(setting, "=")
		for _, r := range renames {
			if other := map[string]string{r.Old: r.New, r.New: r.Old}[name]; other != "" && r.Kind != "pool" {
				all = append(all, other+"="+x)
			}
		}
	}
	return all
}

// CompareOn searches a map under both rulesets, and with toGoal set finds both routes to q.Goals. Each
// side is given the settings and moves that it knows. Without a map, the ground is open.
func CompareOn(ctx context.Context, before, after *interp.Ruleset, q interp.Query, toGoal bool) (m *Map, err error) {
	if q.Map == nil {
		if q.Map, err = board.OpenGround(board.Options{}); err != nil {
			return nil, err
		}
	}
	m = &Map{
		Gained: []Cell{}, Lost: []Cell{}, Cheaper: []Cell{}, Dearer: []Cell{}, Likelier: []Cell{}, Riskier: []Cell{},
		Notes: []string{}, renames: diff.Renames(before, after),
	}
	q.Settings = underBothNames(q.Settings, m.renames)
	sides := [2]side{{name: "old", rules: before}, {name: "new", rules: after}}
	for i := range sides {
		if err := sides[i].search(ctx, q, sides[1-i].rules, toGoal, m); err != nil {
			return nil, err
		}
	}
	m.OldRoute, m.NewRoute = sides[0].route, sides[1].route
	return m, m.draw(&sides[0], &sides[1])
}

// A side is one ruleset's search.
type side struct {
	name  string
	rules *interp.Ruleset
	query interp.Query
	reach *interp.Reach
	route *interp.Route
}

func (s *side) search(ctx context.Context, q interp.Query, other *interp.Ruleset, toGoal bool, m *Map) (err error) {
	q.Settings = slices.DeleteFunc(slices.Clone(q.Settings), func(setting string) bool { return !Knows(s.rules, setting) })
	if q.Moves != nil {
		q.Moves = slices.DeleteFunc(slices.Clone(q.Moves), func(name string) bool {
			return !slices.ContainsFunc(s.rules.Outline().Moves, func(move interp.Move) bool { return strings.EqualFold(move.Name, name) })
		})
		if len(q.Moves) == 0 {
			return source.Phrasef("the %s rules have none of those moves, so there is nothing to compare on a map; add one that they have to %v", s.name, source.Flag("moves"))
		}
	}
	var note string
	if q.Terrain, note = Lenient(s.name, s.rules, other, q); note != "" {
		m.Notes = append(m.Notes, note)
	}
	s.query = q
	if s.reach, err = s.rules.Reach(ctx, q); err == nil && toGoal {
		s.route, err = s.rules.Path(ctx, q)
	}
	return err
}

// Knows reports whether some rules have the name that a setting gives.
func Knows(rules *interp.Ruleset, setting string) bool {
	_, err := rules.Mover(setting)
	d, ok := errors.AsType[*source.Diagnostic](err)
	return !ok || d.Code != "unknown-name"
}

// Lenient returns the renames under which one side, "old" or "new", can read a map that uses what
// only the other declares. The note is empty where the query's own will do.
func Lenient(side string, rules, other *interp.Ruleset, q interp.Query) (renames map[string]string, note string) {
	if _, err := scene.Ground(rules, q); err == nil {
		return q.Terrain, ""
	}
	own := render.Rules(rules)
	renames, known := map[string]string{}, spellings(own)
	for name := range spellings(render.Rules(other)) {
		if !known[name] {
			renames[name] = ""
		}
	}
	maps.Copy(renames, q.Terrain)
	return renames, fmt.Sprintf("the map names things that the %s rules lack; for those rules they are left out, as plain %s", side, own.Terrains[0].Name)
}

// Picture draws two reaches that have been found for one query, as [CompareOn] does.
func Picture(before, after *interp.Ruleset, q interp.Query, was, now *interp.Reach) (*picture.Scene, error) {
	m := &Map{renames: diff.Renames(before, after)}
	err := m.draw(&side{rules: before, reach: was}, &side{rules: after, query: q, reach: now})
	return m.Scene, err
}

// spellings are the names by which a map may call the things of a ruleset.
func spellings(r *ir.Ruleset) map[string]bool {
	names := map[string]bool{}
	for _, name := range r.MapNames() {
		names[strings.ToLower(name)] = true
	}
	return names
}

func (s *side) arrival(at board.Cell) *Arrival {
	if a, reached := s.reach.At(at); reached {
		return &Arrival{a.Turns, a.Cost, a.Odds}
	}
	return nil
}

// draw sorts the cells, and makes the picture, on the map as the new rules read it.
func (m *Map) draw(before, after *side) (err error) {
	m.byOdds, m.conditional, m.noun = after.query.Likeliest, after.query.Where != "", words.Cell(after.query.Map)
	q, marks := after.query, m.marks(before.reach, after.reach)
	var shown []grid.Cell
	lists := [...]*[]Cell{
		picture.Gained: &m.Gained, picture.Lost: &m.Lost, picture.Cheaper: &m.Cheaper, picture.Dearer: &m.Dearer,
		picture.Likelier: &m.Likelier, picture.Riskier: &m.Riskier,
	}
	for _, mark := range marks {
		if shown = append(shown, mark.At); mark.Change == picture.Unchanged {
			m.Unchanged++
		} else {
			*lists[mark.Change] = append(*lists[mark.Change], Cell{mark.At, grid.Open((*grid.Sealed)(q.Map)).AreaName(mark.At), before.arrival(mark.At), after.arrival(mark.At)})
		}
	}
	var lines []picture.Route
	for _, s := range []*side{before, after} {
		if s.route != nil && s.route.Found {
			lines = append(lines, scene.Line(s.name+" route", s.route))
			shown = append(shown, lines[len(lines)-1].Cells...)
		}
	}
	if m.Scene, err = scene.Ground(after.rules, q, shown...); err != nil {
		return err
	}
	if m.Scene.Marks, m.Scene.Routes, m.Scene.Bands = marks, lines, []string{"unchanged"}; after.route != nil {
		m.Scene.Goals = q.Goals
	}
	if old := before.rules.Title(); old != m.Scene.Title {
		m.Scene.Title += ", against " + old
	}
	m.Scene.Subtitle = fmt.Sprintf("Within %s from %s%s: %s, %d unchanged", words.Count(max(q.Turns, 1), "turn"), q.Map.Name(q.From), scene.Conditions(q), m.counts(), m.Unchanged)
	if pool := cmp.Or(firstPaid(after.reach), firstPaid(before.reach)); m.byOdds {
		m.Scene.Numbers = "the best chance of getting there"
	} else if pool != "" {
		scene.Count(m.Scene, pool)
	}
	return nil
}

func (m *Map) counts() string {
	text := fmt.Sprintf("%s gained, %d lost, %d cheaper, %d dearer", words.Count(len(m.Gained), cmp.Or(m.noun, "cell")), len(m.Lost), len(m.Cheaper), len(m.Dearer))
	if m.byOdds {
		text += fmt.Sprintf(", %d with better odds, %d with worse", len(m.Likelier), len(m.Riskier))
	}
	return text
}

// ways reports whether anything is easier on the map, and whether anything is harder.
func (m *Map) ways() (easier, harder bool) {
	route := picture.Unchanged
	switch a, b := m.OldRoute, m.NewRoute; {
	case a == nil || !a.Found && !b.Found:
	case a.Found != b.Found:
		route = map[bool]picture.Change{true: picture.Lost, false: picture.Gained}[a.Found]
	default:
		route = m.change(interp.Arrival{Turns: a.Turns, Cost: a.Cost, Odds: a.Odds}, interp.Arrival{Turns: b.Turns, Cost: b.Cost, Odds: b.Odds})
	}
	return len(m.Gained)+len(m.Cheaper)+len(m.Likelier) > 0 || slices.Contains([]picture.Change{picture.Gained, picture.Cheaper, picture.Likelier}, route),
		len(m.Lost)+len(m.Dearer)+len(m.Riskier) > 0 || slices.Contains([]picture.Change{picture.Lost, picture.Dearer, picture.Riskier}, route)
}

// AddMap puts a map beside the report. A map may hold what the rules alone do not show, such as two
// terrains in one cell, so where it goes against the verdict, the verdict gives way.
func (v *View) AddMap(m *Map) {
	v.Map = m
	easier, harder := m.ways()
	against := map[string]bool{diff.Easier: harder, diff.Harder: easier, diff.Same: easier || harder, diff.NoneFound: easier || harder}
	// The rules promise nothing of cells that must meet a condition, which an easier game may meet less often.
	if !against[v.Direction] || m.conditional && v.Verdict == diff.Different {
		return
	}
	way := map[[2]bool]string{{true, false}: diff.Easier, {false, true}: diff.Harder, {true, true}: diff.Neither}[[2]bool{easier, harder}]
	effect := m.counts()
	if len(m.Gained)+len(m.Lost)+len(m.Cheaper)+len(m.Dearer)+len(m.Likelier)+len(m.Riskier) == 0 {
		effect = "the best route to the goal differs"
	}
	none := diff.Side{Lines: []diff.Line{}}
	v.Changes = append(v.Changes, diff.Change{
		Summary: "on this map: " + effect, Subject: "on this map", Effect: effect, Aspect: "map", Direction: way, Moves: []string{}, NeedsMap: true, Old: none, New: none,
	})
	v.Verdict, v.Direction = diff.Different, diff.Mixed
	v.Doubts = append(v.Doubts, "the map shows a change that no single terrain does; look for cells that hold several, and for names that one side lacks")
}

// routes describes the two routes in lines of text, if there is a goal.
func (m *Map) routes() (lines []string) {
	for i, route := range []*interp.Route{m.OldRoute, m.NewRoute} {
		switch name := []string{"Old", "New"}[i]; {
		case route == nil:
		case route.Found:
			summary := fmt.Sprintf("%s route: %s for %s", name, words.Count(route.Turns, "turn"), words.Amounts(route.Cost))
			if route.ChanceExact != nil && (m.byOdds || !route.ChanceExact.IsInt()) {
				summary += ", with a chance of " + words.Chance(route.ChanceExact)
			}
			lines = append(lines, summary, "  "+route.Plan)
		default:
			lines = append(lines, name+" route: none")
		}
	}
	return lines
}
