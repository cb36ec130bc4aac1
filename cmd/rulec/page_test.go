package main

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

// A page is a Markdown file, parted into prose and fences.
type page struct {
	name   string
	lines  []string
	fences []*fence
}

type fence struct {
	info   []string
	indent string
	// The fence opens on line first and closes on line last, counted from 1.
	first, last int
	body        []string
}

func (f *fence) text() string { return strings.Join(f.body, "\n") + "\n" }

func readPage(t *testing.T, name string) *page {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(projectRoot, name))
	if err != nil {
		t.Fatal(err)
	}
	p := &page{name: name, lines: strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")}
	var open *fence
	var mark string
	for i, line := range p.lines {
		bare := strings.TrimLeft(line, " ")
		info := strings.TrimLeft(bare, "`")
		switch ticks := bare[:len(bare)-len(info)]; {
		case open == nil && len(ticks) >= 3 && !strings.Contains(info, "`"):
			open, mark = &fence{info: strings.Fields(info), indent: line[:len(line)-len(bare)], first: i + 1}, ticks
		case open != nil && len(ticks) >= len(mark) && strings.TrimSpace(info) == "":
			open.last = i + 1
			p.fences, open = append(p.fences, open), nil
		case open != nil:
			open.body = append(open.body, strings.TrimPrefix(line, open.indent))
		}
	}
	if open != nil {
		t.Fatalf("%s:%d: this fence is never closed", name, open.first)
	}
	return p
}

// save writes the page with its fences as they now are, if that changes it.
func (p *page) save(t *testing.T) {
	t.Helper()
	lines := slices.Clone(p.lines)
	for _, f := range slices.Backward(p.fences) {
		body := slices.Clone(f.body)
		for i := range body {
			if body[i] != "" {
				body[i] = f.indent + body[i]
			}
		}
		lines = slices.Replace(lines, f.first, f.last-1, body...)
	}
	if slices.Equal(lines, p.lines) {
		return
	}
	if err := os.WriteFile(filepath.Join(projectRoot, p.name), []byte(strings.Join(lines, "\n")), 0o666); err != nil {
		t.Fatal(err)
	}
}

// prose returns the page's lines, with those of its fences left empty.
func (p *page) prose() []string {
	lines := slices.Clone(p.lines)
	for _, f := range p.fences {
		clear(lines[f.first-1 : f.last])
	}
	return lines
}

// anchors returns what a link's #fragment may be, by GitHub's rule for headings.
func (p *page) anchors() (anchors []string) {
	seen := map[string]int{}
	for _, line := range p.prose() {
		if !strings.HasPrefix(line, "#") {
			continue
		}
		anchor := strings.Map(func(r rune) rune {
			switch {
			case r == ' ':
				return '-'
			case r == '-' || r == '_' || unicode.In(r, unicode.L, unicode.M, unicode.N):
				return unicode.ToLower(r)
			}
			return -1
		}, strings.TrimSpace(strings.TrimLeft(line, "#")))
		if seen[anchor]++; seen[anchor] > 1 {
			anchor += "-" + strconv.Itoa(seen[anchor]-1)
		}
		anchors = append(anchors, anchor)
	}
	return anchors
}

func TestLinksResolve(t *testing.T) {
	code := regexp.MustCompile("``.*?``|`[^`]*`")
	link := regexp.MustCompile(`(?:\]\(|\b(?:src|srcset|href)="|^\[[^\]]+\]: +)([^)"\s]+)`)
	for _, name := range pages(t) {
		for i, line := range readPage(t, name).prose() {
			for _, found := range link.FindAllStringSubmatch(code.ReplaceAllString(line, ""), -1) {
				if problem := followLink(t, name, found[1]); problem != "" {
					t.Errorf("%s:%d: the link to %s: %s", name, i+1, found[1], problem)
				}
			}
		}
	}
}

func followLink(t *testing.T, from, link string) (problem string) {
	t.Helper()
	u, err := url.Parse(link)
	if err != nil {
		return err.Error()
	}
	if u.Scheme != "" {
		return ""
	}
	target := from
	if u.Path != "" {
		target = path.Join(path.Dir(from), u.Path)
	}
	if _, err := os.Stat(filepath.Join(projectRoot, target)); err != nil || !filepath.IsLocal(target) {
		return "the project has no such file"
	}
	if u.Fragment != "" && path.Ext(target) == ".md" && !slices.Contains(readPage(t, target).anchors(), u.Fragment) {
		return "the page has no such heading"
	}
	return ""
}
