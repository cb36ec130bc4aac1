package rulefile

import (
	"bytes"
	"embed"
	"fmt"
	"path"
	"strings"

	"github.com/rulec/rulec/examples"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/rulesets"
)

// bundledPrefix starts the file name of a game inside the binary, so that it is taken for no file on disk.
const bundledPrefix = "bundled:"

// A Game is a ruleset inside the binary.
type Game struct {
	Name string
	// Kind is "game" for the five in rulesets, "example", "variant" or "module".
	Kind string

	files embed.FS
	path  string
}

// Games lists the bundled games, then the examples, then their variants.
func Games() []Game {
	return listed(
		Game{Kind: "game", files: rulesets.Files(), path: "."},
		Game{Kind: "example", files: examples.Files(), path: "."},
		Game{Kind: "variant", files: examples.Files(), path: "variants"})
}

// Modules lists the bundled modules.
func Modules() []Game { return listed(Game{Kind: "module", files: examples.Files(), path: "modules"}) }

func listed(folders ...Game) (games []Game) {
	for _, folder := range folders {
		entries, _ := folder.files.ReadDir(folder.path)
		for _, entry := range entries {
			if name, ok := strings.CutSuffix(entry.Name(), Extension); ok {
				games = append(games, Game{name, folder.Kind, folder.files, path.Join(folder.path, entry.Name())})
			}
		}
	}
	return games
}

// Source returns the game's rule file.
func (g Game) Source() source.Input {
	data, _ := g.files.ReadFile(g.path)
	return source.Input{Name: bundledPrefix + g.Name + Extension, Data: data}
}

// IsBundled reports whether a source's name is that of a game inside the binary.
func IsBundled(name string) bool { return strings.HasPrefix(name, bundledPrefix) }

// GameOf returns the bundled game of which src is the unchanged source.
func GameOf(src source.Input) (Game, bool) {
	name, bundled := strings.CutPrefix(strings.TrimSuffix(src.Name, Extension), bundledPrefix)
	game, ok := FindGame(name)
	return game, bundled && ok && bytes.Equal(game.Source().Data, src.Data)
}

// FindGame returns the game inside the binary that has exactly this name.
func FindGame(name string) (Game, bool) {
	for _, game := range Embedded() {
		if game.Name == name {
			return game, true
		}
	}
	return Game{}, false
}

func unknownGame(name string) error {
	var all, games []string
	for _, game := range append(Games(), Modules()...) {
		if all = append(all, game.Name); game.Kind != "variant" && game.Kind != "module" {
			games = append(games, game.Name)
		}
	}
	hint := ""
	if near := source.Nearest(name, all); near != "" {
		hint = " Did you mean " + near + "?"
	}
	return fmt.Errorf("bundled game called %q.%s The games are %s", source.Clip(name), hint, source.List(games, "and"))
}
