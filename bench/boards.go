package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/rulec/rulec/bench/internal/minheap"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/lang"
)

const (
	journeyRules = `terrain a = 1; terrain b = 2; terrain c = 3; terrain d = 4
link portal
pool mp
move walk { cost = terrain.cost }
move jump { along portal; cost = 5 }
`
	portalPrice = 5
	slideRules  = `grid square { diagonals = false }
terrain floor, ice = 1
pool mp
move walk { cost = 1 }
move slide { forced }
rule slippery when terrain == ice { then slide }
`
)

// A network is a board for the hand-written search. Its cells are squares if it has a side, and else areas.
type network struct {
	side               int
	cost               []int64
	neighbours, portal [][]int32
	sketch             strings.Builder
}

func newNetwork(cells int, random *rand.Rand) *network {
	n := &network{cost: make([]int64, cells), neighbours: make([][]int32, cells), portal: make([][]int32, cells)}
	for i := range n.cost {
		n.cost[i] = 1 + random.Int64N(4)
	}
	return n
}

func (n *network) join(links [][]int32, a, b int, line string) {
	links[a], links[b] = append(links[a], int32(b)), append(links[b], int32(a))
	n.sketch.WriteString(line)
}

// drawAreas gives each area about six neighbours, as provinces have.
func drawAreas(side int) *network {
	n := newNetwork(side*side, rand.New(rand.NewPCG(7, 8)))
	n.sketch.WriteString("areas\n")
	for i, cost := range n.cost {
		fmt.Fprintf(&n.sketch, "p%d = %c\n", i, 'a'+rune(cost-1))
	}
	n.sketch.WriteString("links\n")
	for i := range n.cost {
		for _, d := range [...][2]int{{1, 0}, {0, 1}, {-1, 1}} {
			if x, y := i%side+d[0], i/side+d[1]; x >= 0 && x < side && y < side {
				n.join(n.neighbours, i, y*side+x, fmt.Sprintf("p%d <-> p%d\n", i, y*side+x))
			}
		}
	}
	return n
}

// drawPortals joins cells that are up to a sixteenth of the map apart, so that the route stays long.
func drawPortals(side, portals int) *network {
	random := rand.New(rand.NewPCG(9, 10))
	n := newNetwork(side*side, random)
	n.side = side
	n.sketch.WriteString("map\n")
	for i, cost := range n.cost {
		if n.sketch.WriteRune('a' + rune(cost-1)); i%side == side-1 {
			n.sketch.WriteByte('\n')
		}
	}
	n.sketch.WriteString("links\n")
	for far := side / 16; portals > 0; portals-- {
		x, y := random.IntN(side-far), random.IntN(side-far)
		toX, toY := x+1+random.IntN(far), y+1+random.IntN(far)
		n.join(n.portal, y*side+x, toY*side+toX, fmt.Sprintf("portal = %d,%d <-> %d,%d\n", x, y, toX, toY))
	}
	return n
}

// routeByHand is Dijkstra's algorithm from the first cell to the last.
func (n *network) routeByHand() int64 {
	best := make([]int64, len(n.cost))
	for i := range best[1:] {
		best[i+1] = math.MaxInt64
	}
	queue := minheap.Heap{{}}
	try := func(to int32, cost int64) {
		if cost < best[to] {
			best[to] = cost
			queue.Push(cost, to)
		}
	}
	for {
		item := queue.Pop()
		at := int(item.At)
		if at == len(best)-1 {
			return item.Key
		} else if item.Key > best[at] {
			continue
		}
		for _, to := range n.neighbours[at] {
			try(to, item.Key+n.cost[to])
		}
		for _, to := range n.portal[at] {
			try(to, item.Key+portalPrice)
		}
		if side := n.side; side > 0 {
			for x, y := at%side, max(at/side-1, 0); y <= min(at/side+1, side-1); y++ {
				for to := y*side + max(x-1, 0); to <= y*side+min(x+1, side-1); to++ {
					try(int32(to), item.Key+n.cost[to])
				}
			}
		}
	}
}

// journey is a route from a sketch's first cell to its last, with the rules and the map prepared beforehand, as the peer's are.
func journey(name, rules, sketch string) (contender, error) {
	r, err := interp.Compile(lang.Source{Name: "journey.rule", Data: []byte(rules)}, nil)
	if err != nil {
		return contender{}, err
	}
	m, err := board.Parse("journey.sketch", []byte(sketch), board.Options{})
	return contender{name, func() (string, error) {
		width, height := m.Size()
		route, err := r.Path(context.Background(), interp.Query{Start: interp.Start{Map: m}, Goals: []board.Cell{{X: width - 1, Y: height - 1}}})
		if err != nil {
			return "", err
		}
		return route.Cost.Get("mp").String(), nil
	}}, err
}

func (n *network) journey(name string) (contender, error) {
	return journey(name, map[bool]string{true: "grid areas\n"}[n.side == 0]+journeyRules, n.sketch.String())
}

func (b *bench) boards() error {
	side, areas := b.size(256, 32), b.size(100, 10)
	for i, n := range []*network{drawAreas(areas), drawPortals(side, 200)} {
		fmt.Println([]string{"  10,000 areas", "  256×256 squares with 200 portals"}[i])
		ours, err := n.journey("rulec, map prepared")
		if err == nil {
			err = b.compare(41, 1, ours, contender{"hand-written Dijkstra", func() (string, error) { return fmt.Sprint(n.routeByHand()), nil }})
		}
		if err != nil {
			return err
		}
	}
	for _, growth := range []struct {
		what string
		work func(times int) (contender, error)
	}{
		{"areas", func(times int) (contender, error) {
			return drawAreas(int(math.Sqrt(float64(b.size(6_000, 10) * times)))).journey("")
		}},
		{"portals", func(times int) (contender, error) { return drawPortals(side, b.size(10_000, 10)*times).journey("") }},
		{"length of slide", func(times int) (contender, error) {
			return journey("", slideRules, "map\n."+strings.Repeat("i", b.size(400, 4)*times)+".\nlegend\ni = ice\n")
		}},
	} {
		var took [2]float64
		for i, times := range []int{1, 10} {
			c, err := growth.work(times)
			if err != nil {
				return err
			}
			medians, err := b.race(11, c)
			if err != nil {
				return err
			}
			took[i] = float64(medians[0])
		}
		if !b.check {
			fmt.Printf("  ten times the %s: %s, %.3g× the time\n", growth.what, brief(took[1]), took[1]/took[0])
		}
	}
	return nil
}
