// Release makes the archives that people download, with their checksums. Run it anywhere in a clone:
//
//	go run ./tools/release -version v1.2.3
//
// The same source and Go version give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/rulec/rulec/tools/internal/clone"
)

const everyTarget = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	version := flag.String("version", "", "what rulec --version will say, such as v1.2.3 (default: what git describe says)")
	out := flag.String("o", "dist", "the `folder` for the archives")
	targets := flag.String("targets", everyTarget, "the systems to build for")
	flag.Parse()
	err := fmt.Errorf("there is no use for %q; a version is given as -version v1.2.3", flag.Arg(0))
	if flag.NArg() == 0 {
		err = release(*version, *out, strings.Split(*targets, ","), os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(2)
	}
}

// A project is a clone, to be built as one version.
type project struct {
	*clone.Clone
	version, scratch string
}

func release(version, out string, targets []string, log io.Writer) (err error) {
	p := project{version: version}
	if p.Clone, err = clone.Find(); err != nil {
		return err
	}
	if version == "" {
		if p.version, err = p.Line("git", "describe", "--tags", "--always", "--dirty"); err != nil {
			return fmt.Errorf("give -version, since git has none: %w", err)
		}
	}
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(p.version) {
		return fmt.Errorf("%q is no version such as v1.2.3", p.version)
	}
	if p.scratch, err = os.MkdirTemp("", "rulec-release"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(p.scratch)) }()
	shared, err := p.sharedFiles()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		name, data, err := p.archive(target, shared)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), data, 0o666); err != nil {
			return err
		}
		fmt.Fprintf(io.MultiWriter(&sums, log), "%x  %s\n", sha256.Sum256(data), name)
	}
	return os.WriteFile(filepath.Join(out, "checksums.txt"), sums.Bytes(), 0o666)
}

// build returns the path of the program for a target such as linux/arm64.
func (p *project) build(target string) (string, error) {
	system, arch, _ := strings.Cut(target, "/")
	if system == "" || arch == "" {
		return "", errors.New("a target is written as linux/arm64")
	}
	program := filepath.Join(p.scratch, system+"_"+arch, "rulec")
	if system == "windows" {
		program += ".exe"
	}
	return program, p.Build(target, "./cmd/rulec", program, "-X main.version="+p.version)
}

func hostTarget() string { return runtime.GOOS + "/" + runtime.GOARCH }
