package main

import (
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/cmd/internal/web"
)

func newServe(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [RULES] [name=value ...]",
		Short: "Edit rules beside a live map, in the browser",
		Long: `Serve opens a workbench for your browser: the rule text beside a map that redraws
as you type. It prints the address, and runs until Ctrl-C.

Only this computer can reach it, and it touches only the files named here and
those that they extend or use.`,
		Example: `  rulec serve mygame.rule
  rulec serve mygame.rule --map keep.sketch --open
  rulec serve sweat`,
	}
	where, who := addMapFlags(cmd), addMoverFlags(cmd)
	cmd.Flags().Lookup("map").Usage = "the map `file` to show and save (default: the game's example map, or a sample of its terrain)"
	compare := cmd.Flags().String("compare", "", "other `rules` to compare with: a file or a bundled game")
	port := cmd.Flags().Uint16("port", 0, "the `port` to listen on (default: 7853, or any if that is taken)")
	open := cmd.Flags().Bool("open", false, "open the page in your browser")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		o, err := workbenchOptions(where, args)
		if err != nil {
			return err
		}
		o.Compare, o.With, o.Cast = *compare, who.with, who.cast
		w, err := web.New(o)
		if err != nil {
			return err
		}
		for _, name := range []string{o.Rules, o.Compare} {
			_, _ = a.job.Ruleset(service.Rules{File: name}) // for its warnings; the page shows its mistakes
		}
		a.warn()
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		l, err := web.Listen(int(*port))
		if err != nil {
			return err
		}
		p := a.printer()
		p.Printf("The workbench is at %s\nCtrl-C stops it.\n", p.Paint(term.Bold, w.URL(l)))
		if err := a.out.Flush(); err != nil {
			return err
		}
		if *open {
			if err := browse(w.URL(l)); err != nil {
				a.note("cannot start a browser (%v); open the address yourself", err)
			}
		}
		return w.Serve(ctx, l)
	}
	return cmd
}

func workbenchOptions(where *mapFlags, args []string) (o web.Options, err error) {
	o.Settings = args
	if len(args) > 0 && (!strings.Contains(args[0], "=") || strings.HasSuffix(args[0], ".rule")) {
		o.Rules, o.Settings = args[0], args[1:]
	}
	place, err := where.place()
	if place != nil {
		o.Whereabouts = *place
	}
	return o, err
}

func browse(url string) error {
	words := []string{"xdg-open"}
	switch runtime.GOOS {
	case "darwin":
		words = []string{"open"}
	case "windows":
		words = []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	browser := exec.Command(words[0], slices.Concat(words[1:], []string{url})...)
	err := browser.Start()
	if err == nil {
		go func() { _ = browser.Wait() }()
	}
	return err
}
