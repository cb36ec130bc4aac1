// Package web is the workbench: a page that shows a rule file beside a map, and what answers it.
// For a server call [New], then [Workbench.Serve]. In a page's own worker, use a [Standalone].
//
// The page (page/main.js) keeps all unsaved work, and each request says in full what it is about,
// so the server holds only the list of files that it may touch (files.go) and some recent results.
package web

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/rulec/rulec/cmd/internal/host/memcap"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp/board"
)

// The limits. docs/limits.md lists them.
const (
	maxRequestBytes = 16 << 20
	maxCells        = 1 << 20
	maxPainted      = 200_000
	maxSettings     = 1000
	maxTurns        = 20
	maxPositions    = 2_000_000
	maxTime         = 20 * time.Second
)

// Options say what a workbench opens.
type Options struct {
	// Rules and Compare are each a rule file or a bundled game. Either may be empty.
	Rules, Compare string
	// Whereabouts have the map's file, if any, and where the mover starts. Their figures are placed as if by hand.
	service.Whereabouts
	// Settings are name=value.
	Settings []string
	// With is added to Rules, and the cast's roster is read with any rules.
	With []string
	service.Cast
}

// A Workbench is one run of the server.
type Workbench struct {
	options Options
	token   string
	files   *openFiles
	service *service.Service
	// from and figures are those of the options.
	from    *board.Cell
	figures []board.Figure
	// The reviews, which may take seconds, queue apart so that they never hold up the picture.
	quick, slow queue
	paintings   service.Cache[paintingKey, *grid.Map]
	lastShading atomic.Pointer[shading]
	// attend is given the context of each request that may take long.
	attend func(context.Context) context.Context
}

// newWorkbench lists the files that o leads to, and some others.
func newWorkbench(o Options, files *openFiles, others []string) (*Workbench, error) {
	const remembered = 6
	if err := files.open(&o, others); err != nil {
		return nil, err
	}
	w := &Workbench{options: o, files: files, quick: newQueue(4), slow: newQueue(3), attend: func(ctx context.Context) context.Context { return ctx }}
	w.service, w.paintings.Most = service.New(service.Options{Files: files, Guard: memcap.Search, Reaches: remembered}), remembered
	return w, nil
}
