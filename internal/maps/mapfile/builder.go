package mapfile

import (
	"fmt"
	"math"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// A builder collects a map for a reader, and holds it to the limits.
type builder struct {
	m          *grid.Map
	tiles      map[string]uint16
	edgeLength float64
	// last is the latest excerpt to be made a Place, from which the next in its line is counted.
	last       excerpt
	lastColumn int
}

func (b *builder) fail(at excerpt, format string, args ...any) error {
	return Problem(at.place(b.m.Name), "bad-map", format, args...)
}

func (b *builder) tooLarge(at excerpt, format string, args ...any) error {
	return Problem(at.place(b.m.Name), "limit", format, args...)
}

// Problem returns an error about a map.
func Problem(at source.Place, code, format string, args ...any) error {
	return source.Phrasef(format, args...).At(at, source.Error, code)
}

// place does not count a long line from its start again for each of the things in it.
func (b *builder) place(at excerpt) source.Place {
	if at.number != b.last.number || at.start < b.last.start || at.number == 0 {
		b.last, b.lastColumn = excerpt{}, 1
	}
	skip := b.last.start
	p := excerpt{at.line[skip:], at.number, at.start - skip, at.end - skip}.place(b.m.Name)
	p.Source, p.Column, p.EndColumn = at.line, p.Column+b.lastColumn-1, p.EndColumn+b.lastColumn-1
	b.last, b.lastColumn = at, p.Column
	return p
}

// layout records the geometry that the file has.
func (b *builder) layout(at excerpt, g grid.Geometry) error {
	if asked := b.m.Geometry; asked != grid.Unstated && asked != g {
		return b.fail(at, "this map's layout is %v, so it cannot be read as %v; leave the layout out", g, asked)
	}
	b.m.Geometry = g
	return nil
}

func (b *builder) checkSize(at excerpt, width, height int) error {
	switch {
	case width > MaxSide:
		return b.tooLarge(at, "this map is wider than the limit of %d cells", MaxSide)
	case height > MaxSide:
		return b.tooLarge(at, "this map is taller than the limit of %d cells", MaxSide)
	case width < 1 || height < 1:
		return b.fail(at, "a map needs at least one cell, but this one is %d by %d", width, height)
	}
	return nil
}

func (b *builder) size(at excerpt, width, height int) error {
	if err := b.checkSize(at, width, height); err != nil {
		return err
	}
	b.m.Width, b.m.Height, b.m.Index = width, height, make([]uint16, width*height)
	return nil
}

// tile returns the index of the tile that key stands for. It calls read only for a new key.
func (b *builder) tile(key string, at excerpt, c grid.Cell, read func() (grid.Tile, error)) (uint16, error) {
	if i, ok := b.tiles[key]; ok {
		return i, nil
	}
	if len(b.m.Tiles) == maxTiles {
		return 0, b.tooLarge(at, "this map has more than the limit of %d different cells", maxTiles)
	}
	tile, err := read()
	if err != nil {
		return 0, b.fail(at, "cell %v: %v", c, err)
	}
	if b.tiles == nil {
		b.tiles = map[string]uint16{}
	}
	tile.First, tile.FirstAt = b.place(at), c
	b.tiles[key] = uint16(len(b.m.Tiles))
	b.m.Tiles = append(b.m.Tiles, tile)
	return b.tiles[key], nil
}

// plain reads a cell of the default terrain.
func plain() (grid.Tile, error) { return grid.Tile{}, nil }

func (b *builder) set(c grid.Cell, tile uint16) {
	b.m.Index[c.Y*b.m.Width+c.X] = tile
	b.m.Tiles[tile].Count++
}

func (b *builder) edge(at excerpt, e grid.Edge) error {
	for _, v := range [...]float64{e.From.X, e.From.Y, e.To.X, e.To.Y} {
		if !(math.Abs(v) <= grid.MaxCoordinate) {
			return b.tooLarge(at, "a %s ends at %g, past the limit of %d cells from the map's corner", source.Clip(e.Name), v, grid.MaxCoordinate)
		}
	}
	b.edgeLength += min(math.Hypot(e.To.X-e.From.X, e.To.Y-e.From.Y), float64(b.m.Width+b.m.Height))
	switch {
	case len(b.m.Edges) == grid.MaxEdges:
		return b.tooLarge(at, "this map has more than the limit of %d walls, doors and other edges", grid.MaxEdges)
	case b.edgeLength > maxEdgeLength:
		return b.tooLarge(at, "this map's edges are together longer than the limit of %d cells", maxEdgeLength)
	}
	e.Place = b.place(at)
	b.m.Edges = append(b.m.Edges, e)
	return nil
}

// segment adds a free edge, if it has a length and comes near the map.
func (b *builder) segment(e grid.Edge) error {
	g := b.m.Geometry
	far := g.Centre(grid.Cell{X: b.m.Width - 1, Y: b.m.Height - 1})
	if far.X, far.Y = far.X+0.5, far.Y+0.5; g.IsHex() {
		far.X, far.Y = far.X+1, far.Y+1
	}
	if e.From == e.To || max(e.From.X, e.To.X) < 0 || min(e.From.X, e.To.X) > far.X || max(e.From.Y, e.To.Y) < 0 || min(e.From.Y, e.To.Y) > far.Y {
		return nil
	}
	return b.edge(excerpt{}, e)
}

// note adds a note about a name, or with grid.Always about the file.
func (b *builder) note(when grid.When, name, format string, args ...any) {
	b.m.Notes = append(b.m.Notes, grid.Note{Text: source.Phrasef(format, args...), When: when, Name: name})
}

// rename is the option that gives a map's name a meaning.
func rename(from, to string) source.Option { return source.Flag("terrain").With("%s=%s", from, to) }

// Within returns an error that gives the bounds of m, unless c is on it.
func Within(m *grid.Map, c grid.Cell) error {
	if m.Contains(c) {
		return nil
	}
	last := grid.Cell{X: m.Origin.X + m.Width - 1, Y: m.Origin.Y + m.Height - 1}
	return fmt.Errorf("%v is off the map, whose cells run from %v to %v", c, m.Origin, last)
}
