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
