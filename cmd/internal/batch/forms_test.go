package batch

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestErrorsNameFields(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "g.rule", "terrain grass = 1\nfigure foe\npool p = 9\nmove go { cost = 1 }", time.Now())
	ask := converse(t)
	for cells, want := range map[string]string{
		"grass,lawn":     `with \"terrain\": {\"lawn\": \"grass\"}, add`,
		"grass,wet lawn": `with \"terrain\": {\"wet lawn\": \"grass\"}, add`,
		"bog,fen":        `out with \"terrain\": {\"bog\": \"\", \"fen\": \"\"}`,
		"grass,foe":      `give \"figures\": [\"foe@1,0\"].`,
		"grass,goal":     `give \"to\": \"1,0\".`,
	} {
		save(t, "m.csv", cells, time.Now())
		const line = `{"command": "reach", "rules": "g.rule", "map": "m.csv", "from": "0,0"}`
		ask(line, want, 2)
	}
	ask(`{"command": "reach", "rules": "g.rule", "map": "m.csv"}`, `starts with \"from\": \"X,Y\"`)
	ask(`{"command": "path", "rules": "g.rule"}`, `go with \"to\": \"X,Y\"`)
	ask(`{"command": "reach", "rules": "g.rule", "limit": 2}`, `with \"moves\", fewer turns or a smaller map, or raise \"limit\"`, 2)
	ask(`{"command": "cost", "rules": "g.rule", "plan": "go @1,0"}`, `give \"from\": \"X,Y\", and \"map\" unless`, 2)
	// What the caller wrote stays as it is.
	ask(`{"command": "show", "rules": "--from.rule"}`, `there is no file --from.rule`)
}

// A flag that is written into a message, and not passed as a source.Option, would reach batch as it is.
// A lone word is no message, but a part of a command line.
func TestNoMessageSpellsAFlag(t *testing.T) {
	flag := regexp.MustCompile(`(^|[^-\w])--[a-z]`)
	for _, root := range []string{"../../../internal", "../../../lang", "../../../interp", "../service", "../outline", "../host/memcap"} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			for node := range ast.Preorder(file) {
				if text, ok := node.(*ast.BasicLit); ok && strings.Contains(text.Value, " ") && flag.MatchString(text.Value) {
					t.Errorf("%s: pass a source.Flag in place of the flag in %s", path, text.Value)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
