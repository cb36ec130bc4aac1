package main

import (
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/source"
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
	format, who := formatFlag(cmd), addMoverFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		words, settings := splitSettings(args[1:])
		if len(words) == 0 {
			words, settings = settings[:1], settings[1:]
		}
		answer, err := a.job.Eval(service.Eval{
			Mover:      who.mover(append(args[:1:1], settings...)...),
			Expression: strings.TrimLeft(strings.Join(words, " "), " "),
		})
		if err != nil {
			return err
		}
		return a.answer(format, answer, true, func(p *term.Printer) { p.Printf("%s\n", answer.Exact) })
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

// splitSettings parts the words that are name=value from the others, however they are quoted.
func splitSettings(args []string) (words, settings []string) {
	for _, arg := range args {
		if isSetting(arg) {
			settings = append(settings, arg)
			continue
		}
		text, trailing := cutSettings(arg)
		words, settings = append(words, text), append(settings, trailing...)
	}
	return words, settings
}

func isSetting(word string) bool {
	notInName := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != '_' && r != '.' }
	name, rest, ok := strings.Cut(word, "=")
	return ok && name != "" && !strings.ContainsFunc(name, notInName) && !strings.HasPrefix(rest, "=")
}

// cutSettings takes name=value words off the end of a whole expression. After an operator, such a
// word is a comparison that lacks an =, and stays for the checker to explain.
func cutSettings(text string) (expression string, settings []string) {
	fields := strings.Fields(text)
	n := len(fields)
	for n > 0 && isSetting(fields[n-1]) && !strings.ContainsAny(fields[n-1], `")]`) {
		n--
	}
	if n == 0 || n == len(fields) || source.IsOperatorWord(fields[n-1]) || strings.TrimRight(fields[n-1], "+-*/%^<>=([,") != fields[n-1] {
		return text, nil
	}
	for _, setting := range slices.Backward(fields[n:]) {
		text = text[:strings.LastIndex(text, setting)]
	}
	return text, fields[n:]
}
