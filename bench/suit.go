package main

import (
	"context"
	"fmt"

	"github.com/rulec/rulec/bench/internal/minheap"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// The powersuit of the race: MA 8 in two actions, and two points of jets.
const (
	perAction = 4
	jetPoints = 2
)

func (b *bench) suit() error {
	l := drawLandscape(b.size(256, 40), 5, 5)
	m, err := l.board([]string{"clear", "rough", "mud", "snow", "water"})
	if err != nil {
		return err
	}
	return b.compare(11, 1, contender{"rulec, cold ruleset", func() (string, error) {
		rules, err := interp.Load("powersuit")
		if err != nil {
			return "", err
		}
		route, err := rules.Path(context.Background(), interp.Query{
			Start: interp.Start{Map: m}, To: board.Cell{X: l.side - 1, Y: l.side - 1},
			Moves: []string{"walk", "leap", "jet"}, Settings: []string{fmt.Sprint("jets=", jetPoints)},
		})
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("%d turns, %s movement, %s jet", route.Turns, route.Cost.Get("movement"), route.Cost.Get("jet")), nil
	}}, contender{"hand-written search", func() (string, error) {
		key := l.suitByHand()
		return fmt.Sprintf("%d turns, %d movement, %d jet", key/turnKey+1, key%turnKey/movementKey, key%movementKey), nil
	}})
}

// A route's key packs its turns, movement and jet points, so that keys order as routes do.
const (
	movementKey = 1 << 20
	turnKey     = 1 << 40
)

// A suitSearch is Dijkstra over cell, movement used and jets used, with the rules hard-coded.
// Movement used counts the first action as whole once the second has begun. Having used less
// of both is never worse, and the search prunes by that.
type suitSearch struct {
	*landscape
	// best holds each position's key plus 1, and least the least movement used that has been settled
	// with at most so many jet points, plus 1.
	best  []int64
	least []int8
	queue minheap.Heap
}

const (
	usedValues = 2*perAction + 1
	jetValues  = jetPoints + 1
)

func (s *suitSearch) beaten(cell, used, jets int) bool {
	least := s.least[cell*jetValues+jets]
	return least != 0 && int(least)-1 <= used
}

func (s *suitSearch) offer(cell, used, jets int, key int64) {
	at := (cell*jetValues+jets)*usedValues + used
	if !s.beaten(cell, used, jets) && (s.best[at] == 0 || key+1 < s.best[at]) {
		s.best[at] = key + 1
		s.queue.Push(key, int32(at))
	}
}

// pay takes a price from the current action or, if it does not fit there, from the second.
func (s *suitSearch) pay(cell, used, jets, price int, key int64) {
	if used < perAction && used+price > perAction {
		used = perAction
	}
	if used+price <= 2*perAction {
		s.offer(cell, used+price, jets, key+int64(price)*movementKey)
	}
}

// neighbour returns the next hex in a direction, in the odd-q layout, or -1.
func (l *landscape) neighbour(x, y, direction int) (toX, toY, cell int) {
	toX = x + [6]int{0, 1, 1, 0, -1, -1}[direction]
	toY = y + [2][6]int{{-1, -1, 0, 1, 0, -1}, {-1, 0, 1, 1, 1, 0}}[x&1][direction]
	if uint(toX) >= uint(l.side) || uint(toY) >= uint(l.side) {
		return toX, toY, -1
	}
	return toX, toY, toY*l.side + toX
}

func (l *landscape) suitByHand() int64 {
	cells := len(l.terrain)
	s := suitSearch{landscape: l, best: make([]int64, cells*jetValues*usedValues), least: make([]int8, cells*jetValues)}
	s.offer(0, 0, 0, 0)
	for len(s.queue) > 0 {
		item := s.queue.Pop()
		used, jets, cell := int(item.At)%usedValues, int(item.At)/usedValues%jetValues, int(item.At)/usedValues/jetValues
		if cell == cells-1 {
			return item.Key
		}
		if s.beaten(cell, used, jets) {
			continue
		}
		for j := jets; j < jetValues && !s.beaten(cell, used, j); j++ {
			s.least[cell*jetValues+j] = int8(used + 1)
		}
		s.leave(cell, used, jets, item.Key)
	}
	return -1
}

func (s *suitSearch) leave(cell, used, jets int, key int64) {
	s.offer(cell, 0, 0, key+turnKey)
	for direction := range 6 {
		x, y, next := s.neighbour(cell%s.side, cell/s.side, direction)
		if next < 0 {
			continue
		}
		rise := int(s.elevation[next] - s.elevation[cell])
		if rise > 1 {
			continue
		}
		price := [...]int{1, 2, 3, 3, 3}[s.terrain[next]] + max(rise, -rise)
		if rise >= -1 {
			price = min(price, 2) // a leap of one hex
		}
		s.pay(next, used, jets, price, key)
		if jets < jetPoints {
			s.offer(next, used, jets+1, key+1)
		}
		if _, _, far := s.neighbour(x, y, direction); far >= 0 {
			if rise := s.elevation[far] - s.elevation[cell]; rise >= -1 && rise <= 1 {
				s.pay(far, used, jets, 4, key)
			}
		}
	}
}
