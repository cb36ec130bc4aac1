package main

import (
	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/batch"
	"github.com/rulec/rulec/cmd/internal/host/disk"
	"github.com/rulec/rulec/cmd/internal/host/memcap"
	"github.com/rulec/rulec/cmd/internal/service"
)

func newBatch(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "batch",
		Short: "Answer a stream of JSON queries, for a bot or a virtual tabletop",
		Long: `Read one JSON query from each line of standard input, and write one line with its
answer as soon as that is ready. Rulesets and maps stay loaded until their files
change. A bad query gets a line with "error", and the rest go on.

"command" is cost, eval, reach, path or show, and the answer is that command's
JSON, with the query's "id". The other fields are rules, plan, expression, set,
map, from, to, layout, open_doors, terrain, figures, moves, safe, turns,
minimize and limit.`,
		Example: `  cat queries.jsonl | rulec batch
  echo '{"id": 1, "command": "cost", "rules": "sweat", "plan": "walk x3"}' | rulec batch
  echo '{"command": "reach", "rules": "powersuit", "set": {"MA": 4}}' | rulec batch`,
		Args:              needsOnly(0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if isTerminal(a.stdin) {
				a.note("type one JSON query on each line, and Ctrl-C to stop")
			}
			s := service.New(service.Options{Files: disk.Files{}, Guard: memcap.Search})
			return batch.Serve(cmd.Context(), s, a.stdin, a.stdout)
		},
	}
}
