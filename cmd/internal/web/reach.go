package web

import (
	"context"

	"github.com/rulec/rulec/cmd/internal/render/diffview"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/scene"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp"
)

type reachRequest struct {
	question
	// Brief leaves the marks out.
	Brief bool `json:"brief"`
}

// A reach is the cells to shade, and the legend of their shades.
type reach struct {
	Cells  int             `json:"cells"`
	Marks  []mark          `json:"marks"`
	Shades []picture.Shade `json:"shades"`
	// Numbers says what the labels count.
	Numbers string `json:"numbers"`
	// Risky is whether any mark is.
	Risky bool `json:"risky"`
	// Comparing is whether the shades are changes, and not turns or phases. Note says what a
	// comparison left out, or why it could not be drawn.
	Comparing bool   `json:"comparing"`
	Note      string `json:"note"`
}

type mark struct {
	grid.Cell
	Shade int    `json:"shade"`
	Label string `json:"label"`
	Risky bool   `json:"risky"`
}

// A shading is the picture of a reach, or of how it differs from one that was. Nobody may change its scene.
type shading struct {
	now, was *interp.Reach
	scene    *picture.Scene
	note     string
}

// shade keeps its last scene, since the page asks for one part of it after another.
func (w *Workbench) shade(ctx context.Context, t *table, q *question) (s shading, err error) {
	if s.now, err = w.search(ctx, t); err != nil {
		return s, err
	}
	var before *table
	if q.Before != nil {
		if before, s.note, err = w.layBefore(t, q); err == nil {
			s.was, err = w.search(ctx, before)
		}
		if err != nil {
			s.was, s.note = nil, "the map shows no comparison, because under the old rules "+firstMessage(err)
		}
	}
	switch last := w.lastShading.Load(); {
	case last != nil && last.now == s.now && last.was == s.was:
		s.scene = last.scene
	case s.was == nil:
		if s.scene, err = scene.Reach(t.ruleset, t.query, s.now); err != nil {
			return s, err
		}
	default:
		if s.scene, err = diffview.Picture(before.ruleset, t.ruleset, t.query, s.was, s.now); err != nil {
			return s, err
		}
		s.scene.Comparing = true
	}
	w.lastShading.Store(new(s))
	return s, nil
}

func (w *Workbench) reach(ctx context.Context, q *reachRequest) (*reach, error) {
	t, err := w.lay(&q.question)
	if err != nil {
		return nil, err
	}
	s, err := w.shade(ctx, t, &q.question)
	if err != nil {
		return nil, err
	}
	shades, shadeOf := s.scene.Shades()
	answer := &reach{Cells: s.now.Len(), Marks: []mark{}, Shades: shades, Numbers: s.scene.Numbers, Comparing: s.scene.Comparing, Note: s.note}
	for i := range s.scene.Marks {
		m := &s.scene.Marks[i]
		if answer.Risky = answer.Risky || m.Risky; !q.Brief {
			answer.Marks = append(answer.Marks, mark{m.At, shadeOf(m), m.Text(), m.Risky})
		}
	}
	return answer, nil
}
