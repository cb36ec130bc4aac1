package main

import (
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/internal/batch"
	"github.com/rulec/rulec/internal/outline"
	"github.com/rulec/rulec/internal/term"
	"github.com/rulec/rulec/interp"
)

func newEval(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval RULES EXPRESSION [name=value ...]",
		Short: "Work out a formula, or look something up in a table",
		Example: `  rulec eval maso "hit_chance(2)"
  rulec eval powersuit "MA / 2" MA=7
  rulec eval action "kph(Move)" Move=14`,
		Args:              needs(rulesWord, "an expression"),
		ValidArgsFunction: completeQuery(outline.Words{Facts: true, Formulas: true}),
	}
	format := formatFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		rules, err := interp.Load(args[0])
		if err != nil {
			return err
		}
		words, settings := splitSettings(args[1:])
		if len(words) == 0 {
			words, settings = settings[:1], settings[1:]
		}
		x, err := rules.Eval(strings.TrimLeft(strings.Join(words, " "), " "), settings...)
		if err != nil {
			return err
		}
		answer := batch.Evaluation{Value: x, Exact: x.String()}
		return a.answer(format, answer, true, func(p *term.Printer) { p.Printf("%s\n", x) })
	}
	return cmd
}

// shieldMinusSigns puts a space before each word of an eval that starts with one minus sign, so
// that it is not taken for a flag. Eval has no short flag but -h.
func shieldMinusSigns(root *cobra.Command, args []string) []string {
	if cmd, _, err := root.Find(args); err != nil || cmd.Name() != "eval" {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && arg != "-h" {
			args[i] = " " + arg
		}
	}
	return args
}

// splitSettings parts the words that are name=value from the others.
func splitSettings(args []string) (words, settings []string) {
	notInName := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != '_' && r != '.' }
	for _, arg := range args {
		name, rest, ok := strings.Cut(arg, "=")
		if ok && name != "" && !strings.ContainsFunc(name, notInName) && !strings.HasPrefix(rest, "=") {
			settings = append(settings, arg)
		} else {
			words = append(words, arg)
		}
	}
	return words, settings
}
