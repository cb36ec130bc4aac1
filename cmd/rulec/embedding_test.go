package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// TestEmbedding builds the program in docs/embedding.md in a module of its own, which can see
// nothing that is internal.
func TestEmbedding(t *testing.T) {
	t.Parallel()
	const module = "github.com/rulec/rulec"
	p, s := readPage(t, "docs/embedding.md"), newSession(t)
	for _, f := range p.fences {
		s.play(t, p, f)
	}
	must := func(data []byte, err error) string {
		t.Helper()
		if err != nil {
			t.Fatalf("%v\n%s", err, data)
		}
		return string(data)
	}
	root, err := filepath.Abs(projectRoot)
	must(nil, err)
	// With the project's own requirements and sums, nothing has to be fetched.
	requirements := strings.Replace(must(os.ReadFile(filepath.Join(root, "go.mod"))), module, "example.com/mygame", 1)
	must(nil, s.write("go.mod", []byte(requirements+"\nrequire "+module+" v0.0.0\nreplace "+module+" => "+strconv.Quote(root)+"\n")))
	must(nil, s.write("go.sum", []byte(must(os.ReadFile(filepath.Join(root, "go.sum"))))))
	cmd := exec.Command("go", "run", ".")
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), "GOWORK=off")
	if got, want := must(cmd.CombinedOutput()), must(s.read("output.txt")); got != want {
		t.Errorf("the page says\n%s\nbut the program prints\n%s", want, got)
	}
}
