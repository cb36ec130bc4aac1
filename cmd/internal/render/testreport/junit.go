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
	Errors   int          `xml:"errors,attr,omitempty"`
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
	Error     *junitFailure `xml:"error"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes the report as JUnit XML: a suite for each file, and a case for each test block. A
// broken file has one case, with an error.
func (r *Report) JUnit(w io.Writer) error {
	all := junitSuites{Tests: r.Passed + r.Failed + len(r.Broken), Failures: r.Failed, Errors: len(r.Broken)}
	for _, file := range r.Files {
		name := term.Clean(file.File)
		suite := junitSuite{Name: name, Tests: len(file.Tests), Failures: failures(file.TestRun)}
		for _, t := range file.Tests {
			c := junitCase{Name: term.Clean(t.Title), ClassName: name, File: name, Line: t.Place.Line}
			if len(t.Failures) > 0 {
				var text strings.Builder
				explain(&term.Printer{W: &text}, file.File, &t)
				c.Failure = &junitFailure{term.Clean(t.Failures[0].Message), t.Failures[0].Code, text.String()}
			}
			suite.Cases = append(suite.Cases, c)
		}
		all.Suites = append(all.Suites, suite)
	}
	for _, b := range r.Broken {
		var text strings.Builder
		(&term.Printer{W: &text}).Error(b.Err)
		name := term.Clean(b.File)
		first, _, _ := strings.Cut(b.Err.Error(), "\n")
		c := junitCase{Name: "the file's tests can be run", ClassName: name, File: name, Line: 1, Error: &junitFailure{term.Clean(first), "broken", text.String()}}
		all.Suites = append(all.Suites, junitSuite{Name: name, Tests: 1, Errors: 1, Cases: []junitCase{c}})
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	}
	return err
}
