// Package starter writes the first rule file of a new game, with [New], or of a variant, with
// [Variant].
package starter

import (
	"embed"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/rulec/rulec/internal/rulefile"
)

//go:embed *.rule
var files embed.FS

// A File is a rule file to write.
type File struct {
	Text string
	// Plan is a first question to ask of it, or empty if it has no move to try.
	Plan string
}

// New returns a small game to be saved at path. The grid is square, hex, free or areas.
func New(path, grid string) (File, error) {
	data, err := files.ReadFile(grid + rulefile.Extension)
	if err != nil {
		return File{}, fmt.Errorf("there is no starter for a %s grid", grid)
	}
	return File{strings.Replace(string(data), `"Starter"`, `"`+title(path)+`"`, 1), "walk x2 terrain=rough"}, nil
}

// Module returns a small module to be saved at path.
func Module(path string) (File, error) {
	file, err := New(path, "module")
	return File{Text: file.Text}, err
}

// title makes "Night raid" of night_raid.rule. It keeps nothing that could end a quoted text.
func title(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	if len(words) == 0 {
		return "My game"
	}
	letters := []rune(strings.Join(words, " "))
	letters[0] = unicode.ToTitle(letters[0])
	return string(letters)
}
