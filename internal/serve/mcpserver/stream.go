package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/flowctl/flowctl/internal/link/httpjson"
)

// lastAnswers is how long calls get once the input has ended, as it does at once when it is piped in.
const lastAnswers = time.Second

// ServeStream speaks to one client until its input or ctx ends.
func (s *Server) ServeStream(ctx context.Context, in io.Reader, out io.Writer) error {
	caller, gone := context.WithCancel(ctx)
	defer gone()
	client := &stream{out: out, answered: make(chan struct{}, 1)}
	checked, pass := io.Pipe()
	go func() {
		client.relay(in, pass)
		client.awaitAnswers()
		gone()
		_ = pass.Close()
	}()
	err := s.mcp.Run(context.WithValue(ctx, callerKey{}, caller), &mcp.IOTransport{Reader: checked, Writer: client, MaxLineLength: -1})
	if caller.Err() != nil {
		return nil
	}
	return err
}

// stream stands between a client and the SDK, which would hang up on a bad line, and drop its replies at the end of the input.
type stream struct {
	answered   chan struct{}
	unanswered atomic.Int64

	writing sync.Mutex
	out     io.Writer
}

func (s *stream) relay(in io.Reader, pass io.Writer) {
	for lines := bufio.NewReader(in); ; {
		line, err := readLine(lines)
		if len(bytes.TrimSpace(line)) > 0 && s.validate(line) {
			if _, err := pass.Write(append(bytes.TrimSpace(line), '\n')); err != nil {
				return
			}
		}
		if err != nil {
			return
		}
	}
}

// readLine keeps only as much of a line as shows that it is too long.
func readLine(from *bufio.Reader) (line []byte, err error) {
	for {
		var part []byte
		if part, err = from.ReadSlice('\n'); len(line) <= httpjson.MaxBody {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// validate answers a line that is no message. A batch is the SDK's to judge.
func (s *stream) validate(line []byte) bool {
	problem := jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest}
	switch {
	case len(line) > httpjson.MaxBody:
		problem.Message = httpjson.TooLarge
	case !json.Valid(line):
		problem = jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "bad JSON"}
	case bytes.HasPrefix(bytes.TrimSpace(line), []byte("[{")):
		return true
	default:
		message, err := jsonrpc.DecodeMessage(line)
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
			s.unanswered.Add(1)
		}
		if err == nil {
			return true
		}
		problem.Message = "not a JSON-RPC 2.0 message"
	}
	if reply, err := json.Marshal(object{"jsonrpc": "2.0", "id": nil, "error": problem}); err == nil {
		_, _ = s.send(append(reply, '\n')) // If the client has gone, its input ends too.
	}
	return false
}

func (s *stream) awaitAnswers() {
	for timeout := time.After(lastAnswers); s.unanswered.Load() > 0; {
		select {
		case <-s.answered:
		case <-timeout:
			return
		}
	}
}

func (s *stream) send(line []byte) (int, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.out.Write(line)
}

// Write takes one message. The server asks nothing of a client, so one with an id is an answer.
func (s *stream) Write(line []byte) (int, error) {
	n, err := s.send(line)
	var message struct{ ID json.RawMessage }
	if json.Unmarshal(line, &message) == nil && message.ID != nil {
		s.unanswered.Add(-1)
		select {
		case s.answered <- struct{}{}:
		default:
		}
	}
	return n, err
}

func (s *stream) Close() error { return nil }
