package interp

import (
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
	"github.com/rulec/rulec/lang"
)

// A Journey is an answer that moves over a map: an [*Answer], a [*Route] or a [*Reach].
type Journey interface {
	steps(from grid.Cell, g grid.Geometry) legend.Steps
}

// MapNotes returns a warning for each guess in the reading of start's map that bears on an answer, such
// as that an empty cell on a route is open ground. Each says how to read the map otherwise. With a
// nil answer it returns all that could bear on one, and for a map that the rules cannot read, none.
func (r *Ruleset) MapNotes(start Start, answer Journey) lang.Diagnostics {
	m := grid.Open((*grid.Sealed)(start.Map))
	if len(m.Notes)+len(m.Headings) == 0 {
		return nil
	}
	l, err := legend.Bind(r.machine.Ruleset, m, start.Terrain)
	switch {
	case err != nil:
		return nil
	case answer == nil:
		return l.Notes(nil)
	default:
		return l.Notes(answer.steps(start.From, l.Geometry))
	}
}

func (a *Answer) steps(from grid.Cell, _ grid.Geometry) legend.Steps {
	cells := []grid.Cell{from}
	for i := 0; a != nil && i < len(a.Steps); i++ {
		s := &a.Steps[i]
		moved := s.Cell == nil
		for _, forced := range s.Forced {
			if !forced.Earlier && !moved {
				cells, moved = append(cells, *s.Cell), true
			}
			if forced.Cell != nil && forced.Stopped == "" {
				cells = append(cells, *forced.Cell)
			}
		}
		if !moved {
			cells = append(cells, *s.Cell)
		}
	}
	return stepsThrough(cells)
}

// steps of a route that was not found are those to the nearest cell.
func (r *Route) steps(grid.Cell, grid.Geometry) legend.Steps {
	var waypoints []Waypoint
	if r != nil && r.Nearest != nil {
		waypoints = r.Nearest.Waypoints
	} else if r != nil {
		waypoints = r.Waypoints
	}
	cells := make([]grid.Cell, len(waypoints))
	for i, w := range waypoints {
		cells[i] = w.Cell
	}
	return stepsThrough(cells)
}

// steps of a reach are those into each of its cells from every neighbour, since it keeps only the best routes.
func (r *Reach) steps(_ grid.Cell, g grid.Geometry) legend.Steps {
	return func(yield func(from, to grid.Cell) bool) {
		if r == nil || r.Len() == 0 {
			return
		}
		directions := g.Directions()
		for a := range r.All() {
			for _, direction := range directions {
				if !yield(g.Step(a.Cell, direction, 1), a.Cell) {
					return
				}
			}
		}
	}
}

func stepsThrough(cells []grid.Cell) legend.Steps {
	return func(yield func(from, to grid.Cell) bool) {
		for i := 1; i < len(cells); i++ {
			if !yield(cells[i-1], cells[i]) {
				return
			}
		}
	}
}
