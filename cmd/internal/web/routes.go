package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/rulec/rulec/internal/source"
)

// The statuses of a reply, as HTTP numbers them. Importing net/http would add megabytes to the page.
const (
	statusOK            = 200
	statusBadRequest    = 400
	statusForbidden     = 403
	statusNotFound      = 404
	statusConflict      = 409
	statusTooLarge      = 413
	statusUnprocessable = 422
	statusUnavailable   = 503
)

// An endpoint answers a route. One with a queue takes a POST of JSON, and any other a GET with a name.
type endpoint struct {
	queue  *queue
	answer func(ctx context.Context, input []byte) (any, error)
}

func (w *Workbench) endpoints() map[string]endpoint {
	return map[string]endpoint{
		"session":        get(w.session),
		"versions":       get(w.versions),
		"file":           get(w.document),
		"backdrop":       get(w.backdrop),
		"check":          post(&w.quick, w.check),
		"controls":       post(&w.quick, w.controls),
		"ground":         post(&w.quick, w.ground),
		"reach":          post(&w.quick, w.reach),
		"route":          post(&w.quick, w.route),
		"draw":           post(&w.quick, w.draw),
		"test":           post(&w.slow, w.test),
		"lint":           post(&w.slow, w.lint),
		"diff":           post(&w.slow, w.diff),
		"export/picture": post(&w.quick, w.exportPicture),
		"export/map":     post(&w.quick, w.exportMap),
		"export/handout": post(&w.quick, w.exportHandout),
		"save/rules":     post(&w.quick, w.saveRules),
		"save/map":       post(&w.quick, w.saveMap),
	}
}

// A Reply is the answer to a request, however that came.
type Reply struct {
	Status int
	// Kind is the media type of Data.
	Kind string
	Data []byte
}

// answer takes a route as it stands after api/, with any query.
func (w *Workbench) answer(ctx context.Context, route string, body []byte) *Reply {
	name, query, _ := strings.Cut(route, "?")
	e, ok := w.endpoints()[name]
	if !ok {
		return reply(nil, refuse(statusNotFound, "there is no route %q", source.Clip(name)))
	}
	return e.run(ctx, query, body, w.attend)
}

func (e endpoint) run(ctx context.Context, query string, body []byte, attend func(context.Context) context.Context) *Reply {
	if e.queue == nil {
		values, _ := url.ParseQuery(query) // what cannot be read names no file
		return reply(e.answer(ctx, []byte(values.Get("name"))))
	}
	if len(body) > maxRequestBytes {
		return reply(nil, refuse(statusTooLarge, "the request: %w", source.TooLarge(maxRequestBytes)))
	}
	// The page drops a request as soon as a newer one supersedes it, which ends the context and so the work.
	ctx, cancel := context.WithTimeout(ctx, e.queue.limit)
	defer cancel()
	select {
	case e.queue.room <- struct{}{}:
		defer func() { <-e.queue.room }()
		return reply(e.answer(attend(ctx), body))
	case <-ctx.Done():
		return reply(nil, ctx.Err())
	}
}

// A refusal is an error with a status of its own. Any other is 422.
type refusal struct {
	status int
	error
}

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Errorf(format, args...)}
}

func get[Answer any](answer func(name string) (Answer, error)) endpoint {
	return endpoint{answer: func(_ context.Context, name []byte) (any, error) { return answer(string(name)) }}
}

// A queue bounds how many requests are at work, and how long each may take, waiting included.
type queue struct {
	room  chan struct{}
	limit time.Duration
}

func newQueue(room int) queue { return queue{make(chan struct{}, room), maxTime} }

func post[Request, Answer any](q *queue, answer func(context.Context, *Request) (Answer, error)) endpoint {
	return endpoint{q, func(ctx context.Context, body []byte) (any, error) {
		request := new(Request)
		if err := json.Unmarshal(body, request); err != nil {
			return nil, refuse(statusBadRequest, "cannot read the request: %w", err)
		}
		return answer(ctx, request)
	}}
}

// reply writes an answer as JSON, unless it is a Reply already.
func reply(answer any, err error) *Reply {
	status := statusOK
	if err != nil {
		status = statusUnprocessable
		if r, ok := errors.AsType[*refusal](err); ok {
			status = r.status
		} else if errors.Is(err, context.DeadlineExceeded) {
			status, err = statusUnavailable, fmt.Errorf("this took longer than the workbench's limit of %v", maxTime)
		}
		text, diagnostics := forThePage(err)
		answer = map[string]any{"error": text, "diagnostics": diagnostics}
	}
	if r, ok := answer.(*Reply); ok {
		return r
	}
	data, err := json.Marshal(answer)
	if err != nil {
		return reply(nil, err)
	}
	return &Reply{status, "application/json", data}
}
