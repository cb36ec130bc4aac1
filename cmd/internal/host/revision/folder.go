package revision

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

// IsFolder reports whether a name is that of a folder, on disk or as REVISION:PATH. A bundled game wins.
func IsFolder(ctx context.Context, name string) bool {
	if _, bundled := rulefile.FindGame(name); bundled || rulefile.HasExtension(name) {
		return false
	}
	if rev, folder, ok := inGit(name); ok {
		found, _ := listRevision(ctx, rev, folder)
		return len(found) > 0
	}
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// A Pair is one rule file in two folders, where it or a base differs.
type Pair struct {
	// Old and New are nil where a folder lacks the file. They have different names if it was moved.
	Old, New *File
}

// A File is a rule file in a folder.
type File struct {
	// Name is its path within the folder, with forward slashes.
	Name string
	// Rules is nil if Err is not.
	Rules *interp.Ruleset
	Err   error
	// texts are its own, and then those of its bases.
	texts [][]byte
}

// OwnTextKept reports whether only a base or the name differs.
func (p Pair) OwnTextKept() bool {
	return len(p.Old.texts) > 0 && len(p.New.texts) > 0 && sameText(p.Old.texts[0], p.New.texts[0])
}

// sameText looks past line ends, which git may change on checkout.
func sameText(a, b []byte) bool {
	return bytes.Equal(bytes.ReplaceAll(a, []byte("\r\n"), []byte("\n")), bytes.ReplaceAll(b, []byte("\r\n"), []byte("\n")))
}

// Pairs matches the rule files below two folders by their paths, and returns in that order those that
// differ, with a count of the rest. A revision that lacks the folder has no files in it.
func Pairs(ctx context.Context, before, after string) (pairs []Pair, unchanged int, err error) {
	olds, err := list(ctx, before)
	news, failed := list(ctx, after)
	if err = cmp.Or(err, failed); err != nil {
		return nil, 0, err
	} else if len(olds)+len(news) == 0 {
		return nil, 0, fmt.Errorf("%w in %s or in %s", rulefile.ErrNoFiles, before, after)
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(olds)), maps.Keys(news))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		p := Pair{olds[name].open(name), news[name].open(name)}
		switch {
		case ctx.Err() != nil:
			return nil, 0, ctx.Err()
		case p.Old != nil && p.New != nil && p.OwnTextKept() && slices.EqualFunc(p.Old.texts, p.New.texts, sameText):
			unchanged++
		default:
			pairs = append(pairs, p)
		}
	}
	return joinMoved(pairs), unchanged, nil
}

// joinMoved takes a file that is gone for a new one with the same text, or else the same name or title.
// A wrong guess hides nothing, since the two are then compared.
func joinMoved(pairs []Pair) []Pair {
	for _, alike := range []func(Pair) bool{
		Pair.OwnTextKept,
		func(p Pair) bool { return path.Base(p.Old.Name) == path.Base(p.New.Name) },
		func(p Pair) bool {
			return p.Old.Err == nil && p.New.Err == nil && p.Old.Rules.Title() == p.New.Rules.Title()
		},
	} {
		for i, added := range pairs {
			j := slices.IndexFunc(pairs, func(gone Pair) bool {
				return added.Old == nil && added.New != nil && gone.Old != nil && gone.New == nil && alike(Pair{gone.Old, added.New})
			})
			if j >= 0 {
				pairs[i].Old, pairs[j].Old = pairs[j].Old, nil
			}
		}
	}
	return slices.DeleteFunc(pairs, func(p Pair) bool { return p == Pair{} })
}

// A reader gives the text of a file, and the way to its bases.
type reader func() (lang.Source, lang.Resolver, error)

func (r reader) open(name string) *File {
	if r == nil {
		return nil
	}
	src, resolve, err := r()
	if err != nil {
		return &File{Name: name, Err: err}
	}
	f := &File{Name: name, texts: [][]byte{src.Data}}
	f.Rules, f.Err = interp.Compile(src, func(from, base string, isPath bool) (lang.Source, error) {
		found, err := resolve(from, base, isPath)
		f.texts = append(f.texts, found.Data)
		return found, err
	})
	return f
}

func list(ctx context.Context, name string) (map[string]reader, error) {
	if rev, folder, ok := inGit(name); ok {
		return listRevision(ctx, rev, folder)
	}
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder, and a folder can be compared only with another", name)
	}
	files, err := rulefile.Find([]string{name})
	if errors.Is(err, rulefile.ErrNoFiles) {
		err = nil
	}
	readers := map[string]reader{}
	for _, file := range files {
		within, _ := filepath.Rel(name, file)
		readers[filepath.ToSlash(within)] = func() (lang.Source, lang.Resolver, error) {
			src, err := rulefile.Read(file)
			return src, rulefile.Resolve, err
		}
	}
	return readers, err
}

func listRevision(ctx context.Context, rev, folder string) (map[string]reader, error) {
	if strings.HasPrefix(rev, "-") {
		return nil, fmt.Errorf("there is no revision %s; a folder in git is written as in main:rules", rev)
	}
	readers := map[string]reader{}
	if folder == "." || folder == ".." {
		folder += "/"
	}
	for _, folder := range spellings(folder) {
		// Files keep the path through any link, since their bases are found from there, as on disk.
		named := fromTop(ctx, folder)
		top := path.Clean(followLinks(ctx, rev, named))
		found, err := entries(ctx, rev, top)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s:%s from git: %w", rev, folder, err)
		}
		for _, e := range found {
			if e.path == top {
				return nil, fmt.Errorf("%s:%s is not a folder, and a folder can be compared only with another", rev, folder)
			}
			within := strings.TrimPrefix(e.path, top+"/")
			if rulefile.HasExtension(within) && !slices.ContainsFunc(strings.Split(path.Dir(within), "/"), rulefile.SkipsFolder) {
				readers[within] = func() (lang.Source, lang.Resolver, error) {
					src, err := read(ctx, rev, path.Join(named, within))
					return src, resolver(ctx, rev), err
				}
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return readers, nil
}
