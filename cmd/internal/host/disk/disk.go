// Package disk gives a service the files of this machine. Use [Files] in a process that goes on
// answering, and [Snapshot] in one that answers once.
package disk

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/rulec/rulec/cmd/internal/host/safefile"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang"
)

// Files are whatever the process may read, and the bundled games.
type Files struct{}

// Rules reads a bundled game by its name, or else a file by its path.
func (Files) Rules(name string) (lang.Source, error) { return rulefile.Open(name) }

// Base reads the rule file that another extends.
func (Files) Base(from, base string) (lang.Source, error) { return rulefile.Resolve(from, base, true) }

// Read reads an ordinary file.
func (Files) Read(path string, limit int64) ([]byte, error) { return source.ReadFile(path, limit) }

// Watch tells a change by the file's size and time. A file that was saved just now may be saved again
// with the same time, which some file systems count in steps of two seconds, so there it goes by the
// content, and reports a change once the file has aged.
func (Files) Watch(path string, limit int64) (changed func() bool) {
	look := func() (info fs.FileInfo, sum [sha256.Size]byte) {
		if info, _ = os.Stat(path); info != nil && time.Since(info.ModTime()).Abs() < 3*time.Second {
			data, _ := source.ReadFile(path, limit) // a file that cannot be read fails its load too
			sum = sha256.Sum256(data)
		}
		return info, sum
	}
	was, oldSum := look()
	return func() bool {
		now, sum := look()
		if now == nil || was == nil {
			return now != nil || was != nil
		}
		return !os.SameFile(was, now) || now.Size() != was.Size() || !now.ModTime().Equal(was.ModTime()) || sum != oldSum
	}
}

// Write replaces a file, or leaves it as it was.
func (Files) Write(path string, data []byte) error { return safefile.Write(path, data) }

// Stamp tells the versions of a file apart without reading it, if it is larger than any rule file. Otherwise it is empty.
func (Files) Stamp(path string) string {
	if info, err := os.Stat(path); err == nil && info.Size() > ir.MaxFileSize {
		return fmt.Sprintf("%x-%x", info.Size(), info.ModTime().UnixNano())
	}
	return ""
}

// Locate returns the whole path of a file, without links as far as they can be followed.
func (Files) Locate(path string) string {
	for _, resolve := range []func(string) (string, error){filepath.Abs, filepath.EvalSymlinks} {
		if resolved, err := resolve(path); err == nil {
			path = resolved
		}
	}
	return path
}

// A Snapshot is Files that are taken not to change once they are read.
type Snapshot struct{ Files }

// Watch never reports a change.
func (Snapshot) Watch(string, int64) func() bool { return func() bool { return false } }
