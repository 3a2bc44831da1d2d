package recorder_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/author/recorder"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

const (
	patience = 30 * time.Second
	password = "correct-horse"
)

type keys = map[string]any

var closeBrowser = func() error { return nil }

var sharedBrowser = sync.OnceValues(func() (*browser.Browser, error) {
	started, err := browser.Launch(context.Background(), browser.Options{})
	if err == nil {
		closeBrowser = started.Close
	}
	return started, err
})

func TestMain(m *testing.M) {
	code := m.Run()
	_ = closeBrowser()
	os.Exit(code)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T) wire.Session {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	started, err := sharedBrowser()
	must(t, err)
	session, err := started.Open(t.Context())
	must(t, err)
	t.Cleanup(func() { session.Release(!t.Failed()) })
	return session
}

func serve(t *testing.T, handler http.Handler) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// user plays flows and steps in one tab.
type user struct {
	t   *testing.T
	tab *runner.Tab
}

func newUser(t *testing.T, session wire.Session, baseURL string) user {
	t.Helper()
	env := func(name string) (string, bool) { return password, name == "APP_PASSWORD" }
	tab, err := runner.NewTab(session, runner.Options{BaseURL: baseURL, Env: env})
	must(t, err)
	t.Cleanup(tab.Close)
	return user{t, tab}
}

func (u user) play(flow *schema.Flow) {
	u.t.Helper()
	result, _, err := u.tab.Flow(u.t.Context(), flow, nil)
	must(u.t, err)
	for _, step := range result.Steps {
		u.require(step)
	}
	if !result.OK {
		u.t.Fatalf("%s: %s", flow.Name, result.Reason)
	}
}

func (u user) require(step runner.StepResult) {
	u.t.Helper()
	if !step.OK && !step.Skipped {
		u.t.Fatalf("line %d, %s %s: %s", step.Line, step.Do, step.Params, step.Error)
	}
}

func (u user) do(step keys) any {
	u.t.Helper()
	parsed, err := schema.NewStep(step)
	must(u.t, err)
	result, value := u.tab.Step(u.t.Context(), parsed)
	u.require(result)
	return value
}

// unhurried is a session whose input, like a person's, comes after a new document has begun to listen.
type unhurried struct {
	wire.Session
	recorder *recorder.Recorder
}

func (s unhurried) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	if command.Begins {
		if _, err := s.recorder.Current(ctx, patience); err != nil {
			return wire.Reply{}, err
		}
	}
	return s.Session.Do(ctx, command)
}

// studio is a recorded tab, and a user whose real input it follows.
type studio struct {
	user
	recorder *recorder.Recorder
}

func newStudio(t *testing.T, baseURL string) studio {
	t.Helper()
	session := open(t)
	r, err := recorder.Start(t.Context(), session, "about:blank", "")
	must(t, err)
	return studio{newUser(t, unhurried{session, r}, baseURL), r}
}

func (s studio) recording() recorder.Recording {
	s.t.Helper()
	recording, err := s.recorder.Current(s.t.Context(), patience)
	must(s.t, err)
	return recording
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	encoded, err := json.Marshal(value)
	must(t, err)
	return string(encoded)
}
