package interp_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// walledSketch returns a sketch of plain cells with some edges.
func walledSketch(t *testing.T, layout string, side int, edges string) *board.Map {
	t.Helper()
	m, err := board.Parse("t.sketch", []byte("map\n"+strings.Repeat(strings.Repeat(".", side)+"\n", side)+"edges\n"+edges), board.Options{Layout: layout})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func passes(t *testing.T, r *interp.Ruleset, m *board.Map, width int, from, to board.Cell) bool {
	t.Helper()
	route, err := r.Path(t.Context(), interp.Query{Start: interp.Start{Map: m, From: from}, To: to, Settings: []string{fmt.Sprint("width=", width)}})
	if err != nil {
		t.Fatal(err)
	}
	return route.Found
}

const wideMover = `input width: 1..4 = 1; footprint = width; pool p; move w { cost = 1 }`

// A wall parts the map, with one gap in it. It is an open door, or lies between two ends that need not be in line.
func TestAGapsTrueWidthDecides(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, layout := range []string{"square", "odd-q", "even-r"} {
		r := compile(t, map[bool]string{true: "grid square; ", false: "grid hex; "}[layout == "square"]+wideMover)
		for range 30 {
			width := 2 + random.IntN(3)
			gap := float64(width) + []float64{-1, -0.5, -0.05, 0, 0, 0.3}[random.IntN(6)]
			angle := []float64{0, math.Pi / 2, math.Pi / 4, random.Float64() * math.Pi, random.Float64() * math.Pi}[random.IntN(5)]
			x, y := 13+float64(random.IntN(10))/10, 13+float64(random.IntN(10))/10
			sin, cos := math.Sincos(angle)
			at := func(along, across float64) string {
				return fmt.Sprintf("%.4f,%.4f", x+along*cos-across*sin, y+along*sin+across*cos)
			}
			bend := []float64{0, 0, 15, -15}[random.IntN(4)]
			edges := fmt.Sprintf("wall = %s to %s\nwall = %s to %s", at(-60, bend), at(-gap/2, 0), at(gap/2, 0), at(60, -bend))
			if random.IntN(3) == 0 {
				edges = fmt.Sprintf("wall = %s to %s\nopen door = %s to %s", at(-60, 0), at(60, 0), at(-gap/2, 0), at(gap/2, 0))
			}
			side := func(across float64) board.Cell { return board.Cell{X: int(x - across*sin), Y: int(y + across*cos)} }
			if got := passes(t, r, walledSketch(t, layout, 30, edges), width, side(9), side(-9)); got != (gap >= float64(width)) {
				t.Fatalf("%s: a mover %d wide passes a gap of %v: %v\n%s", layout, width, gap, got, edges)
			}
		}
	}
}

// discPasses is the slow model: whether a disc can slide between two points among walls, on a fine mesh.
func discPasses(walls [][4]float64, side int, diameter float64, from, to [2]float64) bool {
	const mesh = 20
	n := side * mesh
	fits := func(i, j int) bool {
		x, y := float64(i)/mesh, float64(j)/mesh
		for _, w := range walls {
			dx, dy := w[2]-w[0], w[3]-w[1]
			share := min(max(((x-w[0])*dx+(y-w[1])*dy)/(dx*dx+dy*dy), 0), 1)
			if math.Hypot(w[0]+share*dx-x, w[1]+share*dy-y) < diameter/2 {
				return false
			}
		}
		return min(x, y, float64(side)-x, float64(side)-y) >= diameter/2
	}
	seen, queue := make([]bool, (n+1)*(n+1)), [][2]int{{int(from[0] * mesh), int(from[1] * mesh)}}
	for ; len(queue) > 0; queue = queue[1:] {
		if i, j := queue[0][0], queue[0][1]; !seen[i*(n+1)+j] && fits(i, j) {
			seen[i*(n+1)+j] = true
			queue = append(queue, [2]int{i + 1, j}, [2]int{i - 1, j}, [2]int{i, j + 1}, [2]int{i, j - 1})
		}
	}
	return seen[int(to[0]*mesh)*(n+1)+int(to[1]*mesh)]
}

// The model is asked of a disc a little wider and one a little narrower, since its mesh is not exact.
func TestLargeMoversGoWhereADiscDoes(t *testing.T) {
	const side = 14
	r, random, outcomes := compile(t, wideMover), rand.New(rand.NewPCG(7, 8)), map[bool]int{}
	for range 150 {
		var walls [][4]float64
		var edges strings.Builder
		for range 4 + random.IntN(8) {
			x, y := 4.5+5*random.Float64(), side*random.Float64()
			w := [4]float64{x, y, min(max(x+3*random.NormFloat64(), 4.5), 9.5), y + 2*random.NormFloat64()}
			walls = append(walls, w)
			fmt.Fprintf(&edges, "wall = %v,%v to %v,%v\n", w[0], w[1], w[2], w[3])
		}
		width := 2 + random.IntN(2)
		half := float64(width) / 2
		from, to := [2]float64{1 + half, 6 + half}, [2]float64{side - 1 - half, 6 + half}
		from[0], to[0] = from[0]-0.5, to[0]+0.5
		want := discPasses(walls, side, float64(width)+0.05, from, to)
		if want != discPasses(walls, side, float64(width)-0.15, from, to) {
			continue
		}
		outcomes[want]++
		if got := passes(t, r, walledSketch(t, "square", side, edges.String()), width, board.Cell{Y: 6}, board.Cell{X: side - width, Y: 6}); got != want {
			t.Fatalf("a mover %d wide passes: %v, but a disc: %v\n%s", width, got, want, &edges)
		}
	}
	if outcomes[true] < 20 || outcomes[false] < 20 {
		t.Errorf("too few maps are decided either way: %v", outcomes)
	}
}

func TestTwoHexesPassACorridorOfTwoHexes(t *testing.T) {
	var edges strings.Builder
	for y := range 9 {
		fmt.Fprintf(&edges, "wall = 2,%d NW SW 3,%d NE SE\n", y, y)
	}
	r, m := compile(t, "grid hex; "+wideMover), walledSketch(t, "odd-q", 9, edges.String())
	if !passes(t, r, m, 2, board.Cell{X: 2}, board.Cell{X: 2, Y: 7}) || passes(t, r, m, 2, board.Cell{X: 2}, board.Cell{X: 6, Y: 4}) {
		t.Error("the mover should go along the corridor, and not leave it")
	}
}

// The model is a table of the steps that each wall forbids, and the distances that follow from it.
func TestSearchesAreExactAmongOneWayWalls(t *testing.T) {
	const side, far = 5, 99
	r := compile(t, `pool p = 2; move w { cost = 1; forbid "straight" when diagonal }`)
	anyLength, random := compile(t, `pool p; move w { cost = 1; forbid "straight" when diagonal }`), rand.New(rand.NewPCG(9, 10))
	for range 40 {
		var edges strings.Builder
		forbidden := map[[2]int]bool{}
		for range 30 {
			x, y := random.IntN(side-1), random.IntN(side-1)
			// Walking up the east side of a cell, or right along its south side, the cell is on the left.
			a, b, ends := y*side+x, y*side+x+1, [4]int{x + 1, y + 1, x + 1, y}
			if random.IntN(2) == 0 {
				b, ends = a+side, [4]int{x, y + 1, x + 1, y + 1}
			}
			if random.IntN(2) == 0 {
				a, b, ends = b, a, [4]int{ends[2], ends[3], ends[0], ends[1]}
			}
			forbidden[[2]int{a, b}] = true
			fmt.Fprintf(&edges, "wall = %d,%d to %d,%d one-way\n", ends[0], ends[1], ends[2], ends[3])
		}
		distance := map[int]int{12: 0}
		for queue := []int{12}; len(queue) > 0; queue = queue[1:] {
			a := queue[0]
			for _, b := range []int{a - side, a + side, a - 1, a + 1} {
				if _, seen := distance[b]; !seen && b >= 0 && b < side*side && (b/side == a/side || b%side == a%side) && !forbidden[[2]int{a, b}] {
					distance[b], queue = distance[a]+1, append(queue, b)
				}
			}
		}
		q := interp.Query{Start: interp.Start{Map: walledSketch(t, "square", side, edges.String()), From: board.Cell{X: 2, Y: 2}}, Turns: far}
		for _, rules := range []*interp.Ruleset{r, anyLength} {
			reach, err := rules.Reach(t.Context(), q)
			if err != nil || reach.Len() != len(distance) {
				t.Fatalf("%v; want %d cells among\n%s", err, len(distance), &edges)
			}
			for i := range side * side {
				q.To = board.Cell{X: i % side, Y: i / side}
				route, err := rules.Path(t.Context(), q)
				if want, found := distance[i]; err != nil || route.Found != found || found && fmt.Sprint(route.Cost) != fmt.Sprintf("[{p %d}]", want) {
					t.Fatalf("to %v: %+v, %v; want %d among\n%s", q.To, route, err, want, &edges)
				}
			}
		}
	}
}

func TestALargeMoverCrossesAOneWayWall(t *testing.T) {
	r, m := compile(t, wideMover), walledSketch(t, "square", 6, "wall = 0,3 to 6,3 one-way")
	top, bottom := board.Cell{X: 2}, board.Cell{X: 2, Y: 4}
	if passes(t, r, m, 2, top, bottom) || !passes(t, r, m, 2, bottom, top) {
		t.Error("the mover should go up through the wall, and not down")
	}
}
