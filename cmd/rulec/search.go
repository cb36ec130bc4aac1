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
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/scene"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp"
)

// searchFlags are what every command that searches a map takes.
type searchFlags struct {
	*mapFlags
	options service.Search
}

// addSearchFlags adds the map's flags too.
func addSearchFlags(cmd *cobra.Command) *searchFlags {
	f, flags := &searchFlags{mapFlags: addMapFlags(cmd)}, cmd.Flags()
	flags.StringSliceVar(&f.options.Moves, "moves", nil, "use only these `moves`, separated by commas")
	flags.BoolVar(&f.options.Safe, "safe", false, "use nothing that has a check or an effect")
	flags.BoolVar(&f.options.Likeliest, "likeliest", false, "prefer the greatest chance of passing every check")
	flags.StringVar(&f.options.Where, "where", "", "the last turn must end with this `condition` true")
	flags.IntVar(&f.options.Limit, "limit", 20_000_000, "give up after so many `positions`; the default takes up to about 1 GB")
	_ = cmd.RegisterFlagCompletionFunc("moves", completeNames(func(r *ir.Ruleset) []string { return ir.Names(r.Chosen()) }))
	return f
}

func (f *searchFlags) search() (s service.Search, err error) {
	if s = f.options; s.Limit < 1 {
		return s, errors.New("--limit must be at least 1")
	}
	if s.Moves != nil && len(s.Moves) == 0 {
		return s, errors.New("--moves needs the names of moves, separated by commas")
	}
	for i, move := range s.Moves {
		s.Moves[i] = strings.TrimSpace(move)
	}
	s.Whereabouts, err = f.place()
	return s, err
}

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
func (a *app) savePicture(s *picture.Scene, file string) error {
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
	return a.save(file, image.Bytes())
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

// guard runs a search, with progress, until it ends, memory runs short or Ctrl-C is pressed.
func (a *app) guard(ctx context.Context, q interp.Query, find func(context.Context, interp.Query) error) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	report, wipe := a.progress()
	defer wipe()
	q.Progress = report
	return memcap.Search(ctx, q, find)
}

func (a *app) noteFacing(setup service.Setup, s *picture.Scene) {
	if facing, awry := scene.FacesACorner(setup.Rules, setup.Query, s.Geometry); awry {
		a.note("facing=%s points between two cells in the layout %s; give one such as facing=%d", facing, s.Geometry, s.Geometry.Directions()[0])
	}
}
