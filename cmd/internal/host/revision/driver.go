package revision

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

// A Call is git's request that an external driver compare two versions of a file.
type Call struct{ Old, New Version }

// A Version is one side of a Call.
type Version struct {
	// Path is from the top of the repository, where git runs a driver, or with --relative from some
	// folder below. File holds the text.
	Path, File string
	blob       string
}

// Excuse says why there is nothing to compare, and is empty if there is something.
func (c Call) Excuse() string {
	switch {
	case !rulefile.HasExtension(c.New.Path):
		return c.New.Path + " differs, but is not a rule file."
	case c.Old.blob == ".":
		return c.New.Path + " is new."
	case c.New.blob == ".":
		return c.Old.Path + " is deleted."
	default:
		return ""
	}
}

// ParseCall recognises git's words at the end of a command line, and returns those before them. They
// are the path, then a file, an object and a mode for each side, and on a rename the new path and a message.
func ParseCall(args []string) (call Call, rest []string, ok bool) {
	for _, n := range []int{9, 7} {
		if len(args) < n {
			continue
		}
		rest, w := args[:len(args)-n], args[len(args)-n:]
		if !isVersion(w[2], w[3]) || !isVersion(w[5], w[6]) {
			continue
		}
		call = Call{Version{w[0], w[1], w[2]}, Version{w[0], w[4], w[5]}}
		if n == 9 {
			call.New.Path = w[7]
		}
		return call, rest, true
	}
	return call, args, false
}

func isVersion(object, mode string) bool {
	return object == "." && mode == "." ||
		len(object) >= 40 && strings.Trim(object, "0123456789abcdef") == "" && len(mode) == 6 && strings.Trim(mode, "01234567") == ""
}

// Load compiles both versions. Git does not say which commits it compares, so the base of a variant
// is read from the likeliest; the notes name any that was not the working tree or the index.
func (c Call) Load(ctx context.Context) (before, after *interp.Ruleset, notes []string, err error) {
	folder := sync.OnceValue(func() string { return c.folder(ctx) })
	if before, err = c.Old.load(ctx, "a/", folder, &notes); err == nil && c.New.blob != "." {
		after, err = c.New.load(ctx, "b/", folder, &notes)
	}
	return before, after, notes, err
}

// Deleted reports whether only the old version of a rule file exists. Load then gives that alone.
func (c Call) Deleted() bool { return c.New.blob == "." && rulefile.HasExtension(c.Old.Path) }

// folder returns what git diff --relative has cut from the front of the paths. Git does not say, so
// this goes by the file in the working tree, or else by where the old version has been.
func (c Call) folder(ctx context.Context) string {
	if file := filepath.ToSlash(c.New.File); filepath.IsLocal(c.New.File) && strings.HasSuffix("/"+file, "/"+c.New.Path) {
		return strings.TrimSuffix(file, c.New.Path)
	}
	committed, _ := git(ctx, "log", "--all", "--max-count=20", "--format=", "--name-only", "--no-renames", "--no-relative", "-z", "--find-object="+c.Old.blob)
	homes := strings.Split(string(committed), "\x00")
	staged, _ := git(ctx, "ls-files", "--stage", "-z")
	for entry := range strings.SplitSeq(string(staged), "\x00") {
		if about, file, _ := strings.Cut(entry, "\t"); strings.Contains(about, c.Old.blob) {
			homes = append(homes, file)
		}
	}
	// Of several files with one name and one text, the likeliest is in the folder where git was run.
	for _, file := range slices.Concat([]string{os.Getenv("GIT_PREFIX") + c.Old.Path, c.Old.Path}, homes) {
		if slices.Contains(homes, file) && strings.HasSuffix("/"+file, "/"+c.Old.Path) {
			return strings.TrimSuffix(file, c.Old.Path)
		}
	}
	return ""
}

func (v Version) load(ctx context.Context, prefix string, folder func() string, notes *[]string) (*interp.Ruleset, error) {
	src, err := rulefile.Read(v.File)
	if err != nil {
		return nil, err
	}
	src.Name = prefix + v.Path
	var rev string
	var committed, looked bool
	return interp.Compile(src, func(from, base string, isPath bool) (lang.Source, error) {
		if from == src.Name && isPath {
			v.Path = folder() + v.Path
			from = v.Path
		}
		if isPath && !looked {
			if rev, committed = v.home(ctx, prefix == "a/"); rev != "" {
				*notes = append(*notes, fmt.Sprintf("git does not say which commit %s is from, so its base was read from %s", src.Name, rev))
			}
			looked = true
		}
		return resolve(ctx, rev, strings.TrimPrefix(from, rev+":"), base, isPath && committed && !rulefile.IsBundled(from), func() (lang.Source, error) {
			return rulefile.Resolve(from, base, isPath)
		})
	})
}

// home finds a revision that holds this version: for the old side the last to do so, and for the new
// side the first. It reports false for the working tree.
func (v Version) home(ctx context.Context, old bool) (rev string, ok bool) {
	if strings.Trim(v.blob, "0") == "" || filepath.ToSlash(v.File) == v.Path && !old {
		return "", false
	}
	holds := func(rev string) bool {
		out, err := git(ctx, "rev-parse", "--verify", "--quiet", rev+":"+v.Path)
		return err == nil && strings.TrimSpace(string(out)) == v.blob
	}
	if staged, committed := holds(""), holds("HEAD"); staged && (old || !committed) {
		return "", true
	} else if committed && old {
		return "HEAD", true
	}
	out, _ := git(ctx, "log", "--all", "--max-count=20", "--no-patch", "--format=%h", "--find-object="+v.blob)
	commits := strings.Fields(string(out))
	for _, commit := range commits {
		if old && holds(commit+"^") {
			return commit + "^", true
		}
	}
	for _, commit := range commits {
		if holds(commit) {
			return commit, true
		}
	}
	return "", false
}
