package main

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/host/safefile"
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
		return safefile.Write(f.file, document)
	}
	_, err := a.out.Write(document)
	return err
}

func (f *outputFlags) writeJSON(a *app, answer any) error {
	var b bytes.Buffer
	if err := encodeJSON(&b, answer); err != nil {
		return err
	}
	return f.write(a, b.Bytes())
}
