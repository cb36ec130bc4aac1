package ground

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

func check(t *testing.T, field *Field, frame *step.Frame, from, to grid.Cell, wanted map[*ir.Var]int64) {
	t.Helper()
	var s Survey
	field.Survey(from, to, false, &s)
	for v, want := range wanted {
		if got, err := field.Fact(frame, &Stride{}, &s, v); err != nil || got != value.Int(want) && (want >= 0 || !value.IsImpassable(got)) {
			t.Fatalf("%v: %s from %v to %v is %v, %v; want %d", field.Geometry, v.Name, from, to, got, err, want)
		}
	}
}

// A map with many figures has its distances spread over it, and four neighbours make reach a diamond.
func TestDistancesOnAMapAreAsByHand(t *testing.T) {
	const side = 24
	random := rand.New(rand.NewPCG(3, 4))
	cell := func() grid.Cell { return grid.Cell{X: 2 + random.IntN(side-5), Y: 2 + random.IntN(side-5)} }
	for round := range 60 {
		g, width := grid.Squares+grid.Geometry(round%6), 1+round/6%2
		m := &grid.Map{Geometry: g, Width: side, Height: side, Tiles: []grid.Tile{{Count: 1}}, Index: make([]uint16, side*side)}
		kind := map[bool]string{false: "square", true: "hex"}[g.IsHex()]
		if g == grid.FourWay {
			m.Geometry, kind = grid.Squares, "square { diagonals = false }"
		}
		for range []int{1, 5, 40}[random.IntN(3)] {
			m.Figures = append(m.Figures, grid.Figure{Kind: "foe", At: cell(), Size: 1 + random.IntN(2), Reach: random.IntN(4)})
		}
		field, frame := fieldOf(t, m, fmt.Sprintf("grid %s\nfootprint = %d\nfigure foe, ally", kind, width))
		for range 20 {
			from, to := cell(), cell()
			wanted := countByHand(m, g, frame.M.Figures[0], width, from, to)
			wanted[frame.M.Figures[1].Distance] = -1
			check(t, field, frame, from, to, wanted)
		}
	}
}

func TestReachStopsAtWalls(t *testing.T) {
	m, err := mapfile.Parse("a.sketch", []byte(`map
		. . . . .
		. . # . .
		. . e . .
		. . . . .
		. . . . .
		legend
		# = rock
		e = plain, figure foe
		edges
		wall = 3,2 to 3,3
		fence = 2,2 W`), grid.Unstated)
	if err != nil {
		t.Fatal(err)
	}
	field, frame := fieldOf(t, m, "terrain plain = 1\nterrain rock = impassable\nedge fence\nfigure foe { reach = 2; through_walls = false }")
	// The rock hides what is behind it, and the wall likewise. A line may touch the corner of either, and cross a fence.
	for y, row := range []string{"10001", "11110", "11100", "11110", "11111"} {
		for x, reached := range row {
			c := grid.Cell{X: x, Y: y}
			check(t, field, frame, c, c, map[*ir.Var]int64{frame.M.Figures[0].Near: int64(reached - '0')})
		}
	}
}

func TestAreasAreCountedAsByHand(t *testing.T) {
	const count, far = 9, 99
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		m := &grid.Map{Geometry: grid.Areas, Width: count, Height: 1, Tiles: []grid.Tile{{Count: 1}}, Index: make([]uint16, count), Areas: make([]grid.Area, count)}
		// onward follows one-way links only their way, and around either way.
		var onward, around [count][count]int64
		for i := range count * count {
			if i/count != i%count {
				onward[i/count][i%count], around[i/count][i%count] = far, far
			}
		}
		for range random.IntN(14) {
			if a, b, oneWay := random.IntN(count), random.IntN(count), random.IntN(3) == 0; a != b {
				m.Links = append(m.Links, grid.Link{From: grid.Cell{X: a}, To: grid.Cell{X: b}, OneWay: oneWay})
				if onward[a][b], around[a][b], around[b][a] = 1, 1, 1; !oneWay {
					onward[b][a] = 1
				}
			}
		}
		for i := range count * count * count {
			via, a, b := i/count/count, i/count%count, i%count
			onward[a][b], around[a][b] = min(onward[a][b], onward[a][via]+onward[via][b]), min(around[a][b], around[a][via]+around[via][b])
		}
		foe := grid.Figure{Kind: "foe", At: grid.Cell{X: random.IntN(count)}, Size: -1, Reach: random.IntN(3)}
		m.Figures = []grid.Figure{foe}
		field, frame := fieldOf(t, m, "grid areas\nfigure foe")
		kind := frame.M.Figures[0]
		for i := range count * count {
			from, to := grid.Cell{X: i / count}, grid.Cell{X: i % count}
			want, apart := onward[from.X][to.X], around[foe.At.X][to.X]
			if line, _ := field.Stride(from, to); line.Unjoined != (want == far) || want < far && line.Distance != value.Int(want) {
				t.Fatalf("%v to %v is %+v, want %d, among %v", from, to, line, want, m.Links)
			}
			check(t, field, frame, from, to, map[*ir.Var]int64{
				kind.Near: map[bool]int64{true: 1}[apart <= int64(foe.Reach)], kind.Occupants: map[bool]int64{true: 1}[apart == 0],
				kind.Distance: map[bool]int64{false: apart, true: -1}[apart == far],
			})
		}
	}
}
