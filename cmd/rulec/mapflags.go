package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/place"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// mapFlags say where the mover is.
type mapFlags struct {
	path, from       string
	options          board.Options
	terrain, figures []string
}

func addMapFlags(cmd *cobra.Command) *mapFlags {
	f, flags := &mapFlags{}, cmd.Flags()
	flags.StringVar(&f.path, "map", "", "the map `file`: a sketch, CSV, TSV, Universal VTT, MegaMek board or Moving AI map (default: open ground)")
	flags.StringVar(&f.from, "from", "", "where the mover starts: `X,Y` or a place that the map names (default: its place \"start\")")
	flags.StringVar(&f.options.Layout, "layout", "", "the `layout` of hexes: odd-q (the default), even-q, odd-r or even-r")
	flags.BoolVar(&f.options.OpenDoors, "open-doors", false, "open every door")
	flags.StringArrayVar(&f.terrain, "terrain", nil, "read a map's `name=as` one of the ruleset's, such as woods=rough")
	flags.StringArrayVar(&f.figures, "figure", nil, "put another figure on the map: `kind@X,Y`, such as enemy@3,4 or enemy@3,4,size=2,reach=2")
	_ = cmd.RegisterFlagCompletionFunc("layout", cobra.FixedCompletions([]string{"odd-q", "even-q", "odd-r", "even-r"}, cobra.ShellCompDirectiveNoFileComp))
	return f
}

// given reports whether any flag speaks of a map.
func (f *mapFlags) given() bool {
	return f.path != "" || f.from != "" || f.options != board.Options{} || f.terrain != nil || f.figures != nil
}

// start reads the map and finds the mover. With no flag at all, its Map is nil.
func (f *mapFlags) start() (interp.Start, error) {
	if !f.given() {
		return interp.Start{}, nil
	}
	p, err := f.renamed()
	if err != nil {
		return interp.Start{}, err
	}
	return p.Start(board.Read)
}

// renamed is the place with the names that --terrain gives.
func (f *mapFlags) renamed() (*place.Place, error) {
	p := f.place()
	for pair := range strings.SplitSeq(strings.Join(f.terrain, ","), ",") {
		from, to, ok := strings.Cut(pair, "=")
		if !ok && pair != "" {
			return nil, fmt.Errorf("--terrain takes the map's name, = and the ruleset's, as in --terrain woods=rough; %q has no =", pair)
		} else if ok {
			p.Terrain[strings.TrimSpace(from)] = strings.TrimSpace(to)
		}
	}
	return p, nil
}

func (f *mapFlags) board() (*board.Map, error) { return f.place().Board(board.Read) }

func (f *mapFlags) place() *place.Place {
	return &place.Place{Map: f.path, From: f.from, Options: f.options, Figures: f.figures, Terrain: map[string]string{}}
}
