package web

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/maps/grid"
)

// changed reports whether a question's strokes leave its map other than it was.
func (w *Workbench) changed(q *question, strokes []stroke) bool {
	if len(strokes) == 0 {
		return false
	}
	// An empty stroke gives the original the form of a painted map.
	var texts [2]string
	for i, strokes := range [][]stroke{{{Paint: "raise"}}, strokes} {
		m, err := w.painted(&question{Rules: q.Rules, Map: q.Map, Strokes: strokes}, false)
		if err != nil {
			return true
		}
		texts[i] = fingerprint(m)
	}
	return texts[0] != texts[1]
}

// fingerprint is the same for two painted maps that play alike, in whichever order they list their things.
func fingerprint(m *grid.Map) string {
	var things []string
	for _, e := range m.Edges {
		things = append(things, fmt.Sprint(e.Label, side(e.Between), e.From, e.To, e.Open))
	}
	for _, f := range m.Figures {
		things = append(things, fmt.Sprint(f.Kind, f.At, f.Size, f.Reach))
	}
	for _, l := range m.Links {
		ends := [2]grid.Cell{l.From, l.To}
		if !l.OneWay {
			ends = side(ends)
		}
		things = append(things, fmt.Sprint(l.Label, ends, l.OneWay))
	}
	slices.Sort(things)
	// Painting lists tiles as they first occur, but may list one twice.
	var tiles []string
	first, numbers, cells := map[string]uint16{}, make([]uint16, len(m.Tiles)), make([]byte, 0, 2*len(m.Index))
	for i, t := range m.Tiles {
		text := fmt.Sprint(t.Elevation, t.Labels)
		if _, ok := first[text]; !ok {
			first[text], tiles = uint16(len(tiles)), append(tiles, text)
		}
		numbers[i] = first[text]
	}
	for _, tile := range m.Index {
		cells = binary.LittleEndian.AppendUint16(cells, numbers[tile])
	}
	return fmt.Sprint(service.DigestOf(things, m.Places, tiles), digest(cells))
}
