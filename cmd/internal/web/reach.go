package web

import (
	"bytes"
	"context"

	"github.com/rulec/rulec/cmd/internal/render/diffview"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/scene"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp"
)

// A reach is the cells to shade, and the legend of their shades.
type reach struct {
	Cells  int     `json:"cells"`
	Marks  []mark  `json:"marks"`
	Shades []shade `json:"shades"`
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

type shade struct {
	Name  string `json:"name"`
	Color string `json:"color"`
	Count int    `json:"count"`
}

// shaded returns the picture of a question, and fills in all of an answer but its marks and shades.
func (w *Workbench) shaded(ctx context.Context, t *table, q *question) (*picture.Scene, *reach, error) {
	found, err := w.search(ctx, t)
	if err != nil {
		return nil, nil, err
	}
	answer := &reach{Cells: found.Len(), Marks: []mark{}, Shades: []shade{}}
	if q.Before != nil {
		s, note, err := w.compared(ctx, t, found, q)
		if err == nil {
			answer.Comparing, answer.Note = true, note
			return s, answer, nil
		}
		answer.Note = "the map shows no comparison, because under the old rules " + firstMessage(err)
	}
	s, err := scene.Reach(t.ruleset, t.query, found)
	return s, answer, err
}

func (w *Workbench) compared(ctx context.Context, t *table, found *interp.Reach, q *question) (s *picture.Scene, note string, err error) {
	before, note, err := w.layBefore(t, q)
	if err != nil {
		return nil, "", err
	}
	was, err := w.search(ctx, before)
	if err != nil {
		return nil, "", err
	}
	s, err = diffview.Picture(before.ruleset, t.ruleset, t.query, was, found)
	return s, note, err
}

func (w *Workbench) reach(ctx context.Context, q *question) (*reach, error) {
	t, err := w.lay(q)
	if err != nil {
		return nil, err
	}
	s, answer, err := w.shaded(ctx, t, q)
	if err != nil {
		return nil, err
	}
	if answer.Comparing {
		for c := picture.Unchanged; c <= picture.Dearer; c++ {
			answer.Shades = append(answer.Shades, shade{Name: c.String(), Color: c.Color()})
		}
	} else {
		for i, name := range s.Bands {
			answer.Shades = append(answer.Shades, shade{Name: name, Color: picture.BandColor(i, len(s.Bands))})
		}
	}
	for _, m := range s.Marks {
		if answer.Comparing {
			m.Band = int(m.Change)
		}
		answer.Marks = append(answer.Marks, mark{m.At, m.Band, m.Change.Sign() + m.Label, m.Risky})
		answer.Shades[m.Band].Count++
	}
	return answer, nil
}

func (w *Workbench) exportPicture(ctx context.Context, q *question) (*download, error) {
	draw, err := picture.ForFile("picture." + q.Format)
	if err != nil {
		return nil, err
	}
	t, err := w.lay(q)
	if err != nil {
		return nil, err
	}
	s, _, err := w.shaded(ctx, t, q)
	if err != nil {
		return nil, err
	}
	if q.To != nil {
		route, _, err := w.way(ctx, t, *q.To)
		if err != nil {
			return nil, err
		}
		s.Goal, s.Routes = q.To, []picture.Route{scene.Line("route", route)}
	}
	var out bytes.Buffer
	err = draw(&out, s)
	return &download{map[string]string{"svg": "image/svg+xml", "png": "image/png"}[q.Format], out.Bytes()}, err
}
