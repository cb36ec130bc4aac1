package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/rulec/rulec/interp/board"
)

// A landscape is a drawn square map, as flat arrays for the hand-written searches.
type landscape struct {
	side               int
	terrain, elevation []int8
}

// drawLandscape scatters terrains, the first over half of the map, on rolling hills of so many levels.
// It draws the same each time. The middle cell and the corners are of the first terrain.
func drawLandscape(side, terrains, levels int) *landscape {
	random := rand.New(rand.NewPCG(1, 2))
	l := &landscape{side, make([]int8, side*side), make([]int8, side*side)}
	for i := range l.terrain {
		x, y := float64(i%side), float64(i/side)
		if random.IntN(2) == 1 {
			l.terrain[i] = int8(random.IntN(terrains))
		}
		hills := (math.Sin(x/7)*math.Cos(y/9) + 1) / 2
		l.elevation[i] = int8(hills*float64(levels-1) + random.Float64()*1.2)
	}
	l.terrain[0], l.terrain[side/2*side+side/2], l.terrain[side*side-1] = 0, 0, 0
	return l
}

// board reads the landscape as rulec would a spreadsheet, with these names for its terrains.
func (l *landscape) board(names []string) (*board.Map, error) {
	var text strings.Builder
	for i, t := range l.terrain {
		separator := ','
		if (i+1)%l.side == 0 {
			separator = '\n'
		}
		fmt.Fprintf(&text, "%s:%d%c", names[t], l.elevation[i], separator)
	}
	return board.Parse("drawn.csv", []byte(text.String()), board.Options{})
}

// drawCity writes a Moving AI map of blocks between streets, about a quarter of it built on.
func drawCity(side int) []byte {
	random := rand.New(rand.NewPCG(3, 4))
	rows := make([][]byte, side)
	for y := range rows {
		rows[y] = []byte(strings.Repeat(".", side) + "\n")
	}
	const lot = 32
	for top := 0; top+lot <= side; top += lot {
		for left := 0; left+lot <= side; left += lot {
			width, height := 6+random.IntN(lot-10), 6+random.IntN(lot-10)
			x, y := left+1+random.IntN(lot-1-width), top+1+random.IntN(lot-1-height)
			for _, row := range rows[y : y+height] {
				copy(row[x:], strings.Repeat("@", width))
			}
		}
	}
	text := fmt.Appendf(nil, "type octile\nheight %d\nwidth %[1]d\nmap\n", side)
	for _, row := range rows {
		text = append(text, row...)
	}
	return text
}
