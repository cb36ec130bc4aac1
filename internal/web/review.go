package web

import (
	"context"
	"errors"

	"github.com/rulec/rulec/interp"
)

func (w *Workbench) test(_ context.Context, q *question) (*interp.TestRun, error) {
	r, err := w.compile(q.Rules)
	if err != nil {
		return nil, err
	}
	return r.Test()
}

func (w *Workbench) lint(ctx context.Context, q *question) (*verdict, error) { return w.check(ctx, q) }

func (w *Workbench) diff(_ context.Context, _ *question) (*verdict, error) {
	return nil, errors.New("the differences cannot be listed yet")
}
