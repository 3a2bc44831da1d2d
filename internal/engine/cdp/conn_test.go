package cdp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// peer plays the browser.
type peer struct {
	t   *testing.T
	in  *bufio.Reader
	out *io.PipeWriter
}

// connected runs test in a bubble, which fails it on a deadlock or a leaked goroutine.
func connected(t *testing.T, test func(*testing.T, *Conn, peer)) {
	synctest.Test(t, func(t *testing.T) {
		peerReads, connWrites := io.Pipe()
		connReads, peerWrites := io.Pipe()
		conn := New(connReads, connWrites)
		defer conn.Close()
		test(t, conn, peer{t, bufio.NewReader(peerReads), peerWrites})
	})
}

func (p peer) receive() incoming {
	var msg incoming
	data, err := p.in.ReadBytes(0)
	if err != nil || json.Unmarshal(data[:len(data)-1], &msg) != nil {
		p.t.Fatalf("read %q: %v", data, err)
	}
	return msg
}

func (p peer) sendf(format string, args ...any) {
	if _, err := fmt.Fprintf(p.out, format+"\x00", args...); err != nil {
		p.t.Fatal(err)
	}
}

func begin(ctx context.Context, conn *Conn, session string, params, result any) <-chan error {
	done := make(chan error, 1)
	go func() { done <- conn.Call(ctx, session, "Some.method", params, result) }()
	return done
}

func TestRepliesFindTheirCallsInAnyOrder(t *testing.T) {
	connected(t, func(t *testing.T, conn *Conn, browser peer) {
		long := strings.Repeat("界\x00", 1<<16)
		var first, second string
		firstDone := begin(t.Context(), conn, "", long, &first)
		a := browser.receive()
		secondDone := begin(t.Context(), conn, "S", "short", &second)
		b := browser.receive()
		browser.sendf(`{"id":%d,"result":%s}`, b.ID, b.Params)
		browser.sendf(`{"id":%d,"result":%s}`, a.ID, a.Params)
		if err := errors.Join(<-firstDone, <-secondDone); err != nil || first != long || second != "short" || b.SessionID != "S" {
			t.Errorf("got %d bytes and %q in session %q: %v", len(first), second, b.SessionID, err)
		}
	})
}

func TestRefusalNamesTheMethod(t *testing.T) {
	connected(t, func(t *testing.T, conn *Conn, browser peer) {
		done := begin(t.Context(), conn, "", nil, nil)
		browser.sendf(`{"id":%d,"error":{"code":-32602,"message":"Invalid","data":"url"}}`, browser.receive().ID)
		err := <-done
		if refusal, ok := errors.AsType[*Error](err); !ok || refusal.Code != -32602 || err.Error() != "Some.method: Invalid (url)" {
			t.Errorf("got %v", err)
		}
	})
}

func TestHandlerMayCallWhileEventsPileUp(t *testing.T) {
	connected(t, func(t *testing.T, conn *Conn, browser peer) {
		var got, want []string
		conn.OnEvent(func(e Event) {
			if e.Method == "first" {
				if err := conn.Call(t.Context(), "", "Some.method", nil, nil); err != nil {
					t.Error(err)
				}
				return
			}
			got = append(got, e.Method)
		})
		browser.sendf(`{"method":"first"}`)
		call := browser.receive()
		for i := range 2000 {
			want = append(want, fmt.Sprint(i))
			browser.sendf(`{"method":"%d"}`, i)
		}
		browser.sendf(`{"id":%d,"result":{}}`, call.ID)
		synctest.Wait()
		if !slices.Equal(got, want) {
			t.Errorf("got %d events, want %d in order", len(got), len(want))
		}
	})
}

func TestPendingCallsFailWhenThePipeEnds(t *testing.T) {
	for name, end := range map[string]func(peer){
		"closed":  func(p peer) { _ = p.out.Close() },
		"garbled": func(p peer) { p.sendf("{") },
	} {
		connected(t, func(t *testing.T, conn *Conn, browser peer) {
			done := begin(t.Context(), conn, "", nil, nil)
			browser.receive()
			end(browser)
			<-conn.Done()
			for _, err := range []error{<-done, conn.Call(t.Context(), "", "Later", nil, nil)} {
				if !errors.Is(err, ErrClosed) {
					t.Errorf("%s: got %v", name, err)
				}
			}
		})
	}
}

func TestDetachFailsOnlyThatSessionsCalls(t *testing.T) {
	connected(t, func(t *testing.T, conn *Conn, browser peer) {
		gone := begin(t.Context(), conn, "gone", nil, nil)
		browser.receive()
		kept := begin(t.Context(), conn, "kept", nil, nil)
		id := browser.receive().ID
		browser.sendf(`{"method":"Target.detachedFromTarget","params":{"sessionId":"gone"}}`)
		browser.sendf(`{"id":%d,"result":{}}`, id)
		if a, b := <-gone, <-kept; !errors.Is(a, ErrDetached) || b != nil {
			t.Errorf("got %v and %v", a, b)
		}
	})
}

func TestDeadlineHoldsWhileTheBrowserIsFrozen(t *testing.T) {
	connected(t, func(t *testing.T, conn *Conn, browser peer) {
		for range 2 { // the first is stuck in the pipe, the second behind it
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			if err := conn.Call(ctx, "", "Stuck", nil, nil); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("got %v", err)
			}
			cancel()
		}
		browser.sendf(`{"id":%d,"result":"late"}`, browser.receive().ID)
		var result string
		done := begin(t.Context(), conn, "", nil, &result)
		browser.sendf(`{"id":%d,"result":"fresh"}`, browser.receive().ID)
		if err := <-done; err != nil || result != "fresh" {
			t.Errorf("got %q, %v", result, err)
		}
	})
}
