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
	"github.com/rulec/rulec/interp"
)

// A band is a shade of the picture: a turn, or in an answer of one turn, a phase.
type band struct{ turn, phase, number int }

// Reach shows each cell's cost, shaded by the turn or phase that gets there.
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
	bands := make([]band, 0, reach.Len())
	s.Marks = make([]picture.Mark, 0, reach.Len())
	for a := range reach.All() {
		b, mark := band{turn: a.Turns}, picture.Mark{At: a.Cell, Risky: a.Risky, Label: "0"}
		if turns == 1 {
			b.phase, b.number = slices.IndexFunc(rules.Phases, func(p *ir.Phase) bool { return p.Name == a.Phase }), a.PhaseNumber
		}
		if pool < len(a.Cost) {
			mark.Label = Short(a.Cost[pool].Value)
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
	s.Subtitle = fmt.Sprintf("%s within %s from %s%s", words.Count(reach.Len(), "cell"), words.Count(max(q.Turns, 1), "turn"), q.From, conditions(q))
	if pool < len(rules.Pools) {
		s.Subtitle += ". Numbers are " + rules.Pools[pool].Name + " spent."
	}
	return s, nil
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

func conditions(q interp.Query) string {
	text := ""
	if q.Moves != nil {
		text += ", by " + strings.Join(q.Moves, " or ")
	}
	if q.Safe {
		text += ", safely"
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

// Route shows the way to the goal or, where there is none, to the nearest cell.
func Route(r *interp.Ruleset, q interp.Query, route *interp.Route) (*picture.Scene, error) {
	line := Line("route", route)
	s, err := Ground(r, q, append(slices.Clone(line.Cells), q.To)...)
	if err != nil {
		return nil, err
	}
	s.Goal, s.Routes = &q.To, []picture.Route{line}
	s.Subtitle = fmt.Sprintf("No route from %s to %s%s", q.From, q.To, conditions(q))
	if route.Found {
		s.Subtitle = fmt.Sprintf("From %s to %s in %s for %s%s", q.From, q.To, words.Count(route.Turns, "turn"), words.Amounts(route.Cost), conditions(q))
	}
	return s, nil
}

// Line returns a route for drawing. For one that was not found, it is the way to the nearest cell.
func Line(name string, route *interp.Route) picture.Route {
	line, stops := picture.Route{Name: name}, route.Waypoints
	if route.Nearest != nil {
		line.Name, stops = "nearest approach", route.Nearest.Waypoints
	}
	for i, stop := range stops {
		if line.Cells = append(line.Cells, stop.Cell); stop.Risky {
			line.Risky = append(line.Risky, i)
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
