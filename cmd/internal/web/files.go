package web

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

// A store is where files lie: on the disk, or in the memory of a page.
type store interface {
	service.Files
	Write(path string, data []byte) error
	// Stamp is the version of a file too large to read twice a second, and empty for any other.
	Stamp(path string) string
	// Locate gives the same for every path that leads to one file.
	Locate(path string) string
}

// openFiles are the only way to the store. Their list is fixed at the start, so nothing that
// the page writes, saved or not, can lead to another.
type openFiles struct {
	store store
	// inPage is whether the store is a page's, which has all its files listed.
	inPage bool
	// rules are the rule files on disk: those that were named, and all that those extend or use.
	rules []string
	// sketches are the maps that their tests name, which are only read.
	sketches []string
	// mapFile is the map's file, or empty.
	mapFile string
	// roster is a spreadsheet of profiles, which is only read, or empty.
	roster  string
	bundled map[string]lang.Source

	writing sync.Mutex
	closed  bool
}

// missing is the version of a file that is not there.
const missing = "missing"

// open also gives the rules in o the names by which they are listed.
func (s *openFiles) open(o *Options, others []string) error {
	games := rulefile.Embedded()
	s.mapFile, s.roster, s.bundled = o.Map, o.Roster, map[string]lang.Source{}
	for _, game := range games {
		src := game.Source()
		s.bundled[src.Name] = src
	}
	if o.Rules == "" {
		o.Rules = games[0].Name
	}
	if s.rules = others; s.inPage {
		return nil
	}
	names := []*string{&o.Rules, &o.Compare}
	for i := range o.With {
		names = append(names, &o.With[i])
	}
	for _, name := range names {
		if *name == "" {
			continue
		}
		src, err := s.store.Rules(*name)
		if err != nil {
			return err
		}
		if _, err := source.Decode(src.Data); err != nil {
			return fmt.Errorf("cannot read %s: %w", src.Name, err)
		}
		src = s.add(src)
		*name = src.Name
		// Only the files that it names matter here. The page shows the mistakes.
		_, _ = interp.Compile(src, func(from, base string, path bool) (lang.Source, error) {
			src, err := rulefile.Resolve(from, base, path)
			if file := rulefile.BasePath(from, base); rulefile.IsSketch(file) {
				s.sketches = append(s.sketches, absolute(file))
			} else if err == nil {
				src = s.add(src)
			}
			return src, err
		})
	}
	return nil
}

// add lists a rule file, and returns it under the name that it is listed by.
func (s *openFiles) add(src lang.Source) lang.Source {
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
func (s *openFiles) find(path string) (string, bool) {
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
	return refuse(statusForbidden, "the workbench keeps to the files that it was started with, and %s is not one", source.Clip(name))
}

// Rules returns a listed rule file, or a bundled game by the name of its source.
func (s *openFiles) Rules(name string) (lang.Source, error) {
	if _, ok := s.bundled[name]; !ok && !slices.Contains(s.rules, name) {
		return lang.Source{}, notOpened(name)
	}
	data, _, err := s.read(name)
	return lang.Source{Name: name, Data: data}, err
}

// Base finds only a file that is listed.
func (s *openFiles) Base(from, base string) (lang.Source, error) {
	file := rulefile.BasePath(from, base)
	if s.inPage || slices.Contains(s.sketches, absolute(file)) {
		return s.store.Base(from, base)
	} else if name, ok := s.find(file); ok {
		return s.Rules(name)
	}
	return lang.Source{}, fmt.Errorf("%w. Save, and start rulec serve again", notOpened(base))
}

// Read reads only the map and the roster.
func (s *openFiles) Read(path string, limit int64) ([]byte, error) {
	if path != s.mapFile && path != s.roster {
		return nil, notOpened(path)
	}
	return s.store.Read(path, limit)
}

// Watch goes by the versions that the page is told.
func (s *openFiles) Watch(path string, limit int64) (changed func() bool) {
	if s.inPage {
		return s.store.Watch(path, limit)
	} else if name, ok := s.find(path); ok {
		path = name
	}
	was := s.version(path)
	return func() bool { return s.version(path) != was }
}

// identity is what the page keeps unsaved work under. It is the same by whichever path a file is opened.
func (s *openFiles) identity(name string) string {
	if _, bundled := s.bundled[name]; bundled {
		return name
	}
	return digest([]byte(s.store.Locate(name)))
}

// read returns a file and its version, which differs whenever the file does.
func (s *openFiles) read(name string) (data []byte, version string, err error) {
	src, bundled := s.bundled[name]
	switch {
	case bundled:
		data = src.Data
	case slices.Contains(s.rules, name):
		data, err = s.store.Read(name, ir.MaxFileSize)
	case (name == s.mapFile || name == s.roster) && name != "":
		version = s.store.Stamp(name)
		data, err = s.store.Read(name, mapfile.MaxBytes)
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

// version is empty for a file that is there but cannot be read.
func (s *openFiles) version(name string) string {
	if name == s.mapFile {
		if version := s.store.Stamp(name); version != "" {
			return version
		}
	}
	_, version, _ := s.read(name)
	return version
}

// write replaces a file that is still at the version that the page knows, and returns the new one.
// The file keeps its kind of line break, and a UTF-8 byte-order mark.
func (s *openFiles) write(name, version, text string) (string, error) {
	if _, ok := s.bundled[name]; ok {
		return "", refuse(statusForbidden, "a bundled game cannot be changed; download a copy")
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
	if err := s.store.Write(name, []byte(text)); err != nil {
		return "", err
	}
	if version = s.store.Stamp(name); version != "" && name == s.mapFile {
		return version, nil
	}
	return digest([]byte(text)), nil
}

func changedOnDisk(name string) error {
	return refuse(statusConflict, "%s has changed on disk, so it was not saved", name)
}

// close waits for a write that has begun, and allows no more.
func (s *openFiles) close() {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.closed = true
}
