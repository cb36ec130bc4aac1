package mapfile_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/mapfile"
)

const commented = `# The ford at dawn.
title Ford

map
  . . ~
  S E ~

legend
  ~ = water # waist deep
  S = road, place start
  E = , figure enemy
  u = unused

# Who is about.
figures
  ally = 0,0 1,0 # the twins

edges
  wall = 0,0 E
`

func TestRewrite(t *testing.T) {
	for _, c := range []struct {
		title, name, old string
		// to is the new map, as a sketch.
		to, want string
		lost     []string
	}{
		{title: "an unchanged sketch stays as it is", name: "a.sketch", old: commented, to: commented, want: commented},
		{
			title: "a sketch changes only where the map did", name: "a.sketch", old: commented,
			to: "title Ford\nmap\n~.~\nm.~\nelevation\n..2\n...\nlegend\n~ = water\nm = mud\nplaces\nstart = 0,1\nfigures\nally = 1,0\nedges\nwall = 0,0 E S\n",
			want: `# The ford at dawn.
title Ford

map
  ~ . ~
  m . ~

legend
  ~ = water # waist deep
  S = road, place start
  E = , figure enemy
  u = unused
  m = mud

# Who is about.
figures
  # the twins
  ally = 1,0

edges
  wall = 0,0 E
  wall = 0,0 S

elevation
  . . 2
  . . .

places
  start = 0,1
`,
		},
		{title: "a bare picture gains a heading", name: "a.sketch", old: "#.\n..\n", to: "map\n#m\n#.\nlegend\nm = mud", want: "map\n#m\n#.\n\nlegend\n  m = mud\n"},
		{title: "elevations keep their manner", name: "a.sketch", old: "map\n..\n..\nelevation\n12\n00\n", to: "map\n..\n..\nelevation\n13\n00", want: "map\n..\n..\nelevation\n13\n00\n"},
		{title: "a spreadsheet keeps its separator", name: "a.csv", old: "a;b\nb;a\n", to: "map\naa\nba\nelevation\n.1\n..", want: "a;a:1\nb;a\n"},
		{title: "a spreadsheet has no figures", name: "a.csv", old: "a,b\n", to: "map\nab\nfigures\nally = 0,0", want: "a,b\n", lost: []string{"the figures"}},
	} {
		t.Run(c.title, func(t *testing.T) {
			to, err := mapfile.Parse("to.sketch", []byte(c.to), grid.Unstated)
			if err != nil {
				t.Fatal(err)
			}
			got, lost, err := mapfile.Rewrite(c.name, c.old, to)
			if err != nil || got != c.want || !slices.Equal(lost, c.lost) {
				t.Errorf("got\n%s\nlosing %q, error %v; want\n%s\nlosing %q", got, lost, err, c.want, c.lost)
			}
		})
	}
	if _, _, err := mapfile.Rewrite("a.board", "size 1 1\n", &grid.Map{}); !errors.Is(err, mapfile.ErrReadOnly) {
		t.Errorf("rewriting a MegaMek board: %v", err)
	}
}
