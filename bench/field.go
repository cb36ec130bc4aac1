package main

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/rulec/rulec/bench/internal/minheap"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/lang"
)

const hillRules = `ruleset "Hills"
grid square
terrain grass = 1
terrain scrub = 2
terrain forest = 3
terrain marsh = 5
pool movement
move walk {
  cost = terrain.cost + max(rise, 0)
  forbid "too steep" when abs(rise) > 1
}
`

func hillTerrains() []string { return []string{"grass", "scrub", "forest", "marsh"} }

// hillStep is hillRules, hard-coded. It returns 0 for a step that is forbidden.
func (l *landscape) hillStep(from, to int) int64 {
	rise := l.elevation[to] - l.elevation[from]
	if rise > 1 || rise < -1 {
		return 0
	}
	return [4]int64{1, 2, 3, 5}[l.terrain[to]&3] + int64(max(rise, 0))
}

// A tally sums up the costs to many cells, each weighted by its place.
type tally struct{ cells, sum int64 }

func (t *tally) add(cell int, cost int64) { t.cells, t.sum = t.cells+1, t.sum+cost*int64(cell%1009+1) }
func (t tally) String() string            { return fmt.Sprintf("%d cells, checksum %d", t.cells, t.sum) }

func (b *bench) field() error {
	l := drawLandscape(b.size(512, 48), 4, 8)
	m, err := l.board(hillTerrains())
	if err != nil {
		return err
	}
	contenders := []contender{
		{"rulec, cold ruleset", func() (string, error) { return fieldByRules(m) }},
		{"hand-written Dijkstra", func() (string, error) { return l.fieldByHand().String(), nil }},
	}
	if err := b.compare(31, 1, contenders...); err != nil {
		return err
	}
	// The graph comes only now, so that the collector does not have it to scan in the first race.
	graph := l.graph()
	return b.compare(5, 1, contenders[0], contender{"gonum, prebuilt graph", func() (string, error) { return l.fieldByGonum(graph).String(), nil }})
}

// fieldByRules compiles the rules, searches, and reads every cell's cost.
func fieldByRules(m *board.Map) (string, error) {
	rules, err := interp.Compile(lang.Source{Name: "hills.rule", Data: []byte(hillRules)}, nil)
	if err != nil {
		return "", err
	}
	side, _ := m.Size()
	reach, err := rules.Reach(context.Background(), interp.Query{Start: interp.Start{Map: m, From: board.Cell{X: side / 2, Y: side / 2}}})
	if err != nil {
		return "", err
	}
	var t tally
	for y := range side {
		for x := range side {
			if cost, ok := reach.Cost(board.Cell{X: x, Y: y}, "movement"); ok {
				whole, _ := cost.Fraction()
				t.add(y*side+x, whole)
			}
		}
	}
	return t.String(), nil
}

func (l *landscape) fieldByHand() (t tally) {
	side := l.side
	best := make([]int64, side*side)
	for i := range best {
		best[i] = math.MaxInt64
	}
	start := side/2*side + side/2
	best[start] = 0
	queue := minheap.Heap{{At: int32(start)}}
	for len(queue) > 0 {
		item := queue.Pop()
		at := int(item.At)
		if item.Key > best[at] {
			continue
		}
		x, y := at%side, at/side
		for toY := max(y-1, 0); toY <= min(y+1, side-1); toY++ {
			for to := toY*side + max(x-1, 0); to <= toY*side+min(x+1, side-1); to++ {
				if price := l.hillStep(at, to); price > 0 && item.Key+price < best[to] {
					best[to] = item.Key + price
					queue.Push(best[to], int32(to))
				}
			}
		}
	}
	for cell, cost := range best {
		if cost != math.MaxInt64 {
			t.add(cell, cost)
		}
	}
	return t
}

func (l *landscape) graph() *simple.WeightedDirectedGraph {
	g := simple.NewWeightedDirectedGraph(0, math.Inf(1))
	for at := range l.terrain {
		for i := range 9 {
			x, y := at%l.side+i%3-1, at/l.side+i/3-1
			if to := y*l.side + x; to != at && min(x, y) >= 0 && max(x, y) < l.side && l.hillStep(at, to) > 0 {
				g.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(at), T: simple.Node(to), W: float64(l.hillStep(at, to))})
			}
		}
	}
	return g
}

func (l *landscape) fieldByGonum(g *simple.WeightedDirectedGraph) (t tally) {
	shortest := path.DijkstraFrom(simple.Node(l.side/2*l.side+l.side/2), g)
	for cell := range l.terrain {
		if cost := shortest.WeightTo(int64(cell)); !math.IsInf(cost, 1) {
			t.add(cell, int64(cost))
		}
	}
	return t
}
