package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/scene"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/service"
)

func newReach(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reach RULES [name=value ...]",
		Short: "Show where a mover can get to",
		Long: `Show every cell in which the mover can legally end a turn, with the cost of the
best route there, or with --likeliest its chance. Without --map, the ground is open.`,
		Example: `  rulec reach sweat
  rulec reach powersuit --map examples/maps/powersuit.sketch jets=2 -o reach.png
  rulec reach fifth --from 0,0 --figure enemy@2,0 --moves walk --safe
  rulec reach gridiron --map examples/maps/gridiron.sketch --likeliest -o odds.png`,
		Args:              needs(rulesWord),
		ValidArgsFunction: completeQuery(outline.Words{}),
	}
	format, flags, file, who := formatFlag(cmd), addSearchFlags(cmd), addPictureFlag(cmd), addMoverFlags(cmd)
	turns := cmd.Flags().Int("turns", 1, "how many `turns` the mover may take")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *turns < 1 {
			return errors.New("--turns must be at least 1")
		}
		search, err := flags.search()
		if err != nil {
			return err
		}
		reach, setup, err := a.job.Reach(cmd.Context(), service.Reach{Mover: who.mover(args...), Turns: *turns, Search: search})
		if err != nil {
			return err
		}
		var s *picture.Scene
		if format.value == "text" || *file != "" {
			if s, err = scene.Reach(setup.Rules, setup.Query, reach); err == nil {
				err = a.savePicture(s, *file)
			}
		}
		if err != nil {
			return err
		}
		return a.answer(format, reach, reach.Len() > 0, func(p *term.Printer) {
			p.Printf("%s\n\n", s.Subtitle)
			a.draw(s)
			a.noteFacing(setup, s)
		})
	}
	return cmd
}
