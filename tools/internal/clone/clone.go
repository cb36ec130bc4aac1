// Package clone builds programs from a clone of this project, for the tools. Call [Find].
package clone

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Clone is the project's source.
type Clone struct{ Root string }

// Find returns the clone that the working folder lies in.
func Find() (c *Clone, err error) {
	c = &Clone{}
	c.Root, err = c.Line("go", "list", "-m", "-f", "{{.Dir}}")
	return c, err
}

// Run returns the output of a program, run in the clone with more environment.
func (c *Clone) Run(env []string, program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = c.Root, append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", program, args[0], err, &stderr)
	}
	return out, nil
}

// Line returns the one line that a program prints.
func (c *Clone) Line(program string, args ...string) (string, error) {
	out, err := c.Run(nil, program, args...)
	return strings.TrimSpace(string(out)), err
}

func buildEnv(target string) []string {
	system, arch, _ := strings.Cut(target, "/")
	return []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0"}
}

// Build compiles a package for a target such as linux/arm64, the same wherever the clone lies.
func (c *Clone) Build(target, pkg, program, linkerFlags string) error {
	_, err := c.Run(buildEnv(target), "go", "build", "-trimpath", "-buildvcs=false", "-ldflags", "-s -w "+linkerFlags, "-o", program, pkg)
	return err
}

// Notices gathers the licences of the modules that are linked into a target's program, and Go's own.
func (c *Clone) Notices(target, pkg string) ([]byte, error) {
	list, err := c.Run(buildEnv(target), "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", pkg)
	if err != nil {
		return nil, err
	}
	goroot, err := c.Line("go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := strings.FieldsFunc(string(list), func(r rune) bool { return r == '\n' })
	slices.Sort(modules)
	var out bytes.Buffer
	for _, module := range append(slices.Compact(modules), "Go "+goroot) {
		name, folder, _ := strings.Cut(module, " ")
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
			stem, _, _ := strings.Cut(strings.ToUpper(e.Name()), ".")
			return e.IsDir() || !slices.Contains([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE"}, stem)
		})
		// Some systems' packages of Go move its licence away. It is that of golang.org/x.
		if len(entries) == 0 && name != "Go" {
			return nil, fmt.Errorf("%s has no licence file to pass on", name)
		}
		for _, entry := range entries {
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&out, "== %s\n\n%s\n", name, text)
		}
	}
	return out.Bytes(), nil
}
