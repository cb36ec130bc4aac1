package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// The pitch and the runner of the race, under the rules of the example gridiron.
const (
	pitchWidth, pitchHeight = 26, 15
	runnerX, runnerY        = 11, 7
	runnerSpeed, rushes     = 7, 2
	runnerAgility           = 3
)

// A pitch holds for each square whether somebody stands on it, and how many tacklers are beside it.
type pitch struct {
	taken [pitchWidth * pitchHeight]bool
	zones [pitchWidth * pitchHeight]int
}

// drawPitch crowds eleven tacklers and ten friends round the runner.
func drawPitch() (*pitch, *board.Map, error) {
	p, random := &pitch{}, rand.New(rand.NewPCG(5, 6))
	var figures []board.Figure
	for len(figures) < 21 {
		x, y, kind := runnerX-4+random.IntN(11), 1+random.IntN(pitchHeight-2), "friend"
		if p.taken[y*pitchWidth+x] || x == runnerX && y == runnerY {
			continue
		}
		if p.taken[y*pitchWidth+x] = true; len(figures) < 11 {
			kind = "tackler"
			for i := range 9 {
				p.zones[(y+i/3-1)*pitchWidth+x+i%3-1]++
			}
		}
		figure, err := board.ParseFigure(fmt.Sprintf("%s@%d,%d", kind, x, y))
		if err != nil {
			return nil, nil, err
		}
		figures = append(figures, figure)
	}
	m, err := board.Parse("pitch.csv", []byte(strings.Repeat(strings.Repeat("turf,", pitchWidth-1)+"turf\n", pitchHeight)), board.Options{})
	if err == nil {
		m, err = m.With(figures...)
	}
	return p, m, err
}

func (b *bench) odds() error {
	p, m, err := drawPitch()
	if err != nil {
		return err
	}
	rules, err := interp.Load("gridiron")
	if err != nil {
		return err
	}
	const summary = "%d cells, whose chances add up to %.9f"
	for _, rerolls := range []bool{false, true} {
		settings := []string{fmt.Sprint("speed=", runnerSpeed), fmt.Sprint("agility=", runnerAgility)}
		if rerolls {
			settings = append(settings, "slippery=true", "coach_calls=1")
		}
		fmt.Printf("  with rerolls: %v\n", rerolls)
		err := b.compare(201, 1, contender{"rulec, ruleset loaded", func() (string, error) {
			reach, err := rules.Reach(context.Background(), interp.Query{
				Start: interp.Start{Map: m, From: board.Cell{X: runnerX, Y: runnerY}}, Settings: settings, Likeliest: true,
			})
			if err != nil {
				return "", err
			}
			sum := 0.0
			for arrival := range reach.All() {
				sum += *arrival.Chance
			}
			return fmt.Sprintf(summary, reach.Len(), sum), nil
		}}, contender{"hand-written, in floats", func() (string, error) {
			cells, sum := 0, 0.0
			for _, chance := range p.oddsByHand(rerolls) {
				if sum += chance; chance > 0 {
					cells++
				}
			}
			return fmt.Sprintf(summary, cells, sum), nil
		}})
		if err != nil {
			return err
		}
	}
	return nil
}

// A dash is the chance of having passed every roll so far, by which rerolls are left.
type dash struct{ both, own, coach, none float64 }

func (d *dash) chance() float64 { return d.both + d.own + d.coach + d.none }

// roll makes one roll of a die. The runner's own reroll comes first, and serves only for a dodge.
func (d dash) roll(target int, dodge bool) dash {
	p := float64(7-min(max(target, 2), 6)) / 6
	again := (1 - p) * p
	if dodge {
		return dash{d.both * p, d.own * p, d.coach*p + d.both*again, d.none*p + (d.own+d.coach)*again}
	}
	return dash{d.both * p, d.own*p + d.both*again, d.coach * p, d.none*p + d.coach*again}
}

// covers reports whether a dash is at least as likely as another to pass whatever follows.
func (d *dash) covers(e *dash) bool {
	both, own, coach := d.both-e.both+1e-12, d.own-e.own, d.coach-e.coach
	return both >= 0 && both+own >= 0 && both+coach >= 0 && both+own+coach >= 0 && both+own+coach+d.none-e.none >= 0
}

// oddsByHand finds the best chance for each square, with the rules hard-coded. It goes by the squares
// run, and keeps a dash unless one that is no longer covers it.
func (p *pitch) oddsByHand(rerolls bool) (best [pitchWidth * pitchHeight]float64) {
	type label struct {
		dash
		cell, next, length int32
		dropped            bool
	}
	var heads [pitchWidth * pitchHeight]int32
	labels := append(make([]label, 1, 1024), label{dash: dash{none: 1}, cell: runnerY*pitchWidth + runnerX})
	if heads[labels[1].cell] = 1; rerolls {
		labels[1].dash = dash{both: 1}
	}
	for at := 1; at < len(labels); at++ {
		from := labels[at]
		if best[from.cell] = max(best[from.cell], from.chance()); from.dropped || from.length == runnerSpeed+rushes {
			continue
		}
	steps:
		for i := range int32(9) {
			x, y := from.cell%pitchWidth+i%3-1, from.cell/pitchWidth+i/3-1
			to := y*pitchWidth + x
			if i == 4 || x < 0 || y < 0 || x >= pitchWidth || y >= pitchHeight || p.taken[to] {
				continue
			}
			d := from.dash
			if p.zones[from.cell] > 0 {
				d = d.roll(6-runnerAgility+p.zones[to], true)
			}
			if from.length >= runnerSpeed {
				d = d.roll(2, false)
			}
			for link := &heads[to]; *link != 0; {
				switch old := &labels[*link]; {
				case old.covers(&d):
					continue steps
				case old.length > from.length && d.covers(&old.dash):
					*link, old.dropped = old.next, true
				default:
					link = &old.next
				}
			}
			labels = append(labels, label{dash: d, cell: to, next: heads[to], length: from.length + 1})
			heads[to] = int32(len(labels) - 1)
		}
	}
	return best
}
