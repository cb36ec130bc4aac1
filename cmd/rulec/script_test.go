package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"rulec": main}) }

// TestScripts runs testdata/script/*.txtar. $ROOT is the project's folder. Beside testscript's own
// commands, there are:
//
//	exits CODE PROGRAM ARGS...   exec, and require that exit code; with 2, an empty stdout too
//	json FILE PATH VALUE         require a JSON value at a path such as steps.0.turn; # is a length
//	bytes FILE TEXT              write a file from the inside of a Go string, such as '\xff\xfew\x00'
//
// As for cmp, FILE may be stdout. A file of several JSON values counts as a list of them.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs(projectRoot)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("testdata", "script"),
		UpdateScripts: *update,
		Setup:         func(env *testscript.Env) error { env.Setenv("ROOT", root); return nil },
		Condition:     condition,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "json": jsonAt, "bytes": writeBytes},
	})
}

// condition answers [race], which is whether the race detector is on.
func condition(name string) (bool, error) {
	if info, ok := debug.ReadBuildInfo(); ok && name == "race" {
		return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}), nil
	}
	return false, fmt.Errorf("there is no condition %q", name)
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGS...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	switch {
	case strconv.Itoa(code) != args[0]:
		ts.Fatalf("it exits %d, not %s", code, args[0])
	case code == 2 && ts.ReadFile("stdout") != "":
		ts.Fatalf("it exits 2 with something on stdout")
	case strings.Contains(ts.ReadFile("stderr"), "\ngoroutine "): // a panic exits 2 too
		ts.Fatalf("it crashes")
	}
}

func jsonAt(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) != 3 {
		ts.Fatalf("usage: json FILE PATH VALUE")
	}
	var all []any
	for decoder := json.NewDecoder(strings.NewReader(ts.ReadFile(args[0]))); decoder.More(); {
		var one any
		ts.Check(decoder.Decode(&one))
		all = append(all, one)
	}
	var got, want any = all, args[2]
	if len(all) == 1 {
		got = all[0]
	}
	for key := range strings.SplitSeq(args[1], ".") {
		var err error
		got, err = member(got, key)
		ts.Check(err)
	}
	_ = json.Unmarshal([]byte(args[2]), &want) // what is not JSON is a string
	if reflect.DeepEqual(got, want) == negated {
		text, _ := json.Marshal(got)
		ts.Fatalf("%s is %s", args[1], text)
	}
}

func member(of any, key string) (any, error) {
	switch of := of.(type) {
	case map[string]any:
		if x, ok := of[key]; ok {
			return x, nil
		}
	case []any:
		if key == "#" {
			return float64(len(of)), nil
		}
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(of) {
			return of[i], nil
		}
	}
	return nil, fmt.Errorf("there is no %s in %v", key, of)
}

func writeBytes(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: bytes FILE TEXT")
	}
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[1], `"`, `\"`) + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}
