package mapfile

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// foreignJSON says which format that is not read has these keys and what to use instead, or returns "".
func foreignJSON(has *jsonKeys) string {
	const viaEditor = "draw its walls in a map editor or a virtual tabletop, and export that as Universal VTT or as a Foundry VTT scene"
	switch {
	case bool(has.CellBit):
		return "this is a dungeon from donjon in JSON, which rulec does not read; download its TSV map instead"
	case bool(has.Rects):
		return "this is a One Page Dungeon by Watabou, which rulec does not read; import it into a map editor such as Dungeondraft, and export it as Universal VTT"
	case bool(has.Walls):
		return ""
	case bool(has.Floors):
		return "this is a house from Watabou's Dwellings, which rulec does not read; save it as a picture, " + viaEditor
	case bool(has.Features):
		return "this is GeoJSON, as Watabou's towns and villages are, which rulec does not read; save it as a picture, " + viaEditor
	case bool(has.Hexes):
		return "this is a hex map in JSON, as from Watabou's Perilous Shores, which rulec does not read; write its terrains in a spreadsheet, and save that as CSV"
	case bool(has.Tilesets):
		return "this is a map from Tiled, which rulec does not read; export its layer of terrain as CSV"
	default:
		return ""
	}
}

// foreignText does the same for a text that would pass for a sketch or a spreadsheet.
func foreignText(name, text string) string {
	const mostLines = 200
	var rows []string
	for line := range lines(text) {
		if isHeading(line.text()) || len(line.text()) > maxSketchLine {
			return ""
		}
		if !strings.HasPrefix(line.text(), "#") {
			rows = append(rows, line.text())
		}
		if len(rows) == mostLines {
			break
		}
	}
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case extension == ".csv" || extension == ".tsv":
		return ""
	case isTextMapper(rows):
		return "this is a Text Mapper map, which rulec does not read; write its terrains in a spreadsheet, with hex 0101 in the first cell " +
			"and 0102 below it, and save that as CSV"
	case isWesnoth(rows):
		return "this is a map for Battle for Wesnoth, which rulec does not read; save its rows of codes as CSV, with ^ changed to +, " +
			"read that in the layout even-q, and give the codes to the rules' terrains as aliases"
	default:
		return ""
	}
}

// isTextMapper looks for lines such as "0101 forest", which no row of a picture is.
func isTextMapper(rows []string) bool {
	return slices.ContainsFunc(rows, regexp.MustCompile(`^(-?\d\d){2,3}\s+"?\pL{3}[^,;]*$|^(-?\d+\.){1,2}-?\d+\s+\pL{3}`).MatchString)
}

// isWesnoth looks for rows of codes such as "Gg, Gs^Fp, 1 Kh", under a header of settings.
func isWesnoth(rows []string) bool {
	const code = `(\w+ )?[A-Z_][a-z\\|/]{1,3}(\^[A-Z_][\w\\|/]{0,3})?`
	row := regexp.MustCompile(`^` + code + `(\s*,\s*` + code + `)+$`)
	rows = slices.DeleteFunc(rows, func(row string) bool {
		return strings.HasPrefix(row, "border_size=") || strings.HasPrefix(row, "usage=")
	})
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(text string) bool { return !row.MatchString(text) })
}
