package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/render/testreport"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
)

func newTest(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test PATH...",
		Short: "Run the test blocks of rule files",
		Long: `Run the test blocks of rule files, of every rule file in folders, or of bundled
games. A variant runs its own tests, not its base's. A module's tests run in a game:
rulec test GAME --with MODULE runs them in place of the game's.`,
		Example: `  rulec test mygame.rule
  rulec test rules/ --cover
  rulec test rules/ --min-cover 90 --format junit > tests.xml`,
		Args:              needs("a rule file or a folder"),
		ValidArgsFunction: completeRules,
	}
	format, who := formatFlag(cmd, "junit"), addWithFlag(cmd)
	cover := cmd.Flags().Bool("cover", false, "list the clauses that no test exercised")
	least := cmd.Flags().Float64("min-cover", 0, "fail unless this `percent` of all clauses is exercised")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if !(*least >= 0 && *least <= 100) {
			return errors.New("--min-cover is a percentage, from 0 to 100")
		}
		names, err := rulefile.Find(args)
		if err != nil {
			return err
		}
		report := testreport.New(names, func(name string) (*interp.TestRun, error) { return a.job.Test(who.rules(name)) })
		var broken []error
		for _, b := range report.Broken {
			broken = append(broken, b.Err)
		}
		switch {
		case broken != nil && format.value != "junit":
			return errors.Join(broken...)
		case report.Passed+report.Failed == 0 && broken == nil:
			defer a.note(`no tests were found, so nothing was checked. Write one like this: test "a first step" { plan "walk"; expect legal }. A module's tests run with --with`)
		}
		if report.Cover < *least {
			defer a.note("the tests exercise %v%% of the clauses, and --min-cover asks for %v%%", report.Cover, *least)
		}
		err = a.answer(format, report, report.Failed == 0 && report.Cover >= *least, func(p *term.Printer) {
			if format.value == "junit" {
				_ = report.JUnit(a.out) // a.out keeps the error
			} else {
				report.Print(p, *cover || *least > 0)
			}
		})
		return cmp.Or(errors.Join(broken...), err)
	}
	return cmd
}
