package rulefile

import (
	"path/filepath"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
)

// Stack returns a variant of a game that only uses some other files. [Resolve] finds those as [Open] does.
func Stack(game string, with []string) source.Input {
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ", "\r", " ")
	word := func(name string) string {
		if _, bundled := FindGame(name); bundled {
			return name
		}
		return `"` + quoted.Replace(name) + `"`
	}
	text := `ruleset "" extends ` + word(game) + "\n"
	for _, name := range with {
		text += "use " + word(name) + "\n"
	}
	return source.Input{Name: ir.StackName, Data: []byte(text)}
}

// Identity is the same for every spelling of one file's name.
func Identity(name string) string {
	if whole, err := filepath.Abs(name); err == nil && !IsBundled(name) {
		return whole
	}
	return filepath.Clean(name)
}

// Stem returns a rule file's name without its folders and its extension.
func Stem(name string) string { return strings.TrimSuffix(filepath.Base(name), Extension) }
