//go:build js && wasm

package main

import (
	"context"
	"syscall/js"
	"time"
)

// slice is how long work may keep the thread.
const slice = 25 * time.Millisecond

// turns share the one thread between the work and the script, which gets it only while every goroutine
// waits. Without them, word that a query is superseded could not arrive until that query was done.
type turns struct {
	// since is when the work last got the thread, and over is not nil while the script has its turn.
	since time.Time
	over  chan struct{}
}

func (t *turns) attend(ctx context.Context) context.Context {
	if t.over == nil {
		t.since = time.Now()
	}
	return attended{ctx, t}
}

// An attended context gives the script its turn when it is polled.
type attended struct {
	context.Context
	*turns
}

func (a attended) Err() error {
	if a.over == nil && time.Since(a.since) > slice {
		a.over = make(chan struct{})
		var resume js.Func
		resume = js.FuncOf(func(js.Value, []js.Value) any {
			resume.Release()
			close(a.over)
			a.since, a.over = time.Now(), nil
			return nil
		})
		js.Global().Call("soon", resume)
	}
	if a.over != nil {
		<-a.over
	}
	return a.Context.Err()
}
