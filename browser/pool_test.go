package browser

import (
	"errors"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/wire"
)

// failNextContexts puts first in line some contexts that end in a refusal by the extension.
func failNextContexts(in *instance, count int) {
	in.pool.mu.Lock()
	defer in.pool.mu.Unlock()
	in.pool.spare = nil
	for range count {
		in.pool.spare = append(in.pool.spare, in.pool.prepare(func() (*browserContext, error) {
			return nil, in.ask(in.life, "resumed", object{"session": "unknown"}, nil)
		}))
	}
}

func TestAFailedContextLeavesOtherSessionsAlone(t *testing.T) {
	b := launch(t)
	first := b.current()
	open := func() wire.Session {
		t.Helper()
		opened, err := b.Open(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return opened
	}
	other := open()

	failNextContexts(first, 1)
	open().Release(false)

	failNextContexts(first, 2)
	if _, err := b.Open(t.Context()); err == nil || errors.Is(err, wire.ErrBrowserGone) || !strings.Contains(err.Error(), "lost this tab") {
		t.Errorf("after two failed contexts the error is %v, want the context's own", err)
	}
	if reply, err := other.Do(t.Context(), wire.Command{Action: "ping", MaxMS: 30_000}); err != nil || reply.Failure != nil || b.current() != first {
		t.Errorf("the other session did not survive: %v, %v", err, reply.Failure)
	}

	other.Release(false)
	failNextContexts(first, 2)
	open().Release(false)
	if b.current() == first {
		t.Error("a browser that nobody used was kept after a failed context")
	}
}
