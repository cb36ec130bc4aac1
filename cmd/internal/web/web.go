// Package web is the workbench: a page that shows a rule file beside a map, and the server behind
// it. Call [New], then [Workbench.Serve].
//
// The page (page/main.js) keeps all unsaved work, and each request says in full what it is about,
// so the server holds only the list of files that it may touch (files.go) and some recent results.
package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/rulec/rulec/cmd/internal/host/memcap"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp/board"
)

// The limits. docs/workbench.md lists them.
const (
	maxRequestBytes = 16 << 20
	maxCells        = 1 << 20
	maxPainted      = 200_000
	maxSettings     = 1000
	maxTurns        = 20
	maxPositions    = 2_000_000
	maxTime         = 20 * time.Second
)

// usualPort is tried first, because a browser keeps unsaved work by the page's address.
const usualPort = 7853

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
}

// New opens the files. Rules that have mistakes are no error: the page is for mending them.
func New(o Options) (*Workbench, error) {
	const remembered = 4
	files, err := openAll(&o)
	if err != nil {
		return nil, err
	}
	w := &Workbench{options: o, token: rand.Text(), files: files, quick: newQueue(4), slow: newQueue(3)}
	w.service, w.paintings.Most = service.New(service.Options{Files: files, Guard: memcap.Search, Reaches: remembered}), remembered
	if err := w.checkPlace(); err != nil {
		return nil, err
	}
	if r, err := w.compile(service.Rules{File: o.Rules}); err == nil {
		if _, err := r.Mover(o.Settings...); err != nil {
			return nil, err
		}
		if _, err := w.service.Job().Everyone(r, o.Roster); err != nil {
			return nil, err
		}
		if o.As != "" {
			p, err := w.service.Job().Profile(r, o.Cast)
			if w.options.As = p.Name; err != nil {
				return nil, err
			}
		}
	}
	return w, nil
}

// checkPlace reads the map, and finds the mover and the figures on it.
func (w *Workbench) checkPlace() error {
	p := w.options.Whereabouts
	p.OpenDoors = false // they are opened after painting
	m, err := w.service.Job().Map(&p)
	if err == nil {
		w.figures, err = p.ParseFigures()
	}
	if err == nil && p.From != "" {
		w.from = new(board.Cell)
		*w.from, err = m.Find(p.From)
	}
	if err == nil && p.Map != "" {
		_, err = w.mapFile()
	}
	return err
}

// Listen opens a port on the loopback address. Port 0 is the usual one or, if that is taken, any.
func Listen(port int) (net.Listener, error) {
	listen := func(port int) (net.Listener, error) {
		return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	}
	if port == 0 {
		if l, err := listen(usualPort); err == nil {
			return l, nil
		}
	}
	l, err := listen(port)
	if err != nil {
		return nil, fmt.Errorf("cannot use port %d: %w", port, err)
	}
	return l, nil
}

// URL returns the page's address, with the token that every request needs.
func (w *Workbench) URL(l net.Listener) string {
	return "http://" + l.Addr().String() + "/" + w.token + "/"
}

// Serve answers until ctx ends, and then lets a save that has begun finish.
func (w *Workbench) Serve(ctx context.Context, l net.Listener) error {
	server := &http.Server{
		Handler:           w.handler(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: maxTime, ReadTimeout: maxTime, WriteTimeout: 3 * w.slow.limit, IdleTimeout: 3 * maxTime,
		MaxHeaderBytes: 64 << 10,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	err := server.Serve(l)
	w.files.close()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}
