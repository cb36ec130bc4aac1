// Package safefile replaces files so that a full disk or an interruption loses nothing.
// Call [Write].
package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write gives path new contents all at once, or leaves it as it was. An existing file keeps its
// mode, and a symbolic link stays a link to the file that is replaced.
func Write(path string, data []byte) error {
	if err := replace(path, data); err != nil {
		if e, ok := errors.AsType[*fs.PathError](err); ok {
			err = e.Err
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return errors.New("it is not an ordinary file")
	}
	// The name is random and the file new, so that the user's umask decides a new file's mode.
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".rulec-%x.tmp", rand.Uint64()))
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		err = f.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = f.Write(data)
	}
	if err == nil {
		err = f.Sync()
	}
	if closing := f.Close(); err == nil {
		err = closing
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return err
}
