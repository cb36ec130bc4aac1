package service

import (
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

// Games describes every ruleset that can be loaded by name, and every module.
func Games() ([]render.Game, error) {
	var games []render.Game
	for _, game := range append(rulefile.Games(), rulefile.Modules()...) {
		r, grid, err := described(game)
		if err != nil {
			return nil, err
		}
		summary, _, cut := strings.Cut(strings.Join(strings.Fields(r.Doc), " "), ". ")
		if cut {
			summary += "."
		}
		games = append(games, render.Game{Name: game.Name, Kind: game.Kind, Title: r.Title, Grid: grid, Summary: summary})
	}
	return games, nil
}

// described reads a bundled file. A module has no grid of its own.
func described(game rulefile.Game) (r *ir.Ruleset, grid string, err error) {
	if game.Kind == "module" {
		draft, _ := lang.Inspect(game.Source(), rulefile.Resolve)
		return ir.Open((*ir.Sealed)(draft)), "", nil
	}
	ruleset, err := interp.Load(game.Name)
	if err != nil {
		return nil, "", err
	}
	return render.Rules(ruleset), render.Rules(ruleset).Grid.Kind.String(), nil
}
