package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang"
)

func newShow(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show [RULES]",
		Short: "List what can be asked of a ruleset, or the bundled games and modules",
		Example: `  rulec show
  rulec show powersuit
  rulec show sweat --source > mine.rule
  rulec show sweat --ast`,
		Args:              needsOnly(1, rulesWord),
		ValidArgsFunction: completeRules,
	}
	format, who := formatFlag(cmd), addWithFlag(cmd)
	asSource := cmd.Flags().Bool("source", false, "print the rule file itself")
	asTree := cmd.Flags().Bool("ast", false, "print the file's syntax tree, as JSON")
	cmd.MarkFlagsMutuallyExclusive("source", "ast")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) == 0 && *asSource:
			return errors.New("--source needs " + rulesWord + ", as in: rulec show sweat --source")
		case len(args) == 0 && *asTree:
			return errors.New("--ast needs " + rulesWord + ", as in: rulec show sweat --ast")
		case *asTree:
			return a.showTree(args[0])
		case len(args) == 0:
			games, err := service.Games()
			if err != nil {
				return err
			}
			return a.answer(format, map[string]any{"games": games}, true, func(p *term.Printer) { p.Games(games) })
		case *asSource:
			return a.showSource(format, args[0])
		}
		o, err := a.job.Show(service.Show{Rules: who.rules(args[0])})
		if ir.IsModuleAlone(err) {
			return a.showSource(format, args[0])
		} else if err != nil {
			return err
		}
		return a.answer(format, o, true, func(p *term.Printer) { p.Outline(o) })
	}
	return cmd
}

func (a *app) showSource(format *choice, name string) error {
	src, err := rulefile.Open(name)
	if err != nil {
		return err
	}
	a.job.Proofread(src)
	text, err := source.Decode(src.Data)
	if err != nil {
		return err
	}
	return a.answer(format, map[string]string{"source": text}, true, func(p *term.Printer) {
		p.Printf("%s", term.Styled(term.CleanLines(text)))
	})
}

// showTree writes the tree on one line, since indenting it would grow with the square of its depth.
func (a *app) showTree(name string) error {
	src, err := rulefile.Open(name)
	if err != nil {
		return err
	}
	a.job.Proofread(src)
	tree, err := lang.Parse(src)
	if err != nil {
		return err
	}
	text, err := tree.MarshalJSON()
	if err == nil {
		_, err = a.out.Write(append(text, '\n'))
	}
	return err
}
