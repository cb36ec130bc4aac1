package board

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

const hut = "map\n...\n...\nplaces\ncamp = 2,1\nedges\ndoor = 0,0 E\nwall = 0,1 E\n"

func parse(t *testing.T, o Options) *Map {
	t.Helper()
	m, err := Parse("hut.sketch", []byte(hut), o)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func ExampleParse() {
	m, err := Parse("ford.csv", []byte("clear,water,clear\nclear,water,rough:1\n"), Options{Layout: "odd-r"})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(m.Size())
	_, err = m.Find("3,0")
	fmt.Println(err)
	// Output:
	// 3 2
	// ford.csv: 3,0 is off the map, whose cells run from 0,0 to 2,1
}

func TestFind(t *testing.T) {
	m := parse(t, Options{})
	for place, want := range map[string]string{
		"1,0": "1,0 <nil>", "(1, 1)": "1,1 <nil>", "CAMP": "2,1 <nil>", "-1,0": "off the map",
		"cmap": "did you mean camp?", "tower": "a cell such as 3,4, or camp", "1,0,0": "no place",
	} {
		if got := fmt.Sprintln(m.Find(place)); !strings.Contains(got, want) {
			t.Errorf("%q: %s, want %s", place, got, want)
		}
	}
}

func TestOptions(t *testing.T) {
	m := parse(t, Options{OpenDoors: true, Layout: "Odd_R"}).open()
	if !m.Edges[0].Open || m.Edges[1].Open || m.Geometry != grid.OddR {
		t.Errorf("%v %+v", m.Geometry, m.Edges)
	}
	if _, err := Parse("a.csv", []byte("a"), Options{Layout: "hexes"}); err == nil {
		t.Error("took an unknown layout")
	}
	_, err := Read(filepath.Join(t.TempDir(), "none.csv"), Options{})
	if d, ok := errors.AsType[*source.Diagnostic](err); !ok || filepath.Base(d.File) != "none.csv" {
		t.Errorf("a missing file: %v", err)
	}
}

func TestFigures(t *testing.T) {
	m := parse(t, Options{})
	for text, want := range map[string]string{
		"enemy@1,1": "enemy 1,1 -1 -1", "ogre@0,0,size=2,reach=3": "ogre 0,0 2 3", "ally@1, 0, reach=0": "ally 1,0 -1 0",
		"enemy": "not a figure", "enemy@a,b": "not a cell", "enemy@1,1,size=0": "size=N", "enemy@1,1,reach=101": "limit of 100",
		"enemy@3,0": "off the map",
	} {
		f, err := ParseFigure(text)
		with := m
		if err == nil {
			with, err = m.With(f)
		}
		got := fmt.Sprint(err)
		if err == nil {
			placed := with.open().Figures[0]
			got = fmt.Sprintln(placed.Kind, placed.At, placed.Size, placed.Reach)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
	if len(m.open().Figures) != 0 {
		t.Error("With changed the map")
	}
}
