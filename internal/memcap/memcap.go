// Package memcap keeps a process from crashing into a cap on its address space, such as
// "ulimit -v" sets. Go reserves over a gigabyte of that at the start, so a cap leaves far less than
// it seems to. Call [Fit] before long work, and [Tight] now and then during it.
package memcap

import (
	"runtime/debug"
	"runtime/metrics"
)

const (
	// reserve is what one more growth of the heap, or one more thread, may take at once.
	reserve = 80 << 20
	// small is a heap that is never to blame, however little the cap leaves.
	small = 128 << 20
)

// Fit has the garbage collector work to stay under the cap. It reports whether there is one.
func Fit() (capped bool) {
	free, capped := unused()
	if capped {
		debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), max(heap()+free-2*reserve, small)))
	}
	return capped
}

// Tight reports whether the heap is so near the cap that growing further may crash.
func Tight() bool {
	free, capped := unused()
	return capped && tight(heap(), free)
}

// tight allows for a table that is a quarter of the heap being copied as it grows.
func tight(heap, free int64) bool { return heap > small && free < max(reserve, heap/4) }

func heap() int64 {
	total := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(total)
	return int64(total[0].Value.Uint64())
}
