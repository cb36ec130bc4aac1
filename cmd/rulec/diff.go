package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/host/revision"
	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/diff"
)

// diffFlags are those of the diff command.
type diffFlags struct {
	*searchFlags
	format       *choice
	picture      *string
	to           string
	turns        int
	all, asTests bool
	// onMap is whether any flag asks for a search.
	onMap bool
}

func newDiff(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [OLD] NEW [name=value ...]",
		Short: "Say what plays differently under two rulesets",
		Long: `Say what was edited, what plays differently, and which of the old tests break.
OLD and NEW are rule files, bundled games, or files in git, such as
HEAD~1:mygame.rule. A variant on its own is compared with its base.

name=value pins an input, and --moves leaves out the other moves. With --map or
--from, it also shows the cells that are gained, lost, cheaper and dearer.

It exits 0 if no difference is found, and 1 if play differs. As git's external
diff driver it always exits 0, as git requires.`,
		Example: `  rulec diff examples/variants/powersuit_monsoon.rule
  rulec diff HEAD:mygame.rule mygame.rule --format markdown
  rulec diff powersuit powersuit_monsoon weather=terrible --moves leap
  rulec diff powersuit_monsoon --map examples/maps/powersuit.sketch --to goal -o diff.svg`,
		Args:              needs("two rulesets, the old one first, or one variant"),
		ValidArgsFunction: completeDiff,
	}
	f := &diffFlags{format: formatFlag(cmd, "markdown"), searchFlags: addSearchFlags(cmd), picture: addPictureFlag(cmd)}
	cmd.Flags().StringVar(&f.to, "to", "", "also compare the best routes to `X,Y`, or to a place that the map names")
	cmd.Flags().IntVar(&f.turns, "turns", 1, "how many `turns` the mover may take on the map")
	cmd.Flags().BoolVar(&f.all, "all", false, "list every edit, change and broken test, however many")
	cmd.Flags().BoolVar(&f.asTests, "as-tests", false, "print only the witnesses, as test blocks for the new rules")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		f.onMap = f.given() || f.to != "" || *f.picture != "" || f.options.Safe || cmd.Flags().Changed("turns")
		switch {
		case f.turns < 1:
			return errors.New("--turns must be at least 1")
		case f.asTests && f.format.value != "text":
			return errors.New("--as-tests prints a rule file's test blocks, so it takes no --format; in JSON, each change has its test")
		}
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		if call, settings, ok := revision.ParseCall(args); ok {
			return a.driveGit(ctx, f, call, settings)
		}
		if len(args) == 1 && os.Getenv("GIT_DIFF_PATH_TOTAL") != "" {
			a.printer().Printf("%s has conflicts to resolve before it can be compared.\n", args[0])
			return nil
		}
		before, after, settings, err := loadSides(ctx, args)
		if err != nil {
			return err
		}
		return a.diff(ctx, f, before, after, settings, nil)
	}
	return cmd
}

func completeDiff(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) < 2 && !strings.Contains(typed, "=") {
		return completeRules(cmd, nil, typed)
	}
	return completeQuery(outline.Words{})(cmd, args[:1], typed)
}

// loadSides compiles the one or two rulesets that the words name, and returns the other words.
func loadSides(ctx context.Context, args []string) (before, after *interp.Ruleset, settings []string, err error) {
	var sides []*interp.Ruleset
	for _, arg := range args {
		if _, given := splitSettings([]string{arg}); given != nil && filepath.Ext(arg) != rulefile.Extension {
			settings = append(settings, arg)
			continue
		}
		if len(sides) == 2 {
			return nil, nil, nil, fmt.Errorf("diff compares two rulesets, and %s would be a third. An input is pinned as name=value", arg)
		}
		rules, err := revision.Load(ctx, arg)
		if err != nil {
			return nil, nil, nil, err
		}
		sides = append(sides, rules)
	}
	switch len(sides) {
	case 0:
		return nil, nil, nil, errors.New("diff needs two rulesets, the old one first, or one variant")
	case 1:
		before, err = diff.Base(sides[0])
		return before, sides[0], settings, err
	default:
		return sides[0], sides[1], settings, nil
	}
}

func (a *app) diff(ctx context.Context, f *diffFlags, before, after *interp.Ruleset, settings, notes []string) error {
	search, err := f.search()
	if err != nil {
		return err
	}
	mover := service.Mover{Rules: service.Rules{Compiled: after}, Settings: settings}
	view, err := a.job.Diff(ctx, service.Diff{
		Old: service.Rules{Compiled: before}, Reach: service.Reach{Mover: mover, Turns: f.turns, Search: search}, OnMap: f.onMap, To: f.to,
	})
	if err == nil && f.onMap {
		err = a.savePicture(view.Map.Scene, *f.picture)
	}
	if err != nil {
		return err
	}
	view.All, view.Notes = f.all, append(view.Notes, notes...)
	return a.answer(f.format, view, !view.Differs(), func(p *term.Printer) {
		switch {
		case f.asTests:
			view.AsTests(p)
		case f.format.value == "markdown":
			view.Markdown(a.out)
		default:
			view.Text(p, a.draw)
		}
	})
}

// driveGit answers one call of git's. Git gives up on the whole diff unless this exits 0, so even a
// file with mistakes in it is an answer.
func (a *app) driveGit(ctx context.Context, f *diffFlags, call revision.Call, settings []string) error {
	p := a.printer()
	defer p.Printf("\n")
	if excuse := call.Excuse(); excuse != "" {
		p.Printf("%s\n", excuse)
		return nil
	}
	before, after, notes, err := call.Load(ctx)
	if err == nil {
		err = a.diff(ctx, f, before, after, settings, notes)
	}
	if err != nil && !errors.Is(err, errNo) && ctx.Err() == nil {
		p.Printf("%s cannot be compared:\n", call.New.Path)
		p.Error(err)
	}
	return ctx.Err()
}
