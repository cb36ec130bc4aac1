package lsp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"

	"go.lsp.dev/jsonrpc2"
)

// maxMessage is the most bytes that a message may have. It holds the largest rule file, however escaped.
const maxMessage = 32 << 20

// A stream answers a malformed message with an error and reads on, where the library's own would hang up.
type stream struct {
	// Stream writes.
	jsonrpc2.Stream
	in *bufio.Reader
}

func newStream(in io.Reader, out io.Writer) *stream {
	return &stream{jsonrpc2.NewHeaderStream(struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out}), bufio.NewReader(in)}
}

// Read returns the next message that is well formed.
func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		length, err := s.header()
		if err != nil {
			return nil, 0, err
		}
		body, err := io.ReadAll(io.LimitReader(s.in, min(length, maxMessage)))
		if err == nil {
			_, err = io.CopyN(io.Discard, s.in, length-int64(len(body)))
		}
		if errors.Is(err, io.EOF) {
			return nil, 0, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, 0, err
		}
		message, refusal := decode(body, length)
		if refusal == nil {
			return message, length, nil
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(idOf(body), nil, refusal)); err != nil {
			return nil, 0, err
		}
	}
}

// header reads up to the blank line after a Content-Length, and returns that length. Whatever comes
// before the field is passed over, so that a message with a wrong length or none spoils no later one.
func (s *stream) header() (int64, error) {
	const field, longest = "content-length:", 256
	var line []byte
	for length, begun := int64(-1), false; ; {
		c, err := s.in.ReadByte()
		if begun && errors.Is(err, io.EOF) {
			return 0, io.ErrUnexpectedEOF
		} else if err != nil {
			return 0, err
		}
		begun = begun || c > ' '
		if len(line) == longest {
			line = append(line[:0], line[longest/2:]...)
		}
		if line = append(line, c); c != '\n' {
			continue
		}
		text := bytes.ToLower(bytes.TrimSpace(line))
		if line = line[:0]; len(text) == 0 && length >= 0 {
			return length, nil
		}
		if i := bytes.LastIndex(text, []byte(field)); i >= 0 {
			if length, err = strconv.ParseInt(string(bytes.TrimSpace(text[i+len(field):])), 10, 64); err != nil {
				length = 0 // refused as an empty message
			}
			length = max(length, 0)
		}
	}
}

func decode(body []byte, length int64) (jsonrpc2.Message, *jsonrpc2.Error) {
	if length > maxMessage {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "the message has more bytes than the limit of %d", maxMessage)
	}
	if !json.Valid(body) {
		return nil, jsonrpc2.NewError(jsonrpc2.ParseError, "the message is not JSON")
	}
	message, err := jsonrpc2.DecodeMessage(body)
	if err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the message is not one of JSON-RPC 2.0")
	}
	return message, nil
}

// idOf returns the id of a malformed message, or null if it has none that can be read.
func idOf(body []byte) jsonrpc2.ID {
	var message struct{ ID any }
	_ = json.Unmarshal(body, &message) // without one, the id is null
	switch id := message.ID.(type) {
	case float64:
		return jsonrpc2.NewNumberID(int64(id))
	case string:
		return jsonrpc2.NewStringID(id)
	}
	return jsonrpc2.ID{}
}
