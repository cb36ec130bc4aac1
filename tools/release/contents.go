package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A file is one member of an archive.
type file struct {
	name string
	data []byte
	mode fs.FileMode
}

// sharedFiles are those of every archive: the manual, the games and maps, and shell completions.
func (p *project) sharedFiles() (files []file, err error) {
	root := os.DirFS(p.root)
	for _, top := range []string{"LICENSE", "README.md", "docs", "examples", "rulesets"} {
		err := fs.WalkDir(root, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path.Ext(name) == ".go" || strings.HasPrefix(entry.Name(), ".") {
				return err
			}
			data, err := fs.ReadFile(root, name)
			files = append(files, file{name, data, 0o644})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	program, err := p.build(hostTarget())
	if err != nil {
		return nil, err
	}
	for _, shell := range [][2]string{{"bash", "rulec.bash"}, {"zsh", "_rulec"}, {"fish", "rulec.fish"}, {"powershell", "rulec.ps1"}} {
		script, err := p.run(nil, program, "completion", shell[0])
		if err != nil {
			return nil, err
		}
		files = append(files, file{"completions/" + shell[1], script, 0o644})
	}
	return files, nil
}

// notices gathers the licences of the modules that are linked into a target's program, and Go's own.
func (p *project) notices(target string) ([]byte, error) {
	list, err := p.run(buildEnv(target), "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "./cmd/rulec")
	if err != nil {
		return nil, err
	}
	goroot, err := p.line("go", "env", "GOROOT")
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
