package interp

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/interp/internal/ground"
)

// A Start is a mover's place on a map.
type Start struct {
	// Map is nil for open ground of the default terrain, where coordinates may be negative.
	Map  *board.Map
	From board.Cell
	// Terrain gives the ruleset's name for one of the map's, such as "rough" for "woods" or for
	// "woods:2". It serves for features, edges and figures too. An empty name leaves the thing out,
	// and a name for "" is that of the empty cells.
	Terrain map[string]string
}

func (s *Start) board(r *ir.Ruleset) (*ground.Board, error) {
	return ground.NewBoard(r, grid.Open((*grid.Sealed)(s.Map)).WithoutMover(s.From), s.Terrain)
}
