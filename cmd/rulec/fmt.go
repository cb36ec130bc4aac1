package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/reformat"
	"github.com/rulec/rulec/cmd/internal/render/term"
)

func newFmt(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fmt [PATH...]",
		Short: "Give rule files the canonical layout",
		Long: `Give rule files, or every rule file in folders, the canonical layout, in place,
and list those that changed. Comments stay where they are, and a file with a
syntax error is left alone. With no PATH, or with -, it reads stdin and writes
stdout.`,
		Example: `  rulec fmt mygame.rule
  rulec fmt --check rules/
  rulec fmt < mygame.rule`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"rule"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	format := formatFlag(cmd)
	check := cmd.Flags().Bool("check", false, "change nothing; list the files that would change, and exit 1 if there are any")
	diffs := cmd.Flags().Bool("diff", false, "like --check, but show the changes")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		write := !*check && !*diffs
		var report *reformat.Report
		switch {
		case len(args) == 0 && isTerminal(a.stdin):
			return needs("a rule file or a folder")(cmd, args)
		case len(args) > 1 && slices.Contains(args, "-"):
			return errors.New("fmt takes either paths or - for stdin, not both")
		case len(args) > 0 && args[0] != "-":
			report, err = reformat.Paths(args, write)
		default:
			var text []byte
			if text, report, err = reformat.Text("stdin", a.stdin); err == nil && write && format.value == "text" {
				_, err = a.out.Write(text)
				return err
			}
		}
		if err != nil {
			return err
		}
		return a.answer(format, report, write || len(report.Changes) == 0, func(p *term.Printer) { report.Print(p, *diffs) })
	}
	return cmd
}
