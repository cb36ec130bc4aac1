package memcap

import (
	"syscall"
	"testing"
)

func TestOnlyALargeHeapNearTheCapIsTight(t *testing.T) {
	for _, c := range []struct {
		heapMB, freeMB int64
		want           bool
	}{{20, 10, false}, {200, 60, true}, {200, 100, false}, {1000, 200, true}, {1000, 300, false}} {
		if got := tight(c.heapMB<<20, c.freeMB<<20); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestTheCapIsSeen(t *testing.T) {
	var old syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &old); err != nil {
		t.Fatal(err)
	}
	limit := min(old.Cur, 1<<50)
	if err := syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: old.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_AS, &old) }()
	if used, free, capped := measure(); !capped || used <= 0 || free <= 0 || free > int64(limit)-used {
		t.Errorf("under a cap of %d: %d free, capped %v", limit, free, capped)
	}
}
