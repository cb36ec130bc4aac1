package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	xterm "golang.org/x/term"

	"github.com/rulec/rulec/cmd/internal/host/memcap"
	"github.com/rulec/rulec/cmd/internal/host/safefile"
	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/place"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/scene"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// searchFlags are what every command that searches a map takes.
type searchFlags struct {
	*mapFlags
	moves []string
	safe  bool
	limit int
}

// addSearchFlags adds the map's flags too.
func addSearchFlags(cmd *cobra.Command) *searchFlags {
	f, flags := &searchFlags{mapFlags: addMapFlags(cmd)}, cmd.Flags()
	flags.StringSliceVar(&f.moves, "moves", nil, "use only these `moves`, separated by commas")
	flags.BoolVar(&f.safe, "safe", false, "use nothing that has a check or an effect")
	flags.IntVar(&f.limit, "limit", 20_000_000, "give up after so many `positions`; the default takes up to about 1 GB")
	_ = cmd.RegisterFlagCompletionFunc("moves", completeNames(func(o *outline.Outline) (names []string) {
		for _, move := range o.Moves {
			names = append(names, move.Name)
		}
		return names
	}))
	return f
}

// query reads the map, and takes the words after the ruleset as settings.
func (f *searchFlags) query(settings []string) (q interp.Query, err error) {
	if f.limit < 1 {
		return q, errors.New("--limit must be at least 1")
	}
	if f.moves != nil && len(f.moves) == 0 {
		return q, errors.New("--moves needs the names of moves, separated by commas")
	}
	q = interp.Query{Settings: settings, Safe: f.safe, Limit: f.limit}
	for _, move := range f.moves {
		q.Moves = append(q.Moves, strings.TrimSpace(move))
	}
	q.Start, err = f.start()
	return q, err
}

// goal finds --to on the query's map.
func goal(q interp.Query, to string) (board.Cell, error) { return place.Goal(q.Map, to) }

// progress returns a search's Progress, which shows a count on a terminal once it has run a second,
// and a function that wipes that.
func (a *app) progress() (report func(positions int), wipe func()) {
	if !isTerminal(a.stderr) {
		return nil, func() {}
	}
	began := time.Now()
	next, shown := began.Add(time.Second), false
	report = func(positions int) {
		if now := time.Now(); now.After(next) {
			next, shown = now.Add(time.Second/5), true
			fmt.Fprintf(a.stderr, "\r\x1b[Ksearching: %d positions in %.0f s (Ctrl-C stops)", positions, now.Sub(began).Seconds())
		}
	}
	return report, func() {
		if shown {
			fmt.Fprint(a.stderr, "\r\x1b[K")
		}
	}
}

// addPictureFlag adds -o, and has it checked before any work is done.
func addPictureFlag(cmd *cobra.Command) *string {
	file := cmd.Flags().StringP("output", "o", "", "also save the picture to a `file`: .svg or .png")
	_ = cmd.MarkFlagFilename("output", "svg", "png")
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		if *file != "" {
			_, err = picture.ForFile(*file)
		}
		return err
	}
	return file
}

// savePicture writes a scene to an SVG or PNG file, if one is named.
func savePicture(s *picture.Scene, file string) error {
	if file == "" {
		return nil
	}
	write, err := picture.ForFile(file)
	if err != nil {
		return err
	}
	var image bytes.Buffer
	if err := write(&image, s); err != nil {
		return err
	}
	return safefile.Write(file, image.Bytes())
}

// draw prints a scene, to fit the terminal.
func (a *app) draw(s *picture.Scene) {
	o := picture.TextOptions{Color: a.colours(a.stdout)}
	if f, ok := a.stdout.(*os.File); ok {
		if width, height, err := xterm.GetSize(int(f.Fd())); err == nil {
			o.Width, o.Height = width, height
		}
	}
	_ = picture.Text(a.out, s, o) // a.out keeps the error
}

// search runs Reach or Path, with progress, until it ends, memory runs short or Ctrl-C is pressed.
func search[Answer any](a *app, q interp.Query, find func(context.Context, interp.Query) (Answer, error)) (Answer, error) {
	ctx, stop := interruptible()
	defer stop()
	report, wipe := a.progress()
	defer wipe()
	q.Progress = report
	return memcap.Search(ctx, q, find)
}

func (a *app) noteFacing(rules *interp.Ruleset, q interp.Query, s *picture.Scene) {
	if facing, awry := scene.FacesACorner(rules, q, s.Geometry); awry {
		a.note("facing=%s points between two cells in the layout %s; give one such as facing=%d", facing, s.Geometry, s.Geometry.Directions()[0])
	}
}
