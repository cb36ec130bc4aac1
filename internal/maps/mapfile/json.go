package mapfile

import (
	"encoding/json"
	"errors"
	"strings"
)

// maxJSONValues keeps the decoder from making more of a file than the limit on edges could allow.
const maxJSONValues = 1_000_000

// present is true once it has been decoded from anything.
type present bool

// UnmarshalJSON implements json.Unmarshaler.
func (p *present) UnmarshalJSON([]byte) error {
	*p = true
	return nil
}

// jsonKeys are those that tell the formats in JSON apart.
type jsonKeys struct {
	Resolution, Walls, Grid, Width, Rects, Floors, Hexes, Features, Tilesets present

	LineOfSight present `json:"line_of_sight"`
	CellBit     present `json:"cell_bit"`
}

func readJSON(b *builder, text string) error {
	if strings.Count(text, ",") > maxJSONValues {
		return b.tooLarge(excerpt{}, "this file has more than the limit of %d values", maxJSONValues)
	}
	var has jsonKeys
	if err := decodeJSON(b, text, "Universal VTT file or Foundry VTT scene", &has); err != nil {
		return err
	}
	switch foreign := foreignJSON(&has); {
	case bool(has.Resolution || has.LineOfSight):
		return readVTT(b, text)
	case foreign != "":
		return b.fail(excerpt{}, "%s", foreign)
	case bool(has.Walls || has.Grid && has.Width):
		return readFoundry(b, text)
	default:
		return b.fail(excerpt{}, notAMap)
	}
}

const notAMap = "this is JSON, but neither a Universal VTT map nor a Foundry VTT scene; export the map as one of those, or as CSV"

// decodeJSON reads text as a file of some kind, and gives its errors their places.
func decodeJSON(b *builder, text, kind string, into any) error {
	err := json.Unmarshal([]byte(text), into)
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return b.fail(excerptAt(text, int(e.Offset)-1), "this is not a whole %s (%v); export the map again", kind, e)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Field != "" {
		value, _ := firstWord(e.Value)
		return b.fail(excerptAt(text, int(e.Offset)-1), "%s cannot hold this %s in a %s", e.Field, value, kind)
	}
	if err != nil {
		return b.fail(excerpt{}, notAMap)
	}
	return nil
}
