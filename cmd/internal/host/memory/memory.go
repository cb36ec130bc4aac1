// Package memory gives a service files that lie on no disk, as in a browser. Fill a [Folder] with [Folder.Write].
package memory

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang"
)

// A Folder is files by their names, and the bundled games. Its zero value is empty, and safe for concurrent use.
type Folder struct {
	lock   sync.Mutex
	files  map[string]file
	writes int
}

type file struct {
	data []byte
	// serial counts the folder's writes up to this one, from 1.
	serial int
}

// find falls back on the bare name, since a browser does not tell in which folder a file lay.
func (f *Folder) find(name string) (string, file) {
	f.lock.Lock()
	defer f.lock.Unlock()
	if name = clean(name); f.files[name].serial == 0 {
		name = path.Base(name)
	}
	return name, f.files[name]
}

func clean(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// Write adds or replaces a file, and keeps the bytes.
func (f *Folder) Write(name string, data []byte) error {
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.writes++; f.files == nil {
		f.files = map[string]file{}
	}
	f.files[clean(name)] = file{data, f.writes}
	return nil
}

// Remove takes a file away, if it is there.
func (f *Folder) Remove(name string) {
	f.lock.Lock()
	defer f.lock.Unlock()
	delete(f.files, clean(name))
}

// Names lists the files in order.
func (f *Folder) Names() []string {
	f.lock.Lock()
	defer f.lock.Unlock()
	return slices.Sorted(maps.Keys(f.files))
}

// Read returns a file's bytes, which nobody may change.
func (f *Folder) Read(name string, limit int64) ([]byte, error) {
	switch _, found := f.find(name); {
	case found.serial == 0:
		return nil, fs.ErrNotExist
	case int64(len(found.data)) > limit:
		return nil, source.TooLarge(limit)
	default:
		return found.data, nil
	}
}

// Rules returns a bundled game by its name, or else a file.
func (f *Folder) Rules(name string) (lang.Source, error) {
	if game, ok := rulefile.FindGame(name); ok {
		return game.Source(), nil
	}
	return f.source(name)
}

// Base returns the rule file or sketch that another names.
func (f *Folder) Base(from, base string) (lang.Source, error) {
	return rulefile.Follow(from, base, f.source)
}

func (f *Folder) source(name string) (lang.Source, error) {
	listed, found := f.find(name)
	if found.serial == 0 {
		return lang.Source{}, fmt.Errorf("%s is not among the files that were opened; open it too", source.Clip(listed))
	}
	data, err := f.Read(listed, ir.MaxFileSize)
	if err != nil {
		return lang.Source{}, fmt.Errorf("cannot read %s: %w", listed, err)
	}
	return lang.Source{Name: listed, Data: data}, nil
}

// Watch reports whether a file has been written or removed since.
func (f *Folder) Watch(name string, _ int64) (changed func() bool) {
	_, was := f.find(name)
	return func() bool {
		_, now := f.find(name)
		return now.serial != was.serial
	}
}

// Stamp tells the versions of a file apart without reading it, if it is larger than any rule file. Otherwise it is empty.
func (f *Folder) Stamp(name string) string {
	if _, found := f.find(name); len(found.data) > ir.MaxFileSize {
		return strconv.Itoa(found.serial)
	}
	return ""
}

// Locate returns the name under which a file is kept.
func (*Folder) Locate(name string) string { return clean(name) }
