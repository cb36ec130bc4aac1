//go:build unix

package safefile

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"
)

func TestAFileKeepsItsOwnerAndMode(t *testing.T) {
	start(t)
	owner, group := os.Getuid(), os.Getgid()
	if owner == 0 {
		owner, group = 1234, 5678
	}
	must(t, os.Chown("a", owner, group))
	must(t, os.Chmod("a", 0o664))
	must(t, Write("a", []byte("new")))
	info, err := os.Stat("a")
	must(t, err)
	if stat := info.Sys().(*syscall.Stat_t); int(stat.Uid) != owner || int(stat.Gid) != group || info.Mode() != 0o664 {
		t.Errorf("it belongs to %d:%d, with the mode %v", stat.Uid, stat.Gid, info.Mode())
	}
}

func TestSymbolicLinksStay(t *testing.T) {
	start(t)
	must(t, os.MkdirAll("deep/er", 0o777))
	links := map[string]string{
		"to-a": "a", "chain": "dangling", "dangling": "new", "er": "deep/er", "deep/er/up": "../up", "lost": "nowhere/b", "round": "round",
	}
	for link, target := range links {
		must(t, os.Symlink(target, link))
	}
	for link, file := range map[string]string{"to-a": "a", "chain": "new", "er/up": "deep/up"} {
		must(t, Write(link, []byte(link)))
		holds(t, file, link)
	}
	for link, want := range map[string]string{"lost": "cannot write lost: there is no folder nowhere", "round": "circle"} {
		if err := Write(link, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", link, err, want)
		}
	}
	for link, want := range links {
		if got, err := os.Readlink(link); got != want {
			t.Errorf("%s leads to %q (%v), want %q", link, got, err, want)
		}
	}
}

// A limit on the size of files stands in for a full disk.
func TestAFullDiskLosesNothing(t *testing.T) {
	start(t)
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 20, Max: usual.Max}))
	long := []byte(strings.Repeat("new ", 10))
	replacing, creating := Write("a", long), Create("b", long)
	damaged, inPlace := overwrite("a", long)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if _, err := os.Stat("b"); replacing == nil || creating == nil || inPlace == nil || damaged || err == nil {
		t.Errorf("replacing: %v; creating: %v, and then %v; in place: %v, damaged: %v", replacing, creating, err, inPlace, damaged)
	}
	holds(t, "a", "old text")
}

func TestASignalWaitsForTheFile(t *testing.T) {
	start(t)
	arrived := make(chan os.Signal, 1)
	signal.Notify(arrived, syscall.SIGTERM)
	defer signal.Stop(arrived)
	err := uninterrupted(func() error {
		must(t, syscall.Kill(os.Getpid(), syscall.SIGTERM))
		<-arrived
		return replace("a", []byte("new"))
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	holds(t, "a", "new")
}
