// Package rulefile finds rule files, on disk and among the bundled games. Call [Open] for one,
// [Find] for all under some paths, and give [Resolve] to lang.Check.
package rulefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
)

// Extension ends the name of a rule file, and SketchExtension that of a map for its tests.
const (
	Extension       = ".rule"
	SketchExtension = ".sketch"
)

// Open reads a bundled game by its name, or else a file by its path.
func Open(name string) (source.Input, error) {
	if game, ok := FindGame(name); ok {
		return game.Source(), nil
	}
	src, err := Read(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return src, err
	}
	if _, err := os.Stat(name + Extension); err == nil {
		return src, fmt.Errorf("there is no file %s. Did you mean %[1]s%s?", name, Extension)
	}
	if game, ok := FindGame(strings.ToLower(name)); ok {
		return game.Source(), nil
	}
	if game, ok := FindGame(strings.TrimSuffix(name, Extension)); ok {
		return src, fmt.Errorf("there is no file %s. For the bundled game, write %s", name, game.Name)
	}
	if strings.ContainsAny(name, `./\`) {
		return src, fmt.Errorf("there is no file %s", name)
	}
	return src, fmt.Errorf("there is no file or %w", unknownGame(name))
}

// Read reads a rule file from disk.
func Read(path string) (source.Input, error) {
	data, err := source.ReadFile(path, ir.MaxFileSize)
	if err != nil {
		return source.Input{}, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return source.Input{Name: path, Data: data}, nil
}

// Resolve finds what a rule file names: a bundled game or a rule file as its base or to use, or a test's sketch.
func Resolve(from, base string, path bool) (source.Input, error) {
	if from == ir.StackName {
		return Open(base)
	}
	if !path {
		game, ok := FindGame(base)
		if !ok {
			return source.Input{}, fmt.Errorf("there is no %w. For a file, put its path in quotes: \"%s%s\"", unknownGame(base), source.Clip(base), Extension)
		}
		return game.Source(), nil
	}
	return Follow(from, base, func(file string) (source.Input, error) {
		if IsSketch(file) {
			return readSketch(file)
		} else if err := checkName(file); err != nil {
			return source.Input{}, err
		}
		return Read(file)
	})
}

// Follow reads the file that a quoted base names, if that may be a rule file or a sketch.
func Follow(from, base string, read func(path string) (source.Input, error)) (source.Input, error) {
	if IsBundled(from) {
		return source.Input{}, errors.New("a bundled game can extend only another")
	}
	file := BasePath(from, base)
	if !IsSketch(file) && !HasExtension(file) {
		err := notRules(file)
		if game, ok := FindGame(base); ok {
			err = fmt.Errorf("%w. For the bundled game, leave out the quotes: %s", err, game.Name)
		}
		return source.Input{}, err
	}
	return read(file)
}

func notRules(path string) error {
	return fmt.Errorf("%s is not a rule file: its name does not end in %s", source.Clip(path), Extension)
}

// IsSketch reports whether a path has the name of a sketch.
func IsSketch(path string) bool { return strings.EqualFold(filepath.Ext(path), SketchExtension) }

// readSketch follows a link only to another sketch, for the reason that checkName gives.
func readSketch(path string) (source.Input, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil && !IsSketch(target) {
		return source.Input{}, fmt.Errorf("%s is a link to something that is not a sketch", source.Clip(path))
	}
	return Read(path)
}

// BasePath returns the file that a quoted base names, in the file from.
func BasePath(from, base string) string {
	base = filepath.FromSlash(strings.ReplaceAll(base, `\`, "/"))
	if filepath.IsAbs(base) {
		return filepath.Clean(base)
	}
	return filepath.Join(filepath.Dir(from), base)
}

// checkName refuses a path that is not a rule file's, or that links to one that is not. Errors quote
// the lines of a file, so a stranger's extends or link must not lead to any other kind.
func checkName(path string) error {
	if !HasExtension(path) {
		return notRules(path)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil && !HasExtension(target) {
		return fmt.Errorf("%s is a link to something that is not a rule file", source.Clip(path))
	}
	return nil
}

// HasExtension reports whether a path has the name of a rule file.
func HasExtension(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }
