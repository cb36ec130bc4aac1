package service

import (
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
)

// Games describes every ruleset that can be loaded by name.
func Games() ([]render.Game, error) {
	var games []render.Game
	for _, game := range rulefile.Games() {
		ruleset, err := interp.Load(game.Name)
		if err != nil {
			return nil, err
		}
		r := render.Rules(ruleset)
		summary, _, cut := strings.Cut(strings.Join(strings.Fields(r.Doc), " "), ". ")
		if cut {
			summary += "."
		}
		games = append(games, render.Game{Name: game.Name, Kind: game.Kind, Title: r.Title, Grid: r.Grid.Kind.String(), Summary: summary})
	}
	return games, nil
}
