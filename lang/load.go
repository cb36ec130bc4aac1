package lang

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang/ast"
)

// decode returns a source as text, or nil after reporting why not. room is the bytes it may have.
func decode(src Source, room int, r *reporter) *source.File {
	if len(src.Data) > room {
		err := source.TooLarge(ir.MaxFileSize)
		if room < ir.MaxFileSize {
			err = errors.New("together with its variants, " + err.Error())
		}
		r.refuseFile(src.Name, codeLimit, err)
		return nil
	}
	text, err := source.Decode(src.Data)
	if err != nil {
		r.refuseFile(src.Name, codeEncoding, err)
		return nil
	}
	return source.NewFile(src.Name, text)
}

// A layer is one file of a ruleset, with those that it extends and uses.
type layer struct {
	file *source.File
	tree *ast.File
	base *layer
	uses []use
	// knows has its own file, and all that it extends or uses, however far down.
	knows map[*source.File]bool
	// depth counts the longest chain of files below it, and is -1 while they are being read.
	depth int
}

// A use is a layer, and the line that names it.
type use struct {
	*layer
	line *ast.Use
}

// A loader reads each file of a ruleset once.
type loader struct {
	*checker
	resolve Resolver
	room    int
	read    map[string]*layer
	// failed is set once a file is missing, so that checking the rest would only raise false alarms.
	failed bool
}

// load reads a file and all that it needs. It returns nil if any of that cannot be had.
func (c *checker) load(src Source, resolve Resolver, withTests bool) *layer {
	l := &loader{checker: c, resolve: resolve, room: ir.MaxFileSize, read: map[string]*layer{}}
	if top := l.parse(src, 0, withTests); !l.failed {
		return top
	}
	return nil
}

func (l *loader) parse(src Source, above int, withTests bool) *layer {
	file := decode(src, l.room, l.reporter)
	if file == nil {
		l.failed = true
		return nil
	}
	p := newParser(file, l.reporter)
	p.withTests, l.room = withTests, l.room-len(src.Data)
	own := &layer{file: file, tree: p.parseFile(), knows: map[*source.File]bool{file: true}, depth: -1}
	l.rules.Files, l.trees, l.read[rulefile.Identity(src.Name)] = append(l.rules.Files, file), append(l.trees, own.tree), own
	maps.Copy(l.doubtful, p.doubtful)
	if module := firstOf[*ast.Module](own.tree); module != nil && headingOf(own.tree) == nil {
		l.modules[file] = module
	}
	if heading := headingOf(own.tree); heading != nil && heading.Extends != nil {
		own.base = l.follow(own, heading.Extends, false, above, false)
	} else if p.doubtful["extends"] || heading != nil && heading.Broken && slices.ContainsFunc(own.tree.Decls, changesBase) {
		l.failed = true
	}
	for _, d := range own.tree.Decls {
		if line, ok := d.(*ast.Use); ok && (line.Source == nil || line.Broken) {
			l.failed = true
		} else if ok && !l.stopped {
			own.uses = append(own.uses, use{l.follow(own, line.Source, true, above, withTests && src.Name == ir.StackName), line})
		}
	}
	own.depth = 0
	for _, below := range append(own.uses, use{layer: own.base}) {
		if below.layer != nil {
			own.depth = max(own.depth, below.depth+1)
			maps.Copy(own.knows, below.knows)
		}
	}
	return own
}

func changesBase(d ast.Decl) bool { return d.Declaration().Override || is[*ast.Remove](d) }

// follow returns the layer that a file names after extends or use, or nil after reporting why not.
func (l *loader) follow(from *layer, word ast.Word, used bool, above int, withTests bool) (found *layer) {
	name, what, keyword := wordOf(word), "the base ", "extends"
	if used {
		what, keyword = "", "use"
	}
	src, err := l.find(name, is[*ast.Text](word), keyword)
	switch known := l.read[rulefile.Identity(src.Name)]; {
	case err != nil:
		l.errorf(name.At, codeBase, "%s%s cannot be read: %v", what, quote(name.Name), err)
	case known != nil && known.depth < 0 && used:
		l.errorf(name.At, codeCycle, "this leads back to %s, and a file cannot use itself", quote(known.file.Name))
	case known != nil && known.depth < 0:
		l.errorf(name.At, codeCycle, "this leads back to %s, and a ruleset cannot be a variant of itself", quote(known.file.Name))
	case above >= maxBases || known != nil && above+known.depth >= maxBases:
		l.errorf(name.At, codeLimit, "this makes more variants of variants, or modules in modules, than the limit of %d", maxBases)
	case known != nil:
		found = known
	case len(l.rules.Files) == maxFiles:
		l.stop(name.At, "this makes more files than the limit of %d", maxFiles)
	default:
		found = l.parse(src, above+1, withTests)
	}
	if found == nil {
		l.failed = true
		return nil
	}
	l.rules.Imports = append(l.rules.Imports, ir.Import{At: word.Span(), Name: name.Name, File: found.file, Used: used})
	if module := l.modules[found.file]; module != nil && !used {
		if from.file.Name == ir.StackName {
			l.errorf(name.At, codeBase, "%s is a module, not a game; name a game first, and give this with %v", quote(name.Name), source.Flag("with"))
		} else {
			l.errorf(name.At, codeBase, "%s is a module, not a game; extend a game, and add this with `use`", quote(name.Name))
		}
		l.failed = true
	}
	return found
}

func (l *loader) find(name *ast.Ident, isPath bool, keyword string) (Source, error) {
	switch {
	case l.resolve == nil:
		return Source{}, errors.New("this file must stand alone, without " + quote(keyword))
	case isPath && strings.EqualFold(filepath.Ext(name.Name), rulefile.SketchExtension): // which a resolver would read, for a test
		return Source{}, errors.New("it is a map, not a rule file")
	}
	return l.resolve(name.At.File.Name, name.Name, isPath)
}
