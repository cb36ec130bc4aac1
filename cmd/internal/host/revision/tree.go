package revision

import (
	"context"
	"path"
	"strings"

	"github.com/rulec/rulec/internal/rulefile"
)

// linkMode is how git marks a symbolic link, whose text is its target.
const linkMode = "120000"

// An entry is a file in a revision. Its path is from the top of the repository.
type entry struct{ mode, path string }

// entries lists the files of a revision, or of the index, that are at or below some paths from the top.
func entries(ctx context.Context, rev string, paths ...string) ([]entry, error) {
	args := []string{"--literal-pathspecs", "ls-tree", "-r", "-z", "--full-tree", rev, "--"}
	if rev == "" || rev[0] == ':' {
		top, err := git(ctx, "rev-parse", "--show-cdup")
		if err != nil {
			return nil, err
		}
		args = []string{"--literal-pathspecs", "-C", "./" + strings.TrimSpace(string(top)), "ls-files", "--stage", "-z", "--"}
	}
	out, err := git(ctx, append(args, paths...)...)
	var all []entry
	for line := range strings.SplitSeq(string(out), "\x00") {
		if about, file, ok := strings.Cut(line, "\t"); ok {
			mode, _, _ := strings.Cut(about, " ")
			all = append(all, entry{mode, file})
		}
	}
	return all, err
}

// fromTop returns a path as it is from the top of the repository, given one that may start with ./ or ../.
func fromTop(ctx context.Context, file string) string {
	if strings.HasPrefix(file, "./") || strings.HasPrefix(file, "../") {
		here, _ := git(ctx, "rev-parse", "--show-prefix")
		file = strings.TrimSuffix(string(here), "\n") + file
	}
	return path.Clean(file)
}

// followLinks returns where a path leads in a revision, through links to folders and to rule files. It
// leaves the path as it is if it has none, or if they lead out of the repository or round in a circle.
func followLinks(ctx context.Context, rev, file string) string {
	const mostLinks = 16
	at := fromTop(ctx, file)
	for links := range mostLinks {
		link, rest := firstLink(ctx, rev, at)
		if link == "" && links > 0 && (rulefile.HasExtension(at) || !rulefile.HasExtension(file)) {
			return at
		}
		if link == "" {
			break
		}
		target, err := git(ctx, "cat-file", "blob", rev+":"+link)
		if at = path.Join(path.Dir(link), string(target), rest); err != nil || path.IsAbs(string(target)) || strings.HasPrefix(at, "../") {
			break
		}
	}
	return file
}

// firstLink returns the part of a path that is a link, if any is, and what follows it.
func firstLink(ctx context.Context, rev, file string) (link, rest string) {
	// Git finds nothing below a link, so the nearest part that it does find decides.
	for link = file; link != "." && link != "/"; link = path.Dir(link) {
		found, err := entries(ctx, rev, link)
		if len(found) == 1 && found[0] == (entry{linkMode, link}) {
			return link, strings.TrimPrefix(file, link)
		} else if len(found) > 0 || err != nil {
			break
		}
	}
	return "", ""
}
