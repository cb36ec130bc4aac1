// Command api lists the exported Go API of the module in the current folder, a line for each thing
// that a program may rely on. A release saves its list in the folder released, and a test holds
// every later version to all of them:
//
//	go run ./tools/api > tools/api/released/VERSION.txt
//
// A type from an internal package is listed under the name that exports it, so moving it is no
// change, as it would be to apidiff.
package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

func main() {
	lines, err := list(".")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(strings.Join(lines, "\n"))
}

// list returns the API of the module in a folder, in order.
func list(dir string) ([]string, error) {
	packages, err := load(dir)
	if err != nil {
		return nil, err
	}
	a := api{exportedAs: map[string]string{}}
	var objects []types.Object
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if o := p.Scope().Lookup(name); o.Exported() {
				objects = append(objects, o)
			}
		}
	}
	for _, o := range objects {
		if alias, ok := o.Type().(*types.Alias); ok && alias.Obj() == o && a.exportedAs[types.Unalias(alias).String()] == "" {
			a.exportedAs[types.Unalias(alias).String()] = alias.String()
		}
	}
	for _, o := range objects {
		a.object(o)
	}
	slices.Sort(a.lines)
	return a.lines, nil
}

// load compiles the packages that another module can import.
func load(dir string) ([]*types.Package, error) {
	goList := func(args ...string) ([]string, error) {
		cmd := exec.Command("go", append([]string{"list"}, args...)...)
		cmd.Dir, cmd.Stderr = dir, os.Stderr
		out, err := cmd.Output()
		return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' || r == '\r' }), err
	}
	paths, err := goList("-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./...")
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path+"/", "/internal/") })
	exports, err := goList(append([]string{"-export", "-f", "{{.Export}}"}, paths...)...)
	if err != nil {
		return nil, err
	}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[slices.Index(paths, path)])
	})
	packages := make([]*types.Package, len(paths))
	for i, path := range paths {
		if packages[i], err = from.Import(path); err != nil {
			return nil, err
		}
	}
	return packages, nil
}

type api struct {
	// exportedAs gives the public name of each type that an alias exports.
	exportedAs map[string]string
	lines      []string
}

var qualified = regexp.MustCompile(`[\w./-]+/\w+\.\w+`)

// add lists one fact, with each type under its public name and its package's last word.
func (a *api) add(parts ...any) {
	a.lines = append(a.lines, qualified.ReplaceAllStringFunc(strings.TrimSpace(fmt.Sprintln(parts...)), func(name string) string {
		if public := a.exportedAs[name]; public != "" {
			name = public
		}
		return name[strings.LastIndex(name, "/")+1:]
	}))
}

func (a *api) object(o types.Object) {
	name := o.Pkg().Path() + "." + o.Name()
	switch o := o.(type) {
	case *types.Const:
		a.add(name, "const", o.Type(), "=", o.Val())
	case *types.TypeName:
		a.typ(name, types.Unalias(o.Type()))
	default:
		a.add(name, unnamed(o.Type()))
	}
}

func (a *api) typ(name string, t types.Type) {
	if types.Comparable(t) {
		a.add(name, "comparable")
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		a.add(name, "struct")
		for i := range s.NumFields() {
			if f := s.Field(i); f.Exported() {
				a.add(name, "field", f.Name(), unnamed(f.Type()), s.Tag(i))
			}
		}
	} else {
		a.add(name, unnamed(t.Underlying()))
	}
	for receiver, set := range map[string]types.Type{"method": t, "pointer method": types.NewPointer(t)} {
		for m := range types.NewMethodSet(set).Methods() {
			if m.Obj().Exported() {
				a.add(name, receiver, m.Obj().Name(), unnamed(m.Type()))
			}
		}
	}
}

// unnamed drops the names of a function's parameters and results, on which no caller relies.
func unnamed(t types.Type) types.Type {
	f, ok := t.(*types.Signature)
	if !ok {
		return t
	}
	bare := func(vars *types.Tuple) *types.Tuple {
		var list []*types.Var
		for v := range vars.Variables() {
			list = append(list, types.NewParam(token.NoPos, nil, "", unnamed(v.Type())))
		}
		return types.NewTuple(list...)
	}
	return types.NewSignatureType(nil, nil, nil, bare(f.Params()), bare(f.Results()), f.Variadic())
}
