package service

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/lang"
)

// inMemory are files as a browser would have them.
type inMemory map[string]string

func (m inMemory) Rules(name string) (lang.Source, error) {
	data, err := m.Read(name, 0)
	return lang.Source{Name: name, Data: data}, err
}

func (m inMemory) Base(from, base string) (lang.Source, error) {
	return m.Rules(rulefile.BasePath(from, base))
}

func (m inMemory) Read(path string, _ int64) ([]byte, error) {
	if text, ok := m[path]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func (m inMemory) Watch(path string, _ int64) func() bool {
	was := m[path]
	return func() bool { return m[path] != was }
}

const base = "input speed: 0..9 = 2\nterrain a = 1\nterrain b = 2\npool p = speed\nmove go { cost = terrain.cost }"

func lane() inMemory {
	return inMemory{"base.rule": base, "variant.rule": `ruleset "V" extends "base.rule"`, "lane.csv": "a,a,b,a,a"}
}

func TestReachFollowsItsFilesAndItsRequest(t *testing.T) {
	files := lane()
	s := New(Options{Files: files, Reaches: 4})
	r := Reach{Mover: Mover{Rules: Rules{File: "variant.rule"}}, Search: Search{Whereabouts: &Whereabouts{Map: "lane.csv", From: "0,0"}}}
	for _, c := range []struct {
		title  string
		change func()
		cells  int
	}{
		{"as saved", func() {}, 2},
		{"another start", func() { r.From = "2,0" }, 5},
		{"a setting", func() { r.From, r.Settings = "0,0", []string{"speed=3"} }, 3},
		{"a new map", func() { files["lane.csv"] = "a,a,a,a,a" }, 4},
		{"a new base", func() { files["base.rule"] = strings.Replace(base, "a = 1", "a = 3", 1) }, 2},
		{"more turns", func() { r.Turns = 2 }, 3},
		{"unsaved text for a base that is gone", func() { delete(files, "base.rule"); r.Rules.Texts = map[string]string{"base.rule": base} }, 5},
	} {
		c.change()
		reach, _, err := s.Job().Reach(t.Context(), r)
		if err != nil || reach.Len() != c.cells {
			t.Fatalf("%s: want %d cells in %v (%v)", c.title, c.cells, reach, err)
		}
		job := s.Job()
		if again, _, _ := job.Reach(t.Context(), r); again != reach {
			t.Errorf("%s: the same question was searched again", c.title)
		}
		if want := []string{"base.rule", "lane.csv", "variant.rule"}; !slices.Equal(job.Inputs(), want) {
			t.Errorf("%s: the inputs of a remembered answer are %q", c.title, job.Inputs())
		}
	}
}
