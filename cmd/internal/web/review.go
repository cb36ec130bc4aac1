package web

import (
	"context"
	"errors"
	"slices"

	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/lint"
)

func (w *Workbench) test(_ context.Context, q *question) (*interp.TestRun, error) {
	return w.service.Job().Test(q.Rules)
}

// A lintReport is lint's report, with a command for each witness.
type lintReport struct {
	*lint.Report
	Findings []finding `json:"diagnostics"`
}

type finding struct {
	lint.Finding
	Command string `json:"command"`
}

func (w *Workbench) lint(ctx context.Context, q *question) (*lintReport, error) {
	report, err := w.service.Lint(ctx, q.Rules)
	if err != nil {
		return nil, err
	}
	answer := &lintReport{report, []finding{}}
	for _, f := range report.Findings {
		f.Message = firstMessage(&f.Diagnostic)
		answer.Findings = append(answer.Findings, finding{f, command(f.Witness, q)})
	}
	return answer, nil
}

// A difference is diff's report, in the sentences that the command prints.
type difference struct {
	Headline string   `json:"headline"`
	Backing  string   `json:"backing"`
	Changes  []change `json:"changes"`
	Notes    []string `json:"notes"`
}

type change struct {
	Summary string `json:"summary"`
	// Place is the first line of the new rules that is responsible, or nil.
	Place   *source.Place   `json:"place"`
	Witness *interp.Witness `json:"witness"`
	Command string          `json:"command"`
}

func (w *Workbench) diff(ctx context.Context, q *question) (*difference, error) {
	if q.Before == nil {
		return nil, errors.New("a comparison needs rules to compare with")
	}
	before, err := w.compile(*q.Before)
	if _, refused := errors.AsType[*refusal](err); refused {
		return nil, err
	} else if err != nil {
		// Its places are in a text that the editor does not show.
		return nil, errors.New("the rules to compare with have a mistake: " + firstMessage(err))
	}
	request := service.Diff{Old: service.Rules{Compiled: before}}
	request.Rules = q.Rules
	view, err := w.service.Job().Diff(ctx, request)
	if err != nil {
		return nil, err
	}
	report := view.Report
	d := &difference{Changes: []change{}, Notes: append([]string{}, slices.Concat(report.Notes, report.Unsettled)...)}
	d.Headline, d.Backing = view.Headline()
	for _, c := range report.Changes {
		d.Changes = append(d.Changes, change{Summary: c.Summary, Witness: c.Witness, Command: command(c.Witness, q)})
		if len(c.New.Lines) > 0 {
			d.Changes[len(d.Changes)-1].Place = &c.New.Lines[0].Place
		}
	}
	return d, nil
}
