package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/render/diffview"
	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/diff"
)

// mostUnasked is the most profiles of the rules' own that a diff compares one by one. A roster is compared whole.
const mostUnasked = 12

// A tryout compares two rulesets for one character after another.
type tryout struct {
	*Job
	sides [2]Setup
	whole *diff.Report
	// traits are the inputs that any character has a value for. The others, such as the weather, are left open.
	traits []string
	// reports are by their settings, which many characters share.
	reports map[string]*diff.Report
	reaches map[string]*diffview.Extent
}

// fates says how each character fares under new rules.
func (j *Job) fates(ctx context.Context, old *interp.Ruleset, s Setup, path string, whole *diff.Report) (fates []diffview.Fate, err error) {
	t := &tryout{Job: j, sides: [2]Setup{{old, s.Query}, s}, whole: whole, reports: map[string]*diff.Report{}, reaches: map[string]*diffview.Extent{}}
	var all [2]interp.Profiles
	for side := 1; side >= 0; side-- {
		// What the old rules make of the columns is no news.
		known := len(j.warnings)
		if all[side], err = j.Everyone(t.sides[side].Rules, path); err != nil {
			return nil, err
		} else if side == 0 {
			j.warnings = j.warnings[:known]
		}
	}
	if path == "" && (len(all[1]) > mostUnasked || whole.Verdict != diff.Different) {
		return nil, nil
	}
	before := map[string]interp.Profile{}
	for _, p := range all[0] {
		before[p.Name] = p
	}
	for _, p := range slices.Concat(all[0], all[1]) {
		for _, setting := range p.Settings {
			if !slices.Contains(t.traits, nameOf(setting)) {
				t.traits = append(t.traits, nameOf(setting))
			}
		}
	}
	for _, p := range all[1] {
		if was, both := before[p.Name]; both {
			fate, err := t.fate(ctx, [2]interp.Profile{was, p}, path == "")
			if err != nil {
				return nil, blame(err, "the comparison for "+source.Clip(p.Name))
			}
			fates = append(fates, fate)
		}
	}
	return fates, nil
}

func (t *tryout) fate(ctx context.Context, p [2]interp.Profile, ownNumbers bool) (f diffview.Fate, err error) {
	settings := [2][]string{over(p[0].Settings, t.sides[0].Query.Settings), over(p[1].Settings, t.sides[1].Query.Settings)}
	report, err := t.report(ctx, over(t.defaults(settings), settings[1]))
	if err != nil {
		return f, err
	}
	f = diffview.NewFate(p[1].Name, report, ownNumbers)
	if f.Touched() {
		f.Old, f.New = t.extent(ctx, 0, settings[0]), t.extent(ctx, 1, settings[1])
	}
	return f, ctx.Err()
}

// report compares the rules for one character. Since that may take a second, it first tries what others have
// paid for: the comparison for everybody, and then that for all who share the traits that it speaks of.
func (t *tryout) report(ctx context.Context, pins []string) (*diff.Report, error) {
	if own := t.inferred(t.whole, pins); own != nil {
		return own, nil
	}
	kin, err := t.pinned(ctx, slices.DeleteFunc(slices.Clone(pins), func(pin string) bool {
		return !slices.ContainsFunc(t.whole.Changes, func(c diff.Change) bool {
			return strings.Contains(c.Summary, nameOf(pin)) || sets(c.Witness, pin)
		})
	}))
	if err != nil {
		return nil, err
	}
	if own := t.inferred(kin, pins); own != nil {
		return own, nil
	}
	return t.pinned(ctx, pins)
}

func (t *tryout) pinned(ctx context.Context, pins []string) (_ *diff.Report, err error) {
	key := strings.Join(pins, " ")
	if t.reports[key] == nil {
		t.reports[key], err = diff.Compare(ctx, t.sides[0].Rules, t.sides[1].Rules, diff.Options{Settings: pins, Moves: t.sides[1].Query.Moves})
	}
	return t.reports[key], err
}

// inferred narrows a wider report to one character, where it settles their fate: nothing differs, or a witness holds
// for them in each direction that any change takes. Otherwise it returns nil.
func (t *tryout) inferred(wider *diff.Report, pins []string) *diff.Report {
	own := *wider
	if own.Verdict == diff.Same {
		return &own
	}
	own.Changes = slices.DeleteFunc(slices.Clone(own.Changes), func(c diff.Change) bool {
		was, ok := t.replay(0, cmp.Or(c.Old.Witness, c.Witness), pins)
		now, sound := t.replay(1, cmp.Or(c.New.Witness, c.Witness), pins)
		return !ok || !sound || was == now
	})
	unshown := func(c diff.Change) bool {
		return !slices.ContainsFunc(own.Changes, func(shown diff.Change) bool { return shown.Direction == c.Direction })
	}
	if len(own.Changes) == 0 || own.Direction == diff.Mixed && slices.ContainsFunc(wider.Changes, unshown) {
		return nil
	}
	return &own
}

// sets reports whether a witness gives a value to what a pin names.
func sets(w *interp.Witness, pin string) bool {
	return w != nil && strings.Contains(strings.Join(w.Args, " "), nameOf(pin)+"=")
}

// replay sums up what a witness comes to for a character. It is not ok unless that is a plan which leaves their numbers alone.
func (t *tryout) replay(side int, w *interp.Witness, pins []string) (summary string, ok bool) {
	if w == nil || w.Command != "cost" {
		return "", false
	}
	plan, s := strings.Join(w.Args, " "), Setup{Rules: t.sides[side].Rules}
	if slices.ContainsFunc(pins, func(pin string) bool { return sets(w, pin) }) {
		return "", false
	}
	s.Query.Settings = slices.DeleteFunc(slices.Clone(pins), func(pin string) bool { return !diffview.Knows(s.Rules, pin) })
	a, err := s.cost(plan, false)
	if err != nil {
		return "", false
	}
	return fmt.Sprint(a.Legal, words.Amounts(a.Cost), a.Effects, len(a.Checks), a.ChanceExact), true
}

// defaults pins the traits that a character leaves unsaid, where both sides agree on them.
func (t *tryout) defaults(settings [2][]string) (pins []string) {
	before, err := t.sides[0].Rules.Mover(settings[0]...)
	after, failed := t.sides[1].Rules.Mover(settings[1]...)
	if cmp.Or(err, failed) != nil {
		return nil
	}
	for _, name := range t.traits {
		was, err := before.Value(name)
		x, failed := after.Value(name)
		if failed == nil && (err != nil || was == x) && slices.ContainsFunc(render.Rules(t.sides[1].Rules).Inputs, fixedDefault(name)) {
			pins = append(pins, notation.Setting(name, x))
		}
	}
	return pins
}

// fixedDefault matches an input whose default follows no other.
func fixedDefault(name string) func(*ir.Var) bool {
	return func(v *ir.Var) bool { return v.Name == name && v.Default.Op == ir.OpConst }
}

// extent is nil where there is no reach to be had, as among areas without a map.
func (t *tryout) extent(ctx context.Context, side int, settings []string) *diffview.Extent {
	key, s := fmt.Sprint(side, settings), t.sides[side]
	if _, known := t.reaches[key]; !known {
		s.Query.Settings, t.reaches[key] = slices.DeleteFunc(settings, func(setting string) bool { return !diffview.Knows(s.Rules, setting) }), nil
		if reach, err := guarded(ctx, t.Service, s.Query, s.Rules.Reach); err == nil {
			t.reaches[key] = &diffview.Extent{Cells: reach.Len(), Farthest: reach.Farthest()}
		}
	}
	return t.reaches[key]
}
