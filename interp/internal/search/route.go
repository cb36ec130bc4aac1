package search

import (
	"iter"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
)

// An End stands for the best route that ends a turn in some cell.
type End int32

// Len counts the cells in which a turn can end.
func (s *Search) Len() int { return s.arrived }

// At returns the best route to a cell, if there is one.
func (s *Search) At(c grid.Cell) (End, bool) {
	x, y := c.X-s.origin.X, c.Y-s.origin.Y
	if uint(x) >= uint(s.width) || uint(y) >= uint(s.height) {
		return 0, false
	}
	if s.flat != nil {
		at := s.flat.index(x, y)
		return End(at + 1), s.flat.reached(at)
	}
	id := s.heads.peek(arrivals, x, y)
	return End(id), id != 0
}

// All gives every cell in which a turn can end, row by row.
func (s *Search) All() iter.Seq2[grid.Cell, End] {
	return func(yield func(grid.Cell, End) bool) {
		if f := s.flat; f != nil {
			for at := f.top; at < f.bottom; at++ {
				if x, y := f.cell(at); f.reached(at) && !yield(grid.Cell{X: x, Y: y}, End(at+1)) {
					return
				}
			}
			return
		}
		const side = 1 << pageBits
		var used []int
		for top := range len(s.heads.blocks) / s.heads.across {
			blocks := s.heads.blocks[top*s.heads.across:][:s.heads.across]
			used = used[:0]
			for i, block := range blocks {
				if len(block) > arrivals && block[arrivals] != nil {
					used = append(used, i)
				}
			}
			for y := range side {
				for _, i := range used {
					for x, id := range blocks[i][arrivals][y*side:][:side] {
						c := grid.Cell{X: s.origin.X + i*side + x, Y: s.origin.Y + top*side + y}
						if id != 0 && !yield(c, End(id)) {
							return
						}
					}
				}
			}
		}
	}
}

// Touched reports whether the map's border may have stopped a step.
func (s *Search) Touched() bool {
	margin := s.field.Footprint
	for _, sh := range s.shapes {
		margin = max(margin, sh.cells+s.field.Footprint)
	}
	for id := int32(1); id < s.labels.len; id++ {
		if l := s.labels.at(id); min(int(l.x), int(l.y), s.width-1-int(l.x), s.height-1-int(l.y)) < margin {
			return true
		}
	}
	return s.clipped
}

// Turns returns how many turns a route takes.
func (s *Search) Turns(e End) int {
	if s.flat != nil {
		return 1
	}
	return int(s.labels.at(int32(e)).turn)
}

// Risky reports whether a route has a check or an effect.
func (s *Search) Risky(e End) bool {
	if s.flat != nil {
		return s.flat.all[e-1].wear >= flatRisk
	}
	return s.labels.at(int32(e)).wear >= riskWear
}

// Phase returns the phase in which a route's last turn has its last move, or else the first phase.
func (s *Search) Phase(e End) (phase *ir.Phase, nth int) {
	if s.flat != nil {
		return s.slot(s.outcomes[firstStart].mode)
	}
	l := s.labels.at(int32(e))
	for l.parent != 0 && s.outcomes[l.via].action == endOfPhase && s.labels.at(l.parent).turn == l.turn {
		l = s.labels.at(l.parent)
	}
	return s.slot(s.outcomes[l.via].mode)
}

// A Stop is a cell on a route, with the turn in which it is entered.
type Stop struct {
	Cell  grid.Cell
	Turn  int
	Risky bool
}

// trail lists the labels of a route, from the start.
func (s *Search) trail(id int32) []*label {
	var trail []*label
	for ; id != 0; id = trail[len(trail)-1].parent {
		trail = append(trail, s.label(id))
	}
	slices.Reverse(trail)
	return trail
}

// Stops lists the cells of a route, from the start. What happens in place counts for the cell.
func (s *Search) Stops(e End) []Stop {
	var stops []Stop
	for _, l := range s.trail(int32(e)) {
		if c := s.cell(l); stops == nil || c != stops[len(stops)-1].Cell {
			stops = append(stops, Stop{Cell: c, Turn: int(l.turn)})
		}
		if s.outcomes[l.via].wear >= riskWear {
			stops[len(stops)-1].Risky = true
		}
	}
	return stops
}

// Plan writes a route as a plan, with its cells moved by shift.
func (s *Search) Plan(e End, shift grid.Cell) string {
	var steps []string
	trail := s.trail(int32(e))
	idle := 0 // the phases that have been ended since the last move
	for i := 0; i < len(trail); i++ {
		l := trail[i]
		o := &s.outcomes[l.via]
		switch a := &s.actions[o.action]; {
		case o.endsTurn && i > 0 && l.turn == trail[i-1].turn: // the route's own end
		case o.endsTurn:
			if idle = 0; i > 0 {
				steps = append(steps, "end")
			}
			steps = append(steps, s.turnChoicesOf(o.mode)...)
		case a.move == nil:
			idle++
		default:
			steps, idle = append(steps, slices.Repeat([]string{"next"}, idle)...), 0
			var cells []grid.Cell
			for ; i < len(trail) && s.outcomes[trail[i].via].action == o.action && (cells == nil || !inPlace(a.move)); i++ {
				c := s.cell(trail[i])
				cells = append(cells, grid.Cell{X: c.X + shift.X, Y: c.Y + shift.Y})
			}
			if i--; inPlace(a.move) {
				cells = nil
			}
			steps = append(steps, a.write(cells))
		}
	}
	return strings.Join(append(steps, "end"), "; ")
}

func inPlace(move *ir.Move) bool {
	zero := func(e *ir.Expr) bool { return e != nil && e.Op == ir.OpConst && e.Value == value.Int(0) }
	return zero(move.Nearest) && zero(move.Farthest)
}

func (s *Search) turnChoicesOf(id int32) []string {
	var words []string
	for i, d := range s.dims {
		if d.v.Role == ir.TurnChoice {
			words = append(words, d.v.Name+"="+d.values.all[s.modes[id].numbers[i]].String())
		}
	}
	if words == nil {
		return nil
	}
	return []string{strings.Join(words, " ")}
}

// write returns an action as a step of a plan, to each of some cells.
func (a *action) write(cells []grid.Cell) string {
	if a.move == nil {
		return "next"
	}
	words := []string{a.move.Name}
	for _, c := range cells {
		words = append(words, "@"+c.String())
	}
	for i, x := range a.choices {
		words = append(words, a.move.Choices[i].Name+"="+x.String())
	}
	return strings.Join(words, " ")
}
