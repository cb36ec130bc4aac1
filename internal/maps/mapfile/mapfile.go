// Package mapfile reads maps in every format that rulec knows, and writes sketches and CSV. It
// keeps names as they are written and knows no ruleset. Start at [Parse].
package mapfile

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// The limits of a map. docs/limits.md lists them.
const (
	MaxBytes      = 128 << 20 // of Universal VTT, which holds an image
	maxTextBytes  = 32 << 20  // of the rest
	maxLines      = 1_000_000
	MaxSide       = 4096
	MaxFigures    = 10_000
	maxTiles      = 65_535
	maxLabels     = 32  // in one cell
	maxCellText   = 500 // bytes
	maxElevation  = 1_000_000
	maxEdgeLength = 4_000_000 // of all edges together, in cells
	maxPlaces     = 10_000
	MaxLinks      = 200_000
	maxAreas      = 65_535
	maxFigureSize = 8
	maxReach      = 100
)

// A Format is a kind of map file.
type Format uint8

// The formats.
const (
	Sketch Format = iota
	CSV
	JSON // Universal VTT, or a Foundry VTT scene
	MegaMek
	MovingAI
)

// Parse reads a map. layout is the geometry that the user asked for, or Unstated; it is an error
// if the file has another. The error is a *source.Diagnostic.
func Parse(name string, data []byte, layout grid.Geometry) (*grid.Map, error) {
	b := &builder{m: &grid.Map{Name: name, Geometry: layout}}
	if len(data) > MaxBytes {
		return nil, b.tooLarge(excerpt{}, "%v", source.TooLarge(MaxBytes))
	}
	if len(data) > largeImage && Detect(name, string(data[:1024])) == JSON {
		data, b.m.Image = liftImage(data)
	}
	if len(data) > maxTextBytes {
		return nil, b.tooLarge(excerpt{}, "%v, not counting a sound image in it", source.TooLarge(maxTextBytes))
	}
	text, err := source.Decode(data)
	switch {
	case isWorkbook(data):
		return nil, b.fail(excerpt{}, "this is a workbook or an archive; save the sheet with the map as CSV")
	case errors.Is(err, source.ErrBinary):
		return nil, b.fail(excerpt{}, "this is not a text file; a map is a .sketch, .csv, .tsv, .dd2vtt, .json, .board or .map file")
	case err != nil:
		return nil, b.fail(excerpt{}, "%v", err)
	case trim(text) == "":
		return nil, b.fail(excerpt{}, "this map is empty")
	case strings.HasPrefix(text, "<?xml"):
		return nil, b.fail(excerpt{}, "this is XML; export the map as CSV, or as Universal VTT")
	case strings.EqualFold(filepath.Ext(name), ".rule"):
		return nil, b.fail(excerpt{}, "this is a rule file, not a map")
	}
	text = plainBreaks(text)
	format := Detect(name, text)
	if format != JSON && strings.Count(text, "\n") > maxLines {
		return nil, b.tooLarge(excerpt{}, "this file has more than the limit of %d lines", maxLines)
	}
	read := [...]func(*builder, string) error{readSketch, readCSV, readJSON, readMegaMek, readMovingAI}[format]
	err = read(b, text)
	if format == Sketch || format == CSV {
		b.m.Foreign = foreignText(name, text)
	}
	switch {
	case err == nil:
		return b.m, nil
	case b.m.Foreign != "":
		return nil, b.fail(excerpt{}, "%s", b.m.Foreign)
	default:
		return nil, err
	}
}

// plainBreaks makes every line break LF.
func plainBreaks(text string) string {
	for _, lineBreak := range []string{"\r\r\n", "\r\n", "\r"} {
		text = strings.ReplaceAll(text, lineBreak, "\n")
	}
	return strings.TrimSuffix(text, "\x1a") // the end-of-file mark of DOS
}

// Detect tells a map's format by its extension or, where that leaves it open, by how it begins.
func Detect(name, text string) Format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".sketch":
		return Sketch
	case ".csv", ".tsv", ".tab":
		return CSV
	case ".dd2vtt", ".df2vtt", ".uvtt", ".json":
		return JSON
	case ".board":
		return MegaMek
	}
	head := strings.ToLower(trim(text[:min(len(text), 1<<16)]))
	if rest, ok := strings.CutPrefix(head, "{"); ok && strings.HasPrefix(trim(rest), `"`) {
		return JSON
	}
	for line := range lines(head) {
		word, rest := firstWord(line.text())
		switch {
		case rest != "" && (word == "type" || word == "height" || word == "width"):
			return MovingAI
		case rest != "" && (word == "size" || word == "hex"):
			return MegaMek
		case isHeading(line.text()) && (!isNewerHeading(line.text()) || hasArrow(text)):
			return Sketch
		}
	}
	if strings.ContainsAny(head, ",;\t") && !strings.EqualFold(filepath.Ext(name), ".map") {
		return CSV
	}
	return Sketch
}
