package main

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/service"
)

// mapFlags say where the mover is.
type mapFlags struct {
	raw service.Whereabouts
	// renames are name=as, several to a flag.
	renames []string
}

func addMapFlags(cmd *cobra.Command) *mapFlags {
	f, flags := &mapFlags{}, cmd.Flags()
	flags.StringVar(&f.raw.Map, "map", "", "the map `file`: a sketch, CSV, TSV, Universal VTT, Foundry scene, MegaMek board or Moving AI map (default: open ground)")
	flags.StringVar(&f.raw.From, "from", "", "where the mover starts: `X,Y` or a place that the map names (default: its place \"start\")")
	flags.StringVar(&f.raw.Layout, "layout", "", "the `layout` of hexes: odd-q (the default), even-q, odd-r or even-r")
	flags.BoolVar(&f.raw.OpenDoors, "open-doors", false, "open every door")
	flags.StringArrayVar(&f.renames, "terrain", nil, "read a map's `name=as` one of the ruleset's, such as woods=rough")
	flags.StringArrayVar(&f.raw.Figures, "figure", nil, "put another figure on the map: `kind@X,Y`, such as enemy@3,4 or enemy@3,4,size=2,reach=2")
	_ = cmd.RegisterFlagCompletionFunc("layout", cobra.FixedCompletions([]string{"odd-q", "even-q", "odd-r", "even-r"}, cobra.ShellCompDirectiveNoFileComp))
	return f
}

// given reports whether any flag speaks of a map.
func (f *mapFlags) given() bool { return f.renames != nil || !reflect.ValueOf(f.raw).IsZero() }

// place is nil unless some flag is given.
func (f *mapFlags) place() (*service.Whereabouts, error) {
	if !f.given() {
		return nil, nil
	}
	p := f.raw
	p.Terrain = map[string]string{}
	for pair := range strings.SplitSeq(strings.Join(f.renames, ","), ",") {
		from, to, ok := strings.Cut(pair, "=")
		if !ok && pair != "" {
			return nil, fmt.Errorf("--terrain takes the map's name, = and the ruleset's, as in --terrain woods=rough; %q has no =", pair)
		} else if ok {
			p.Terrain[strings.TrimSpace(from)] = strings.TrimSpace(to)
		}
	}
	return &p, nil
}
