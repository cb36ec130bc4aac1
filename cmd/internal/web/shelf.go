package web

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rulec/rulec/cmd/internal/host/safefile"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang"
)

// A shelf is the only way to the disk. Its list of files is fixed at the start, so nothing that
// the page writes, saved or not, can lead to another.
type shelf struct {
	// rules are the rule files on disk: those that were named, and their bases.
	rules []string
	// chart is the map's file, or empty.
	chart   string
	bundled map[string]lang.Source

	writing sync.Mutex
	closed  bool
}

// missing is the version of a file that is not there.
const missing = "missing"

// newShelf also gives the rules in o the names by which the shelf knows them.
func newShelf(o *Options) (*shelf, error) {
	s, games := &shelf{chart: o.Map, bundled: map[string]lang.Source{}}, rulefile.Games()
	for _, game := range games {
		src := game.Source()
		s.bundled[src.Name] = src
	}
	if o.Rules == "" {
		o.Rules = games[0].Name
	}
	for _, name := range []*string{&o.Rules, &o.Compare} {
		if *name == "" {
			continue
		}
		src, err := rulefile.Open(*name)
		if err != nil {
			return nil, err
		}
		if _, err := source.Decode(src.Data); err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", src.Name, err)
		}
		src = s.add(src)
		*name = src.Name
		// Only the bases matter here. The page shows the mistakes.
		_, _ = lang.CheckRules(src, func(from, base string, path bool) (lang.Source, error) {
			src, err := rulefile.Resolve(from, base, path)
			if err == nil {
				src = s.add(src)
			}
			return src, err
		})
	}
	return s, nil
}

// add lists a rule file, and returns it under the name that it is listed by.
func (s *shelf) add(src lang.Source) lang.Source {
	if _, ok := s.bundled[src.Name]; ok {
		return src
	}
	name, ok := s.find(src.Name)
	if !ok {
		s.rules = append(s.rules, name)
	}
	return lang.Source{Name: name, Data: src.Data}
}

// find returns the listed name of the rule file at a path. It does not look at the disk.
func (s *shelf) find(path string) (string, bool) {
	if i := slices.IndexFunc(s.rules, func(name string) bool { return absolute(name) == absolute(path) }); i >= 0 {
		return s.rules[i], true
	}
	return filepath.Clean(path), false
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

func notOpened(name string) error {
	return refuse(http.StatusForbidden, "the workbench keeps to the files that it was started with, and %s is not one", source.Clip(name))
}

// read returns a file and its version, which differs whenever the file does.
func (s *shelf) read(name string) (data []byte, version string, err error) {
	src, bundled := s.bundled[name]
	switch {
	case bundled:
		data = src.Data
	case slices.Contains(s.rules, name):
		data, err = source.ReadFile(name, ir.MaxFileSize)
	case name == s.chart && name != "":
		version = stamp(name)
		data, err = source.ReadFile(name, mapfile.MaxBytes)
	default:
		return nil, "", notOpened(name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		version = missing
	}
	if err != nil {
		return nil, version, fmt.Errorf("cannot read %s: %w", name, err)
	}
	if version == "" {
		version = digest(data)
	}
	return data, version, nil
}

func digest(data []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(data)) }

// stamp is the version of a file too large to read twice a second, and empty for any other.
func stamp(name string) string {
	if info, err := os.Stat(name); err == nil && info.Size() > ir.MaxFileSize {
		return fmt.Sprintf("%x-%x", info.Size(), info.ModTime().UnixNano())
	}
	return ""
}

// version is empty for a file that is there but cannot be read.
func (s *shelf) version(name string) string {
	if name == s.chart {
		if version := stamp(name); version != "" {
			return version
		}
	}
	_, version, _ := s.read(name)
	return version
}

// write replaces a file that is still at the version that the page knows, and returns the new one.
// The file keeps its kind of line break, and a UTF-8 byte-order mark.
func (s *shelf) write(name, version, text string) (string, error) {
	if _, ok := s.bundled[name]; ok {
		return "", refuse(http.StatusForbidden, "a bundled game cannot be changed; download a copy")
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	old, current, err := s.read(name)
	switch {
	case s.closed:
		return "", errors.New("the workbench has stopped")
	case err != nil && current != missing:
		return "", err
	case current != version:
		return "", changedOnDisk(name)
	}
	if was, _ := source.Decode(old); 2*strings.Count(was, "\r\n") > strings.Count(was, "\n") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	}
	if mark := "\uFEFF"; bytes.HasPrefix(old, []byte(mark)) {
		text = mark + text
	}
	if err := safefile.Write(name, []byte(text)); err != nil {
		return "", err
	}
	if version = stamp(name); version != "" && name == s.chart {
		return version, nil
	}
	return digest([]byte(text)), nil
}

func changedOnDisk(name string) error {
	return refuse(http.StatusConflict, "%s has changed on disk, so it was not saved", name)
}

// close waits for a write that has begun, and allows no more.
func (s *shelf) close() {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.closed = true
}
