package mapfile

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
)

// maxJSONValues keeps the decoder from making more of a file than the limit on edges could allow.
const maxJSONValues = 1_000_000

// largeImage is the length of an image's text from which it pays to lift it out.
const largeImage = 1 << 16

// liftImage decodes a large image straight from the file, and returns the file with that string
// emptied, so that the decoders of text and JSON do not each copy tens of megabytes. Whatever is
// unusual it leaves to them.
func liftImage(data []byte) (rest, image []byte) {
	const spaces = " \t\r\n"
	_, after, _ := bytes.Cut(data, []byte(`"image"`))
	after, colon := bytes.CutPrefix(bytes.TrimLeft(after, spaces), []byte(":"))
	after, quote := bytes.CutPrefix(bytes.TrimLeft(after, spaces), []byte(`"`))
	end := bytes.IndexByte(after, '"')
	if !colon || !quote || end < largeImage {
		return data, nil
	}
	text := after[:end]
	if i := bytes.Index(text[:100], []byte(base64Mark)); i >= 0 {
		text = text[i+len(base64Mark):]
	}
	if bytes.Contains(text, []byte(`\/`)) {
		text = bytes.ReplaceAll(text, []byte(`\/`), []byte("/"))
	}
	image, err := base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(text, "="))
	if err != nil {
		return data, nil
	}
	return slices.Concat(data[:len(data)-len(after)], after[end:]), image
}

// base64Mark ends the head of a data: URL, which some exporters write.
const base64Mark = ";base64,"

type vttPoint struct{ X, Y *float64 }

func (p vttPoint) complete() bool { return p.X != nil && p.Y != nil }

// vttFile is the part of Universal VTT that bears on movement. objects_line_of_sight stops only light.
type vttFile struct {
	Resolution struct {
		Origin grid.Point `json:"map_origin"`
		Size   vttPoint   `json:"map_size"`
	} `json:"resolution"`
	Walls   [][]vttPoint `json:"line_of_sight"`
	Portals []struct {
		Bounds []vttPoint `json:"bounds"`
		Closed *bool      `json:"closed"`
	} `json:"portals"`
	Image string `json:"image"`
}

func readVTT(b *builder, text string) error {
	if err := b.layout(excerpt{}, grid.Squares); err != nil {
		return err
	}
	file, err := decodeVTT(b, text)
	if err != nil {
		return err
	}
	size := file.Resolution.Size
	if !size.complete() {
		return b.fail(excerpt{}, "a Universal VTT file gives x and y in resolution.map_size, and this one does not")
	}
	cells := func(v float64) int { return int(math.Ceil(min(max(v, -MaxSide), 2*MaxSide) - 1e-6)) }
	m, sizeAt := b.m, excerptAt(text, strings.Index(text, `"map_size"`))
	m.Width, m.Height = cells(*size.X), cells(*size.Y)
	if err := b.checkSize(sizeAt, m.Width, m.Height); err != nil {
		return err
	}
	m.Tiles = []grid.Tile{{Count: m.Width * m.Height, First: b.place(excerpt{})}}
	for i, wall := range file.Walls {
		if err := vttPolyline(b, file.Resolution.Origin, wall, "wall", i, false); err != nil {
			return err
		}
	}
	for i, door := range file.Portals {
		if len(door.Bounds) != 2 {
			return b.fail(excerpt{}, "door %d in portals has %d bounds, not the 2 ends of a door", i+1, len(door.Bounds))
		}
		if err := vttPolyline(b, file.Resolution.Origin, door.Bounds, "door", i, door.Closed != nil && !*door.Closed); err != nil {
			return err
		}
	}
	if file.Image == "" {
		return nil
	}
	if _, data, ok := strings.Cut(file.Image, base64Mark); ok {
		file.Image = data
	}
	if m.Image, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(file.Image, "=\r\n ")); err != nil {
		return b.fail(excerptAt(text, strings.Index(text, `"image"`)), "the image is damaged (%v); export the map again", err)
	}
	return nil
}

func decodeVTT(b *builder, text string) (*vttFile, error) {
	if strings.Count(text, ",") > maxJSONValues {
		return nil, b.tooLarge(excerpt{}, "this file has more than the limit of %d values", maxJSONValues)
	}
	var file vttFile
	err := json.Unmarshal([]byte(text), &file)
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, b.fail(excerptAt(text, int(e.Offset)-1), "this is not a whole Universal VTT file (%v); export the map again", e)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Field != "" {
		kind, _ := firstWord(e.Value)
		return nil, b.fail(excerptAt(text, int(e.Offset)-1), "%s cannot hold this %s in a Universal VTT file", e.Field, kind)
	}
	if err != nil {
		return nil, b.fail(excerpt{}, "this is JSON, but not a Universal VTT map")
	}
	return &file, nil
}

// vttPolyline adds the parts of a line that have a length and come near the map.
func vttPolyline(b *builder, origin grid.Point, points []vttPoint, name string, index int, open bool) error {
	var from grid.Point
	for i, p := range points {
		if !p.complete() {
			return b.fail(excerpt{}, "point %d of %s %d lacks its x or y", i+1, name, index+1)
		}
		to := grid.Point{X: *p.X - origin.X, Y: *p.Y - origin.Y}
		outside := max(from.X, to.X) < 0 || min(from.X, to.X) > float64(b.m.Width) ||
			max(from.Y, to.Y) < 0 || min(from.Y, to.Y) > float64(b.m.Height)
		if i > 0 && from != to && !outside {
			if err := b.edge(excerpt{}, grid.Edge{Label: grid.Label{Name: name, Level: 1}, From: from, To: to, Open: open}); err != nil {
				return err
			}
		}
		from = to
	}
	return nil
}
