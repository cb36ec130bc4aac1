package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start works in a folder that holds one file, a, and checks at the end that no draft is left.
func start(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old text"), 0o640))
	t.Cleanup(func() {
		if drafts, _ := filepath.Glob(".rulec-*"); drafts != nil {
			t.Errorf("left behind: %v", drafts)
		}
	})
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestAReadOnlyFileStays(t *testing.T) {
	start(t)
	must(t, os.Chmod("a", 0o444))
	if err := Write("a", []byte("new")); !errors.Is(err, ErrReadOnly) {
		t.Errorf("got %v", err)
	}
	holds(t, "a", "old text")
}

func TestHardLinksStayOneFile(t *testing.T) {
	start(t)
	must(t, os.Link("a", "b"))
	for _, text := range []string{"a text that is longer", "short", "", "again"} {
		must(t, Write("a", []byte(text)))
		holds(t, "a", text)
		holds(t, "b", text)
	}
}

func TestAFileIsReplacedWhileItIsRead(t *testing.T) {
	start(t)
	reader, err := os.Open("a")
	must(t, err)
	must(t, Write("a", []byte("new")))
	holds(t, "a", "new")
	must(t, reader.Close())
}

func TestCreateReplacesNothing(t *testing.T) {
	start(t)
	if err := Create("a", []byte("new")); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	holds(t, "a", "old text")
}
