package broker_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/flowctl/flowctl/broker"
	"github.com/flowctl/flowctl/internal/engine/extensionid"
	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/registry"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
	"github.com/flowctl/flowctl/internal/wire"
)

type object = map[string]any

func TestMain(m *testing.M) { bt.Main(m) }

func listen(t testing.TB, options broker.Options) (*broker.Broker, bt.Client) {
	b, err := broker.Listen(t.Context(), options)
	bt.Must(t, err)
	t.Cleanup(func() { _ = b.Close() })
	return b, bt.Client{Addr: b.Addr(), Token: options.Token}
}

func TestWhoMayConnect(t *testing.T) {
	b, _ := listen(t, broker.Options{
		Token: "sesame", Pages: new(registry.Registry), WorkerOrigin: "http://secret.localhost", Extensions: extensionid.Set(func(id string) bool { return id == bt.ID }),
	})
	if host, _, _ := net.SplitHostPort(b.Addr()); host != "127.0.0.1" {
		t.Errorf("listens on %s", b.Addr())
	}
	for _, c := range []struct {
		path, header, value string
		want                int
	}{
		{"/pages", "X-Other", "", 401},
		{"/pages?token=wrong", "X-Other", "", 401},
		{"/pages?token=sesame", "X-Other", "", 200},
		{"/pages", "X-Bridge-Token", "sesame", 200},
		{"/pages", "Authorization", "Bearer sesame", 200},
		{"/events", "X-Other", "", 401},
		{"/unknown", "X-Other", "", 401},
		{"/pages", "Origin", bt.Origin, 403},
		{"/extension", "Origin", bt.Origin, 401},
		{"/pages?token=sesame", "Origin", bt.Origin, 403},
		{"/extension?token=sesame", "Origin", bt.Origin, 426},
		{"/extension?token=sesame", "Origin", "chrome-extension://other", 403},
		{"/extension", "Sec-Fetch-Site", "none", 401},
		{"/pages?token=sesame", "Sec-Fetch-Site", "none", 403},
		{"/pages?token=sesame", "Origin", "http://secret.localhost", 200},
		{"/pages?token=sesame", "Host", "localhost:1", 200},
		{"/pages?token=sesame", "Host", "site.test", 403},
		{"/pages?token=sesame", "Host", "localhost.site.test", 403},
		{"/pages?token=sesame", "Origin", "https://site.test", 403},
		{"/pages?token=sesame", "Origin", "http://" + b.Addr(), 403},
		{"/pages?token=sesame", "Origin", "null", 403},
		{"/pages?token=sesame", "Sec-Fetch-Site", "cross-site", 403},
		{"/pages", "Origin", "https://site.test", 403},
		{"/extension?token=sesame", "Origin", "https://site.test", 403},
		{"/extension?token=sesame", "X-Other", "", 403},
	} {
		if got, body := (bt.Client{Addr: b.Addr()}).Send(t, "GET", c.path, nil, http.Header{c.header: {c.value}}); got != c.want {
			t.Errorf("%+v: %d %s", c, got, body)
		}
	}
}

func TestAPersonMayEnterAnAddress(t *testing.T) {
	_, client := listen(t, broker.Options{Pages: new(registry.Registry)})
	if status, body := client.Send(t, "GET", "/pages", nil, http.Header{"Sec-Fetch-Site": {"none"}, "Sec-Fetch-Mode": {"navigate"}}); status != 200 {
		t.Error(status, body)
	}
}

func TestTheExtensionAsksOnlyForFlowsOnItsSocket(t *testing.T) {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { w.Write([]byte("served " + r.URL.RawQuery)) })
	_, client := listen(t, broker.Options{Pages: new(registry.Registry), Routes: echo})
	socket := client.Dial(t, "/extension", http.Header{"Origin": {bt.Origin}})
	for route, want := range map[string]string{
		"GET /flows/status?run_id=x": `{"body":"served run_id=x","id":7,"status":200}`,
		"POST /call/a":               `"status":403`,
		"DELETE /flows":              `"status":403`,
		"GET %":                      `"status":403`,
	} {
		method, path, _ := strings.Cut(route, " ")
		bt.Must(t, link.Write(socket, object{"event": "request", "params": object{"id": 7, "method": method, "path": path}}))
		_, answer, err := socket.Read(t.Context())
		bt.Must(t, err)
		bt.Contains(t, string(answer), `"method":"response"`, want)
	}
}

func TestAnEmbeddedBrokerServesOnlyTheExtension(t *testing.T) {
	b, client := listen(t, broker.Options{Token: "sesame"})
	bt.Connect(t, client)
	extension, err := b.Extension(t.Context())
	bt.Must(t, err)
	for _, path := range []string{"/pages", "/marks", "/events", "/flows", "/client", "/peer", "/sse"} {
		if status, _ := client.Send(t, "GET", path, nil, nil); status != 404 {
			t.Errorf("%s: %d", path, status)
		}
	}
	bt.Must(t, b.Close())
	if err := extension.Call(t.Context(), "do", nil, nil); !errors.Is(err, link.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestPagesMarksAndEvents(t *testing.T) {
	_, client := listen(t, broker.Options{Pages: new(registry.Registry)})
	response, err := (&http.Client{Timeout: bt.Patience}).Get("http://" + client.Addr + "/events")
	bt.Must(t, err)
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	next := func(parts ...string) {
		t.Helper()
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "data: ") {
			continue
		}
		bt.Contains(t, lines.Text(), append(parts, `"ts":`)...)
	}

	chrome := bt.Connect(t, client, "a")
	next(`"type":"page_up"`, `"id":"a"`, `"mode":"extension"`)
	bt.Connect(t, client).Tell(t, "page_down", object{"id": "a", "reason": "not its page"})
	chrome.Tell(t, "page_update", object{"id": "a", "mark": "m-a", "url": "http://app.test/next"})
	next(`"type":"page_update"`, "/next")
	chrome.Tell(t, "page_event", object{"id": "a", "event": object{"kind": "picked"}})
	next(`"type":"page_event"`, `"page_id":"a"`, `"event":{"kind":"picked"}`)
	_, pages := client.Send(t, "GET", "/pages", nil, nil)
	bt.Contains(t, pages, `"id":"a"`, `"mark":"m-a"`, `"ago":`)

	chrome.Drop()
	next(`"type":"page_down"`, `"page_id":"a"`, `"reason":"disconnected"`)
	_, marks := client.Send(t, "GET", "/marks", nil, nil)
	bt.Contains(t, marks, `[{"mark":"m-a","online":false,"pid":null,"url":"http://app.test/next"`)
	if status, _ := client.JSON(t, "GET", "/mark/other", nil); status != 404 {
		t.Errorf("an unknown mark: %d", status)
	}
	bt.Connect(t, client, "a")
	_, marks = client.Send(t, "GET", "/marks", nil, nil)
	bt.Lacks(t, marks, `"online":false`)
}

func TestAPageOutlivesTheOldSocketOfItsWorker(t *testing.T) {
	pages := new(registry.Registry)
	_, client := listen(t, broker.Options{Pages: pages})
	old := bt.Connect(t, client, "a", "old")
	bt.Connect(t, client, "a", "new")
	old.Drop()
	bt.Eventually(t, "the old socket's page is gone", func() bool { return len(pages.Pages()) == 2 })
	lease, err := pages.Lease(t.Context(), "m-a")
	bt.Must(t, err)
	_, err = lease.Do(t.Context(), wire.Command{Action: "ping"})
	bt.Must(t, err)
}

func TestAPageIsLentToOneAtATime(t *testing.T) {
	pages := new(registry.Registry)
	_, client := listen(t, broker.Options{Pages: pages})
	chrome := bt.Connect(t, client, "a")
	first, err := pages.Lease(t.Context(), "a")
	bt.Must(t, err)
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := pages.Lease(impatient, "a"); !errors.Is(err, context.Canceled) || pages.RemoveIfIdle("a", "") {
		t.Errorf("a lent page was taken: %v", err)
	}
	first.Release(true)
	first.Release(true)
	if _, err := first.Do(t.Context(), wire.Command{Action: "ping"}); err == nil {
		t.Error("a lease that had ended ran a command")
	}
	_, err = pages.Lease(t.Context(), "a")
	bt.Must(t, err)
	go chrome.Drop()
	if _, err := pages.Lease(t.Context(), "a"); !errors.Is(err, registry.ErrNoPage) {
		t.Errorf("waiting for a page that went: %v", err)
	}
}

func TestASubscriberThatFallsBehindIsDropped(t *testing.T) {
	pages := new(registry.Registry)
	_, client := listen(t, broker.Options{Pages: pages})
	chrome := bt.Connect(t, client, "a")
	stalled, stop := pages.Subscribe()
	defer stop()
	reading, stop := pages.Subscribe()
	defer stop()
	const events = 1100
	for i := range events {
		chrome.Tell(t, "page_event", object{"id": "a", "event": i})
		var got int
		if err := json.Unmarshal(bt.Receive(t, reading).Event, &got); err != nil || got != i {
			t.Fatalf("event %d: %d, %v", i, got, err)
		}
	}
	for range events {
		if bt.Receive(t, stalled).Type == "" {
			return
		}
	}
	t.Error("the stalled subscriber's channel never closed")
}

// No message harms the broker, or leaves a page behind its socket.
func FuzzExtensionMessage(f *testing.F) {
	for _, seed := range []string{
		`{"event":"page_up","params":{"id":"x","viewport":{"width":1.5}}}`, `{"event":"page_up","params":{"id":7}}`, `{"event":"page_update","params":null}`,
		`{"event":"page_down","params":{"id":"steady"}}`, `{"event":"page_event","params":{"id":"own"}}`, `{"id":9,"result":{}}`, `{`, ``,
	} {
		f.Add([]byte(seed))
	}
	pages := new(registry.Registry)
	_, client := listen(f, broker.Options{Pages: pages})
	f.Fuzz(func(t *testing.T, message []byte) {
		events, stop := pages.Subscribe()
		defer stop()
		socket := client.Dial(t, "/extension", http.Header{"Origin": {bt.Origin}})
		for _, sent := range [][]byte{[]byte(`{"event":"page_up","params":{"id":"own"}}`), message, []byte("end")} {
			_ = socket.Write(t.Context(), websocket.MessageText, sent) // The broker may have hung up.
		}
		for online := 0; ; {
			event := bt.Receive(t, events)
			if _, err := json.Marshal(event); err != nil {
				t.Fatal(err)
			}
			if online += map[string]int{"page_up": 1, "page_down": -1}[event.Type]; online == 0 {
				break
			}
		}
		if status, body := client.Send(t, "GET", "/pages", nil, nil); status != 200 || body != "[]\n" {
			t.Errorf("afterwards: %d %s", status, body)
		}
	})
}
