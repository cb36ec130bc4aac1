package main

import (
	"context"
	"fmt"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// wallTerrain is the one that the landscape of the race cannot be crossed on.
const wallTerrain = 3

func (b *bench) category() error {
	side, phases := b.size(40, 16), b.size(10, 9)
	l := drawLandscape(side, 4, 3)
	m, err := l.board([]string{"open", "open", "open", "wall"})
	if err != nil {
		return err
	}
	sum := func(cells, halves int) string {
		return fmt.Sprintf("%d cells, for %d half hexes in all", cells, halves)
	}
	return b.compare(11, 1, contender{"rulec, cold ruleset", func() (string, error) {
		rules, err := interp.Load("category")
		if err != nil {
			return "", err
		}
		reach, err := rules.Reach(context.Background(), interp.Query{
			Start: interp.Start{Map: m, From: board.Cell{X: side / 2, Y: side / 2}}, Settings: []string{fmt.Sprint("phases=", phases)},
		})
		if err != nil {
			return "", err
		}
		halves := 0
		for a := range reach.All() {
			halves += int(2 * a.Cost[0].Value.Float64())
		}
		return sum(reach.Len(), halves), nil
	}}, contender{"hand-written search", func() (string, error) {
		cells, halves := 0, 0
		for _, cost := range l.categoryByHand(side/2*side+side/2, phases) {
			if cost != 0 {
				cells, halves = cells+1, halves+int(cost)-1
			}
		}
		return sum(cells, halves), nil
	}})
}

// The gaits, and a whole phase in half hexes of walking.
const (
	idle = iota
	walking
	running
	dodging
	dodgeRunning
	busy
	wholePhase = 4
)

// A runner is all that category's rules mind of a mover, under the default inputs.
type runner struct {
	facing, category, gait, spent, runUp, swerves, coasted int8
	walked, braked                                         bool
}

// A runners is the cells that one kind of runner gets to in a phase, with each one's least cost plus 1.
type runners struct {
	runner
	cells []int32
	costs []uint8
}

// A runnersPhase lists its runners in an order in which no step leads back: by what is spent, and then by braking.
type runnersPhase struct {
	known  map[runner]*runners
	ranked [2 * (wholePhase + 1)][]*runners
}

// A categorySearch goes through the phases once, and takes each step for all the cells of a runner together.
type categorySearch struct {
	cells int
	// ahead is by direction and cell: the next cell, or -1 for a wall or the border.
	ahead [6][]int32
	spare []*runners
}

// step takes each of some runners so many hexes in a direction, and makes it another runner.
func (s *categorySearch) step(from *runners, into *runnersPhase, r runner, direction, hexes, price int8) {
	to := into.known[r]
	if to == nil {
		if last := len(s.spare) - 1; last >= 0 {
			to, s.spare = s.spare[last], s.spare[:last]
		} else {
			to = &runners{costs: make([]uint8, s.cells)}
		}
		rank := 2 * r.spent
		if r.braked {
			rank++
		}
		to.runner, into.known[r], into.ranked[rank] = r, to, append(into.ranked[rank], to)
	}
	for _, cell := range from.cells {
		cost := from.costs[cell] + uint8(price)
		for i := int8(0); i < hexes && cell >= 0; i++ {
			cell = s.ahead[direction][cell]
		}
		switch {
		case cell < 0:
		case to.costs[cell] == 0:
			to.cells, to.costs[cell] = append(to.cells, cell), cost
		default:
			to.costs[cell] = min(to.costs[cell], cost)
		}
	}
}

func (l *landscape) categoryByHand(start, phases int) (least []uint8) {
	s := &categorySearch{cells: len(l.terrain)}
	for direction := range s.ahead {
		for cell := range l.terrain {
			_, _, next := l.neighbour(cell%l.side, cell/l.side, direction)
			if next >= 0 && l.terrain[next] == wallTerrain {
				next = -1
			}
			s.ahead[direction] = append(s.ahead[direction], int32(next))
		}
	}
	first, now := &runners{cells: []int32{int32(start)}, costs: make([]uint8, s.cells)}, &runnersPhase{known: map[runner]*runners{}}
	first.costs[start] = 1
	s.step(first, now, runner{}, 0, 0, 0)
	for phase := 1; phase <= phases; phase++ {
		next := &runnersPhase{known: map[runner]*runners{}}
		for rank := range now.ranked {
			for _, from := range now.ranked[rank] {
				s.move(from, now)
				if after, may := from.endPhase(phases); may && phase < phases {
					s.step(from, next, after, 0, 0, 0)
				} else if may {
					s.step(from, next, runner{}, 0, 0, 0)
				}
				for _, cell := range from.cells {
					from.costs[cell] = 0
				}
				from.cells, s.spare = from.cells[:0], append(s.spare, from)
			}
		}
		now = next
	}
	return now.known[runner{}].costs
}

const chargeRunUp = 7

func (s *categorySearch) move(from *runners, now *runnersPhase) {
	r := from.runner
	// take is any move but a run.
	take := func(gait, facing, direction, hexes, price int8) {
		s.step(from, now, runner{facing, r.category, gait, r.spent + price, 0, 0, r.coasted, gait == walking, r.braked}, direction, hexes, price)
	}
	may := func(gait, price int8) bool { return (r.gait == idle || r.gait == gait) && r.spent+price <= wholePhase }
	if r.category > 0 && !r.braked && r.gait != running && r.gait != dodgeRunning {
		s.step(from, now, runner{facing: r.facing, category: r.category - 1, gait: r.gait, spent: r.spent, braked: true}, 0, 0, 0)
	}
	for direction := range int8(6) {
		bend := (direction - r.facing + 6) % 6
		if r.spent == 0 && r.category == 0 {
			take(busy, direction, 0, 0, wholePhase)
			take(busy, r.facing, direction, 1, wholePhase)
		}
		if bend > 1 && bend < 5 {
			if r.category == 0 && may(walking, 2) {
				take(walking, r.facing, direction, 1, 2)
			}
			continue
		}
		for gait, price := range [...]int8{walking: 2, dodging: 4, dodgeRunning: 2} {
			if price > 0 && may(int8(gait), price) && (gait != dodgeRunning || !r.braked) {
				take(int8(gait), direction, direction, 1, price)
			}
		}
		if may(running, 1) && !r.braked {
			run := runner{direction, r.category, running, r.spent + 1, r.runUp, r.swerves, r.coasted, false, false}
			if bend != 0 && (r.runUp > 0 || r.gait == running) {
				run.swerves = min(r.swerves, 1) + 1
			}
			s.step(from, now, run, direction, 1, 1)
		}
		for hexes := range r.longestJump() {
			take(busy, direction, direction, hexes+1, wholePhase)
		}
	}
}

// longestJump takes a charge for a jump of one hex.
func (r *runner) longestJump() int8 {
	switch {
	case r.spent > 0:
		return 0
	case r.runUp > chargeRunUp:
		return 4
	case r.walked:
		return 2
	case r.runUp == chargeRunUp && r.swerves <= 1:
		return 1
	}
	return 0
}

func (r *runner) endPhase(phases int) (after runner, may bool) {
	flatOut, coasting := r.gait == running && int(r.runUp)+1 >= min(phases, chargeRunUp), r.category == 3 && r.coasted+1 < 3
	after = runner{facing: r.facing, swerves: r.swerves, walked: r.walked && r.gait != idle}
	if after.category = max([...]int8{running: 1, dodging: 1, dodgeRunning: 2, busy: 0}[r.gait], r.category-1); flatOut || coasting {
		after.category = 3
	}
	if coasting && !flatOut {
		after.coasted = r.coasted + 1
	}
	if r.gait == running {
		after.runUp = min(r.runUp, chargeRunUp) + 1
	}
	return after, r.category == 0 || r.spent == wholePhase
}
