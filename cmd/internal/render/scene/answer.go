package scene

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// A band is a shade of the picture: a turn, or in an answer of one turn, a phase.
type band struct{ turn, phase, number int }

// Reach shows each cell's cost, shaded by the turn or phase that gets there, or else its chance if q asks for the likeliest.
func Reach(r *interp.Ruleset, q interp.Query, reach *interp.Reach) (*picture.Scene, error) {
	rules := render.Rules(r)
	q.From = reach.From()
	low, high, turns, pool := q.From, q.From, 1, len(rules.Pools)
	for a := range reach.All() {
		low, high = grid.Cell{X: min(low.X, a.X), Y: min(low.Y, a.Y)}, grid.Cell{X: max(high.X, a.X), Y: max(high.Y, a.Y)}
		turns = max(turns, a.Turns)
		if i := slices.IndexFunc(a.Cost, func(c interp.Named) bool { return c.Value != interp.Value{} }); i >= 0 {
			pool = min(pool, i)
		}
	}
	s, err := Ground(r, q, low, high)
	if err != nil {
		return nil, err
	}
	s.Subtitle = fmt.Sprintf("%s within %s from %s%s", words.Count(reach.Len(), words.Cell(q.Map)), words.Count(max(q.Turns, 1), "turn"), q.Map.Name(q.From), Conditions(q))
	if q.Likeliest {
		showOdds(s, reach)
		return s, nil
	}
	bands := make([]band, 0, reach.Len())
	s.Marks = make([]picture.Mark, 0, reach.Len())
	for a := range reach.All() {
		b, mark := band{turn: a.Turns}, picture.Mark{At: a.Cell, Risky: a.Risky, Label: "0"}
		if turns == 1 {
			b.phase, b.number = slices.IndexFunc(rules.Phases, func(p *ir.Phase) bool { return p.Name == a.Phase }), a.PhaseNumber
		}
		if pool < len(a.Cost) {
			mark.Label = Spent(a.Cost[pool].Value, a.Cell == q.From)
		}
		bands, s.Marks = append(bands, b), append(s.Marks, mark)
	}
	shade(s, bands, func(b band) string {
		switch {
		case turns > 1 || len(rules.Phases) == 1 && b.number == 0:
			return "turn " + strconv.Itoa(b.turn)
		case b.number > 0:
			return rules.Phases[b.phase].Name + " " + strconv.Itoa(b.number)
		default:
			return rules.Phases[b.phase].Name
		}
	})
	if pool < len(rules.Pools) {
		Count(s, rules.Pools[pool].Name)
	}
	return s, nil
}

// Spent labels a cell with its cost in one pool.
func Spent(x interp.Value, atStart bool) string {
	if x == (interp.Value{}) && !atStart {
		return picture.Otherwise
	}
	return Short(x)
}

// Count says which pool the labels of a scene's marks count.
func Count(s *picture.Scene, pool string) {
	if s.Numbers = pool + " spent"; slices.ContainsFunc(s.Marks, func(m picture.Mark) bool { return m.Label == picture.Otherwise }) {
		s.Numbers += "; " + picture.Otherwise + " is by a move that takes none"
	}
	s.Subtitle += ". Numbers are " + s.Numbers + "."
}

func showOdds(s *picture.Scene, reach *interp.Reach) {
	s.Odds, s.Bands, s.Marks = true, picture.OddsBands(), make([]picture.Mark, 0, reach.Len())
	for a := range reach.All() {
		s.Marks = append(s.Marks, picture.Mark{At: a.Cell, Label: Percent(a.ChanceExact), Band: picture.OddsBand(a.ChanceExact)})
	}
	if s.Numbers = "the best chance of getting there"; reach.Rolled() != nil {
		s.Numbers += ", before rolling " + source.List(reach.Rolled(), "and")
	}
	s.Subtitle += ". Numbers are " + s.Numbers + "."
}

// shade names the bands in order, and gives each mark its own.
func shade(s *picture.Scene, ofMarks []band, name func(band) string) {
	index := map[band]int{}
	var all []band
	for _, b := range ofMarks {
		if _, seen := index[b]; !seen {
			index[b], all = 0, append(all, b)
		}
	}
	slices.SortFunc(all, func(a, b band) int { return cmp.Or(a.turn-b.turn, a.phase-b.phase, a.number-b.number) })
	for i, b := range all {
		index[b], s.Bands = i, append(s.Bands, name(b))
	}
	for i, b := range ofMarks {
		s.Marks[i].Band = index[b]
	}
}

// Conditions words what a query asks beyond its start and turns, each part after a comma.
func Conditions(q interp.Query) string {
	text := ""
	if q.Moves != nil {
		text += ", by " + strings.Join(q.Moves, " or ")
	}
	if q.Safe {
		text += ", safely"
	}
	if where := strings.Join(strings.Fields(q.Where), " "); where != "" {
		text += ", where " + source.Clip(where)
	}
	if len(q.Settings) > 0 {
		text += ", with " + strings.Join(q.Settings, " ")
	}
	return text
}

// Short writes an amount in the few characters that a cell holds: exactly if it can, else rounded.
func Short(x interp.Value) string {
	const room = 4
	if text := x.String(); len(text) <= room {
		return text
	}
	if f := x.Float64(); math.Abs(f) < 9.95 {
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return strconv.FormatFloat(x.Float64(), 'f', 0, 64)
}

// Route shows the way to the goal or, where there is none, to the nearest cell. With the route's
// replay, which may be nil, it shows the chance at each roll.
func Route(r *interp.Ruleset, q interp.Query, route *interp.Route, replay *interp.Answer) (*picture.Scene, error) {
	line := Line("route", route)
	line.Rolls = Rolls(route, replay)
	s, err := Ground(r, q, slices.Concat(line.Cells, q.Goals)...)
	if err != nil {
		return nil, err
	}
	s.Goals, s.Routes = q.Goals, []picture.Route{line}
	if !route.Found {
		to := ""
		if len(q.Goals) == 1 {
			to = " to " + q.Map.Name(q.Goals[0])
		} else if len(q.Goals) > 1 {
			to = " to any of " + words.Count(len(q.Goals), words.Cell(q.Map))
		}
		if q.MaxTurns > 0 {
			to += " within " + words.Count(q.MaxTurns, "turn")
		}
		s.Subtitle = fmt.Sprintf("No route from %s%s%s", q.Map.Name(q.From), to, Conditions(q))
		return s, nil
	}
	s.Goal = &line.Cells[len(line.Cells)-1]
	s.Subtitle = fmt.Sprintf("From %s to %s in %s for %s%s", q.Map.Name(q.From), q.Map.Name(*s.Goal), words.Count(route.Turns, "turn"), words.Amounts(route.Cost), Conditions(q))
	if chance := route.ChanceExact; chance != nil && (q.Likeliest || !chance.IsInt() || chance.Sign() == 0) {
		s.Subtitle += ". Its chance is " + value.Percent(chance) + "."
	}
	return s, nil
}

// Rolls gives, by the index of a waypoint, the chance of passing the checks there, from the route's replay.
func Rolls(route *interp.Route, replay *interp.Answer) map[int]string {
	if replay == nil || replay.ChanceExact == nil {
		return nil
	}
	chances, at, checks := map[int]*big.Rat{}, 0, replay.Checks
	for i := range replay.Steps {
		// A step's checks, and those of the steps that it forces, are shown where it leads.
		led := -1
		for _, step := range words.InOrder(&replay.Steps[i]) {
			if step.Cell != nil && step.Stopped == "" && at+1 < len(route.Waypoints) && *step.Cell != route.Waypoints[at].Cell {
				at++
			}
			if led < 0 && !step.Earlier {
				led = at
			}
		}
		for ; len(checks) > 0 && checks[0].Step == i+1; checks = checks[1:] {
			chances[led] = new(big.Rat).Mul(cmp.Or(chances[led], big.NewRat(1, 1)), words.Passing(&checks[0]))
		}
	}
	rolls := map[int]string{}
	for at, chance := range chances {
		rolls[at] = Percent(chance)
	}
	return rolls
}

// Line returns a route for drawing. For one that was not found, it is the way to the nearest cell.
func Line(name string, route *interp.Route) picture.Route {
	line, stops := picture.Route{Name: name, Links: map[int]string{}, Forced: map[int]bool{}}, route.Waypoints
	if route.Nearest != nil {
		line.Name, stops = "nearest approach", route.Nearest.Waypoints
	}
	for i, stop := range stops {
		if line.Cells = append(line.Cells, stop.Cell); stop.Risky {
			line.Risky = append(line.Risky, i)
		}
		if stop.Link != "" {
			line.Links[i] = stop.Link
		}
		if stop.Forced {
			line.Forced[i] = true
		}
		last := route.Turns + 1
		if i+1 < len(stops) {
			last = stops[i+1].Turn
		}
		// A turn spent standing still ends in the same cell as the one before.
		for range last - stop.Turn {
			line.TurnEnds = append(line.TurnEnds, i)
		}
	}
	return line
}

// Percent writes a chance in the few characters that a cell holds. It is 100% or 0% only if it is exactly that.
func Percent(chance *big.Rat) string {
	text := new(big.Rat).Mul(chance, big.NewRat(100, 1)).FloatString(0)
	if inexact := map[string]string{"0": "<1", "100": ">99"}[text]; inexact != "" && !chance.IsInt() {
		text = inexact
	}
	return text + "%"
}
