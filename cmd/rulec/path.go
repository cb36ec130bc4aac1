package main

import (
	"errors"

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
least from each pool in their declared order. "rulec cost" replays its plan.
With --where, --to may be left out, and any cell will do.`,
		Example: `  rulec path powersuit --map examples/maps/powersuit.sketch --from start --to goal
  rulec path sweat --from 0,0 --to 9,3 --minimize sweat --explain
  rulec path wargame --map examples/maps/wargame.sketch -o route.svg
  rulec path gridiron --map examples/maps/gridiron.sketch --to "end zone" --turns 1 --likeliest`,
		Args:              needs(rulesWord),
		ValidArgsFunction: completeQuery(outline.Words{}),
	}
	format, flags, file, who := formatFlag(cmd), addSearchFlags(cmd), addPictureFlag(cmd), addMoverFlags(cmd)
	to := cmd.Flags().String("to", "", "where to go: `X,Y` or a place that the map names (default: its place \"goal\")")
	minimize := cmd.Flags().String("minimize", "", "have the least of this `pool` or effect, before the fewest turns")
	turns := cmd.Flags().Int("turns", 0, "take at most so many `turns` (default: any number)")
	explain := cmd.Flags().Bool("explain", false, "price each step of the route, with the file and line of every number")
	_ = cmd.RegisterFlagCompletionFunc("minimize", completeNames(func(r *ir.Ruleset) []string { return append(ir.Names(r.Pools), r.Effects()...) }))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *turns < 1 && cmd.Flags().Changed("turns") {
			return errors.New("--turns must be at least 1")
		}
		search, err := flags.search()
		if err != nil {
			return err
		}
		route, setup, err := a.job.Path(cmd.Context(), service.Path{Mover: who.mover(args...), To: *to, Turns: *turns, Minimize: *minimize, Search: search})
		if err != nil {
			return err
		}
		var s *picture.Scene
		var replay *interp.Answer
		if format.value == "text" || *file != "" {
			if route.Found && (*explain || route.Risky) {
				replay, err = setup.Replay(route, *explain)
			}
			if err == nil {
				s, err = scene.Route(setup.Rules, setup.Query, route, replay)
			}
			if err == nil {
				err = a.savePicture(s, *file)
			}
		}
		if err != nil {
			return err
		}
		return a.answer(format, route, route.Found, func(p *term.Printer) {
			p.Printf("%s\n\n", s.Subtitle)
			a.draw(s)
			p.Printf("\n")
			if p.Route(route, setup.Query.Map); *explain && replay != nil {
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
