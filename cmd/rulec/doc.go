package main

import (
	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/service"
)

func newDoc(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doc RULES [name=value ...]",
		Short: "Write a handout for players, in Markdown or as a page to print",
		Long: `Write a handout for players: what each move costs on each terrain, phases and
budgets, modifiers and restrictions in plain words, tables, and the tests as
worked examples.

--as or name=value makes it one character's own sheet: those numbers are worked
in, and the rules that cannot apply are left out. --roster alone gives a sheet
for each of its rows.`,
		Example: `  rulec doc sweat
  rulec doc powersuit -o handout.html
  rulec doc fifth speed=25 strength=16 fly_speed=0 --no-examples --format html`,
		Args:              needs(rulesWord),
		ValidArgsFunction: completeQuery(outline.Words{}),
	}
	to := addOutputFlags(cmd, map[string]string{".md": "markdown", ".html": "html", ".htm": "html", ".json": "json"}, "markdown", "html", "json", "text")
	var request service.Doc
	who := addMoverFlags(cmd)
	cmd.Flags().BoolVar(&request.NoExamples, "no-examples", false, "leave out the worked examples")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		format, err := to.format()
		if err != nil {
			return err
		}
		request.Mover = who.mover(args...)
		h, err := a.job.Doc(request)
		switch {
		case err != nil:
			return err
		case format == "json" && (request.Roster == "" || request.As != ""):
			return to.writeJSON(a, h[0])
		case format == "json":
			return to.writeJSON(a, map[string]any{"sheets": h})
		case format == "html":
			return to.write(a, h.HTML())
		}
		return to.write(a, h.Markdown())
	}
	return cmd
}
