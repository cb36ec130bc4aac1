package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"time"

	"github.com/rulec/rulec/internal/source"
)

//go:embed page
var page embed.FS

func (w *Workbench) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	mux.Handle("GET /api/session", get(w.session))
	mux.Handle("GET /api/versions", get(w.versions))
	mux.Handle("GET /api/file", get(w.file))
	mux.Handle("GET /api/backdrop", get(w.backdrop))
	mux.Handle("POST /api/check", post(w.quick, w.check))
	mux.Handle("POST /api/controls", post(w.quick, w.controls))
	mux.Handle("POST /api/ground", post(w.quick, w.ground))
	mux.Handle("POST /api/reach", post(w.quick, w.reach))
	mux.Handle("POST /api/route", post(w.quick, w.route))
	mux.Handle("POST /api/draw", post(w.quick, w.draw))
	mux.Handle("POST /api/test", post(w.slow, w.test))
	mux.Handle("POST /api/lint", post(w.slow, w.lint))
	mux.Handle("POST /api/diff", post(w.slow, w.diff))
	mux.Handle("POST /api/export/picture", post(w.quick, w.exportPicture))
	mux.Handle("POST /api/export/map", post(w.quick, w.exportMap))
	mux.Handle("POST /api/save/rules", post(w.quick, w.saveRules))
	mux.Handle("POST /api/save/map", post(w.quick, w.saveMap))
	return w.guard(mux)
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
	reply(out, &download{kind + "; charset=utf-8", data}, nil)
}

// A download is an answer that is not JSON.
type download struct {
	kind string
	data []byte
}

// A refusal is an error with a status of its own. Any other is 422.
type refusal struct {
	status int
	error
}

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Errorf(format, args...)}
}

func get[Answer any](answer func(*http.Request) (Answer, error)) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		a, err := answer(r)
		reply(out, a, err)
	}
}

// A queue bounds how many requests are at work, and how long each may take, waiting included.
type queue struct {
	room  chan struct{}
	limit time.Duration
}

func newQueue(room int) queue { return queue{make(chan struct{}, room), maxTime} }

// post answers when there is room in a queue. The page drops a request as soon as a newer one
// supersedes it, which ends the context and so the work.
func post[Request, Answer any](q queue, answer func(context.Context, *Request) (Answer, error)) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		request := new(Request)
		if err := decode(r, request); err != nil {
			reply(out, nil, err)
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), q.limit)
		defer cancel()
		select {
		case q.room <- struct{}{}:
			defer func() { <-q.room }()
			a, err := answer(ctx, request)
			reply(out, a, err)
		case <-ctx.Done():
			reply(out, nil, ctx.Err())
		}
	}
}

// decode reads the body to its end, after which the server notices a client that goes away.
func decode(r *http.Request, request any) error {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return refuse(http.StatusUnsupportedMediaType, "a request must be application/json")
	}
	data, err := io.ReadAll(r.Body)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return refuse(http.StatusRequestEntityTooLarge, "the request: %w", source.TooLarge(maxRequestBytes))
	}
	if err == nil {
		err = json.Unmarshal(data, request)
	}
	if err != nil {
		return refuse(http.StatusBadRequest, "cannot read the request: %w", err)
	}
	return nil
}

func reply(out http.ResponseWriter, answer any, err error) {
	status := http.StatusOK
	if err != nil {
		status = http.StatusUnprocessableEntity
		if r, ok := errors.AsType[*refusal](err); ok {
			status = r.status
		} else if errors.Is(err, context.DeadlineExceeded) {
			status, err = http.StatusServiceUnavailable, fmt.Errorf("this took longer than the workbench's limit of %v", maxTime)
		}
		answer = struct {
			Error       string             `json:"error"`
			Diagnostics source.Diagnostics `json:"diagnostics"`
		}{err.Error(), source.DiagnosticsOf(err)}
	}
	d, ok := answer.(*download)
	if !ok {
		data, err := json.Marshal(answer)
		if err != nil {
			http.Error(out, err.Error(), http.StatusInternalServerError)
			return
		}
		d = &download{"application/json", data}
	}
	out.Header().Set("Content-Type", d.kind)
	out.WriteHeader(status)
	_, _ = out.Write(d.data) // fails only if nobody is listening
}

// firstMessage words an error without its place.
func firstMessage(err error) string {
	if all := source.DiagnosticsOf(err); len(all) > 0 {
		return all[0].Message
	}
	return err.Error()
}
