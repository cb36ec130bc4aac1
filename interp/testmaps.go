package interp

import (
	"fmt"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/board"
)

// maxSketches is how many maps the tests of one file may name.
const maxSketches = 64

// readSketches gets the maps that the tests name, by the name as written. It reads them with the rules,
// so that they come from the same place, such as one revision of git.
func readSketches(r *ir.Ruleset) map[string]ir.Sketch {
	files, left := map[string]ir.Sketch{}, ir.MaxFileSize
	for _, test := range r.Tests {
		for _, trial := range test.Trials {
			name, f := trial.Map.Text, ir.Sketch{}
			if _, read := files[name]; read || !trial.Map.Given() {
				continue
			}
			switch {
			case !rulefile.IsSketch(name):
				f.Err = fmt.Errorf("a test's map is a sketch, whose name ends in %s; the workbench saves any map as one", rulefile.SketchExtension)
			case len(files) >= maxSketches || left < 0:
				f.Err = fmt.Errorf("the maps of these tests are past the limit of %d files, or %d MiB together", maxSketches, ir.MaxFileSize>>20)
			default:
				f.Input, f.Err = r.ReadSketch(test.Span.File.Name, name)
			}
			files[name], left = f, left-len(f.Data)
		}
	}
	return files
}

// sketches parses each map of a file's tests when it is first used.
type sketches struct {
	files  map[string]ir.Sketch
	parsed map[string]*board.Map
}

// start returns where a trial's mover stands, and adds the effort to work.
func (s *sketches) start(trial *ir.Trial, work *int) (start Start, err error) {
	start.Map = &board.Map{}
	if name := trial.Map.Text; trial.Map.Given() {
		if f := s.files[name]; f.Err != nil {
			return start, source.Errorf(trial.Map.Span, "bad-map", "%v", f.Err)
		} else if s.parsed[name] == nil {
			*work += 20 * len(f.Data)
			m, err := board.Parse(f.Name, f.Data, board.Options{})
			if err != nil {
				return start, err
			}
			if s.parsed == nil {
				s.parsed = map[string]*board.Map{}
			}
			s.parsed[name] = m
		}
		start.Map = s.parsed[name]
	}
	switch {
	case trial.From.Given():
		if start.From, err = start.Map.Find(trial.From.Text); err != nil {
			return start, failureAt(err, trial.From.Span)
		}
	case trial.Map.Given():
		if start.From, err = start.Map.Find("start"); err != nil {
			return start, source.Errorf(trial.Map.Span, "bad-place", "this map has no place called start; name one, or add a line such as from \"0,0\"")
		}
	}
	return start, nil
}
