// Package safefile replaces files so that a full disk or an interruption loses nothing.
// Call [Write], or [Create] for a file that must be new.
//
// Ctrl-C waits until the file is whole and its draft is gone. The error is then context.Canceled,
// and the caller should stop.
package safefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
)

// ErrReadOnly is the cause of an error for a file that is marked read-only, or that this user may not write.
var ErrReadOnly = errors.New("it is read-only")

// Write gives path new contents, or leaves it as it was. An existing file keeps its mode, its owner and
// its other names. A symbolic link stays, and the file that it leads to is written, or else made.
func Write(path string, data []byte) error {
	target, err := follow(path)
	if err == nil {
		err = uninterrupted(func() error { return replace(target, data) })
	}
	return explain(path, target, err)
}

// Create writes a new file, or leaves none. Its error is fs.ErrExist if anything has that path,
// even a link that leads nowhere.
func Create(path string, data []byte) error {
	return explain(path, path, uninterrupted(func() error { return create(path, data, 0o666) }))
}

func explain(path, target string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	switch folder, _ := filepath.Split(target); {
	case err == nil, errors.Is(err, context.Canceled):
		return err
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Clean(folder))
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// uninterrupted holds off the signals that would end the program while work runs.
func uninterrupted(work func() error) error {
	caught := make(chan os.Signal, 1)
	for _, s := range endingSignals() {
		if !signal.Ignored(s) {
			signal.Notify(caught, s)
		}
	}
	err := work()
	if signal.Stop(caught); err == nil && len(caught) > 0 {
		return context.Canceled
	}
	return err
}

// follow returns where a symbolic link leads, whether or not anything is there.
func follow(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil // it is no link
		}
		// Joining would take "link/.." for ".", which is wrong where link is a linked folder.
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path = target
	}
	return path, errors.New("its links go round in a circle")
}

// replace writes a draft beside the file, which shows that there is room. Then it renames the
// draft, or where that would not be the same file to its users, copies it over the old contents.
func replace(path string, data []byte) error {
	old, err := os.Stat(path)
	mode := fs.FileMode(0o666) // the user's umask decides a new file's mode
	if err == nil {
		if mode, err = 0o600, writable(path, old); err != nil {
			return err
		}
	}
	folder, _ := filepath.Split(path)
	draft := folder + fmt.Sprintf(".rulec-%x.tmp", rand.Uint64())
	if err := create(draft, data, mode); err != nil {
		return err
	}
	if old == nil || standsIn(draft, old) {
		if err = os.Rename(draft, path); err == nil {
			return nil
		}
	}
	if old != nil {
		var damaged bool
		if damaged, err = overwrite(path, data); damaged {
			return fmt.Errorf("%s; its new contents are in %s", err.Error(), draft)
		}
	}
	_ = os.Remove(draft)
	return err
}

// writable minds the mode too, since an administrator may write any file.
func writable(path string, info fs.FileInfo) error {
	if !info.Mode().IsRegular() {
		return errors.New("it is not an ordinary file")
	} else if info.Mode()&0o222 == 0 {
		return ErrReadOnly
	}
	f, err := open(path)
	if errors.Is(err, fs.ErrPermission) {
		return ErrReadOnly
	} else if err != nil {
		return err
	}
	return f.Close()
}

// overwrite changes a file in place. After a failure it puts the old contents back, and reports if it could not.
func overwrite(path string, data []byte) (damaged bool, err error) {
	f, err := open(path)
	if err != nil {
		return false, err
	}
	defer func() { err = cmp.Or(err, f.Close()) }()
	old, err := io.ReadAll(f)
	if err != nil {
		return false, err
	}
	// The end goes first, so that a disk fills up before any old byte is touched.
	shared := min(len(old), len(data))
	if err = writeAt(f, data[shared:], shared, max(len(old), len(data))); err != nil {
		return f.Truncate(int64(len(old))) != nil, err
	}
	if err = writeAt(f, data[:shared], 0, len(data)); err != nil {
		return writeAt(f, old, 0, len(old)) != nil, err
	}
	return false, nil
}

// writeAt writes at an offset, cuts the file to a size, and waits for the disk.
func writeAt(f *os.File, data []byte, offset, size int) error {
	if _, err := f.WriteAt(data, int64(offset)); err != nil {
		return err
	}
	return cmp.Or(f.Truncate(int64(size)), f.Sync())
}

func create(path string, data []byte, mode fs.FileMode) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if err = cmp.Or(writeAt(f, data, 0, len(data)), f.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}
