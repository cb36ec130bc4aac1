package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang"
)

// maxPlanBytes is the size of the largest plan file.
const maxPlanBytes = 4 << 20

func newCost(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cost RULES PLAN",
		Short: "Say whether a plan is legal, and what it costs",
		Long: `Say whether a plan is legal, and what it costs.

A plan is steps separated by ; or line breaks. A step is a move, "next" (end the
phase) or "end" (end the turn), then xN to repeat it or @X,Y for cells on a map,
then name=value for inputs, state, choices and facts. Quotes are needed only
around a plan that has a ; in it.`,
		Example: `  rulec cost powersuit walk terrain=rough rise=1
  rulec cost sweat "walk x2; jump distance=2" --explain
  rulec cost sweat --from 0,0 walk @1,0 @2,1
  rulec cost category --file charge.plan`,
		Args:              needs(rulesWord),
		ValidArgsFunction: completeQuery(outline.Words{Moves: true, Facts: true}),
	}
	format, where, who := formatFlag(cmd), addMapFlags(cmd), addMoverFlags(cmd)
	explain := cmd.Flags().Bool("explain", false, "give the file and line of every number")
	file := cmd.Flags().StringP("file", "f", "", "read the plan, or the rest of it, from a `file`; - is standard input")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if _, err := a.job.Ruleset(who.rules(args[0])); err != nil {
			return err // before any wait for a plan on standard input
		}
		plan, err := a.readPlan(args[1:], *file)
		if err != nil {
			return err
		}
		place, err := where.place()
		if err != nil {
			return err
		}
		answer, err := a.job.Cost(service.Cost{Mover: who.mover(args[0]), Plan: plan.text, Whereabouts: place})
		if err != nil {
			return plan.locate(err)
		}
		return a.answer(format, answer, answer.Legal, func(p *term.Printer) { p.Answer(answer, *explain) })
	}
	return cmd
}

// A planText is the words of the command line and then, from the next line on, those of a file.
type planText struct {
	text, file string
	// skipped counts the lines before the file's.
	skipped int
}

func (a *app) readPlan(words []string, file string) (planText, error) {
	if i := slices.Index(words, "-"); i >= 0 && file == "" {
		words, file = slices.Delete(words, i, i+1), "-"
	}
	plan := planText{text: strings.Join(words, " ")}
	if file == "" {
		if strings.Trim(plan.text, "; \t\r\n") == "" {
			return plan, errors.New("cost needs a plan, such as the name of a move; \"rulec show\" with the same rules lists the moves. To read one from standard input, write -")
		}
		return plan, nil
	}
	var data []byte
	var err error
	if plan.file = file; file == "-" {
		plan.file = "standard input"
		data, err = source.ReadAll(a.stdin, maxPlanBytes)
	} else {
		data, err = source.ReadFile(file, maxPlanBytes)
	}
	var text string
	if err == nil {
		text, err = source.Decode(data)
	}
	if err == nil && strings.TrimSpace(text) == "" {
		err = errors.New("it is empty")
	}
	if err != nil {
		return plan, fmt.Errorf("cannot read the plan from %s: %w", plan.file, err)
	}
	plan.skipped = strings.Count(plan.text, "\n") + 1
	plan.text += "\n" + text
	return plan, nil
}

// locate names the file, and its own line, in an error that lies in a plan's file.
func (p planText) locate(err error) error {
	if d, ok := errors.AsType[*lang.Diagnostic](err); ok && d.File == "plan" && p.file != "" && d.Line > p.skipped {
		d.File, d.Line, d.EndLine = p.file, d.Line-p.skipped, d.EndLine-p.skipped
	}
	return err
}
