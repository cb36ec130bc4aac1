package web

import (
	"context"
	"slices"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/interp"
)

// A drawRequest asks for a part of a question's map.
type drawRequest struct {
	question
	// Reach, if not nil, is the question whose reach is shaded. While a search runs, the page gives
	// the one that was answered last, so that painting shows at once.
	Reach *question     `json:"reach"`
	Frame picture.Frame `json:"frame"`
}

func (w *Workbench) draw(ctx context.Context, q *drawRequest) (*picture.Layers, error) {
	t, err := w.lay(&q.question)
	if err != nil {
		return nil, err
	}
	s := *t.ground
	if q.Reach != nil {
		searched, err := w.lay(q.Reach)
		if err != nil {
			return nil, err
		}
		shaded, err := w.shade(ctx, searched, q.Reach)
		if err != nil {
			return nil, err
		}
		s.Marks, s.Bands, s.Comparing = shaded.scene.Marks, shaded.scene.Bands, shaded.scene.Comparing
	}
	return picture.MapLayers(w.forWorkbench(s, t, &q.question), q.Frame)
}

// forWorkbench gives a scene the looks of the brushes, and the facing of the mover if that is one of its controls.
func (w *Workbench) forWorkbench(s picture.Scene, t *table, q *question) *picture.Scene {
	rules := render.Rules(t.ruleset)
	_, s.Palette = kinds(rules, t.ground)
	mover, err := t.ruleset.Mover(t.query.Settings...)
	if err == nil && slices.ContainsFunc(w.posture(rules, q), func(v interp.Variable) bool { return v.Name == "facing" }) {
		if facing, err := mover.Value("facing"); err == nil {
			s.Facing = new(facing.Float64())
		}
	}
	return &s
}
