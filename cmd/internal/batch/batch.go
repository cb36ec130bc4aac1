// Package batch answers a stream of queries in JSON Lines. Call [Serve].
package batch

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/source"
)

// maxLine is the length of the longest query, in bytes.
const maxLine = 4 << 20

// Serve writes one line for each line of in that is not blank, with a single Write, before it reads
// on. A bad query gets a line with an error, so Serve itself fails only when a stream does.
func Serve(ctx context.Context, s *service.Service, in io.Reader, out io.Writer) error {
	reader := bufio.NewReaderSize(in, 64<<10)
	var line []byte
	var reply bytes.Buffer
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
		q, err := parse(line)
		if err == nil {
			answer, err = q.answer(ctx, s.Job())
		}
		if err == nil {
			err = encode(&reply, q["id"], answer)
		}
		if err != nil {
			if err := encode(&reply, q["id"], newFailure(number, err)); err != nil {
				return err
			}
		}
		if _, err := out.Write(reply.Bytes()); err != nil {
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

// encode makes a line of an answer, which is an object with some field, and puts any id first.
func encode(line *bytes.Buffer, id json.RawMessage, answer any) error {
	line.Reset()
	if id != nil {
		line.WriteString(`{"id":`)
		if err := json.Compact(line, id); err != nil {
			return err
		}
	}
	start, encoder := line.Len(), json.NewEncoder(line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(answer); err != nil {
		return err
	}
	if id != nil {
		line.Bytes()[start] = ','
	}
	return nil
}

type failure struct {
	// Line is the query's, counted from 1.
	Line        int                `json:"line"`
	Error       string             `json:"error"`
	Diagnostics source.Diagnostics `json:"diagnostics"`
}

func newFailure(line int, err error) failure {
	text, diagnostics := source.Respell(err, asField)
	return failure{line, text, diagnostics}
}
