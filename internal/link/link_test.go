package link_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/serve/bridgetest"
)

func TestMain(m *testing.M) { bridgetest.Main(m) }

type work = func(context.Context) (any, error)

// connect returns a link to a socket that far serves.
func connect(t *testing.T, far func(*websocket.Conn)) *link.Link {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := websocket.Accept(w, r, nil); err == nil {
			far(socket)
			_ = socket.CloseNow()
		}
	}))
	t.Cleanup(server.Close)
	l := link.New(bridgetest.Client{Addr: server.Listener.Addr().String()}.Dial(t, "/", nil))
	go l.Serve(nil)
	return l
}

func answering(t *testing.T, handle link.Handler) *link.Link {
	return connect(t, func(socket *websocket.Conn) { link.Answer(socket, handle) })
}

func TestRepliesFindTheirCallsInAnyOrder(t *testing.T) {
	const calls = 50
	// Each call is answered only after the one that arrived next.
	turns := make([]chan struct{}, calls+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[calls])
	arrived := 0
	l := answering(t, func(_ string, params json.RawMessage) work {
		mine := arrived
		arrived++
		return func(context.Context) (any, error) {
			<-turns[mine+1]
			close(turns[mine])
			return params, nil
		}
	})
	var group sync.WaitGroup
	for i := range calls {
		group.Go(func() {
			var got int
			if err := l.Call(t.Context(), "echo", i+1, &got); err != nil || got != i+1 {
				t.Errorf("call %d got %d, %v", i+1, got, err)
			}
		})
	}
	group.Wait()
}

func TestACancelledCallStopsItsWorkAndLeavesTheLinkUsable(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	l := answering(t, func(method string, params json.RawMessage) work {
		return func(ctx context.Context) (any, error) {
			if method == "hang" {
				cancel()
				<-ctx.Done()
				close(stopped)
			}
			if method == "fail" {
				return nil, errors.New("refused")
			}
			return params, nil
		}
	})
	if err := l.Call(ctx, "hang", nil, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	bridgetest.Receive(t, stopped)
	bridgetest.Contains(t, l.Call(t.Context(), "fail", nil, nil), "refused")

	picture, got := strings.Repeat("x", 1<<20), ""
	if err := l.Call(t.Context(), "echo", picture, &got); err != nil || got != picture {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestALostSocketFailsCallsInFlightAndLaterOnes(t *testing.T) {
	l := connect(t, func(socket *websocket.Conn) { _, _, _ = socket.Read(context.Background()) })
	for range 2 {
		if err := l.Call(t.Context(), "do", nil, nil); !errors.Is(err, link.ErrClosed) {
			t.Errorf("got %v", err)
		}
	}
	bridgetest.Receive(t, l.Done())
}

// Whatever comes back, a call ends, and succeeds only on a reply with its own id.
func FuzzReply(f *testing.F) {
	for _, seed := range []string{`{"id":1,"result":5}`, `{"id":2,"result":5}`, `{"id":1,"error":"no"}`, `{"id":"1"}`, `{"event":"alive"}`, `null`, `[`, "\xff"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		l := connect(t, func(socket *websocket.Conn) {
			_, _, _ = socket.Read(context.Background())
			for range 2 {
				_ = socket.Write(context.Background(), websocket.MessageText, message)
			}
		})
		err := l.Call(t.Context(), "do", nil, new(any))
		var sent struct{ ID int64 }
		if err == nil && (json.Unmarshal(message, &sent) != nil || sent.ID != 1) {
			t.Errorf("%q passed for the reply", message)
		}
		bridgetest.Receive(t, l.Done())
	})
}
