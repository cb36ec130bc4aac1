package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// TestArchiveRunsAwayFromTheClone builds only for this machine, since each other target takes as long again.
func TestArchiveRunsAwayFromTheClone(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the program afresh")
	}
	dir := t.TempDir()
	if err := release("v1.2.3", dir, []string{hostTarget()}, io.Discard); err != nil {
		t.Fatal(err)
	}
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	run := func(program string, args ...string) string {
		cmd := exec.Command(program, args...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, out)
		}
		return string(out)
	}
	folder := "rulec_v1.2.3_" + runtime.GOOS + "_" + runtime.GOARCH
	name := folder + ".tar.gz"
	if runtime.GOOS == "windows" {
		name = folder + ".zip"
	}
	if got, want := read("checksums.txt"), fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(read(name))), name); got != want {
		t.Errorf("checksums.txt has %q, not %q", got, want)
	}
	run("tar", "-xf", name)
	rulec := filepath.Join(dir, folder, "rulec")
	for _, c := range [][2]string{
		{run(rulec, "--version"), "rulec version v1.2.3\n"},
		{run(rulec, "cost", "powersuit", "walk", "terrain=rough", "rise=1"), "= 3 movement"},
		{run(rulec, "reach", "mech", "--map", folder+"/examples/maps/mech.sketch"), "start"},
		{run("go", "version", "-m", rulec), "CGO_ENABLED=0"},
		{read(folder + "/rulec.html"), `id="engine"`},
		{read(folder + "/completions/_rulec"), "#compdef rulec"},
		{read(folder + "/THIRD_PARTY_LICENSES"), "== github.com/spf13/cobra"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("want %q in:\n%.500s", c[1], c[0])
		}
	}
}

func TestZipHoldsItsFiles(t *testing.T) {
	data, err := packZip("top", []file{{"docs/a.md", []byte("text"), 0o644}})
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := fs.ReadFile(archive, "top/docs/a.md"); err != nil || string(text) != "text" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestAVersionCannotBeAPath(t *testing.T) {
	if err := release("../v1", t.TempDir(), nil, io.Discard); err == nil || !strings.Contains(err.Error(), "no version") {
		t.Errorf("got %v", err)
	}
}
