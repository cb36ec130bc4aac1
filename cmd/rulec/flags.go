package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rulec/rulec/internal/source"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	value string
	among []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.among, "|") }

func (c *choice) Set(word string) error {
	if word = strings.ToLower(word); !slices.Contains(c.among, word) {
		return fmt.Errorf("choose %s", source.List(c.among, "or"))
	}
	c.value = word
	return nil
}

// choiceFlag adds a flag whose default is the first of its words.
func choiceFlag(cmd *cobra.Command, flags *pflag.FlagSet, name, usage string, among ...string) *choice {
	c := &choice{among[0], among}
	flags.Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(among, cobra.ShellCompDirectiveNoFileComp))
	return c
}

// formatFlag adds --format, with text, json and any more.
func formatFlag(cmd *cobra.Command, more ...string) *choice {
	return choiceFlag(cmd, cmd.Flags(), "format", "how to write the answer", append([]string{"text", "json"}, more...)...)
}

// needs requires a word for each of the descriptions, and says which is missing.
func needs(what ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) >= len(what) {
			return nil
		}
		example, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n")
		return fmt.Errorf("%s needs %s, as in: %s", cmd.Name(), what[len(args)], example)
	}
}

// needsOnly is needs, and refuses any further word. The last optional descriptions may go unmet.
func needsOnly(optional int, what ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > len(what) {
			return fmt.Errorf("%s has no use for %q; write: %s", cmd.Name(), source.Clip(args[len(what)]), cmd.UseLine())
		}
		return needs(what[:len(what)-optional]...)(cmd, args)
	}
}

// rulesWord describes the first word of most commands.
const rulesWord = "a rule file or the name of a bundled game"

func explainFlagError(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause := bad.Unwrap().Error()
		if errors.Is(err, strconv.ErrRange) {
			cause = "that is too large"
		} else if errors.Is(err, strconv.ErrSyntax) {
			cause = cmp.Or(map[string]string{"bool": "write the flag alone", "float64": "it takes a number"}[bad.GetFlag().Value.Type()], "it takes a whole number")
		}
		return fmt.Errorf("--%s cannot be %q: %s", bad.GetFlag().Name, source.Clip(bad.GetValue()), cause)
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	if name, _, _ := strings.Cut(unknown.GetSpecifiedShortnames(), "="); cmd.Flags().Lookup(name) != nil {
		return fmt.Errorf("-%s needs two dashes: --%[1]s", name)
	}
	if unknown.GetSpecifiedShortnames() != "" {
		return fmt.Errorf("%w. Put -- before a word that starts with a minus sign; \"%s --help\" lists the flags", err, cmd.CommandPath())
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if near := source.Nearest(unknown.GetSpecifiedName(), names); near != "" {
		return fmt.Errorf("%w. Did you mean --%s?", err, near)
	}
	return fmt.Errorf("%w. Inputs are given as name=value, without dashes; \"%s --help\" lists the flags", err, cmd.CommandPath())
}
