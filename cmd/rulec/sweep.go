package main

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/service"
)

func newSweep(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep RULES... name=LOW..HIGH [name=value ...]",
		Short: "Show how reach, or a plan's cost, changes with an input",
		Long: `For each value of one input, and each ruleset, show how far a mover gets and how
many cells it reaches or, with --plan, what a plan costs and its chance. --to adds the
best chance of getting to a place.

The values are a range (MA=4..12, "MA=4..12 step 2"), a list (weather=fair,bad),
or all that the input may take (weather=..). Where games call it differently,
give each name: MA,Move=4..12.

Without such an input, it ranks the rows of --roster, or the profiles of the rules.`,
		Example: `  rulec sweep powersuit MA=4..12
  rulec sweep fifth fifth_diagonals speed=20..40 -o speed.svg
  rulec sweep sweat sweat_gritty flop_speed=1..4 --plan "walk x4" --format csv
  rulec sweep gridiron agility=.. --map examples/maps/gridiron.sketch --to "end zone"`,
		Args:              needs(rulesWord),
		ValidArgsFunction: completeQuery(outline.Words{}),
	}
	to := addOutputFlags(cmd, map[string]string{".txt": "text", ".json": "json", ".csv": "csv", ".svg": "svg"}, "text", "json", "csv", "svg")
	flags, who := addSearchFlags(cmd), addMoverFlags(cmd)
	turns := cmd.Flags().Int("turns", 1, "how many `turns` the mover may take")
	plan := cmd.Flags().String("plan", "", "price this `plan`, in place of a search")
	goal := cmd.Flags().String("to", "", "also give the best chance of getting to `X,Y`, or to a place that the map names")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		format, err := to.format()
		changed := cmd.Flags().Changed
		rules, settings := splitSweep(args, who)
		switch {
		case err != nil:
			return err
		case len(rules) == 0:
			return needs(rulesWord)(cmd, nil)
		case *turns < 1:
			return errors.New("--turns must be at least 1")
		case changed("plan") && strings.TrimSpace(*plan) == "":
			return errors.New("--plan needs a plan, such as the name of a move")
		case changed("plan") && slices.ContainsFunc([]string{"turns", "moves", "safe", "likeliest", "where", "to"}, changed):
			return errors.New("--turns, --moves, --safe, --likeliest, --where and --to shape a search, so they do not go with --plan")
		case changed("likeliest") && *goal == "":
			return errors.New("a sweep gives one chance for each value, so say of what: add --to X,Y, or give a --plan")
		}
		search, err := flags.search()
		if err != nil {
			return err
		}
		result, err := a.job.Sweep(cmd.Context(), service.Sweep{Rules: rules, Settings: settings, Cast: who.cast, Turns: *turns, Search: search, Plan: *plan, To: *goal})
		if err != nil {
			return err
		}
		for _, note := range result.Notes {
			a.note("%s", note)
		}
		switch format {
		case "json":
			return to.writeJSON(a, result)
		case "csv":
			return to.write(a, result.CSV())
		case "svg":
			return to.write(a, result.SVG())
		}
		var table bytes.Buffer
		result.Print(&term.Printer{W: &table, Color: to.file == "" && a.colours(a.stdout)})
		return to.write(a, table.Bytes())
	}
	return cmd
}

// splitSweep parts rulesets from settings, and joins an unquoted "step 2" to its range.
func splitSweep(args []string, who *moverFlags) (rules []service.Rules, settings []string) {
	for i := 0; i < len(args); i++ {
		word := args[i]
		if _, err := os.Stat(word); err == nil || !strings.Contains(word, "=") {
			rules = append(rules, who.rules(word))
			continue
		}
		if service.IsRange(word) && i+2 < len(args) && args[i+1] == "step" {
			word, i = strings.Join(args[i:i+3], " "), i+2
		}
		settings = append(settings, word)
	}
	return rules, settings
}
