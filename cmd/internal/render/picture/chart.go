package picture

import (
	"io"
	"math"
	"slices"
	"strconv"
)

// A Chart is panels of lines over one axis. Its texts may come from anyone's files.
type Chart struct {
	Title string
	// Series names the lines, which are told apart by colour, dashes and marks alike.
	Series []string
	// Axis names what the Labels along it are values of. Positions puts them to scale, and must rise.
	// Without it they are evenly spaced.
	Axis      string
	Labels    []string
	Positions []float64
	Panels    []Panel
}

// A Panel is one quantity. Amounts has one for each series and label: NaN where there is none, and -Inf where it is refused.
type Panel struct {
	Title   string
	Amounts [][]float64
}

// Highest returns the greatest amount, or 0.
func (p Panel) Highest() (top float64) {
	for _, amount := range slices.Concat(p.Amounts...) {
		if amount > top {
			top = amount
		}
	}
	return top
}

// The size of a panel, and of the plot inside it.
const (
	panelWidth, panelHeight = 440.0, 320.0
	plotLeft, plotTop       = 62.0, 34.0
	plotWidth, plotHeight   = 350.0, 230.0
	chartTextSize           = 12
)

type chartDrawing struct {
	*Chart
	canvas
}

// SVG writes the chart as an SVG image.
func (c *Chart) SVG(w io.Writer) error {
	title := printable(c.Title, 2*longestTitle)
	width := math.Ceil(max(panelWidth*float64(min(len(c.Panels), 2)), 2*margin+1.1*textWidth(title, 17), panelWidth))
	names := slices.Clone(c.Series)
	if slices.ContainsFunc(c.Panels, func(p Panel) bool { return slices.Contains(slices.Concat(p.Amounts...), math.Inf(-1)) }) {
		names = append(names, "refused")
	}
	keys, at := make([]point, len(names)), point{margin, 52}
	for i, name := range names {
		room := 62 + textWidth(printable(name, longestTitle), chartTextSize)
		if at.x > margin && at.x+room > width {
			at = point{margin, at.y + 20}
		}
		keys[i], at.x = at, at.x+room
	}
	top := at.y + 16
	size := point{width, top + panelHeight*float64((len(c.Panels)+1)/2)}
	return writeSVG(w, title, size, func(on canvas) {
		d := chartDrawing{c, on}
		d.fill(white, box{max: size}.outline())
		d.text(point{margin, 26}, font{size: 17, color: ink, bold: true}, title)
		for i, at := range keys {
			if d.label(at.plus(38, 0), leftAligned, names[i]); i == len(c.Series) {
				d.cross(ink, at.plus(24, 0))
			} else {
				d.series(i, []path{{at, at.plus(32, 0)}}, path{at.plus(16, 0)})
			}
		}
		for i, p := range c.Panels {
			d.panel(p, point{panelWidth * float64(i%2), top + panelHeight*float64(i/2)})
		}
	})
}

func (d chartDrawing) label(at point, a anchor, text string) {
	d.text(at, font{size: chartTextSize, color: ink, anchor: a}, printable(text, longestTitle))
}

func seriesColor(n int) rgba {
	return [...]rgba{accent(1), accent(0), accent(2), accent(3), accent(4), accent(5), ink}[n%7]
}

// series has solid marks for the first and open ones for the rest, so that equal answers hide none.
func (d chartDrawing) series(n int, lines []path, marks path) {
	if pattern := [...]struct{ period, share float64 }{{}, {11, 0.45}, {5, 0.05}}[n%3]; pattern.period > 0 {
		var dashed []path
		for _, line := range lines {
			dashed = append(dashed, dashesOf(line, pattern.period, pattern.share)...)
		}
		lines = dashed
	}
	d.stroke(seriesColor(n), 2, lines...)
	var shapes []path
	for _, at := range marks {
		shapes = append(shapes, [...]path{
			circle(at, 3.5), polygon(at, 5, -1, -1, 1, -1, 1, 1, -1, 1), polygon(at, 7, 0, -1, 1, 0, 0, 1, -1, 0), polygon(at, 7, 0, -1, 1, 0.7, -1, 0.7),
		}[n%4].closed())
	}
	if d.stroke(seriesColor(n), 1.5, shapes...); n == 0 {
		d.fill(seriesColor(n), shapes...)
	}
}

func (d chartDrawing) cross(color rgba, at point) {
	d.stroke(color, 2, polygon(at, 4, -1, -1, 1, 1), polygon(at, 4, -1, 1, 1, -1))
}

func (d chartDrawing) panel(p Panel, corner point) {
	const mostMarks = 30 // along a line
	d.text(corner.plus(margin, 13), font{size: 13, color: ink, bold: true}, printable(p.Title, longestTitle))
	origin, step := corner.plus(plotLeft, plotTop+plotHeight), tickStep(p.Highest())
	ticks := max(math.Ceil(p.Highest()/step), 1)
	for i := 0.0; i <= ticks; i++ {
		left := origin.plus(0, -plotHeight*i/ticks)
		d.stroke(ink.alpha(0.15), 1, path{left, left.plus(plotWidth, 0)})
		d.label(left.plus(-8, 0), rightAligned, strconv.FormatFloat(i*step, 'g', 7, 64))
	}
	feet := d.axis(origin)
	for n, amounts := range p.Amounts {
		var lines []path
		var marks path
		place := func(i int) point { return feet[i].plus(0, -plotHeight*amounts[i]/(ticks*step)) }
		for i, amount := range amounts {
			if math.IsInf(amount, -1) {
				d.cross(seriesColor(n), feet[i].plus(0, -8-10*float64(n)))
			}
			if amount >= 0 && i > 0 && amounts[i-1] >= 0 {
				lines = append(lines, path{place(i - 1), place(i)})
			}
			if amount >= 0 && i%(len(feet)/mostMarks+1) == 0 {
				marks = append(marks, place(i))
			}
		}
		d.series(n, lines, marks)
	}
}

// axis writes as many labels as fit, and returns the place of each on the axis.
func (d chartDrawing) axis(origin point) (feet path) {
	const inset = 18
	last, free := len(d.Labels)-1, math.Inf(-1)
	for i, text := range d.Labels {
		at := origin.plus(plotWidth*(float64(i)+0.5)/float64(last+1), 0)
		if p := d.Positions; p != nil {
			at = origin.plus(inset+(plotWidth-2*inset)*(p[i]-p[0])/(p[last]-p[0]), 0)
		}
		if half := max(textWidth(text, chartTextSize), textWidth(d.Labels[last], chartTextSize))/2 + 3; at.x-half >= free {
			d.label(at.plus(0, 14), centred, text)
			free = at.x + half
		}
		feet = append(feet, at)
	}
	d.stroke(faint, 1, path{origin, origin.plus(plotWidth, 0)})
	d.text(origin.plus(plotWidth/2, 34), font{size: chartTextSize, color: faint, anchor: centred}, printable(d.Axis, longestTitle))
	return feet
}

// tickStep is 1, 2 or 5 times a power of ten, such that six steps or fewer reach top.
func tickStep(top float64) float64 {
	if top == 0 || top >= 1 && top <= 6 {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(top/6)))
	return power * float64(every(top/6/power-1e-9))
}
