package main

import (
	"context"
	"fmt"
	"runtime"
	"strings"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// A game is one with its terrains, and the settings that allow every move.
type game struct{ name, terrains, settings string }

func games() []game {
	return []game{
		{"powersuit", "clear rough mud snow water", "gravitics=true jets=4"},
		{"category", "open open open wall", "phases=4"},
		{"category", "open open open wall", "phases=10"},
		{"sweat", "normal ladder rock_face calm_water wavy_water choppy_water white_water", "current=1"},
		{"maso", "open hazardous", "vehicle_speed=60"},
		{"action", "open open open obstacle", "dash=true"},
		{"fifth", "floor difficult water chasm wall", "dash=true fly_speed=60 swim_speed=30 climb_speed=30 teleport_range=30"},
		{"three_action", "floor difficult greater_difficult wall", "fly_speed=25"},
		{"mech", "clear rough light_woods heavy_woods shallows depths", "jump_mp=4"},
		{"wargame", "clear woods hills marsh town lake", ""},
	}
}

// oneTurn is a contender that loads a game and finds one turn's reach from a cell.
func (g game) oneTurn(m *board.Map, from board.Cell, cells *int) contender {
	return contender{g.name, func() (string, error) {
		rules, err := interp.Load(g.name)
		if err != nil {
			return "", err
		}
		reach, err := rules.Reach(context.Background(), interp.Query{Start: interp.Start{Map: m, From: from}, Settings: strings.Fields(g.settings)})
		if err != nil {
			return "", err
		}
		*cells = reach.Len()
		return noAnswer, nil
	}}
}

func (g game) board(side int) (*board.Map, error) {
	names := strings.Fields(g.terrains)
	return drawLandscape(side, len(names), 3).board(names)
}

func (b *bench) reach() error {
	side := b.size(40, 8)
	for _, g := range games() {
		m, err := g.board(side)
		if err != nil {
			return err
		}
		var cells int
		times, err := b.race(11, g.oneTurn(m, board.Cell{X: side / 2, Y: side / 2}, &cells))
		if err != nil {
			return err
		}
		if !b.check {
			fmt.Printf("  %-13s %8s  %4d cells  %s\n", g.name, brief(float64(times[0])), cells, g.settings)
		}
	}
	return nil
}

func (b *bench) scale() error {
	var fields, turns []contender
	var allocated [2]uint64
	var cells int
	for i, side := range []int{b.size(512, 32), b.size(1619, 101)} {
		hills, err := drawLandscape(side, 4, 8).board(hillTerrains())
		if err != nil {
			return err
		}
		fields = append(fields, contender{"field", func() (string, error) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := fieldByRules(hills)
			runtime.ReadMemStats(&after)
			allocated[i] = after.TotalAlloc - before.TotalAlloc
			return noAnswer, err
		}})
		g := game{name: "powersuit", terrains: "clear"}
		flat, err := drawLandscape(side, 1, 0).board(strings.Fields(g.terrains))
		if err != nil {
			return err
		}
		turns = append(turns, g.oneTurn(flat, board.Cell{X: 16, Y: 16}, &cells))
	}
	times, err := b.race(9, append(fields, turns...)...)
	if err != nil || b.check {
		return err
	}
	fmt.Printf("  costs to every cell   %.3g× the time, %.3g× the memory allocated\n", float64(times[1])/float64(times[0]), float64(allocated[1])/float64(allocated[0]))
	fmt.Printf("  one turn of reach     %.3g× the time\n", float64(times[3])/float64(times[2]))
	return nil
}
