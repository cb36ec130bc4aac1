//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"syscall"
)

func endingSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} }

func open(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDWR, 0) }

// standsIn gives a draft the owner and mode of a file, and reports whether it can take that file's place.
func standsIn(draft string, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 1 && os.Lchown(draft, int(stat.Uid), int(stat.Gid)) == nil && os.Chmod(draft, old.Mode()) == nil
}
