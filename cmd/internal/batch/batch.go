// Package batch answers a stream of queries in JSON Lines. Call [Serve].
package batch

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/rulec/rulec/cmd/internal/render/jsonview"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/source"
)

// maxLine is the length of the longest query, in bytes.
const maxLine = 4 << 20

// Serve writes one line for each line of in that is not blank, before it reads on. A bad query gets a
// line with an error, so Serve itself fails only when a stream does.
func Serve(ctx context.Context, s *service.Service, in io.Reader, out io.Writer) error {
	reader, writer := bufio.NewReaderSize(in, 64<<10), bufio.NewWriterSize(out, 64<<10)
	var line []byte
	for number, more := 1, true; more; number++ {
		var err error
		if line, err = readLine(reader, line[:0]); err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("cannot read the queries: %w", err)
		}
		more = err == nil
		if len(line) <= maxLine && len(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))) == 0 {
			continue
		}
		var answer any
		job := s.Job()
		q, err := parse(line)
		if err == nil {
			answer, err = q.answer(ctx, job)
		}
		if err != nil {
			text, diagnostics := source.Respell(err, asField)
			answer = failure{number, text, diagnostics}
		}
		_, warnings := source.Respell(job.Warnings(), asField)
		if err := cmp.Or(jsonview.Line(writer, heading{q["id"], warnings}, answer), writer.Flush()); err != nil {
			return fmt.Errorf("cannot write the answer: %w", err)
		}
	}
	return nil
}

// readLine reads to the end of a line, but keeps only enough of it to tell that it is too long.
func readLine(r *bufio.Reader, line []byte) ([]byte, error) {
	for {
		piece, err := r.ReadSlice('\n')
		if len(line) <= maxLine {
			line = append(line, bytes.TrimSuffix(piece, []byte("\n"))...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// A heading is the fields that start any answer.
type heading struct {
	ID       json.RawMessage    `json:"id,omitempty"`
	Warnings source.Diagnostics `json:"warnings,omitempty"`
}

type failure struct {
	// Line is the query's, counted from 1.
	Line        int                `json:"line"`
	Error       string             `json:"error"`
	Diagnostics source.Diagnostics `json:"diagnostics"`
}
