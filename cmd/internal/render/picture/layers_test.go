package picture

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/maps/grid"
)

func framed(t *testing.T, s *Scene, f Frame) *Layers {
	t.Helper()
	l, err := MapLayers(s, f)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// textAt returns the cell that a text stands in.
func textAt(l *Layers, g grid.Geometry, text string) (c grid.Cell, found bool) {
	for _, s := range slices.Concat(l.Under, l.Over) {
		if s.Text == text {
			return g.CellAt(grid.Point{X: l.Frame.Left + s.At[0]/l.Frame.Cell, Y: l.Frame.Top + s.At[1]/l.Frame.Cell}), true
		}
	}
	return c, false
}

func TestThePageGetsTheColoursAndWordsOfTheSVG(t *testing.T) {
	s := sketched(t, grid.Squares, "map\n.T#\n.~.\nlegend\nT = woods\n# = crag\n~ = water\nedges\ndoor = 0,0 S\nfigures\nenemy = 2,1 size=1\nplaces\ncamp = 0,1")
	s.Marks = []Mark{{At: grid.Cell{X: 1}, Label: "3/2", Risky: true}}
	svg, l := string(render(t, SVG, s)), framed(t, s, Frame{Right: 3, Bottom: 2, Cell: 60})
	var texts []string
	for _, shape := range slices.Concat(l.Under, l.Over) {
		if color, opaque := strings.CutSuffix(shape.Color, "ff"); opaque && !strings.Contains(svg, `"`+color+`"`) {
			t.Errorf("the SVG lacks the colour of %+v", shape)
		}
		if shape.Text != "" {
			texts = append(texts, shape.Text)
		}
	}
	if !slices.Equal(texts, []string{"3/2", "camp", "E"}) {
		t.Errorf("the page says %q", texts)
	}
}

func TestAFrameHoldsItsPartOfTheMap(t *testing.T) {
	for g := grid.Squares; g <= grid.EvenR; g++ {
		s, near, far := flooded(g, 300, 0), grid.Cell{X: 201, Y: 77}, grid.Cell{X: 20, Y: 77}
		s.Marks = []Mark{{At: near, Label: "near"}, {At: far, Label: "far"}}
		p := g.Centre(near)
		l := framed(t, s, Frame{Left: p.X - 5, Top: p.Y - 3, Right: p.X + 1, Bottom: p.Y + 4, Cell: 50})
		if c, found := textAt(l, g, "near"); !found || c != near {
			t.Errorf("%v: the cost of %v is in %v", g, near, c)
		}
		if _, found := textAt(l, g, "far"); found {
			t.Errorf("%v: a cost far outside the frame is drawn", g)
		}
	}
}

func TestLooksStayWhileTheFrameMoves(t *testing.T) {
	s := sketched(t, grid.Squares, "map\nab"+strings.Repeat(".", 30)+"b\nlegend\na = alpha\nb = beta")
	fills := func(left float64) string {
		l := framed(t, s, Frame{Left: left, Right: left + 3, Bottom: 1, Cell: 40})
		return fmt.Sprint(slices.DeleteFunc(l.Under, func(s Shape) bool { return s.Kind != "fill" }))
	}
	colors := regexp.MustCompile(`#\w{8}`)
	west, east := colors.FindAllString(fills(0), -1), colors.FindAllString(fills(30), -1)
	if len(west) != 3 || !slices.Equal(east, []string{west[2], west[1]}) {
		t.Errorf("alpha, beta and open are %v in the west; open and beta are %v in the east", west, east)
	}
}

func TestAnyFrameIsOfBoundedSize(t *testing.T) {
	for g := grid.Squares; g <= grid.EvenR; g++ {
		s := flooded(g, 1024, 2)
		for _, f := range []Frame{{-1e300, -1e300, 1e300, 1e300, 1000, true}, {5000, 5000, 6000, 6000, 30, false}, {-9, -9, -8, -8, 30, false}, {9, 9, 0, 0, 0.01, false}} {
			got := framed(t, s, f).Frame
			if pixels := (got.Right - got.Left) * (got.Bottom - got.Top) * got.Cell * got.Cell; !(pixels > 0 && pixels < 17e6) {
				t.Errorf("%v, %+v: got %+v", g, f, got)
			}
		}
	}
	for _, cell := range []float64{0, -1, math.MaxFloat64} {
		if _, err := MapLayers(flooded(grid.Squares, 9, 1), Frame{Cell: cell}); err == nil {
			t.Errorf("took cells of %v pixels", cell)
		}
	}
}
