package main

import (
	"errors"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/render/findings"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp/lint"
)

func newLint(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint PATH...",
		Short: "Find the broken cases in rule files, with a plan that shows each",
		Long: `Check rule files, every rule file in folders, or bundled games. Beyond syntax
and types, lint runs the rules over the values of their inputs, state and facts.
An error comes with a command that shows it. It exits 1 if there are errors.

To silence one finding, put "# lint:ignore CODE" on its line or the line above.
To turn a check off for a run, give --ignore CODE.`,
		Example: `  rulec lint mygame.rule
  rulec lint --strict --format github rules/
  rulec lint --explain free-movement`,
		ValidArgsFunction: completeRules,
	}
	format, who := formatFlag(cmd, "github", "sarif"), addWithFlag(cmd)
	strict := cmd.Flags().Bool("strict", false, "exit 1 on warnings too")
	code := cmd.Flags().String("explain", "", "give the reason for a `code`, with a wrong and a right example")
	_ = cmd.RegisterFlagCompletionFunc("explain", completeCodes)
	ignore := cmd.Flags().StringSlice("ignore", nil, "turn off the check with this `code`; may be repeated")
	_ = cmd.RegisterFlagCompletionFunc("ignore", completeCodes)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("explain") {
			return a.explain(*code, format, args)
		}
		if err := needs("a rule file or a folder")(cmd, args); err != nil {
			return err
		}
		if err := (lint.Options{Ignore: *ignore}).Validate(); err != nil {
			return err
		}
		defer runtime.KeepAlive(headroom())
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		files, err := rulefile.Find(args)
		if err != nil {
			return err
		}
		report, err := findings.Run(ctx, files, func(file string) (*lint.Report, error) { return a.job.Lint(ctx, who.rules(file), *ignore...) })
		if err != nil {
			return err
		}
		report.Folder, _ = os.Getwd() // without it, whole paths stay whole
		return a.answer(format, report, report.Clean(*strict), func(p *term.Printer) {
			switch format.value {
			case "github":
				report.GitHub(a.out)
			case "sarif":
				_ = a.writeJSON(report.SARIF(buildVersion())) // a.out keeps the error
			default:
				report.Print(p)
			}
		})
	}
	return cmd
}

func (a *app) explain(code string, format *choice, args []string) error {
	if len(args) > 0 || format.value != "text" && format.value != "json" {
		return errors.New("--explain takes one code and no files, and writes text or json")
	}
	e, err := lint.Explain(code)
	if err != nil {
		return err
	}
	return a.answer(format, e, true, func(p *term.Printer) { findings.Explain(p, e) })
}

func completeCodes(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var codes []cobra.Completion
	for _, e := range lint.Explanations() {
		codes = append(codes, cobra.CompletionWithDesc(e.Code, e.Summary))
	}
	return codes, cobra.ShellCompDirectiveNoFileComp
}
