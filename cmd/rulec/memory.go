package main

import (
	"runtime"
	"runtime/debug"
)

// delayCollection puts off the first garbage collection until the heap is about 64 MB, and lets
// the later ones come as usual.
func delayCollection() {
	usual := debug.SetGCPercent(1600)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// headroom returns memory that is never touched, and so takes none. While it is kept, the collector
// runs seldom, which suits a long run that makes much garbage and keeps little.
func headroom() []byte { return make([]byte, 24<<20) }
