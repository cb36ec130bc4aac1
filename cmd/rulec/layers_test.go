package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const modulePrefix = "github.com/rulec/rulec/"

// layers lists folders from the top down. A package belongs to the longest that holds it, and may
// import its own layer and those below.
var layers = []string{
	"tools", "cmd/rulec", "cmd/internal", "cmd/internal/host", "cmd/internal/service", "cmd/internal/render",
	"interp/lint", "interp/diff", "interp", "interp/board", "interp/internal",
	"lang", "internal/parsed", "lang/ast", "internal", "examples", "rulesets",
}

func layerOf(pkg string) int {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if i := slices.Index(layers, pkg); i >= 0 {
			return i
		}
	}
	return -1
}

// imports gives what each package of the module imports, outside its tests.
func imports(t *testing.T) map[string][]string {
	t.Helper()
	all, root := map[string][]string{}, os.DirFS(projectRoot)
	err := fs.WalkDir(root, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() && slices.Contains([]string{"bench", "testdata", "node_modules", ".git"}, d.Name()) {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(projectRoot, name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			all[path.Dir(name)] = append(all[path.Dir(name)], imported)
		}
		return nil
	})
	if err != nil || all["interp"] == nil {
		t.Fatalf("the packages were not found: %v", err)
	}
	return all
}

func TestImportsPointDown(t *testing.T) {
	all := imports(t)
	for _, pkg := range slices.Sorted(maps.Keys(all)) {
		layer := layerOf(pkg)
		if layer < 0 {
			t.Errorf("%s is in no layer", pkg)
		}
		// The service and what it renders with must run in a browser too.
		portable := layer == layerOf("cmd/internal/service") || layer == layerOf("cmd/internal/render")
		for _, imported := range slices.Compact(slices.Sorted(slices.Values(all[pkg]))) {
			if own, ok := strings.CutPrefix(imported, modulePrefix); ok && layerOf(own) < layer {
				t.Errorf("%s imports %s, which lies above it", pkg, own)
			} else if portable && (imported == "os" || imported == "net/http" || strings.HasPrefix(imported, "os/")) {
				t.Errorf("%s imports %s; it should get files through the service's interface", pkg, imported)
			}
		}
	}
}
