package mapfile

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
)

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

// vttFile is the part of Universal VTT that bears on movement.
type vttFile struct {
	Resolution struct {
		Origin grid.Point `json:"map_origin"`
		Size   vttPoint   `json:"map_size"`
	} `json:"resolution"`
	Walls   [][]vttPoint    `json:"line_of_sight"`
	Objects json.RawMessage `json:"objects_line_of_sight"`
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
	var file vttFile
	if err := decodeJSON(b, text, "Universal VTT file", &file); err != nil {
		return err
	}
	size, origin := file.Resolution.Size, file.Resolution.Origin
	if !size.complete() {
		return b.fail(excerpt{}, "a Universal VTT file gives x and y in resolution.map_size, and this one does not")
	}
	cells := func(v float64) int { return int(math.Ceil(min(max(v, -MaxSide), 2*MaxSide) - 1e-6)) }
	m, sizeAt := b.m, excerptAt(text, strings.Index(text, `"map_size"`))
	m.Width, m.Height, m.ImageEnd = cells(*size.X), cells(*size.Y), grid.Point{X: *size.X, Y: *size.Y}
	if err := b.checkSize(sizeAt, m.Width, m.Height); err != nil {
		return err
	}
	m.Tiles = []grid.Tile{{Count: m.Width * m.Height, First: b.place(excerpt{})}}
	if err := vttPolylines(b, origin, file.Walls, grid.Label{Name: grid.Wall, Level: 1}); err != nil {
		return err
	}
	for i, portal := range file.Portals {
		if len(portal.Bounds) != 2 {
			return b.fail(excerpt{}, "door %d in portals has %d bounds, not the 2 ends of a door", i+1, len(portal.Bounds))
		}
		e := grid.Edge{Label: grid.Label{Name: grid.Door, Level: 1}}
		if portal.Closed != nil && !*portal.Closed {
			e.Name, e.Optional, e.Open = grid.Opening, true, true
		}
		if err := vttPolyline(b, origin, portal.Bounds, e, i); err != nil {
			return err
		}
	}
	b.note(grid.Crossed, grid.Opening, "the way leads through an open portal, which may be an arch, an open door or a window; "+
		"if this map's are windows, give %v", rename(grid.Opening, grid.Wall))
	vttObjects(b, origin, file.Objects)
	return vttImage(b, text, file.Image)
}

// vttObjects adds the outlines of objects. Most questions do without them, so a fault in them is only a note.
func vttObjects(b *builder, origin grid.Point, data json.RawMessage) {
	const name = "object"
	if data == nil {
		return
	}
	var outlines [][]vttPoint
	before := len(b.m.Edges)
	if json.Unmarshal(data, &outlines) != nil || vttPolylines(b, origin, outlines, grid.Label{Name: name, Level: 1, Optional: true}) != nil {
		b.m.Edges = b.m.Edges[:before]
		b.note(grid.Always, "", "the outlines in objects_line_of_sight are damaged or past the limits on edges, and are left out")
		return
	}
	b.note(grid.Crossed, name, "the way leads through the outline of an object, which the file says only blocks sight; "+
		"if objects block movement too, give %v", rename(name, grid.Wall))
}

// vttImage decodes the image. One that is given by name is never opened, since a stranger's map could name any file.
func vttImage(b *builder, text, image string) (err error) {
	const longestName = 4096
	_, data, inline := strings.Cut(image, base64Mark)
	if !inline {
		data = image
	}
	if data == "" {
		return nil
	}
	// Base64 has none of these characters.
	if name := trim(data); !inline && len(data) <= longestName && strings.ContainsAny(name, `.:\ _-`) {
		if b.m.ImageFile = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")); !filepath.IsAbs(b.m.ImageFile) {
			b.m.ImageFile = filepath.Join(filepath.Dir(b.m.Name), b.m.ImageFile)
		}
		return nil
	}
	if b.m.Image, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(data, "=\r\n ")); err != nil {
		return b.fail(excerptAt(text, strings.Index(text, `"image"`)), "the image is damaged (%v); export the map again", err)
	}
	return nil
}

func vttPolylines(b *builder, origin grid.Point, lines [][]vttPoint, label grid.Label) error {
	for i, points := range lines {
		if err := vttPolyline(b, origin, points, grid.Edge{Label: label}, i); err != nil {
			return err
		}
	}
	return nil
}

// vttPolyline adds an edge like e from each point to the next.
func vttPolyline(b *builder, origin grid.Point, points []vttPoint, e grid.Edge, index int) error {
	for i, p := range points {
		if !p.complete() {
			return b.fail(excerpt{}, "point %d of %s %d lacks its x or y", i+1, e.Name, index+1)
		}
		if e.From, e.To = e.To, (grid.Point{X: *p.X - origin.X, Y: *p.Y - origin.Y}); i == 0 {
			continue
		}
		if err := b.segment(e); err != nil {
			return err
		}
	}
	return nil
}
