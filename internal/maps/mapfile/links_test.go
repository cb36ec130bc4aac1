package mapfile

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/maps/grid"
)

const (
	sampleFloors = "map\n...\n...\nplaces\ntop = 0,0\nlinks\nstairs = top <-> 2,1\nchute(3) = 1,0 <- 1,1 → 2,0\n"
	sampleAreas  = "areas\nAvon = city, at 0,0\nCold Gap = pass + fort:2, figure army, at 1.5,0\nDunn, at 3,1\n" +
		"links\navon <-> cold_gap -> Dunn\nrail(3) = Avon <-> Dunn\nedges\nriver = Avon/Cold Gap\n"
)

func TestLinksAndAreasAreReadAndWrittenBack(t *testing.T) {
	for text, want := range map[string][]string{
		sampleFloors: {"stairs = 0,0 <-> 2,1", "chute(3) = 1,1 -> 1,0", "chute(3) = 1,1 -> 2,0"},
		"areas\nCold Gap at 0,1\nInn at Esk @ 2,0\nDunn = city at 3,1": {"Cold Gap, at 0,1", "Inn at Esk, at 2,0", "Dunn = city, at 3,1"},
		sampleAreas: {
			"Avon = city, at 0,0", "Cold Gap = pass+fort:2, at 1.5,0", "Dunn, at 3,1",
			"Avon <-> Cold Gap", "Cold Gap -> Dunn", "rail(3) = Avon <-> Dunn",
		},
	} {
		m := mustParse(t, "a.sketch", text)
		written, lost := WriteSketch(m)
		for _, m := range []*grid.Map{m, mustParse(t, "b.sketch", written)} {
			if got := append(areaLines(m), linkLines(m)...); !slices.Equal(got, want) || lost != nil {
				t.Errorf("got %q, and lost %v\nwant %q", got, lost, want)
			}
		}
	}
}

func TestMistakesInLinksAndAreas(t *testing.T) {
	for text, want := range map[string]string{
		"map\n..\nlinks\n0,0 <-> 1,0":                        "4:1: write a link's name",
		"map\n..\nlinks\ns = 0,0 <-> 0,0":                    "4:13: a link leads from 0,0 to itself",
		"map\n..\nlinks\ns(0) = 0,0 -> 1,0":                  "4:1: a link's length",
		"map\n..\nlinks\ns = 0,0 <-> 1,0\ns(2) = 1,0 -> 0,0": "5:15: s already leads",
		"areas\nAvon\navon":                                  "3:1: there is already an area called Avon",
		"areas\nAvon\nDunn\nlinks\nAvon <-> Dun":             `5:10: there is no area "Dun"; did you mean Dunn?`,
		"areas\nAvon, at 1,1\nDunn":                          "3:1: say where to draw every area",
		"areas\nAvon\nDunn\nedges\nriver = Avon/Dunn":        "5:9: Avon and Dunn are not neighbours",
		"areas\nAvon\nDunn\nAvon <-> Dunn":                   "4:1: links go under a heading",
	} {
		if _, err := Parse("a.sketch", []byte(text), grid.Unstated); err == nil || !strings.HasPrefix(err.Error(), "a.sketch:"+want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}
