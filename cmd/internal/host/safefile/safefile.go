// Package safefile replaces files so that a full disk or an interruption loses nothing.
// Call [Write], or [Create] for a file that must be new.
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
	return explain(path, replace(path, data))
}

// Create writes a new file, or leaves none. Its error is fs.ErrExist if anything has that path,
// even a link that leads nowhere.
func Create(path string, data []byte) error { return explain(path, create(path, data, nil)) }

func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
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
	if err := create(draft, data, old); err != nil {
		return err
	}
	if err = os.Rename(draft, path); err != nil {
		_ = os.Remove(draft)
	}
	return err
}

// create gives the new file the mode of old, unless that is nil.
func create(path string, data []byte, old fs.FileInfo) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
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
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}
