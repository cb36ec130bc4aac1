package picture

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
)

// A stop is a cell where one or more of a route's turns end.
type stop struct {
	at          grid.Cell
	first, last int // turns, from 1
}

func (s stop) String() string {
	if s.first == s.last {
		return fmt.Sprint(s.first)
	}
	return fmt.Sprintf("%d-%d", s.first, s.last)
}

func (r Route) stops() (stops []stop) {
	for turn, c := range r.pick(r.TurnEnds) {
		if n := len(stops); n > 0 && stops[n-1].at == c {
			stops[n-1].last++
		} else {
			stops = append(stops, stop{c, turn + 1, turn + 1})
		}
	}
	return stops
}

func (r Route) pick(indexes []int) (cells []grid.Cell) {
	for _, i := range indexes {
		if i >= 0 && i < len(r.Cells) {
			cells = append(cells, r.Cells[i])
		}
	}
	return cells
}

func (r Route) name() string {
	if r.Name == "" {
		return "route"
	}
	return printable(r.Name, longestName)
}

// warnings returns the risky cells that have no chance to show instead.
func (r Route) warnings() []grid.Cell {
	return r.pick(slices.DeleteFunc(slices.Clone(r.Risky), func(i int) bool { return r.Rolls[i] != "" }))
}

// A roll is a cell of a route with checks, and the chance of passing them.
type roll struct {
	at     grid.Cell
	chance string
}

func (r Route) rolls() (rolls []roll) {
	for _, i := range slices.Sorted(maps.Keys(r.Rolls)) {
		for _, c := range r.pick([]int{i}) {
			rolls = append(rolls, roll{c, printable(r.Rolls[i], 9)})
		}
	}
	return rolls
}
