package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flowctl/flowctl/internal/wire"
)

func TestALostOrSilentBrowserIsExplained(t *testing.T) {
	flows := load(t, "steps: [{do: back}]")
	for want, answer := range map[string]struct {
		reply *wire.Reply
		err   error
	}{
		"1:9: the browser refused the back command and gave no reason": {reply: &wire.Reply{Failure: &wire.Failure{}}},
		"1:9: late":                       {reply: &wire.Reply{Failure: &wire.Failure{Message: "\nlate"}}},
		"read: the other side closed":     {err: fmt.Errorf("read: %w", io.EOF)},
		"the time allowed for it ran out": {err: context.DeadlineExceeded},
		"an error with no message":        {err: errors.New("")},
	} {
		b := &fakeBrowser{answer: func(_ *fakeSession, c wire.Command) (*wire.Reply, error) {
			if c.Action != "back" {
				return nil, nil
			}
			return answer.reply, answer.err
		}}
		contains(t, play(t, b, flows, Options{}).Flows[0].Steps[0].Error, want)
	}
}

// stuckBrowser never gives a tab.
type stuckBrowser struct{ *fakeBrowser }

func (stuckBrowser) Open(ctx context.Context) (wire.Session, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestATabThatNeverOpensIsExplained(t *testing.T) {
	flows := load(t, "steps: [{do: back}]")
	synctest.Test(t, func(t *testing.T) {
		result, _ := Run(t.Context(), stuckBrowser{}, flows, Options{})
		equal(t, result.Flows[0].Reason, "no tab could be opened: the browser gave none within 2m0s")
	})
}

func TestAnInterruptionSaysItsCause(t *testing.T) {
	flows := load(t, "steps: [{do: log, text: HANG}]\n---\nsteps: [{do: log, text: SLOW}, {do: log, text: MISSING}]")
	synctest.Test(t, func(t *testing.T) {
		hanging := func(ctx context.Context, options Options) string {
			options.Workers = 2
			result, _ := Run(ctx, &fakeBrowser{}, flows, options)
			return result.Flows[0].Steps[0].Error
		}
		contains(t, hanging(t.Context(), Options{FailFast: true}), "interrupted: another test had failed")

		timed, stop := context.WithTimeout(t.Context(), time.Millisecond)
		defer stop()
		contains(t, hanging(timed, Options{}), "interrupted: the time that the run's caller allowed ran out")

		cancelled, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Millisecond, cancel)
		contains(t, hanging(cancelled, Options{}), "interrupted: the run was cancelled")
	})
}

func TestAServerThatHangsUpIsExplained(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/half" {
			w.Header().Set("Content-Length", "9")
			w.Write([]byte("half"))
			_ = http.NewResponseController(w).Flush()
		}
		panic(http.ErrAbortHandler)
	}))
	defer server.Close()
	flows := load(t, "stop_on_fail: false\nsteps: [{do: http, url: /none}, {do: http, url: /half}]")
	steps := play(t, &fakeBrowser{}, flows, Options{DefaultBaseURL: server.URL}).Flows[0].Steps
	contains(t, steps[0].Error, "/none failed: the other side closed the connection without answering")
	contains(t, steps[1].Error, "closed the connection partway through its answer")
}

func TestAFixtureThatMissesItsPatternFailsAtThePattern(t *testing.T) {
	flows := load(t, "fixtures:\n  a: 1\n  b: {gen: uuid, pattern: '^x'}\nsteps: [{do: back}]")
	result := play(t, &fakeBrowser{}, flows, Options{})
	equal(t, outline(result), "failed")
	contains(t, result.Flows[0].Reason, "main.yaml:3:18: fixture b: the value", "does not match the pattern ^x")
}

func TestABareWaitTakesASecond(t *testing.T) {
	flows := load(t, "steps: [{do: wait}]")
	synctest.Test(t, func(t *testing.T) {
		equal(t, play(t, &fakeBrowser{}, flows, Options{}).Flows[0].Steps[0].MS, 1000)
	})
}
