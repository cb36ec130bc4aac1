package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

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
func (f *mapFlags) start() (start interp.Start, err error) {
	if !f.given() {
		return start, nil
	}
	if start.Map, err = f.board(); err != nil {
		return start, err
	}
	start.Terrain = map[string]string{}
	for pair := range strings.SplitSeq(strings.Join(f.terrain, ","), ",") {
		from, to, ok := strings.Cut(pair, "=")
		if !ok && pair != "" {
			return start, fmt.Errorf("--terrain takes the map's name, = and the ruleset's, as in --terrain woods=rough; %q has no =", pair)
		} else if ok {
			start.Terrain[strings.TrimSpace(from)] = strings.TrimSpace(to)
		}
	}
	if f.from != "" {
		start.From, err = start.Map.Find(f.from)
	} else if f.path != "" {
		if start.From, err = start.Map.Find("start"); err != nil {
			err = errors.New("say where the mover starts with --from X,Y: its column and row, counted from 0 at the top left")
		}
	}
	return start, err
}

func (f *mapFlags) board() (m *board.Map, err error) {
	if f.path == "" {
		m, err = board.OpenGround(f.options)
	} else {
		m, err = board.Read(f.path, f.options)
	}
	if err != nil || f.figures == nil {
		return m, err
	}
	figures := make([]board.Figure, len(f.figures))
	for i, text := range f.figures {
		if figures[i], err = board.ParseFigure(text); err != nil {
			return nil, err
		}
	}
	return m.With(figures...)
}
