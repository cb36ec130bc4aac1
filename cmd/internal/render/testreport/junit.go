package testreport

import (
	"encoding/xml"
	"io"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/term"
)

type junitSuites struct {
	XMLName  xml.Name     `xml:"testsuites"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Suites   []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	ClassName string        `xml:"classname,attr"`
	File      string        `xml:"file,attr"`
	Line      int           `xml:"line,attr"`
	Failure   *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes the report as JUnit XML: a suite for each file, and a case for each test block.
func (r *Report) JUnit(w io.Writer) error {
	all := junitSuites{Tests: r.Passed + r.Failed, Failures: r.Failed}
	for _, file := range r.Files {
		name := term.Clean(file.File)
		suite := junitSuite{Name: name, Tests: len(file.Tests), Failures: failures(file.TestRun)}
		for _, t := range file.Tests {
			c := junitCase{Name: term.Clean(t.Title), ClassName: name, File: name, Line: t.Place.Line}
			if len(t.Failures) > 0 {
				var text strings.Builder
				for _, d := range t.Failures {
					(&term.Printer{W: &text}).Diagnostic(d)
				}
				c.Failure = &junitFailure{term.Clean(t.Failures[0].Message), t.Failures[0].Code, text.String()}
			}
			suite.Cases = append(suite.Cases, c)
		}
		all.Suites = append(all.Suites, suite)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	}
	return err
}
