// Package memcap keeps a process from crashing into a cap on its address space, such as
// "ulimit -v" sets. Go reserves over a gigabyte of that at the start, so a cap leaves far less than
// it seems to. Run each search through [Search].
package memcap

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/rulec/rulec/interp"
)

const (
	// reserve is what one more growth of the heap, or one more thread, may take at once.
	reserve = 80 << 20
	// small is a heap that is never to blame, however little the cap leaves.
	small = 128 << 20
)

var errNoMemory = errors.New("the search is past the limit that this system puts on memory (ulimit -v), so there is no answer yet. " +
	"Narrow it to some moves, fewer turns or a smaller map, or allow more memory")

// Search calls find, and stops it with an error if memory runs short. Later searches can use what it took.
func Search(ctx context.Context, q interp.Query, find func(context.Context, interp.Query) error) error {
	if !fit() {
		return find(ctx, q)
	}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	report := q.Progress
	q.Progress = func(positions int) {
		if short() {
			giveUp(errNoMemory)
		}
		if report != nil {
			report(positions)
		}
	}
	err := find(ctx, q)
	if err != nil && errors.Is(context.Cause(ctx), errNoMemory) {
		err = errNoMemory
	}
	return err
}

// fit has the garbage collector work to stay under the cap. It reports whether there is one.
func fit() (capped bool) {
	used, free, capped := measure()
	if capped {
		debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), max(used+free-2*reserve, small)))
	}
	return capped
}

// short reports whether the heap is so near the cap, even without its garbage, that growing further may crash.
func short() bool {
	if used, free, _ := measure(); !tight(used, free) {
		return false
	}
	runtime.GC()
	used, free, _ := measure()
	return tight(used, free)
}

// tight allows for a table that is a quarter of the heap being copied as it grows.
func tight(used, free int64) bool { return used > small && free < max(reserve, used/4) }

// measure returns the bytes in use, and those that are still to be had. Go never gives address space
// back, so what its heap has let go of counts as free.
func measure() (used, free int64, capped bool) {
	if free, capped = unused(); !capped {
		return 0, 0, false
	}
	classes := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(classes)
	idle := int64(classes[1].Value.Uint64() + classes[2].Value.Uint64())
	return int64(classes[0].Value.Uint64()) - idle, free + idle, true
}
