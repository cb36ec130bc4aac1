package memcap

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// unused returns how many bytes of address space are left under the cap, if there is one.
func unused() (free int64, capped bool) {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil || limit.Cur > math.MaxInt64 {
		return 0, false
	}
	var pages int64
	sizes, err := os.ReadFile("/proc/self/statm")
	if err == nil {
		_, err = fmt.Sscan(string(sizes), &pages)
	}
	return int64(limit.Cur) - pages*int64(os.Getpagesize()), err == nil
}
