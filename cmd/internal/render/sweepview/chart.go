package sweepview

import (
	"bytes"
	"math"
	"slices"

	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// SVG draws a line for each ruleset.
func (r *Result) SVG() []byte {
	c, points := &picture.Chart{Title: r.title(), Axis: source.Clip(r.Input), Panels: append(r.oddsPanels(), r.panels()...)}, r.Series[0].Points
	for _, s := range r.Series {
		c.Series = append(c.Series, source.Clip(s.Rules))
	}
	// Rising numbers are to scale.
	scaled := !r.Ranked && points[len(points)-1].Value.Float64() > points[0].Value.Float64() &&
		slices.IsSortedFunc(points, func(a, b Point) int { return value.Compare(a.Value, b.Value) })
	for _, p := range points {
		if c.Labels = append(c.Labels, source.Clip(p.Value.String())); scaled {
			c.Positions = append(c.Positions, p.Value.Float64())
		}
	}
	var image bytes.Buffer
	_ = c.SVG(&image) // a buffer does not fail
	return image.Bytes()
}

func (r *Result) panel(title string, measure func(*Series, Point) float64) picture.Panel {
	panel := picture.Panel{Title: source.Clip(title), Amounts: make([][]float64, len(r.Series))}
	for i := range r.Series {
		for _, p := range r.Series[i].Points {
			panel.Amounts[i] = append(panel.Amounts[i], measure(&r.Series[i], p))
		}
	}
	return panel
}

func (r *Result) oddsPanels() []picture.Panel {
	if !r.hasOdds() {
		return nil
	}
	return []picture.Panel{r.panel("Chance, in percent", func(_ *Series, p Point) float64 {
		switch {
		case p.chance() != nil:
			return 100 * *p.Chance
		case p.Price != nil && !p.Legal:
			return math.Inf(-1)
		}
		return math.NaN()
	})}
}

func (r *Result) panels() (panels []picture.Panel) {
	if r.Plan == "" {
		far := r.panel("Farthest, in cells", func(_ *Series, p Point) float64 { return p.Farthest.Float64() })
		if unit := r.Series[0].Unit; unit != "" && !slices.ContainsFunc(r.Series, func(s Series) bool { return s.Unit != unit }) {
			far = r.panel("Farthest, in "+unit, func(_ *Series, p Point) float64 { return p.Distance.Float64() })
		}
		return []picture.Panel{far, r.panel("Cells in reach", func(_ *Series, p Point) float64 { return float64(p.Cells) })}
	}
	const mostPanels = 8
	for _, pool := range r.pools() {
		cost := r.panel("Cost in "+pool, func(s *Series, p Point) float64 {
			if !slices.Contains(s.pools, pool) {
				return math.NaN()
			} else if !p.Legal {
				return math.Inf(-1)
			}
			return p.Cost.Get(pool).Float64()
		})
		if panels == nil || cost.Highest() > 0 && len(panels) < mostPanels {
			panels = append(panels, cost)
		}
	}
	return panels
}
