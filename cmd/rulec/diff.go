package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/host/revision"
	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/render/diffview"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/diff"
)

// diffFlags are those of the diff command.
type diffFlags struct {
	*searchFlags
	who                  *moverFlags
	format               *choice
	picture              *string
	to                   string
	turns                int
	all, asTests, strict bool
	// onMap is whether any flag asks for a search.
	onMap bool
	// request is the search, read once for all comparisons.
	request func() (service.Search, error)
}

// passes reports whether a verdict exits 0.
func (f *diffFlags) passes(verdict string) bool {
	return verdict == diff.Same || verdict == diff.NoneFound && !f.strict
}

func newDiff(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [OLD] NEW... [name=value ...]",
		Short: "Say what plays differently under two rulesets",
		Long: `Say what was edited, what plays differently, and which of the old tests break.
OLD and NEW are rule files, bundled games, or files in git, such as
HEAD~1:mygame.rule. A variant on its own is compared with its base, and several
after OLD are shown in one table. Two folders, such as main:rules and rules, are
compared file by file.

name=value pins an input, and --moves leaves out the other moves. With --map or
--from, it also shows the cells that are gained, lost, cheaper and dearer, and with
--likeliest those where the odds rose and fell.

--with adds rules to both sides, or to a game on its own for comparing it with
itself. --roster says who gains and who loses.

It exits 0 if no difference is found, and 1 if play differs. As git's external
diff driver it always exits 0, as git requires.`,
		Example: `  rulec diff examples/variants/powersuit_monsoon.rule
  rulec diff HEAD:mygame.rule mygame.rule --format markdown
  rulec diff main:rules rules --strict
  rulec diff powersuit powersuit_monsoon weather=terrible --moves leap
  rulec diff powersuit_monsoon --map examples/maps/powersuit.sketch --to goal -o diff.svg`,
		Args:              needs("two rulesets, the old one first, or one variant"),
		ValidArgsFunction: completeDiff,
	}
	f := &diffFlags{format: formatFlag(cmd, "markdown"), searchFlags: addSearchFlags(cmd), picture: addPictureFlag(cmd), who: addMoverFlags(cmd)}
	cmd.Flags().StringVar(&f.to, "to", "", "also compare the best routes to `X,Y`, or to a place that the map names")
	cmd.Flags().IntVar(&f.turns, "turns", 1, "how many `turns` the mover may take on the map")
	cmd.Flags().BoolVar(&f.all, "all", false, "list every edit, change and broken test, however many")
	cmd.Flags().BoolVar(&f.asTests, "as-tests", false, "print only the witnesses, as test blocks for the new rules")
	cmd.Flags().BoolVar(&f.strict, "strict", false, "also exit 1 where no difference is found, but not every case was settled")
	f.request = sync.OnceValues(f.search)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		f.onMap = f.given() || f.to != "" || *f.picture != "" || f.options.Safe || f.options.Likeliest || f.options.Where != "" || cmd.Flags().Changed("turns")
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
		return a.diffNamed(ctx, f, args)
	}
	return cmd
}

func completeDiff(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) < 2 && !strings.Contains(typed, "=") {
		return completeRules(cmd, nil, typed)
	}
	return completeQuery(outline.Words{})(cmd, args[:1], typed)
}

// diffNamed compares the rulesets or folders that some words name. The other words are settings.
func (a *app) diffNamed(ctx context.Context, f *diffFlags, args []string) error {
	var names, settings []string
	for _, arg := range args {
		if _, given := splitSettings([]string{arg}); given != nil && filepath.Ext(arg) != rulefile.Extension && !revision.IsFolder(ctx, arg) {
			settings = append(settings, arg)
		} else {
			names = append(names, arg)
		}
	}
	if slices.ContainsFunc(names, func(name string) bool { return revision.IsFolder(ctx, name) }) {
		return a.diffFolders(ctx, f, names, settings)
	}
	sides := make([]*interp.Ruleset, len(names))
	for i, name := range names {
		var err error
		if sides[i], err = revision.Load(ctx, name); err != nil {
			return err
		}
	}
	if len(sides) == 1 && f.who.with != nil {
		sides = append(sides, sides[0])
	}
	for i := range sides {
		var err error
		if i == 0 && len(names) == 1 {
			continue // a game on its own is compared with what is added to it
		} else if sides[i], err = a.job.Ruleset(service.Rules{Compiled: sides[i], With: f.who.with}); err != nil {
			return err
		}
	}
	switch len(sides) {
	case 0:
		return errors.New("diff needs two rulesets, the old one first, or one variant")
	case 1:
		base, err := diff.Base(sides[0])
		if err != nil {
			return err
		}
		return a.diff(ctx, f, base, sides[0], settings, nil)
	case 2:
		return a.diff(ctx, f, sides[0], sides[1], settings, nil)
	default:
		return a.diffVariants(ctx, f, names, sides, settings)
	}
}

func (a *app) compare(ctx context.Context, f *diffFlags, before, after *interp.Ruleset, settings []string) (*diffview.View, error) {
	search, err := f.request()
	if err != nil {
		return nil, err
	}
	mover := service.Mover{Rules: service.Rules{Compiled: after}, Settings: settings, Cast: f.who.cast}
	view, err := a.job.Diff(ctx, service.Diff{
		Old: service.Rules{Compiled: before}, Reach: service.Reach{Mover: mover, Turns: f.turns, Search: search}, OnMap: f.onMap, To: f.to, ByCharacter: true,
	})
	if err != nil {
		return nil, err
	}
	view.All = f.all
	return view, nil
}

func (a *app) diff(ctx context.Context, f *diffFlags, before, after *interp.Ruleset, settings, notes []string) error {
	view, err := a.compare(ctx, f, before, after, settings)
	if err == nil && f.onMap {
		err = a.savePicture(view.Map.Scene, *f.picture)
	}
	if err != nil {
		return err
	}
	view.Notes = append(view.Notes, notes...)
	return a.answer(f.format, view, f.passes(view.Verdict), func(p *term.Printer) {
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
		if p.Printf("%s\n", excuse); call.Deleted() {
			before, _, _, _ := call.Load(ctx) // a file with mistakes had no tests that ran
			diffview.RemovedTests(p, testTitles(before), f.all)
		}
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
