package batch

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulec/rulec/cmd/internal/host/disk"
	"github.com/rulec/rulec/cmd/internal/service"
)

// converse starts a server, and returns a function that waits for the answer to one line, and looks
// in it for a text, once or so many times. It would hang if an answer were held back.
func converse(t *testing.T) func(line, want string, times ...int) {
	t.Helper()
	queries, ask := io.Pipe()
	hear, answers := io.Pipe()
	done := make(chan error)
	go func() {
		done <- Serve(t.Context(), service.New(service.Options{Files: disk.Files{}}), queries, answers)
	}()
	t.Cleanup(func() {
		if err := errors.Join(ask.Close(), <-done); err != nil {
			t.Error(err)
		}
	})
	reader := bufio.NewReader(hear)
	return func(line, want string, times ...int) {
		t.Helper()
		fmt.Fprintln(ask, line)
		if got, err := reader.ReadString('\n'); err != nil || strings.Count(got, want) < slices.Max(append(times, 1)) {
			t.Errorf("%.80s: want %s in %s (%v)", line, want, got, err)
		}
	}
}

func save(t *testing.T, path, text string, at time.Time) {
	t.Helper()
	if err := errors.Join(os.WriteFile(path, []byte(text), 0o666), os.Chtimes(path, at, at)); err != nil {
		t.Fatal(err)
	}
}

func TestChangedFilesAreLoadedAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	const base, line = "terrain a = 1\nterrain b = %d\npool p\nmove go { cost = terrain.cost }",
		`{"command": "cost", "rules": "variant.rule", "map": "m.csv", "from": [0, 0], "plan": "go @1,0"}`
	now, old := time.Now(), time.Now().Add(-time.Hour)
	save(t, "base.rule", fmt.Sprintf(base, 2), now)
	save(t, "variant.rule", `ruleset "V" extends "base.rule"`, old)
	save(t, "m.csv", "a,b", old)
	ask := converse(t)
	ask(line, `"cost":{"p":2}`)

	// The same size and the same time, as two quick saves may have.
	save(t, "base.rule", fmt.Sprintf(base, 3), now)
	ask(line, `"cost":{"p":3}`)
	save(t, "m.csv", "a,a", old.Add(time.Second))
	ask(line, `"cost":{"p":1}`)

	// An old file that looks the same is not read again.
	save(t, "m.csv", "a,b", old.Add(time.Second))
	ask(line, `"cost":{"p":1}`)

	save(t, "base.rule", "move {", now)
	ask(line, `"diagnostics":[{"file":"base.rule"`)
	save(t, "base.rule", fmt.Sprintf(base, 4), now)
	ask(line, `"legal":true`)
	if err := os.Remove("variant.rule"); err != nil {
		t.Fatal(err)
	}
	ask(line, "there is no file variant.rule")
}

func TestAnOverlongLineIsOneError(t *testing.T) {
	const line = `{"command": "eval", "rules": "sweat", "expression": "1 + 1"}`
	ask := converse(t)
	ask(line+strings.Repeat(" ", maxLine-len(line)), `{"value":2,`)
	ask(strings.Repeat(" ", 3*maxLine)+line, `{"line":2,"error":"this line is past the limit of 4 MiB"`)
	ask(line, `{"value":2,`)
}

func TestMemoryLevelsOff(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "g.rule", "input name = \"a\"\npool p\nmove go { cost = if name == \"a\" then 1 else 2 }", time.Now().Add(-time.Hour))
	// With one thread and no collections but these, the interpreter keeps all that it ever would.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	ask, long := converse(t), strings.Repeat("x", 200_000)
	for _, c := range []struct {
		line, want    string
		queries, most int
	}{
		{`{"command": "eval", "rules": "g.rule", "expression": "max(rise, 2) * %d > -1"}`, `"value":true`, 2000, 1 << 20},
		{`{"command": "cost", "rules": "g.rule", "plan": "go", "set": {"name": "n%d` + long + `"}}`, `"cost":{"p":2}`, 200, 25 << 20},
	} {
		before := live()
		for i := range c.queries {
			if ask(fmt.Sprintf(c.line, i), c.want); i%20 == 0 {
				runtime.GC()
			}
		}
		if kept := live() - before; kept > c.most {
			t.Errorf("%d bytes are kept after %d queries like %.80s", kept, c.queries, c.line)
		}
	}
}
