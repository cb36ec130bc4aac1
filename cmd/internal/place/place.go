// Package place finds a mover and its goal on a map, from the words that a query gives for them.
// Call [Place.Start].
package place

import (
	"errors"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// A Place says where a mover is.
type Place struct {
	// Map is a file's path, or empty for open ground.
	Map string
	// From is X,Y or a place that the map names. Empty is the map's place "start", or 0,0 on open ground.
	From    string
	Options board.Options
	Terrain map[string]string
	// Figures are written as enemy@3,4.
	Figures []string
}

// A Reader is board.Read, or something that remembers its maps.
type Reader func(path string, o board.Options) (*board.Map, error)

// Start gets the map from read, and finds the mover on it.
func (p *Place) Start(read Reader) (start interp.Start, err error) {
	start.Terrain = p.Terrain
	start.Map, err = p.Board(read)
	switch {
	case err != nil:
	case p.From != "":
		start.From, err = start.Map.Find(p.From)
	case p.Map != "":
		if start.From, err = start.Map.Find("start"); err != nil {
			err = errors.New("say where the mover starts with --from X,Y: its column and row, counted from 0 at the top left")
		}
	}
	return start, err
}

// Board gets the map from read, and puts the figures on it.
func (p *Place) Board(read Reader) (m *board.Map, err error) {
	if p.Map == "" {
		m, err = board.OpenGround(p.Options)
	} else {
		m, err = read(p.Map, p.Options)
	}
	if err != nil || len(p.Figures) == 0 {
		return m, err
	}
	figures := make([]board.Figure, len(p.Figures))
	for i, text := range p.Figures {
		if figures[i], err = board.ParseFigure(text); err != nil {
			return nil, err
		}
	}
	return m.With(figures...)
}

// Goal finds X,Y or a named place on a map, which is nil for open ground. Empty is the map's place "goal".
func Goal(m *board.Map, to string) (c board.Cell, err error) {
	switch {
	case m != nil && to != "":
		return m.Find(to)
	case to != "":
		return board.ParseCell(to)
	case m != nil:
		if c, err = m.Find("goal"); err == nil {
			return c, nil
		}
	}
	return c, errors.New("say where to go with --to X,Y: the column and row, counted from 0 at the top left")
}
