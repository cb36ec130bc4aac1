package board

import (
	"github.com/rulec/rulec/internal/maps/grid"
)

// OpenGround returns level ground of the default terrain, as far as a question needs it. Its
// coordinates may be negative. A query with no map uses it too; call this for a layout or figures.
func OpenGround(o Options) (m *Map, err error) {
	layout := grid.Unstated
	if o.Layout != "" {
		if layout, err = grid.ParseLayout(o.Layout); err != nil {
			return nil, err
		}
	}
	return (*Map)(grid.Seal(grid.OpenGround(layout))), nil
}
