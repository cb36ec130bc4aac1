package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/host/safefile"
	"github.com/rulec/rulec/cmd/internal/render/jsonview"
	"github.com/rulec/rulec/internal/source"
)

// outputFlags say how and where a whole document is written.
type outputFlags struct {
	cmd    *cobra.Command
	chosen *choice
	file   string
	// endings gives the format that each extension stands for.
	endings map[string]string
}

func addOutputFlags(cmd *cobra.Command, endings map[string]string, formats ...string) *outputFlags {
	f := &outputFlags{cmd: cmd, endings: endings, chosen: choiceFlag(cmd, cmd.Flags(), "format", "how to write it", formats...)}
	cmd.Flags().StringVarP(&f.file, "output", "o", "", "write to a `file`, in the format that its name ends in: "+f.known())
	return f
}

func (f *outputFlags) known() string { return source.List(slices.Sorted(maps.Keys(f.endings)), "or") }

// format returns what --format says, or else the file's name. A name of another kind is refused,
// since it is likelier to be a rule file or a map that a slip would overwrite.
func (f *outputFlags) format() (string, error) {
	if f.file == "" {
		return f.chosen.value, nil
	}
	format, ok := f.endings[strings.ToLower(filepath.Ext(f.file))]
	if !ok {
		return "", fmt.Errorf("-o takes a file whose name ends in %s, not %s", f.known(), f.file)
	}
	if f.cmd.Flags().Changed("format") {
		format = f.chosen.value
	}
	return format, nil
}

func (f *outputFlags) write(a *app, document []byte) error {
	if f.file != "" {
		return a.save(f.file, document)
	}
	_, err := a.out.Write(document)
	return err
}

func (f *outputFlags) writeJSON(a *app, answer any) error {
	if f.file == "" {
		return a.writeJSON(answer)
	}
	var b bytes.Buffer
	w := bufio.NewWriter(&b)
	if err := errors.Join(jsonview.Indented(w, answer), w.Flush()); err != nil {
		return err
	}
	return a.save(f.file, b.Bytes())
}

// save writes the file that -o names, unless the answer was made from that file under any name.
func (a *app) save(path string, document []byte) error {
	if output, err := os.Stat(path); err == nil {
		for _, name := range a.job.Inputs() {
			if input, err := os.Stat(name); err == nil && os.SameFile(input, output) {
				return fmt.Errorf("-o %s would replace %s, which this command reads; choose another name", path, name)
			}
		}
	}
	return safefile.Write(path, document)
}
