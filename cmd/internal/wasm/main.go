//go:build js && wasm

// Wasm is the engine of rulec.html and of the npm package, which tools/page makes. It sets a global, rulec, with:
//
//	put(name, bytes)          adds a file, or with null removes it
//	get(name)                 returns a file's bytes, or null
//	ask(route, body, done)    answers a route of the workbench, and returns an object whose stop, until it is null, ends the work
//	query(line, done)         the same for a line of batch
//
// done is given a status, a media type and bytes.
package main

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"strings"
	"syscall/js"

	"github.com/rulec/rulec/cmd/internal/batch"
	"github.com/rulec/rulec/cmd/internal/host/memory"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/cmd/internal/web"
)

func main() {
	// There is one thread, so each collection holds up an answer.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(1 << 30)
	folder, turns := &memory.Folder{}, &turns{}
	bench, questions := &web.Standalone{Folder: folder, Attend: turns.attend}, service.New(service.Options{Files: folder})
	js.Global().Set("rulec", map[string]any{
		"put": js.FuncOf(func(_ js.Value, args []js.Value) any {
			if args[1].IsNull() {
				folder.Remove(args[0].String())
				return nil
			}
			data := make([]byte, args[1].Length())
			js.CopyBytesToGo(data, args[1])
			_ = folder.Write(args[0].String(), data) // it cannot fail
			return nil
		}),
		"get": js.FuncOf(func(_ js.Value, args []js.Value) any {
			if data, err := folder.Read(args[0].String(), math.MaxInt64); err == nil {
				return bytesOf(data)
			}
			return nil
		}),
		"ask": js.FuncOf(func(_ js.Value, args []js.Value) any {
			route, body := args[0].String(), args[1].String()
			return begin(args[2], func(ctx context.Context) *web.Reply { return bench.Answer(ctx, route, []byte(body)) })
		}),
		"query": js.FuncOf(func(_ js.Value, args []js.Value) any {
			line := args[0].String()
			return begin(args[1], func(ctx context.Context) *web.Reply {
				var out bytes.Buffer
				_ = batch.Serve(turns.attend(ctx), questions, strings.NewReader(line), &out) // neither stream can fail
				return &web.Reply{Status: 200, Kind: "application/json", Data: out.Bytes()}
			})
		}),
	})
	select {}
}

func bytesOf(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// begin starts some work, and returns an object whose stop ends it.
func begin(done js.Value, work func(context.Context) *web.Reply) any {
	ctx, cancel := context.WithCancel(context.Background())
	stop := js.FuncOf(func(js.Value, []js.Value) any { cancel(); return nil })
	handle := js.ValueOf(map[string]any{"stop": stop})
	go func() {
		var r *web.Reply
		defer func() {
			// A fault in one answer must not take the user's page with it.
			if fault := recover(); fault != nil {
				r = &web.Reply{Status: 500, Kind: "application/json", Data: fmt.Appendf(nil, `{"error":%+q,"diagnostics":[]}`, fmt.Sprint("rulec has a bug: ", fault))}
			}
			handle.Set("stop", nil)
			stop.Release()
			cancel()
			done.Invoke(r.Status, r.Kind, bytesOf(r.Data))
		}()
		r = work(ctx)
	}()
	return handle
}
