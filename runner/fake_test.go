package runner

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

// fakeBrowser's sessions pass every command, but for those whose JSON has one of these words:
// MISSING fails, HANG never answers, SLOW takes a second, and CRASH loses the session.
type fakeBrowser struct {
	// answer may replace the reply to any command.
	answer func(s *fakeSession, c wire.Command) (*wire.Reply, error)
	// open may delay or fail the nth Open, from 0.
	open func(n int) error

	mu       sync.Mutex
	opens    int
	sessions []*fakeSession
}

type fakeSession struct {
	browser *fakeBrowser
	// commands holds each as it would arrive.
	commands []wire.Command
	released []bool
	window   int

	mu        sync.Mutex
	downloads []wire.Download
	changed   chan struct{}
}

func (b *fakeBrowser) Version() string { return "Fake/1" }

func (b *fakeBrowser) Open(context.Context) (wire.Session, error) {
	b.mu.Lock()
	n := b.opens
	b.opens++
	b.mu.Unlock()
	if b.open != nil {
		if err := b.open(n); err != nil {
			return nil, err
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	s := &fakeSession{browser: b, changed: make(chan struct{})}
	b.sessions = append(b.sessions, s)
	return s, nil
}

func (s *fakeSession) Do(ctx context.Context, sent wire.Command) (wire.Reply, error) {
	var c wire.Command
	if err := json.Unmarshal([]byte(jsonvalue.Literal(sent)), &c); err != nil {
		return wire.Reply{}, err
	}
	s.commands = append(s.commands, c)
	if c.Begins {
		s.window++
	}
	if s.browser.answer != nil {
		if reply, err := s.browser.answer(s, c); err != nil {
			return wire.Reply{}, err
		} else if reply != nil {
			return *reply, nil
		}
	}
	reply := wire.Reply{URL: "http://app.test/", Window: s.window}
	switch text := jsonvalue.Literal([]any{c.Args, c.Target}); {
	case strings.Contains(text, "HANG"):
		<-ctx.Done()
		return reply, ctx.Err()
	case strings.Contains(text, "SLOW"):
		if pause(ctx, time.Second) != nil {
			return reply, ctx.Err()
		}
	case strings.Contains(text, "CRASH"):
		return reply, errors.New("the tab crashed")
	case c.Action == "condition":
		reply.Data = data(!strings.Contains(text, "MISSING"))
	case strings.Contains(text, "MISSING"):
		reply.Failure = &wire.Failure{Message: "nothing matches"}
	case c.Action == "evidence":
		reply.Data = data(map[string]any{"png": []byte("evidence")})
	case c.Action == "screenshot":
		reply.Data = data([]byte("picture"))
	case c.Action == "state_save":
		reply.Data = data(map[string]any{"cookies": "signed in"})
	case c.Action == "eval":
		reply.Data = json.RawMessage(c.Args["code"].(string))
	}
	return reply, nil
}

func (s *fakeSession) Downloads() ([]wire.Download, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.downloads), s.changed
}

func (s *fakeSession) setDownloads(downloads ...wire.Download) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.downloads = downloads
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *fakeSession) Release(healthy bool) { s.released = append(s.released, healthy) }

// actions lists the commands after configure.
func (s *fakeSession) actions() string {
	var names []string
	for _, c := range s.commands[1:] {
		names = append(names, c.Action)
	}
	return strings.Join(names, " ")
}

func (s *fakeSession) all(action string) []wire.Command {
	return slices.DeleteFunc(slices.Clone(s.commands), func(c wire.Command) bool { return c.Action != action })
}

// texts lists what was logged or typed.
func (s *fakeSession) texts() string {
	var texts []string
	for _, c := range s.commands {
		if text, ok := c.Args["text"].(string); ok {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "|")
}

func data(value any) json.RawMessage { return json.RawMessage(jsonvalue.Literal(value)) }

// load writes main.yaml and further files, given as name and content, in a new working folder.
func load(t *testing.T, source string, files ...string) []*schema.Flow {
	t.Helper()
	t.Chdir(t.TempDir())
	files = append(files, "main.yaml", strings.TrimPrefix(source, "\n"))
	for pair := range slices.Chunk(files, 2) {
		write(t, pair[0], pair[1])
	}
	flows, problems := schema.Load([]string{"main.yaml"}, schema.LoadOptions{})
	if problems.HasErrors() {
		t.Fatal(problems.Render())
	}
	return flows
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// play runs flows to their end, and checks that every session was released once.
func play(t *testing.T, b *fakeBrowser, flows []*schema.Flow, options Options) *Result {
	t.Helper()
	if options.DefaultBaseURL == "" {
		options.DefaultBaseURL = "http://app.test"
	}
	result, err := Run(t.Context(), b, flows, options)
	if err != nil {
		t.Fatal(err)
	}
	for i, s := range b.sessions {
		if len(s.released) != 1 {
			t.Errorf("session %d was released %d times", i, len(s.released))
		}
	}
	return result
}

// outline is each flow's status and steps: "!" marks a failed one and "?" a skipped one.
func outline(result *Result) string {
	var flows []string
	for _, flow := range result.Flows {
		words := []string{string(flow.Status)}
		for _, step := range flow.Steps {
			switch {
			case !step.OK:
				step.ID += "!"
			case step.Skipped:
				step.ID += "?"
			}
			words = append(words, step.ID)
		}
		flows = append(flows, strings.Join(words, " "))
	}
	return strings.Join(flows, ", ")
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%s", part, text)
		}
	}
}

func envOf(pairs map[string]string) func(string) (string, bool) {
	return func(name string) (string, bool) {
		value, ok := pairs[name]
		return value, ok
	}
}
