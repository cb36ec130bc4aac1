package service

import (
	"context"

	"github.com/rulec/rulec/cmd/internal/render/diffview"
	"github.com/rulec/rulec/cmd/internal/render/handout"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/diff"
	"github.com/rulec/rulec/interp/lint"
)

// Test runs the test blocks of some rules.
func (j *Job) Test(rules Rules) (*interp.TestRun, error) {
	r, err := j.Ruleset(rules)
	if err != nil {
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
	return lint.Options{Ignore: ignore}.Check(ctx, src, resolve)
}

// Doc asks for a handout. With settings, it is one mover's own.
type Doc struct {
	Mover
	NoExamples bool
}

// Doc answers a [Doc].
func (j *Job) Doc(r Doc) (*handout.Handout, error) {
	src, resolve, err := j.sources(r.Rules, &origin{})
	if err != nil {
		return nil, err
	}
	rules, err := j.use(withWarnings(interp.Compile(src, resolve))) // with its tests, even if it is bundled
	if err != nil {
		return nil, err
	}
	return handout.New(rules, handout.Options{Settings: r.Settings, NoExamples: r.NoExamples})
}

// Diff asks what plays differently under the mover's rules than under Old.
type Diff struct {
	Old Rules
	Reach
	// OnMap also compares the two reaches and, if To is not empty, the best routes there.
	OnMap bool
	To    string
}

// Diff answers a [Diff].
func (j *Job) Diff(ctx context.Context, r Diff) (*diffview.View, error) {
	old, err := j.Ruleset(r.Old)
	if err != nil {
		return nil, err
	}
	s, err := j.Setup(r.Mover, r.Search)
	if err != nil {
		return nil, err
	}
	view, q := &diffview.View{}, s.Query
	view.Report, err = diff.Compare(ctx, old, s.Rules, diff.Options{Settings: q.Settings, Moves: q.Moves})
	if err != nil || !r.OnMap {
		return view, err
	}
	q.Turns = r.Turns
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
