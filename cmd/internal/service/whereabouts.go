package service

import (
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// Whereabouts say where a mover is. A request without one has no map at all.
type Whereabouts struct {
	// Map is a file, or empty for open ground.
	Map string `json:"map"`
	// From is X,Y or a place that the map names. Empty is the map's place "start", or 0,0 on open ground.
	From      string            `json:"from"`
	Layout    string            `json:"layout"`
	OpenDoors bool              `json:"open_doors"`
	Terrain   map[string]string `json:"terrain"`
	// Figures are written as enemy@3,4.
	Figures []string `json:"figures"`
	// Board, if not nil, takes the place of Map, Layout and OpenDoors, for a map that is in no file.
	Board *board.Map `json:"-"`
}

type mapKey struct {
	path    string
	options board.Options
}

// Map returns a place's map, with its figures.
func (j *Job) Map(p *Whereabouts) (m *board.Map, err error) {
	switch o := (board.Options{Layout: p.Layout, OpenDoors: p.OpenDoors}); {
	case p.Board != nil:
		m = p.Board
	case p.Map == "":
		m, err = board.OpenGround(o)
	default:
		m, err = j.readMap(p.Map, o)
	}
	if err != nil || len(p.Figures) == 0 {
		return m, err
	}
	figures, err := p.ParseFigures()
	if err != nil {
		return nil, err
	}
	return m.With(figures...)
}

// ParseFigures returns the figures that a place adds to its map.
func (p *Whereabouts) ParseFigures() (figures []board.Figure, err error) {
	figures = make([]board.Figure, len(p.Figures))
	for i, text := range p.Figures {
		if figures[i], err = board.ParseFigure(text); err != nil {
			return nil, err
		}
	}
	return figures, nil
}

func (j *Job) readMap(path string, options board.Options) (*board.Map, error) {
	m, err := j.maps.get(mapKey{path, options}, func(o *origin) (*board.Map, error) {
		o.changed = append(o.changed, j.files.Watch(path, mapfile.MaxBytes))
		data, err := j.files.Read(path, mapfile.MaxBytes)
		if err != nil {
			return nil, mapfile.Problem(source.Place{File: path}, "bad-map", "cannot read the map: %v", err)
		}
		m, err := board.Parse(path, data, options)
		if err == nil {
			const bytesInCell = 8
			width, height := m.Size()
			o.bytes = int64(len(data)) + bytesInCell*int64(width)*int64(height)
		}
		return m, err
	})
	if j.inputs[path] = true; err == nil && open(m).ImageFile != "" {
		j.inputs[open(m).ImageFile] = true
	}
	return m, err
}

func open(m *board.Map) *grid.Map { return grid.Open((*grid.Sealed)(m)) }

// start finds the mover. For no place, its Map is nil.
func (j *Job) start(p *Whereabouts) (start interp.Start, err error) {
	if p == nil {
		return start, nil
	}
	start.Terrain = p.Terrain
	start.Map, err = j.Map(p)
	switch {
	case err != nil:
	case p.From != "":
		start.From, err = start.Map.Find(p.From)
	case p.Map != "":
		if start.From, err = start.Map.Find("start"); err != nil && open(start.Map).Areas != nil {
			err = source.Phrasef("say in which area the mover starts with %v", source.Flag("from").With("NAME"))
		} else if err != nil {
			err = source.Phrasef("say where the mover starts with %v: its column and row, counted from 0 at the top left", source.Flag("from").With("X,Y"))
		}
	}
	return start, err
}

// goal finds X,Y or a named place on a map, which is nil for open ground. Empty is the map's place "goal".
func goal(m *board.Map, to string) (cells []board.Cell, err error) {
	switch {
	case m != nil && to != "":
		return m.FindAll(to)
	case to != "":
		c, err := board.ParseCell(to)
		return []board.Cell{c}, err
	case m != nil:
		if cells, err = m.FindAll("goal"); err == nil {
			return cells, nil
		} else if open(m).Areas != nil {
			return nil, source.Phrasef("say which area to go to with %v", source.Flag("to").With("NAME"))
		}
	}
	return nil, source.Phrasef("say where to go with %v: the column and row, counted from 0 at the top left", source.Flag("to").With("X,Y"))
}
