package service

import (
	"context"
	"slices"

	"github.com/rulec/rulec/cmd/internal/render/diffview"
	"github.com/rulec/rulec/cmd/internal/render/handout"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/diff"
	"github.com/rulec/rulec/interp/lint"
	"github.com/rulec/rulec/lang"
)

// Test runs the test blocks of some rules. A module has none that run without a game.
func (j *Job) Test(rules Rules) (*interp.TestRun, error) {
	r, err := j.Ruleset(rules)
	if ir.IsModuleAlone(err) {
		return &interp.TestRun{Tests: []interp.TestResult{}, Uncovered: []lang.Place{}}, nil
	} else if err != nil {
		return nil, err
	}
	return r.Test()
}

// Lint finds the broken cases of some rules. Their mistakes and warnings are among its findings, so it
// needs no job.
func (s *Service) Lint(ctx context.Context, rules Rules, ignore ...string) (*lint.Report, error) {
	src, resolve, err := s.sources(rules, &origin{})
	if err != nil {
		return nil, err
	}
	report, err := lint.Options{Ignore: ignore}.Check(ctx, src, resolve)
	for i := 0; err == nil && i < len(report.Findings); i++ {
		for _, name := range rules.With {
			if w := report.Findings[i].Witness; w != nil {
				report.Findings[i].Witness = &interp.Witness{Command: w.Command, Args: w.Args, Flags: append(slices.Clip(w.Flags), "--with", name)}
			}
		}
	}
	return report, err
}

// Doc asks for a handout. With settings or a profile, it is one mover's own. With only a roster, it
// asks for one for each of those.
type Doc struct {
	Mover
	NoExamples bool
}

// Doc answers a [Doc].
func (j *Job) Doc(r Doc) (sheets handout.Sheets, _ error) {
	src, resolve, err := j.sources(r.Rules, &origin{})
	if err != nil {
		return nil, err
	}
	rules, err := j.use(withWarnings(interp.Compile(src, resolve))) // with its tests, even if it is bundled
	if err != nil {
		return nil, err
	}
	readers := make(interp.Profiles, 1)
	if r.Roster != "" && r.As == "" {
		readers, err = j.Everyone(rules, r.Roster)
	} else {
		readers[0], err = j.Profile(rules, r.Cast)
	}
	if err != nil {
		return nil, err
	}
	for _, p := range readers {
		sheet, err := handout.New(rules, handout.Options{Character: p.Name, Settings: over(p.Settings, r.Settings), NoExamples: r.NoExamples || len(readers) > 1})
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

// Diff asks what plays differently under the mover's rules than under Old.
type Diff struct {
	Old Rules
	Reach
	// OnMap also compares the two reaches and, if To is not empty, the best routes there.
	OnMap bool
	To    string
	// ByCharacter also says how each profile fares, unless the mover is one of them.
	ByCharacter bool
}

// Diff answers a [Diff].
func (j *Job) Diff(ctx context.Context, r Diff) (*diffview.View, error) {
	old, err := j.Ruleset(r.Old)
	if err != nil {
		return nil, err
	}
	cast := r.Cast
	if cast.As == "" {
		r.Cast = Cast{}
	}
	s, err := j.Setup(r.Mover, r.Search)
	if err != nil {
		return nil, err
	}
	s.Query.Turns = r.Turns
	view, q := &diffview.View{}, s.Query
	view.Report, err = diff.Compare(ctx, old, s.Rules, diff.Options{Settings: q.Settings, Moves: q.Moves})
	if err == nil && cast.As == "" && r.ByCharacter {
		view.Characters, err = j.fates(ctx, old, s, cast.Roster, view.Report)
	}
	if err != nil || !r.OnMap {
		return view, err
	}
	if r.To != "" {
		if q.Goals, err = goal(q.Map, r.To); err != nil {
			return nil, err
		}
	}
	m, err := guarded(ctx, j.Service, q, func(ctx context.Context, q interp.Query) (*diffview.Map, error) {
		return diffview.CompareOn(ctx, old, s.Rules, q, r.To != "")
	})
	if err == nil {
		view.AddMap(m)
		j.note(s, nil)
	}
	return view, err
}
