package outline

import (
	"strings"

	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
)

// A Game is one of the rulesets inside the binary.
type Game struct {
	Name string `json:"name"`
	// Kind is "game", "example" or "variant".
	Kind  string `json:"kind"`
	Title string `json:"title"`
	Grid  string `json:"grid"`
	// Summary is the first sentence of its description.
	Summary string `json:"summary"`
}

// Games describes every ruleset that can be loaded by name.
func Games() ([]Game, error) {
	var games []Game
	for _, game := range rulefile.Games() {
		ruleset, err := interp.Load(game.Name)
		if err != nil {
			return nil, err
		}
		r := Rules(ruleset)
		summary, _, cut := strings.Cut(strings.Join(strings.Fields(r.Doc), " "), ". ")
		if cut {
			summary += "."
		}
		games = append(games, Game{game.Name, game.Kind, r.Title, r.Grid.Kind.String(), summary})
	}
	return games, nil
}
