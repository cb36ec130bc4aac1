package search

import (
	"math"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/ground"
)

// A shape is the way from a cell to another, wherever on the map. Its pairs are by the parity of
// the first cell, since hexes in odd and even lines have their neighbours at different offsets.
type shape struct {
	dx, dy   [2]int
	line     ground.Line
	cells    int
	straight bool
	// looks is what the shape adds to a route's wear, and bend what it adds after a step with another heading.
	looks, bend uint64
	// heading is its direction in twos of degrees plus 1, or 0 in place.
	heading uint8
	// numbers stand for the line on the axes of a situation.
	numbers [lineAxes]int32
	// from and to are a step of this shape for each parity.
	from, to [2]grid.Cell
}

// A bend is so many cells along a direction of the grid, and then so many along the next one
// clockwise. With along above 0, each other cell is reached by just one bend.
type bend struct{ direction, along, across int }

func (s *Search) shape(b bend) (*shape, error) {
	if sh := s.shapes[b]; sh != nil {
		return sh, nil
	}
	g := s.field.Geometry
	directions := g.Directions()
	sh := &shape{straight: b.across == 0, cells: b.along + b.across}
	from, to := &sh.from, &sh.to
	for _, c := range []grid.Cell{{X: 0, Y: 0}, {X: 1, Y: 1}} {
		end := g.Step(g.Step(c, directions[b.direction], b.along), directions[(b.direction+1)%len(directions)], b.across)
		p := g.Parity(c)
		from[p], to[p], sh.dx[p], sh.dy[p] = c, end, end.X-c.X, end.Y-c.Y
	}
	var err error
	if sh.line, err = s.field.Line(from[0], to[0]); err != nil {
		return nil, err
	}
	a, z := g.Centre(from[0]), g.Centre(to[0])
	sh.looks = uint64(math.Round(math.Hypot(z.X-a.X, z.Y-a.Y)*cellWear)) + uint64(max(sh.cells-1, 0))*skipWear
	if degrees, _ := value.Whole(sh.line.Direction); sh.cells > 0 {
		sh.heading, sh.bend = uint8(degrees/2+1), bendWear
	}
	sh.numbers = s.numberLine(&sh.line)
	s.shapes[b] = sh
	s.bytes += 300
	return sh, nil
}

// shapesOf calls visit with each shape that may be within a move's range, in the loaded mode.
func (s *Search) shapesOf(move *ir.Move, visit func(*shape) error) error {
	nearest, farthest, err := s.frame.Range(move)
	if err != nil {
		return err
	}
	least, most := s.cellRange(move, nearest, farthest)
	directions := len(s.field.Geometry.Directions())
	for cells := least; cells <= most; cells++ {
		for direction := range directions {
			for along := cells; along == cells || along > 0 && move.AnyDirection; along-- {
				if cells == 0 && direction > 0 {
					break
				}
				sh, err := s.shape(bend{direction, along, cells - along})
				if err == nil {
					err = visit(sh)
				}
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// cellRange turns a range into cells, no more than fit on the map. On a free grid it may be too
// wide; the step function has the last word.
func (s *Search) cellRange(move *ir.Move, nearest, farthest value.Value) (least, most int) {
	widest := float64(max(s.width, s.height) - 1)
	if s.field.Geometry.IsHex() {
		widest = float64(s.width + s.height)
	}
	low, high := value.Ceil(nearest).Float64(), value.Floor(farthest).Float64()
	if s.frame.M.Grid.Kind == grid.Free {
		low, high = 0, 1
		if move.AnyDirection && move.Nearest != nil {
			high = math.Ceil(farthest.Float64() / s.field.Size.Float64())
		}
	}
	s.clipped = s.clipped || high > widest
	return int(min(max(low, 0), widest+1)), int(max(min(high, widest), -1))
}
