package interp

import (
	"maps"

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

// A preparation is a map as a ruleset reads it, with all that it was made from.
type preparation struct {
	m       *grid.Map
	terrain map[string]string
	board   *ground.Board
}

// board prepares a start's map. It keeps the last, since a sweep or a roster asks about one map many times.
func (r *Ruleset) board(s *Start) (*ground.Board, error) {
	m := grid.Open((*grid.Sealed)(s.Map)).WithoutMover(s.From)
	if last := r.prepared.Load(); last != nil && last.m == m && maps.Equal(last.terrain, s.Terrain) {
		return last.board, nil
	}
	b, err := ground.NewBoard(r.machine.Ruleset, m, s.Terrain)
	if err == nil {
		r.prepared.Store(&preparation{m, maps.Clone(s.Terrain), b})
	}
	return b, err
}
