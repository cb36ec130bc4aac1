// Page makes rulec.html, which is the workbench in one file, and the npm package. Run it anywhere in a clone:
//
//	go run ./tools/page -o dist
//
// It needs only Go, and the same source and Go version give the same bytes.
package main

import (
	"bytes"
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rulec/rulec/tools/internal/clone"
)

//go:embed script npm
var assets embed.FS

const enginePackage = "./cmd/internal/wasm"

func main() {
	out := flag.String("o", "dist", "the `folder` for rulec.html and npm/")
	version := flag.String("version", "0.0.0", "the npm package's version")
	flag.Parse()
	err := fmt.Errorf("there is no use for %q; a folder is given as -o dist", flag.Arg(0))
	if flag.NArg() == 0 {
		err = build(*out, *version)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "page:", err)
		os.Exit(2)
	}
	fmt.Printf("Wrote %s and the package %s\n", filepath.Join(*out, "rulec.html"), filepath.Join(*out, "npm"))
}

// An engine is the WebAssembly, the script that starts it, and the licences of what is in them.
type engine struct{ wasm, starter, notices []byte }

func build(out, version string) error {
	if version = strings.TrimPrefix(version, "v"); !regexp.MustCompile(`^\d+\.\d+\.\d+(-[\w.-]+)?$`).MatchString(version) {
		return fmt.Errorf("%q is no version such as 1.2.3", version)
	}
	c, err := clone.Find()
	if err != nil {
		return err
	}
	e, err := compile(c)
	if err != nil {
		return err
	}
	page, err := assemble(os.DirFS(filepath.Join(c.Root, "cmd/internal/web/page")), e)
	if err != nil {
		return err
	}
	licence, err := os.ReadFile(filepath.Join(c.Root, "LICENSE"))
	if err != nil {
		return err
	}
	files := map[string][]byte{
		"rulec.html": page, "npm/rulec.wasm": e.wasm, "npm/LICENSE": licence, "npm/NOTICES": e.notices,
		"npm/start.js":     append(e.starter, "export { startEngine };\n"...),
		"npm/package.json": bytes.Replace(asset("npm/package.json"), []byte("0.0.0"), []byte(version), 1),
	}
	for _, name := range []string{"npm/index.js", "npm/index.d.ts", "npm/README.md"} {
		files[name] = asset(name)
	}
	err = os.MkdirAll(filepath.Join(out, "npm"), 0o777)
	for name, data := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name), data, 0o666)
		}
	}
	return err
}

func asset(name string) []byte {
	data, err := fs.ReadFile(assets, name)
	if err != nil {
		panic(err)
	}
	return data
}

func compile(c *clone.Clone) (e engine, err error) {
	scratch, err := os.MkdirTemp("", "rulec-page")
	if err != nil {
		return e, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	const target = "js/wasm"
	program := filepath.Join(scratch, "rulec.wasm")
	if err := c.Build(target, enginePackage, program, ""); err != nil {
		return e, err
	}
	if e.wasm, err = os.ReadFile(program); err != nil {
		return e, err
	}
	goroot, err := c.Line("go", "env", "GOROOT")
	if err != nil {
		return e, err
	}
	// Go's glue must be that of the Go which compiled the engine.
	glue, err := os.ReadFile(filepath.Join(goroot, "lib/wasm/wasm_exec.js"))
	if err != nil {
		return e, err
	}
	e.starter = fmt.Appendf(nil, "function installGo(globalThis) {\n%s\nvar fs = globalThis.fs;\n}\n\n%s", glue, asset("script/start.js"))
	e.notices, err = c.Notices(target, enginePackage)
	return e, err
}
