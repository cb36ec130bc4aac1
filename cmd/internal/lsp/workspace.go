package lsp

import (
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/parsed"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/rulec/rulec/cmd/internal/host/safefile"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang"
	"github.com/rulec/rulec/lang/ast"
)

// A workspace is the files that the editor has open, over those on disk. Files go by the name
// that lang gives them: a path, or a bundled game's.
type workspace struct {
	folders   []string
	documents map[string]*document
}

type document struct {
	uri      uri.URI
	version  int32
	text     string
	analysis *analysis
}

// An analysis is one check of a file with its bases. It does not change once it is made.
type analysis struct {
	*ir.Ruleset
	trees    []*ast.File
	changes  []parsed.Change
	mistakes lang.Diagnostics
	// sources are what it read, the file's own first, and asked the bases that it looked for,
	// as they were on disk.
	sources []lang.Source
	asked   map[string]stamp
	// mentions are the checker's references, then those in plans.
	mentions []ir.Reference
	// uris gives the editor's own spelling for the open files among them.
	uris map[string]uri.URI
}

func newWorkspace() *workspace { return &workspace{documents: map[string]*document{}} }

func nameOf(u uri.URI) string {
	if u.IsFile() {
		return filepath.Clean(u.FsPath())
	}
	return string(u)
}

func (w *workspace) addFolder(u uri.URI) {
	if u.IsFile() {
		w.folders = append(w.folders, nameOf(u))
	}
}

// fromEditor makes a source of text. The mark in front keeps the decoder from guessing at an
// encoding, or dropping a mark that the editor counts as a character.
func fromEditor(name, text string) lang.Source {
	return lang.Source{Name: name, Data: []byte("\uFEFF" + text)}
}

// analyze checks a file. edited gives the text of any files that are to be taken as changed.
func (w *workspace) analyze(name string, edited map[string]string) *analysis {
	a := &analysis{asked: map[string]stamp{}, uris: map[string]uri.URI{}}
	unsaved := func(name string) (lang.Source, bool) {
		text, ok := edited[name]
		if d := w.documents[name]; d != nil && !ok {
			text, ok, a.uris[name] = d.text, true, d.uri
		}
		return fromEditor(name, text), ok
	}
	src, ok := unsaved(name)
	if !ok {
		src, _ = rulefile.Read(name) // what cannot be read declares nothing
	}
	a.sources = []lang.Source{src}
	draft, mistakes := lang.Inspect(src, func(from, base string, path bool) (src lang.Source, err error) {
		found := false
		if path && !rulefile.IsBundled(from) {
			name := rulefile.BasePath(from, base)
			a.asked[name] = stampOf(name)
			src, found = unsaved(name)
		}
		if !found {
			src, err = rulefile.Resolve(from, base, path)
		}
		a.sources = append(a.sources, src)
		return src, err
	})
	a.Ruleset, a.trees, a.changes, a.mistakes = ir.Open((*ir.Sealed)(draft)), parsed.Of((*ir.Sealed)(draft)).Files, parsed.Of((*ir.Sealed)(draft)).Changes, mistakes
	a.mentions = slices.Concat(a.References, a.planMentions())
	return a
}

// replay returns a resolver that gives the bases exactly as the analysis read them.
func (a *analysis) replay() lang.Resolver {
	return func(from, name string, _ bool) (lang.Source, error) {
		if src, ok := a.Reread(from, name); ok {
			return src, nil
		}
		return lang.Source{}, os.ErrNotExist
	}
}

// extends reports whether the analysis looked for a base of that name. A nil one did not.
func (a *analysis) extends(name string) (asked bool) {
	if a != nil {
		_, asked = a.asked[name]
	}
	return asked
}

func (a *analysis) file(name string) *source.File {
	for _, f := range a.Files {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// opened returns the analysis of an open document, or nil if there is none or it is not text.
func (w *workspace) opened(id protocol.TextDocumentIdentifier) *analysis {
	if d := w.documents[nameOf(id.URI)]; d != nil && len(d.analysis.Files) > 0 {
		return d.analysis
	}
	return nil
}

// at returns the analysis of an open document and the offset of a position in it, or nil.
func (w *workspace) at(p protocol.TextDocumentPositionParams) (*analysis, int) {
	a := w.opened(p.TextDocument)
	if a == nil {
		return nil, 0
	}
	return a, offsetOf(a.Files[0].Text, p.Position)
}

// relatives returns the analyses of every known file that shares a file with a: its bases, and
// its and their variants that are open, beside it or in the workspace's folders.
func (w *workspace) relatives(a *analysis) []*analysis {
	names := slices.Collect(maps.Keys(w.documents))
	for _, f := range a.Files {
		if filepath.IsAbs(f.Name) {
			beside, _ := os.ReadDir(filepath.Dir(f.Name))
			for _, entry := range beside {
				if strings.HasSuffix(entry.Name(), rulefile.Extension) {
					names = append(names, filepath.Join(filepath.Dir(f.Name), entry.Name()))
				}
			}
		}
	}
	for _, folder := range w.folders {
		below, _ := rulefile.Find([]string{folder}) // a folder without rule files is no fault here
		names = append(names, below...)
	}
	slices.Sort(names)
	related := []*analysis{a}
	for _, name := range slices.Compact(names) {
		if name == a.Files[0].Name {
			continue
		}
		other := w.analyze(name, nil)
		if slices.ContainsFunc(other.Files, func(f *source.File) bool { return a.file(f.Name) != nil }) {
			related = append(related, other)
		}
	}
	return related
}

// location returns where the editor finds a place, and whether it can.
func (a *analysis) location(at source.Place) (protocol.Location, bool) {
	f := a.file(at.File)
	u, open := a.uris[at.File]
	if !open && rulefile.IsBundled(at.File) && f != nil {
		path, err := extract(f)
		return protocol.Location{URI: uri.File(path), Range: rangeOfPlace(f, at)}, err == nil
	}
	if !open {
		u = uri.File(at.File)
	}
	return protocol.Location{URI: u, Range: rangeOfPlace(f, at)}, at.File != ""
}

// extract gives a bundled game a read-only file in the user's cache, for an editor to show.
func extract(f *source.File) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	_, base, _ := strings.Cut(f.Name, ":")
	path := filepath.Join(cache, "rulec", fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(f.Text))), base)
	if data, err := os.ReadFile(path); err == nil && string(data) == f.Text {
		return path, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	if err := safefile.Write(path, []byte(f.Text)); err != nil {
		return "", err
	}
	return path, os.Chmod(path, 0o444)
}
