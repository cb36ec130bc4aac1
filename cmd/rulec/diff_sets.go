package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/rulec/rulec/cmd/internal/host/revision"
	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/render/diffview"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/diff"
)

// diffFolders compares each rule file of one folder with its namesake in another.
func (a *app) diffFolders(ctx context.Context, f *diffFlags, names, settings []string) error {
	switch {
	case len(names) != 2:
		return errors.New("diff compares a folder with one other, the old one first, as in: rulec diff main:rules rules")
	case f.onMap || f.asTests || settings != nil || f.options.Moves != nil || f.who.with != nil || f.who.cast != service.Cast{}:
		return errors.New("settings, maps, profiles, --with, --moves and --as-tests are for one game; name its two files in place of the folders")
	}
	pairs, unchanged, err := revision.Pairs(ctx, names[0], names[1])
	if err != nil {
		return err
	}
	set := &diffview.Set{Old: names[0], New: names[1], Verdict: diff.Same, Files: []diffview.File{}, Unchanged: unchanged, All: f.all}
	for _, pair := range pairs {
		if set.Add(a.diffPair(ctx, f, pair)); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return a.answerSet(f, set)
}

func (a *app) diffPair(ctx context.Context, f *diffFlags, pair revision.Pair) (file diffview.File) {
	if pair.New == nil {
		return diffview.File{Name: pair.Old.Name, Status: diffview.Removed, Tests: testTitles(pair.Old.Rules)}
	}
	var before *interp.Ruleset
	switch file.Name, file.Err = pair.New.Name, pair.New.Err; {
	case pair.Old == nil:
		file.Status = diffview.Added
		before, _ = diff.Base(pair.New.Rules) // only a variant has one
	case pair.Old.Name != pair.New.Name:
		file.Status, file.OldName = diffview.Moved, pair.Old.Name
	case pair.OwnTextKept():
		file.Status = diffview.BaseChanged
	default:
		file.Status = diffview.Changed
	}
	if pair.Old != nil {
		before, file.Err = pair.Old.Rules, cmp.Or(file.Err, pair.Old.Err)
	}
	if file.Module = ir.IsModuleAlone(pair.New.Err); file.Module {
		file.Err = nil
	} else if before != nil && file.Err == nil {
		file.Uses = slices.ContainsFunc(render.Rules(pair.New.Rules).Imports, func(i ir.Import) bool { return i.Used })
		file.Diff, file.Err = a.compare(ctx, f, before, pair.New.Rules, nil)
	}
	return file
}

func testTitles(r *interp.Ruleset) []string {
	if r == nil {
		return nil
	}
	return ir.Names(render.Rules(r).Tests)
}

// diffVariants compares each of several rulesets with the first.
func (a *app) diffVariants(ctx context.Context, f *diffFlags, names []string, all []*interp.Ruleset, settings []string) error {
	if f.asTests || *f.picture != "" {
		return errors.New("--as-tests and -o are for one variant at a time")
	}
	set := &diffview.Set{Old: names[0], Verdict: diff.Same, All: f.all}
	for i, variant := range all[1:] {
		// A setting that only other variants know is none of this one's business.
		own := slices.DeleteFunc(slices.Clone(settings), func(setting string) bool {
			knows := func(r *interp.Ruleset) bool { return diffview.Knows(r, setting) }
			return !knows(all[0]) && !knows(variant) && slices.ContainsFunc(all, knows)
		})
		view, err := a.compare(ctx, f, all[0], variant, own)
		if err != nil {
			return err
		}
		set.Add(diffview.File{Name: names[i+1], Status: diffview.Variant, Diff: view})
	}
	return a.answerSet(f, set)
}

func (a *app) answerSet(f *diffFlags, set *diffview.Set) error {
	return a.answer(f.format, set, f.passes(set.Verdict), func(p *term.Printer) {
		if f.format.value == "markdown" {
			set.Markdown(a.out)
		} else {
			set.Text(p, a.draw)
		}
	})
}
