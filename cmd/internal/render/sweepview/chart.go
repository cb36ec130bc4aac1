package sweepview

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// The size of a panel, and of the plot inside it.
const (
	panelWidth, panelHeight = 440.0, 320.0
	plotLeft, plotTop       = 62.0, 34.0
	plotWidth, plotHeight   = 350.0, 230.0
	// letterWidth is a generous guess, since the reader's fonts are unknown.
	letterWidth = 7.5
	// mostMarks is how many fit along a line.
	mostMarks = 30
)

// A panel is one quantity, plotted for every ruleset.
type panel struct {
	title string
	// measure is NaN where a series has no such quantity, and -Inf where the plan is refused.
	measure func(*Series, Point) float64
}

func (r *Result) panels() (panels []panel) {
	if r.Plan == "" {
		far := panel{"Farthest, in cells", func(_ *Series, p Point) float64 { return p.Farthest.Float64() }}
		if unit := r.Series[0].Unit; unit != "" && !slices.ContainsFunc(r.Series, func(s Series) bool { return s.Unit != unit }) {
			far = panel{"Farthest, in " + unit, func(_ *Series, p Point) float64 { return p.Distance.Float64() }}
		}
		return []panel{far, {"Cells in reach", func(_ *Series, p Point) float64 { return float64(p.Cells) }}}
	}
	const mostPanels = 8
	for _, pool := range r.pools() {
		cost := panel{"Cost in " + pool, func(s *Series, p Point) float64 {
			if !slices.Contains(s.pools, pool) {
				return math.NaN()
			} else if !p.Legal {
				return math.Inf(-1)
			}
			return p.Cost.Get(pool).Float64()
		}}
		if panels == nil || r.highest(cost) > 0 && len(panels) < mostPanels {
			panels = append(panels, cost)
		}
	}
	return panels
}

func (r *Result) highest(of panel) (top float64) {
	for i := range r.Series {
		for _, p := range r.Series[i].Points {
			if y := of.measure(&r.Series[i], p); y > top {
				top = y
			}
		}
	}
	return top
}

type chart struct {
	strings.Builder
	*Result
}

func (c *chart) label(x, y float64, attributes, text string) {
	fmt.Fprintf(c, "<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, attributes, escape(text))
}

func escape(text string) string {
	return html.EscapeString(strings.NewReplacer("\ufffe", "", "\uffff", "").Replace(term.Clean(text)))
}

// SVG draws a line for each ruleset, told apart by colour, dashes and marks alike.
func (r *Result) SVG() []byte {
	c, panels := &chart{Result: r}, r.panels()
	width := max(panelWidth*float64(min(len(panels), 2)), 48+1.3*letterWidth*float64(term.Width(r.title())), panelWidth)
	c.label(24, 32, `font-size="17" font-weight="bold"`, r.title())
	top := c.legend(width)
	for i, p := range panels {
		fmt.Fprintf(c, "<g transform=\"translate(%g %g)\">\n", panelWidth*float64(i%2), top+panelHeight*float64(i/2))
		c.panel(p)
		c.WriteString("</g>\n")
	}
	height := top + panelHeight*float64((len(panels)+1)/2)
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#222">
<title>%[3]s</title>
<rect width="100%%" height="100%%" fill="#fff"/>
%[4]s</svg>
`, width, height, escape(r.title()), c.String())
}

// legend returns where it ends.
func (c *chart) legend(width float64) float64 {
	x, y := 24.0, 56.0
	entry := func(name string) float64 {
		size := 58 + letterWidth*float64(term.Width(name))
		if x > 24 && x+size > width {
			x, y = 24, y+20
		}
		c.label(x+38, y+4, "", name)
		x += size
		return x - size
	}
	refusals := false
	for i, s := range c.Series {
		left := entry(source.Clip(s.Rules))
		c.line(i, fmt.Sprintf("M%g %gh32", left, y))
		c.mark(i, left+16, y)
		refusals = refusals || slices.ContainsFunc(s.Points, func(p Point) bool { return p.Price != nil && !p.Legal })
	}
	if refusals {
		left := entry("refused")
		c.cross("#222", left+24, y)
	}
	return y + 12
}

// colour returns one of Okabe and Ito's, which colour-blind readers tell apart.
func colour(series int) string {
	return [...]string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222"}[series%7]
}

func (c *chart) line(series int, path string) {
	dashes := [...]string{"none", "7 4", "2 3"}[series%3]
	fmt.Fprintf(c, "<path d=%q fill=\"none\" stroke=%q stroke-width=\"2\" stroke-dasharray=%q/>\n", path, colour(series), dashes)
}

// mark is solid for the first series and open for the rest, so that equal answers hide none.
func (c *chart) mark(series int, x, y float64) {
	shape := [...]string{"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "m-5-5h10v10h-10z", "m0-7l7 7l-7 7l-7-7z", "m0-7l7 12h-14z"}[series%4]
	fill := "none"
	if series == 0 {
		fill = colour(series)
	}
	fmt.Fprintf(c, "<path d=\"M%.1f %.1f%s\" fill=%q stroke=%q stroke-width=\"1.5\"/>\n", x, y, shape, fill, colour(series))
}

func (c *chart) cross(stroke string, x, y float64) {
	fmt.Fprintf(c, "<path d=\"M%.1f %.1fl8 8m0-8l-8 8\" stroke=%q stroke-width=\"2\"/>\n", x-4, y-4, stroke)
}

func (c *chart) panel(of panel) {
	const bottom = plotTop + plotHeight
	c.label(24, 18, `font-size="13" font-weight="bold"`, source.Clip(of.title))
	step := tickStep(c.highest(of))
	ticks := max(math.Ceil(c.highest(of)/step), 1)
	for i := 0.0; i <= ticks; i++ {
		y := bottom - plotHeight*i/ticks
		fmt.Fprintf(c, "<path d=\"M%g %.1fh%g\" stroke=\"#ddd\"/>\n", plotLeft, y, plotWidth)
		c.label(plotLeft-8, y+4, `text-anchor="end"`, strconv.FormatFloat(i*step, 'g', 7, 64))
	}
	xs := c.axis(bottom)
	for n := range c.Series {
		s, path, pen := &c.Series[n], "", "M"
		for i, p := range s.Points {
			amount := of.measure(s, p)
			if !(amount >= 0) {
				if pen = "M"; math.IsInf(amount, -1) {
					c.cross(colour(n), xs[i], bottom-8-10*float64(n))
				}
				continue
			}
			y := bottom - plotHeight*amount/(ticks*step)
			path, pen = path+fmt.Sprintf("%s%.1f %.1f", pen, xs[i], y), "L"
			if i%(len(xs)/mostMarks+1) == 0 {
				c.mark(n, xs[i], y)
			}
		}
		c.line(n, path)
	}
}

// axis labels the values, as many as fit, and returns where each is. Rising numbers are to scale.
func (c *chart) axis(bottom float64) (xs []float64) {
	const inset = 18
	points := c.Series[0].Points
	low, high := points[0].Value.Float64(), points[len(points)-1].Value.Float64()
	scaled := high > low && slices.IsSortedFunc(points, func(a, b Point) int { return value.Compare(a.Value, b.Value) })
	free := math.Inf(-1)
	for i, p := range points {
		x := plotLeft + plotWidth*(float64(i)+0.5)/float64(len(points))
		if scaled {
			x = plotLeft + inset + (plotWidth-2*inset)*(p.Value.Float64()-low)/(high-low)
		}
		xs = append(xs, x)
		text := source.Clip(p.Value.String())
		if half := letterWidth*float64(max(term.Width(text), len(points[len(points)-1].Value.String())))/2 + 2; x-half >= free {
			c.label(x, bottom+18, `text-anchor="middle"`, text)
			free = x + half
		}
	}
	fmt.Fprintf(c, "<path d=\"M%g %gh%g\" stroke=\"#666\"/>\n", plotLeft, bottom, plotWidth)
	c.label(plotLeft+plotWidth/2, bottom+38, `text-anchor="middle" fill="#555"`, source.Clip(c.Input))
	return xs
}

// tickStep is 1, 2 or 5 times a power of ten, such that six steps or fewer reach top.
func tickStep(top float64) float64 {
	if top == 0 || top >= 1 && top <= 6 {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(top/6)))
	for _, times := range []float64{1, 2, 5} {
		if 6*times*power >= top {
			return times * power
		}
	}
	return 10 * power
}
