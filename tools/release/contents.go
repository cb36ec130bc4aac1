package main

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A file is one member of an archive.
type file struct {
	name string
	data []byte
	mode fs.FileMode
}

// sharedFiles are those of every archive: the page, the manual, the games and maps, and shell completions.
func (p *project) sharedFiles() (files []file, err error) {
	root := os.DirFS(p.Root)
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
	if _, err := p.Run(nil, "go", "run", "./tools/page", "-o", p.scratch); err != nil {
		return nil, err
	}
	page, err := os.ReadFile(filepath.Join(p.scratch, "rulec.html"))
	if err != nil {
		return nil, err
	}
	files = append(files, file{"rulec.html", page, 0o644})
	program, err := p.build(hostTarget())
	if err != nil {
		return nil, err
	}
	for _, shell := range [][2]string{{"bash", "rulec.bash"}, {"zsh", "_rulec"}, {"fish", "rulec.fish"}, {"powershell", "rulec.ps1"}} {
		script, err := p.Run(nil, program, "completion", shell[0])
		if err != nil {
			return nil, err
		}
		files = append(files, file{"completions/" + shell[1], script, 0o644})
	}
	return files, nil
}
