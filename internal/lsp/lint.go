package lsp

import (
	"context"

	"github.com/rulec/rulec/lang"
)

func (a *analysis) lint(context.Context) lang.Diagnostics { return nil }
