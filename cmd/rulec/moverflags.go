package main

import (
	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
)

// moverFlags say by which rules, and for whom, a question is asked.
type moverFlags struct {
	with []string
	cast service.Cast
}

// addWithFlag adds only the flag that stacks rules.
func addWithFlag(cmd *cobra.Command) *moverFlags {
	f := &moverFlags{}
	cmd.Flags().StringArrayVar(&f.with, "with", nil, "add these `rules`, a module or a variant; may be repeated")
	_ = cmd.RegisterFlagCompletionFunc("with", func(_ *cobra.Command, _ []string, partial string) ([]string, cobra.ShellCompDirective) {
		return completeAmong(append(rulefile.Modules(), rulefile.Games()...), partial)
	})
	return f
}

func addMoverFlags(cmd *cobra.Command) *moverFlags {
	f := addWithFlag(cmd)
	cmd.Flags().StringVar(&f.cast.Roster, "roster", "", "take profiles from a CSV or TSV `file`")
	cmd.Flags().StringVar(&f.cast.As, "as", "", "take the values of the profile of this `name`")
	_ = cmd.MarkFlagFilename("roster", "csv", "tsv")
	_ = cmd.RegisterFlagCompletionFunc("as", completeNames(func(r *ir.Ruleset) []string { return ir.Names(r.Profiles) }))
	return f
}

func (f *moverFlags) rules(file string) service.Rules { return service.Rules{File: file, With: f.with} }

// mover takes the first word for the rules, and the others for settings.
func (f *moverFlags) mover(args ...string) service.Mover {
	return service.Mover{Rules: f.rules(args[0]), Settings: args[1:], Cast: f.cast}
}
