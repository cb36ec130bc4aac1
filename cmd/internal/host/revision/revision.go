// Package revision loads rules as git has them. Call [Load] for a name that may be REVISION:PATH,
// [Pairs] for two folders, and [ParseCall] for the words that git gives an external diff driver. It runs the git on the PATH.
package revision

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

// Load compiles a bundled game, a file, or a file in a revision, such as HEAD~1:rules/suit.rule. The
// bases of such a file come from the same revision. A file on disk wins over a revision.
func Load(ctx context.Context, name string) (*interp.Ruleset, error) {
	rev, file, ok := inGit(name)
	if !ok {
		return interp.Load(name)
	}
	var first error
	for _, file := range spellings(file) {
		src, err := read(ctx, rev, file)
		if err == nil {
			return interp.Compile(src, resolver(ctx, rev))
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

// inGit splits a name that is not on disk into a revision and a path with forward slashes.
func inGit(name string) (rev, file string, ok bool) {
	rev, file, ok = split(name)
	_, err := os.Stat(name)
	return rev, strings.ReplaceAll(file, `\`, "/"), ok && err != nil
}

// spellings lists what a path may mean. Git counts from the top of the repository, but people count
// from where they are.
func spellings(file string) []string {
	if strings.HasPrefix(file, "./") || strings.HasPrefix(file, "../") || file == "" {
		return []string{file}
	}
	return []string{file, "./" + file}
}

// resolver reads the bases of a revision's files from that revision.
func resolver(ctx context.Context, rev string) lang.Resolver {
	return func(from, base string, isPath bool) (lang.Source, error) {
		_, file, _ := split(from)
		return resolve(ctx, rev, file, base, isPath && strings.HasPrefix(from, rev+":"), func() (lang.Source, error) {
			return rulefile.Resolve(from, base, isPath)
		})
	}
}

// split parts a revision from a path, at the first colon that is not in braces, as in @{10:30}. The
// revision of the index is empty, or a stage such as :2.
func split(name string) (rev, file string, ok bool) {
	depth := 0
	for i, r := range name {
		switch {
		case r == '{':
			depth++
		case r == '}':
			depth--
		case r != ':' || depth > 0:
		case i == 0 && len(name) > 2 && name[2] == ':' && name[1] >= '0' && name[1] <= '3':
		default:
			return name[:i], name[i+1:], filepath.VolumeName(name) == ""
		}
	}
	return "", name, false
}

// resolve reads the base of a file in a revision, if it is there to be read, and otherwise asks elsewhere.
func resolve(ctx context.Context, rev, from, base string, committed bool, elsewhere func() (lang.Source, error)) (lang.Source, error) {
	if !committed || filepath.IsAbs(base) {
		return elsewhere()
	}
	file := path.Join(path.Dir(from), strings.ReplaceAll(base, `\`, "/"))
	if !rulefile.HasExtension(file) && !rulefile.IsSketch(file) {
		return lang.Source{}, fmt.Errorf("%s is not a rule file: its name does not end in %s", source.Clip(file), rulefile.Extension)
	}
	if fromHere := strings.HasPrefix(from, "./") || strings.HasPrefix(from, "../"); fromHere && !strings.HasPrefix(file, "../") {
		file = "./" + file
	} else if !fromHere && strings.HasPrefix(file, "../") {
		return lang.Source{}, fmt.Errorf("%s lies outside the repository", source.Clip(file))
	}
	return read(ctx, rev, file)
}

func read(ctx context.Context, rev, file string) (lang.Source, error) {
	name := rev + ":" + file
	if strings.HasPrefix(rev, "-") || file == "" {
		return lang.Source{}, fmt.Errorf("there is no file %s; a file in git is written as in HEAD~1:rules/mygame.rule", name)
	}
	data, err := git(ctx, "cat-file", "blob", rev+":"+followLinks(ctx, rev, file))
	if err != nil {
		return lang.Source{}, fmt.Errorf("cannot read %s from git: %w", name, err)
	}
	return lang.Source{Name: name, Data: data}, nil
}

// mostOutput bounds what git may print, which is a rule file or a list of files.
const mostOutput = 64 << 20

// git returns what a command prints, or else its complaint.
func git(ctx context.Context, args ...string) ([]byte, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Stderr = &complaint
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("git is not installed, or not on the PATH")
	} else if err != nil {
		return nil, err
	}
	data, err := source.ReadAll(out, mostOutput)
	if err != nil {
		_ = cmd.Process.Kill() // it may have ended by itself
	}
	if failed := cmd.Wait(); err == nil && failed != nil {
		line, _, _ := strings.Cut(complaint.String(), "\n")
		err = errors.New(cmp.Or(strings.TrimPrefix(line, "fatal: "), failed.Error()))
	}
	return data, cmp.Or(ctx.Err(), err)
}
