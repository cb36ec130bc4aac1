package findings

import (
	"fmt"
	"io"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/lang"
)

// GitHub writes a workflow command for each finding, which GitHub Actions shows on its line.
// It ignores the errors of w.
func (r *Report) GitHub(w io.Writer) {
	for i := range r.Diagnostics {
		e := &r.Diagnostics[i]
		r.annotate(w, string(e.Severity), e.Place, e.Code, e.fullMessage())
	}
	for _, gap := range r.Sampled {
		r.annotate(w, "notice", gap.Place, "sampled", term.Clean(gap.Message))
	}
}

func (r *Report) annotate(w io.Writer, level string, at lang.Place, title, message string) {
	data := []string{"%", "%25", "\r", "%0D", "\n", "%0A"}
	property := strings.NewReplacer(append(data, ":", "%3A", ",", "%2C")...)
	file, _ := r.repoPath(at.File)
	fmt.Fprintf(w, "::%s file=%s", level, term.Clean(property.Replace(file)))
	switch {
	case at.Line == 0:
	case at.EndLine > at.Line:
		fmt.Fprintf(w, ",line=%d,endLine=%d", at.Line, at.EndLine)
	default:
		fmt.Fprintf(w, ",line=%d,col=%d,endColumn=%d", at.Line, at.Column, max(at.EndColumn, at.Column))
	}
	fmt.Fprintf(w, ",title=%s::%s\n", property.Replace(title), strings.NewReplacer(data...).Replace(message))
}
