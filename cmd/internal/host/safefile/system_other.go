//go:build !unix

package safefile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// Windows sends SIGTERM when the console closes.
func endingSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM} }

// open waits a little for a program that lets nobody write while it reads, as a virus scanner does.
func open(path string) (*os.File, error) {
	const sharingViolation, tries = syscall.Errno(32), 40
	for range tries {
		if f, err := os.OpenFile(path, os.O_RDWR, 0); !errors.Is(err, sharingViolation) {
			return f, err
		}
		time.Sleep(50 * time.Millisecond)
	}
	return nil, errors.New("another program has locked it; close it there, and try again")
}

// standsIn is false, since Windows renames nothing over a file that is open, and a draft has neither
// the file's owner nor its list of who may use it. Writing in place works beside a reader.
func standsIn(string, fs.FileInfo) bool { return false }
