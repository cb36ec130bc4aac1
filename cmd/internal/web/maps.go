package web

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/examples"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
)

// The maps that a question may name, beside examplePrefix and a game's name.
const (
	fileMap       = "file"
	sampleMap     = "sample"
	blankMap      = "blank"
	examplePrefix = "example:"
)

// blankAreas stands for a blank map where the rules have no grid.
const blankAreas = `areas
  Ash
  Birch
  Cedar
  Dell
  Elm
  Fern
  Gorse
  Heath
  Ivy
links
  Ash <-> Birch <-> Cedar <-> Fern <-> Ivy <-> Heath <-> Gorse <-> Dell <-> Ash
  Birch <-> Elm <-> Heath
  Dell <-> Elm <-> Fern
`

func exampleMaps() (names []string) {
	files, _ := fs.ReadDir(examples.Files(), "maps")
	for _, file := range files {
		if name, ok := strings.CutSuffix(file.Name(), ".sketch"); ok {
			names = append(names, name)
		}
	}
	return names
}

// original returns a map as it is before any painting. The caller must not change it.
func (w *Workbench) original(name string, r *ir.Ruleset) (*grid.Map, error) {
	example, isExample := strings.CutPrefix(name, examplePrefix)
	switch {
	case name == fileMap && w.files.mapFile != "":
		return w.mapFile()
	case name == blankMap:
		return w.blank(r)
	case name == sampleMap:
		return w.sample(r)
	case isExample && slices.Contains(exampleMaps(), example):
		data, err := fs.ReadFile(examples.Files(), "maps/"+example+".sketch")
		if err != nil {
			return nil, err
		}
		return mapfile.Parse(example+".sketch", data, grid.Unstated)
	}
	return nil, refuse(statusNotFound, "there is no map %q", source.Clip(name))
}

func (w *Workbench) layout() (grid.Geometry, error) {
	if w.options.Layout == "" {
		return grid.Unstated, nil
	}
	return grid.ParseLayout(w.options.Layout)
}

func (w *Workbench) mapFile() (*grid.Map, error) {
	sealed, err := w.service.Job().Map(&service.Whereabouts{Map: w.options.Map, Layout: w.options.Layout})
	if err != nil {
		return nil, err
	}
	m := grid.Open((*grid.Sealed)(sealed))
	if m.Width*m.Height > maxCells {
		return nil, fmt.Errorf("%s: %w", m.Name, tooMany("cells", maxCells))
	}
	return m, nil
}

func tooMany(what string, limit int) error {
	return fmt.Errorf("there are more %s than the workbench's limit of %d", what, limit)
}

func geometryOf(m *grid.Map, r *ir.Ruleset) grid.Geometry {
	if r.Grid.Kind == grid.Hex {
		return cmp.Or(m.Geometry, grid.OddQ)
	}
	if r.Grid.FourWay && m.Areas == nil {
		return grid.FourWay
	}
	return cmp.Or(m.Geometry, grid.Squares)
}

func (w *Workbench) blank(r *ir.Ruleset) (*grid.Map, error) {
	const width, height = 17, 15
	if r.Grid.Kind == grid.NoGrid {
		return mapfile.Parse("map.sketch", []byte(blankAreas), grid.Unstated)
	}
	layout, err := w.layout()
	if r.Grid.Kind != grid.Hex {
		layout = grid.Unstated
	}
	return &grid.Map{
		Name: "map.sketch", Geometry: layout, Width: width, Height: height,
		Tiles: []grid.Tile{{Count: width * height}}, Index: make([]uint16, width*height),
	}, err
}

// sample returns a map with a patch of each terrain and a hill round its middle, so that a
// ruleset without a map has something to show at once.
func (w *Workbench) sample(r *ir.Ruleset) (*grid.Map, error) {
	m, err := w.blank(r)
	if err != nil {
		return nil, err
	}
	patch := func(x, y int) (cells []grid.Cell) {
		for _, d := range [...][2]int{{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}} {
			cells = append(cells, grid.Cell{X: x + d[0], Y: y + d[1]})
		}
		return cells
	}
	strokes := []stroke{
		{Paint: "raise", Level: 1, Cells: append(patch(8, 3), grid.Cell{X: 8, Y: 1}, grid.Cell{X: 7, Y: 2})},
		{Paint: "raise", Level: 1, Cells: []grid.Cell{{X: 8, Y: 2}, {X: 8, Y: 3}}},
	}
	middles := [...][2]int{{11, 7}, {4, 7}, {7, 10}, {4, 3}, {12, 3}, {11, 11}, {3, 11}, {14, 9}, {1, 5}, {14, 13}, {7, 13}, {15, 5}}
	for i, t := range r.Terrains[1:min(len(r.Terrains), len(middles)+1)] {
		cells := patch(middles[i][0], middles[i][1])
		if m.Areas != nil {
			cells = []grid.Cell{{X: m.Width - 1 - i}}
		}
		strokes = append(strokes, stroke{Paint: "terrain", Name: t.Name, Cells: cells})
	}
	for i, l := range r.Links[:min(len(r.Links), 3)] {
		ends := []grid.Cell{{X: 6 + 2*i, Y: 6}, {X: 1 + 7*i, Y: 14}}
		if m.Areas != nil {
			ends = []grid.Cell{{X: i}, {X: m.Width - 1 - i}}
		}
		strokes = append(strokes, stroke{Paint: "link", Name: l.Name, Cells: ends})
	}
	return paint(m, r, nil, strokes)
}

// A paintingKey is all that a painted map is made from.
type paintingKey struct {
	rules   *interp.Ruleset
	file    *grid.Map
	strokes service.Digest
}

// painted returns a question's map with its strokes and, if asked, its doors open. It is the very same
// map for the same question, so that the service can remember what it has found there.
func (w *Workbench) painted(q *question, openDoors bool) (*grid.Map, error) {
	r, err := w.compile(q.Rules)
	if err != nil {
		return nil, err
	}
	m, err := w.original(q.Map, render.Rules(r))
	if err != nil {
		return nil, err
	}
	key := paintingKey{rules: r, strokes: service.DigestOf(q.Map, q.Strokes, openDoors)}
	if q.Map == fileMap {
		key.file = m
	}
	return w.paintings.Get(key, func() (*grid.Map, error) {
		if len(q.Strokes) > 0 {
			m, err = paint(m, render.Rules(r), w.renames(q), q.Strokes)
		}
		if err == nil && openDoors {
			m, err = withOpenDoors(m, render.Rules(r), w.renames(q), q.Strokes)
		}
		return m, err
	})
}

// renames are for the map that they were given with.
func (w *Workbench) renames(q *question) map[string]string {
	if q.Map == fileMap || w.files.mapFile == "" {
		return w.options.Terrain
	}
	return nil
}

func (w *Workbench) backdrop(string) (*Reply, error) {
	m, err := w.original(fileMap, nil)
	if err != nil {
		return nil, err
	}
	_, format, err := image.DecodeConfig(bytes.NewReader(m.Image))
	if err != nil {
		return nil, refuse(statusNotFound, "the map has no image")
	}
	return &Reply{statusOK, "image/" + format, m.Image}, nil
}

// A mapSave is a painted map, and the version of the file that the page has shown under it.
type mapSave struct {
	question
	Version string `json:"version"`
}

// saveMap writes nothing unless the file can hold all of the map.
func (w *Workbench) saveMap(_ context.Context, q *mapSave) (*saved, error) {
	name := w.files.mapFile
	if q.Map != fileMap {
		return nil, refuse(statusForbidden, "this map has no file")
	}
	data, version, err := w.files.read(name)
	if err != nil {
		return nil, err
	} else if version != q.Version {
		return nil, changedOnDisk(name)
	}
	m, err := w.painted(&q.question, false)
	old, decoding := source.Decode(data)
	if err = cmp.Or(err, decoding); err != nil {
		return nil, err
	}
	text, lost, err := mapfile.Rewrite(name, old, m)
	if lost != nil {
		err = fmt.Errorf("it cannot hold %s", source.List(lost, "or"))
	}
	if err != nil {
		return nil, fmt.Errorf("%s was not saved: %w", name, err)
	}
	version, err = w.files.write(name, version, text)
	return &saved{version}, err
}

// A sketch is a map to download, and what of the map it lacks.
type sketch struct {
	Text string   `json:"text"`
	Lost []string `json:"lost"`
}

// exportMap gives the sketch the mover's cell as its start.
func (w *Workbench) exportMap(_ context.Context, q *question) (*sketch, error) {
	t, err := w.lay(q)
	if err != nil {
		return nil, err
	}
	// Once some door has been set by hand, each must be written as it is shown.
	m, err := w.painted(q, w.options.OpenDoors && swings(q.Strokes))
	if err != nil {
		return nil, err
	}
	started := *m
	moveStart(&started, t.query.From)
	text, lost := mapfile.WriteSketch(&started)
	return &sketch{text, append([]string{}, lost...)}, nil
}
