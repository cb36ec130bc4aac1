package rulefile

import (
	"path"
	"slices"
	"strings"

	"github.com/rulec/rulec/examples"
	"github.com/rulec/rulec/internal/source"
)

// An Edition is a bundled game as a release had it, kept for the variants that no longer fit the
// game. It is found by its name, such as mech_1, and is not listed among the [Games].
type Edition struct {
	Game
	// Of is the name of the game.
	Of string
}

// Editions lists them, with a game's latest first.
func Editions() (editions []Edition) {
	const folder = "editions"
	entries, _ := examples.Files().ReadDir(folder)
	for _, entry := range slices.Backward(entries) {
		name := strings.TrimSuffix(entry.Name(), Extension)
		game := Game{name, "edition", examples.Files(), path.Join(folder, entry.Name())}
		editions = append(editions, Edition{game, name[:strings.LastIndex(name, "_")]})
	}
	return editions
}

// Embedded lists all that is inside the binary: the [Games], the [Modules], and then the [Editions].
func Embedded() []Game {
	all := append(Games(), Modules()...)
	for _, edition := range Editions() {
		all = append(all, edition.Game)
	}
	return all
}

// Precedes reports whether a file is the game that e is an edition of.
func (e Edition) Precedes(file *source.File) bool { return file.Name == bundledPrefix+e.Of+Extension }
