package rulefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Find returns what to give [Open] for each path: the path itself for a file or a bundled game,
// and every rule file below a folder, in order. It skips hidden folders and node_modules, and
// follows no link to a folder that it finds. A folder without rule files is an error.
func Find(paths []string) ([]string, error) {
	var files []string
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := find(path)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			if key := filepath.Clean(file); !seen[key] {
				seen[key] = true
				files = append(files, file)
			}
		}
	}
	return files, nil
}

// ErrNoFiles is what [Find] wraps for a folder without rule files.
var ErrNoFiles = errors.New("there are no rule files (*" + Extension + ")")

// SkipsFolder reports whether [Find] passes over a folder of some name that it meets.
func SkipsFolder(name string) bool {
	return strings.HasPrefix(name, ".") && name != "." || name == "node_modules"
}

func find(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		if _, err := Open(path); err != nil {
			return nil, err
		}
		if HasExtension(path) {
			return []string{path}, checkName(path)
		}
		return []string{path}, nil
	}
	var files []string
	root := path + string(filepath.Separator)
	err = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != root && SkipsFolder(entry.Name()):
			return filepath.SkipDir
		case !entry.IsDir() && HasExtension(file):
			files = append(files, file)
			return checkName(file)
		}
		return nil
	})
	if err == nil && files == nil {
		err = fmt.Errorf("%w in %s", ErrNoFiles, path)
	}
	return files, err
}
