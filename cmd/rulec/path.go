package main

import (
	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/scene"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp"
)

func newPath(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "path RULES --to X,Y [name=value ...]",
		Short: "Find the best way to a cell",
		Long: `Find the best way to end a turn in a cell: in the fewest turns, and then for the
least from each pool in their declared order. "rulec cost" replays its plan.`,
		Example: `  rulec path powersuit --map examples/maps/powersuit.sketch --from start --to goal
  rulec path sweat --from 0,0 --to 9,3 --minimize sweat --explain
  rulec path wargame --map examples/maps/wargame.sketch -o route.svg`,
		Args:              needs(rulesWord),
		ValidArgsFunction: completeQuery(outline.Words{}),
	}
	format, flags, file := formatFlag(cmd), addSearchFlags(cmd), addPictureFlag(cmd)
	to := cmd.Flags().String("to", "", "where to go: `X,Y` or a place that the map names (default: its place \"goal\")")
	minimize := cmd.Flags().String("minimize", "", "spend the least from this `pool`, however many turns it takes")
	explain := cmd.Flags().Bool("explain", false, "price each step of the route, with the file and line of every number")
	_ = cmd.RegisterFlagCompletionFunc("minimize", completeNames(func(r *ir.Ruleset) []string { return ir.Names(r.Pools) }))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		search, err := flags.search()
		if err != nil {
			return err
		}
		route, setup, err := a.job.Path(cmd.Context(), service.Path{Mover: mover(args), To: *to, Minimize: *minimize, Search: search})
		if err != nil {
			return err
		}
		var s *picture.Scene
		if format.value == "text" || *file != "" {
			if s, err = scene.Route(setup.Rules, setup.Query, route); err == nil {
				err = a.savePicture(s, *file)
			}
		}
		var replay *interp.Answer
		if err == nil && format.value == "text" && route.Found && (*explain || route.Risky) {
			replay, err = setup.Replay(route, *explain)
		}
		if err != nil {
			return err
		}
		return a.answer(format, route, route.Found, func(p *term.Printer) {
			p.Printf("%s\n\n", s.Subtitle)
			a.draw(s)
			p.Printf("\n")
			if p.Route(route); *explain && replay != nil {
				p.Printf("\n")
				p.Answer(replay, true)
			} else if replay != nil {
				p.Risks(replay)
			}
			a.noteFacing(setup, s)
		})
	}
	return cmd
}
