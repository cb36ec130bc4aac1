package web

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang"
)

// A session is what the page starts from.
type session struct {
	// Project is the same whenever the same files are opened by the same paths. The first release kept unsaved work under it.
	Project string `json:"project"`
	// Identities are what the page keeps unsaved work under, by the names of the rule files and the map's.
	Identities map[string]string `json:"identities"`
	Rules      string            `json:"rules"`
	Compare    string            `json:"compare"`
	MapFile    string            `json:"map_file"`
	Roster     string            `json:"roster"`
	As         string            `json:"as"`
	From       *grid.Cell        `json:"from"`
	Strokes    []stroke          `json:"strokes"`
	Settings   map[string]string `json:"settings"`
	Games      []game            `json:"games"`
	Examples   []string          `json:"examples"`
	// Keywords are the words that begin a statement, and those that may lead a further part of it.
	Keywords map[string][]string `json:"keywords"`
	MaxTurns int                 `json:"max_turns"`
}

// A game is a rule file that can be opened. Its Kind is "file" for one on disk.
type game struct {
	File  string `json:"file"`
	Kind  string `json:"kind"`
	Title string `json:"title"`
}

func (w *Workbench) session(string) (*session, error) {
	o := &w.options
	s := &session{
		Project: digest([]byte(o.Rules)), Rules: o.Rules, Compare: o.Compare, MapFile: o.Map, Roster: o.Roster, As: o.As, From: w.from, Strokes: []stroke{},
		Settings: map[string]string{}, Examples: exampleMaps(), Keywords: map[string][]string{}, MaxTurns: maxTurns,
	}
	if slices.Contains(w.files.rules, o.Rules) {
		s.Project = digest([]byte(absolute(o.Rules)))
	}
	if o.Map != "" {
		s.Project += "-" + digest([]byte(absolute(o.Map)))
	}
	for _, f := range w.figures {
		s.Strokes = append(s.Strokes, stroke{Paint: "figure", Name: f.Kind, Size: f.Size, Reach: f.Reach, Cells: []grid.Cell{f.At}})
	}
	for _, setting := range o.Settings {
		name, value, _ := strings.Cut(setting, "=")
		s.Settings[name] = value
	}
	for _, form := range lang.Forms() {
		s.Keywords[form.Keyword] = append(append([]string{}, s.Keywords[form.Keyword]...), form.Parts...)
	}
	for _, name := range w.files.rules {
		s.Games = append(s.Games, game{name, "file", name})
	}
	for _, g := range append(rulefile.Games(), rulefile.Modules()...) {
		s.Games = append(s.Games, game{g.Source().Name, g.Kind, titleOf(g)})
	}
	s.Identities = map[string]string{o.Map: w.files.identity(o.Map)}
	for _, g := range s.Games {
		s.Identities[g.File] = w.files.identity(g.File)
	}
	return s, nil
}

// titleOf reads only the first statement, as compiling every game would hold up the first picture.
func titleOf(g rulefile.Game) string {
	for line := range bytes.Lines(g.Source().Data) {
		if parts := bytes.Split(line, []byte(`"`)); line[0] != '#' && len(parts) > 2 {
			return string(parts[1])
		}
	}
	return g.Name
}

// versions lets the page notice what other programs do to the files.
func (w *Workbench) versions(string) (map[string]string, error) {
	all := map[string]string{}
	for _, name := range append(slices.Clone(w.files.rules), w.files.mapFile, w.files.roster) {
		if name != "" {
			all[name] = w.files.version(name)
		}
	}
	return all, nil
}

// A document is a rule file's text, with LF for line breaks, and the version that it came from.
type document struct {
	File    string `json:"file"`
	Text    string `json:"text"`
	Version string `json:"version"`
}

func (w *Workbench) document(name string) (*document, error) {
	data, version, err := w.files.read(name)
	text, decoding := source.Decode(data)
	return &document{name, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), version}, cmp.Or(err, decoding)
}

type saved struct {
	Version string `json:"version"`
}

func (w *Workbench) saveRules(_ context.Context, d *document) (*saved, error) {
	if d.File == w.files.mapFile || d.File == w.files.roster {
		return nil, refuse(statusForbidden, "%q is not a rule file", source.Clip(d.File))
	}
	if len(d.Text) > ir.MaxFileSize {
		return nil, refuse(statusTooLarge, "the text: %w", source.TooLarge(ir.MaxFileSize))
	}
	version, err := w.files.write(d.File, d.Version, d.Text)
	return &saved{version}, err
}
