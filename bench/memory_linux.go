package main

import (
	"os"
	"syscall"
)

// peakMemory returns the most memory that an ended process held, in MB. Linux counts in what the
// parent held when it started the process, so a small figure is too high.
func peakMemory(state *os.ProcessState) int64 {
	return state.SysUsage().(*syscall.Rusage).Maxrss * 1024 / 1e6
}
