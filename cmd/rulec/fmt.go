package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/host/safefile"
	"github.com/rulec/rulec/cmd/internal/render/fmtreport"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang"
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
		write, report := !*check && !*diffs, &fmtreport.Report{Changes: []fmtreport.Change{}}
		switch {
		case len(args) == 0 && isTerminal(a.stdin):
			return needs("a rule file or a folder")(cmd, args)
		case len(args) > 1 && slices.Contains(args, "-"):
			return errors.New("fmt takes either paths or - for stdin, not both")
		case len(args) > 0 && args[0] != "-":
			err = a.formatFiles(report, args, write)
		default:
			var text []byte
			if text, err = a.formatStdin(report); err == nil && write && format.value == "text" {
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

func (a *app) formatStdin(report *fmtreport.Report) ([]byte, error) {
	data, err := source.ReadAll(a.stdin, ir.MaxFileSize)
	if err != nil {
		return nil, fmt.Errorf("cannot read stdin: %w", err)
	}
	src := lang.Source{Name: "stdin", Data: data}
	formatted, err := lang.Format(src)
	if err == nil {
		report.Add(src, formatted)
		a.job.Proofread(src)
	}
	return formatted, err
}

// formatFiles goes on past a file that has syntax errors, which it leaves alone, and returns the errors of all.
func (a *app) formatFiles(report *fmtreport.Report, paths []string, write bool) error {
	files, err := rulefile.Find(paths)
	if err != nil {
		return err
	}
	var mistakes lang.Diagnostics
	for _, file := range files {
		src, err := rulefile.Open(file)
		if err != nil {
			return err
		} else if rulefile.IsBundled(src.Name) {
			return fmt.Errorf("%s is a bundled game, not a file to lay out", file)
		}
		formatted, err := lang.Format(src)
		if err == nil && report.Add(src, formatted) && write {
			err, src.Data = safefile.Write(file, formatted), formatted
		}
		if err == nil {
			a.job.Proofread(src)
		}
		if found, ok := errors.AsType[lang.Diagnostics](err); ok {
			mistakes = append(mistakes, found...)
		} else if err != nil {
			return err
		}
	}
	if mistakes != nil {
		return mistakes
	}
	return nil
}
