package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTheAPIOnlyGrows(t *testing.T) {
	now, err := list("../..")
	if err != nil {
		t.Fatal(err)
	}
	releases, _ := filepath.Glob("released/*.txt")
	if releases == nil {
		t.Fatal("no release is listed")
	}
	for _, release := range releases {
		data, err := os.ReadFile(release)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if line = strings.TrimSpace(line); !slices.Contains(now, line) {
				t.Errorf("gone or changed since %s: %s", release, line)
			}
		}
	}
}

func TestAChangeBehindAnAliasIsSeen(t *testing.T) {
	listOf := func(folder, cell string) []string {
		dir := t.TempDir()
		for name, text := range map[string]string{
			"go.mod":                       "module example.com/m\ngo 1.26",
			"internal/" + folder + "/a.go": "package inner\ntype Cell struct{ " + cell + " }",
			"p/p.go":                       "package p\nimport inner \"example.com/m/internal/" + folder + "\"\ntype Cell = inner.Cell\nfunc At(x int) (c inner.Cell) { return }",
		} {
			name = filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		lines, err := list(dir)
		if err != nil {
			t.Fatal(err)
		}
		return lines
	}
	want := []string{"p.At func(int) p.Cell", "p.Cell comparable", "p.Cell field X int", "p.Cell struct"}
	if got := listOf("moved", "X int"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	want = []string{"p.At func(int) p.Cell", "p.Cell field X []int", "p.Cell struct"}
	if got := listOf("grid", "X []int"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
