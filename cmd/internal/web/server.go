//go:build !js

package web

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"path"
	"strconv"

	"github.com/rulec/rulec/cmd/internal/host/disk"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/board"
)

//go:embed page
var page embed.FS

// usualPort is tried first, because a browser keeps unsaved work by the page's address.
const usualPort = 7853

// New opens the files. Rules that have mistakes are no error: the page is for mending them.
func New(o Options) (*Workbench, error) {
	w, err := newWorkbench(o, &openFiles{store: disk.Files{}}, nil)
	if err != nil {
		return nil, err
	}
	o, w.token = w.options, rand.Text()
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

func (w *Workbench) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	for name, e := range w.endpoints() {
		method := http.MethodGet
		if e.queue != nil {
			method = http.MethodPost
		}
		mux.Handle(method+" /api/"+name, w.handle(e))
	}
	return w.guard(mux)
}

func (w *Workbench) handle(e endpoint) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		if body, err := bodyOf(r); err != nil {
			write(out, reply(nil, err))
		} else {
			write(out, e.run(r.Context(), r.URL.RawQuery, body, w.attend))
		}
	}
}

// servePage names the types itself, since the system's table may be wrong about scripts.
func servePage(out http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	data, err := fs.ReadFile(page, "page"+name)
	if err != nil {
		http.NotFound(out, r)
		return
	}
	kind := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}[path.Ext(name)]
	write(out, &Reply{statusOK, kind + "; charset=utf-8", data})
}

// bodyOf reads to the end, after which the server notices a client that goes away.
func bodyOf(r *http.Request) ([]byte, error) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); r.Method == http.MethodPost && kind != "application/json" {
		return nil, refuse(http.StatusUnsupportedMediaType, "a request must be application/json")
	}
	data, err := io.ReadAll(r.Body)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, refuse(statusTooLarge, "the request: %w", source.TooLarge(maxRequestBytes))
	} else if err != nil {
		return nil, refuse(statusBadRequest, "cannot read the request: %w", err)
	}
	return data, nil
}

func write(out http.ResponseWriter, r *Reply) {
	out.Header().Set("Content-Type", r.Kind)
	out.WriteHeader(r.Status)
	_, _ = out.Write(r.Data) // fails only if nobody is listening
}
