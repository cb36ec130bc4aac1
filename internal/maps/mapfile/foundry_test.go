package mapfile

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/maps/grid"
)

// The padding of sampleScene is a quarter of 500 by 200 pixels, rounded up to 200 by 100.
const sampleScene = `{"name":"Yard","width":500,"height":200,"padding":0.25,"grid":{"type":1,"size":100},
"walls":[
 {"c":[300,100,300,200]},
 {"c":[400,100,400,300],"move":0,"sight":20},
 {"c":[300,200,300,300],"move":20,"door":1,"ds":1},
 {"c":[500,100,500,200],"move":20,"door":1,"ds":2},
 {"c":[500,200,500,300],"move":20,"door":2,"ds":0},
 {"c":[600,100,600,200],"move":20,"dir":1},
 {"c":[600,200,600,300],"move":1,"dir":2,"door":1},
 {"c":[0,0,100,0],"move":20}],
"tokens":[
 {"name":"Mira","x":200,"y":100,"width":1,"height":1,"disposition":1},
 {"name":"Rat","x":325,"y":225,"width":0.5,"height":0.5,"disposition":-1},
 {"name":"Rat","x":500,"y":100,"width":2,"height":2},
 {"name":"","x":400,"y":100,"disposition":0},
 {"name":"Waiting","x":0,"y":0,"disposition":-1}],
"regions":[
 {"shapes":[{"type":"rectangle","x":200,"y":100,"width":300,"height":200},{"type":"ellipse","x":350,"y":150,"radiusX":40,"radiusY":20,"hole":true}],
  "behaviors":[{"type":"modifyMovementCost","system":{"difficulties":{"walk":2,"fly":1}}}]},
 {"shapes":[{"type":"polygon","points":[400,200,620,200,560,300,400,300]}],
  "behaviors":[{"type":"modifyMovementCost","system":{"difficulties":{"walk":1.5}}}]},
 {"shapes":[{"type":"circle","x":650,"y":150,"radius":10}],"behaviors":[{"type":"modifyMovementCost","system":{"difficulties":{"walk":null}}}]},
 {"shapes":[{"type":"circle","x":0,"y":0,"radius":900}],"behaviors":[{"type":"modifyMovementCost","disabled":true,"system":{"difficulties":{"walk":5}}}]},
 {"shapes":[{"type":"circle","x":0,"y":0,"radius":900}],"elevation":{"bottom":10,"top":null},
  "behaviors":[{"type":"modifyMovementCost","system":{"difficulties":{"walk":5}}}]}]}`

func TestFoundryScene(t *testing.T) {
	const want = "difficult,,difficult,,impassable/difficult,difficult,cost_x3,cost_x1.5,; Mira = 0,0; Rat = 1,1; Rat 2 = 3,0; " +
		"ally = 0,0 size=1; enemy = 1,1 size=1; enemy = 3,0 size=2; neutral = 2,0 size=1; " +
		"wall = 1,0 to 1,1; open door = 1,1 to 1,2; locked_door = 3,0 to 3,1; secret_door = 3,1 to 3,2; " +
		"wall = 4,0 to 4,1 one-way; door = 4,2 to 4,1 one-way"
	for _, form := range []string{`"grid":{"type":1,"size":100}`, `"grid":{"type":0,"size":100}`, `"grid":100.0,"gridType":1.0`, `"grid":100,"gridType":"1"`, `"grid":100`} {
		m := mustParse(t, "a.json", strings.Replace(sampleScene, `"grid":{"type":1,"size":100}`, form, 1))
		checkSound(t, m)
		if got := describe(m); got != want || m.Title != "Yard" {
			t.Errorf("%s:\n got %s\nwant %s", form, got, want)
		}
		text, _ := WriteSketch(m)
		if got := describe(mustParse(t, "b.sketch", text)); got != want {
			t.Errorf("as a sketch:\n got %s\nwant %s", got, want)
		}
	}
}

func TestFoundryPaddingAndShift(t *testing.T) {
	for fields, want := range map[string]string{
		`"padding":0`:    "4 by 3, 2,2",
		`"padding":0.1`:  "4 by 3, 1,1",
		`"padding":0.3`:  "4 by 3, 0,1",
		`"name":"usual"`: "4 by 3, 1,1",
		// A shift of less than half a cell leaves the same centres on the image.
		`"padding":0.1,"shiftX":30,"shiftY":-30`:                  "4 by 3, 1,1",
		`"padding":0.1,"background":{"offsetX":70,"offsetY":-70}`: "4 by 3, 2,0",
	} {
		m := mustParse(t, "a.json", `{"width":400,"height":300,"grid":100,"tokens":[{"x":200,"y":200}],`+fields+`}`)
		if got := fmt.Sprintf("%d by %d, %v", m.Width, m.Height, m.Figures[0].At); got != want {
			t.Errorf("%s: %s, want %s", fields, got, want)
		}
	}
}

// Foundry puts the top left corner of the hex in column j and row i of an even grid of columns at
// x = j × √3/2 and y = i, less a half where j is odd. An odd grid has the half where j is even, and a grid of
// rows has x and y swapped. The image begins with a whole hex on an even grid, and half a hex on an odd one.
func TestFoundryHexes(t *testing.T) {
	for kind, g := range map[int]grid.Geometry{2: grid.OddR, 3: grid.EvenR, 4: grid.OddQ, 5: grid.EvenQ} {
		// Each padding of a 1000 by 1000 image is so many columns and rows.
		for padding, skipped := range map[float64][2]int{0: {0, 0}, 0.05: {1, 1}, 0.1: {2, 1}, 0.25: {3, 3}} {
			pixel := func(column, row int, dx, dy float64) (x, y float64) {
				j, i := column+skipped[0], row+skipped[1]
				if x, y = float64(j)*math.Sqrt(3)/2, float64(i); j%2 == kind%2 {
					y -= 0.5
				}
				// After an odd number of columns the image begins half a hex lower, and a raised hex of it is in the next row.
				if skipped[0]%2 == 1 && j%2 == kind%2 {
					y++
				}
				if x, y = 100*(x+dx), 100*(y+dy); g.InRows() {
					return y, x
				}
				return x, y
			}
			for _, at := range [][2]int{{0, 0}, {1, 0}, {4, 7}, {9, 9}} {
				x, y := pixel(at[0], at[1], 0, 0)
				x0, y0 := pixel(at[0], at[1], 0.5/math.Sqrt(3), 1)
				x1, y1 := pixel(at[0], at[1], 1.5/math.Sqrt(3), 1)
				m := mustParse(t, "a.json", fmt.Sprintf(`{"width":1000,"height":1000,"padding":%v,"grid":{"type":%d,"size":100},
					"tokens":[{"x":%.0f,"y":%.0f}],"walls":[{"c":[%.0f,%.0f,%.0f,%.0f]}]}`, padding, kind, x, y, x0, y0, x1, y1))
				want, below, size := grid.Cell{X: at[0], Y: at[1]}, grid.Cell{X: at[0], Y: at[1] + 1}, [2]int{11, 10}
				if g.InRows() {
					want, below, size = grid.Cell{X: want.Y, Y: want.X}, grid.Cell{X: below.Y, Y: below.X}, [2]int{10, 11}
				}
				if m.Geometry != g || [2]int{m.Width, m.Height} != size || len(m.Figures) != 1 || m.Figures[0].At != want {
					t.Fatalf("%v, padding %v: %v, %d by %d, with %+v; want a token at %v", g, padding, m.Geometry, m.Width, m.Height, m.Figures, want)
				}
				from, to, _ := g.Side(want, below)
				if e := m.Edges[0]; math.Hypot(e.From.X+e.To.X-from.X-to.X, e.From.Y+e.To.Y-from.Y-to.Y) > 0.03 {
					t.Errorf("%v, padding %v: the wall is from %v to %v, not from %v to %v", g, padding, e.From, e.To, from, to)
				}
			}
		}
	}
}

// An old hex of size 100 is that wide from corner to corner, so its columns are 75 apart and its rows 86.6.
func TestOldFoundryHexes(t *testing.T) {
	for _, form := range []string{`"grid":{"type":5,"size":100},"flags":{"core":{"legacyHex":true}}`, `"grid":100,"gridType":5,"_id":"a"`} {
		m := mustParse(t, "a.json", `{"width":1000,"height":1000,"padding":0,"tokens":[{"x":600,"y":693}],`+form+`}`)
		if m.Width != 13 || m.Figures[0].At != (grid.Cell{X: 8, Y: 8}) {
			t.Errorf("%s: %d columns, and a token at %v", form, m.Width, m.Figures[0].At)
		}
	}
}

func TestATurnedRegion(t *testing.T) {
	m := mustParse(t, "a.json", `{"width":300,"height":300,"padding":0,"grid":100,"regions":[{
		"shapes":[{"type":"rectangle","x":-50,"y":130,"width":400,"height":40,"rotation":45}],
		"behaviors":[{"type":"modifyMovementCost","system":{"difficulties":{"walk":2}}}]}]}`)
	if got := describe(m); got != "difficult,,/,difficult,/,,difficult" {
		t.Error(got)
	}
}
