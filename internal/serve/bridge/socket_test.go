package bridge_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

func readText(t testing.TB, socket *websocket.Conn) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), bt.Patience)
	defer cancel()
	_, data, err := socket.Read(ctx)
	bt.Must(t, err)
	return string(data)
}

func TestTheClientSocket(t *testing.T) {
	p := host(t, bridge.Options{})
	socket := p.Dial(t, "/client", nil)
	chrome := bt.Connect(t, p.Client, "a")
	bt.Contains(t, readText(t, socket), `"type":"page_up"`)
	for _, exchange := range [][]string{
		{`{"type":"cmd","cmd":{"action":"ping"},"id":1}`, `"ok":false`, "page_id is missing", `"id":1`},
		{`{"type":"attach","page_id":"b"}`, `"type":"attach_result"`, `"ok":false`},
		{`{"type":"attach","page_id":"a"}`, `"type":"attach_result"`, `"ok":true`, `"mark":"m-a"`},
		{`{"type":"cmd","cmd":{"action":"eval","code":"1"},"id":"x"}`, `{"type":"result","id":"x","ok":true,"data":"a 1"`},
		{`{"type":"cmd","page_id":"a","cmd":{"action":"wait","ms":60000},"timeout":0.01}`, `"ok":false`, "timeout"},
		{`{"type":"dance","id":2}`, "attach or cmd", `"id":2`},
		{`{`, "bad JSON"},
	} {
		bt.Must(t, socket.Write(t.Context(), websocket.MessageText, []byte(exchange[0])))
		bt.Contains(t, readText(t, socket), exchange[1:]...)
	}

	const pipelined = 50
	for i := range pipelined {
		bt.Must(t, wsjson.Write(t.Context(), socket, object{"type": "cmd", "cmd": eval(fmt.Sprint(i))}))
	}
	for range pipelined {
		readText(t, socket)
	}
	for i, command := range chrome.Commands("a", "eval")[1:] {
		if command.Args["code"] != fmt.Sprint(i) {
			t.Fatalf("command %v ran in place %d", command.Args["code"], i)
		}
	}
}

func TestAnExtensionFromAnEarlierReleaseIsNamed(t *testing.T) {
	p := host(t, bridge.Options{})
	chrome := bt.Connect(t, p.Client, "outdated")
	bt.Contains(t, p.call(t, "outdated", eval("1")), "flowctl extension DIR")
	if sent := chrome.Commands("outdated", "eval"); len(sent) > 0 {
		t.Errorf("it was sent %v", sent)
	}
}

func TestAClientThatStopsReadingHoldsUpNobody(t *testing.T) {
	p := host(t, bridge.Options{})
	chrome := bt.Connect(t, p.Client, "a")
	// Its replies are more than the system buffers.
	const commands = 24
	deaf := p.Dial(t, "/client", nil)
	for range commands {
		bt.Must(t, wsjson.Write(t.Context(), deaf, object{"type": "cmd", "page_id": "a", "id": strings.Repeat("x", 1<<19), "cmd": eval("1")}))
	}
	bt.Eventually(t, "its commands have run", func() bool { return len(chrome.Commands("a", "eval")) == commands })
	reading := p.Dial(t, "/client", nil)
	for i := range 1100 {
		chrome.Tell(t, "page_event", object{"id": "a", "event": i})
		bt.Contains(t, readText(t, reading), fmt.Sprintf(`"event":%d}`, i))
	}
	bt.Contains(t, p.call(t, "a", eval("2")), `"a 2"`)
}

// Whatever a client sends gets one answer, and the socket stays usable.
func FuzzClientMessage(f *testing.F) {
	for _, seed := range []string{`{"type":"cmd","page_id":"x","cmd":{"action":"click","bid":1e400}}`, `{"type":"cmd","page_id":"x","cmd":null}`, `{"type":"attach"}`, `{"id":[]}`, `0`} {
		f.Add([]byte(seed))
	}
	p := host(f, bridge.Options{})
	f.Fuzz(func(t *testing.T, message []byte) {
		socket := p.Dial(t, "/client", nil)
		for range 2 {
			bt.Must(t, socket.Write(t.Context(), websocket.MessageText, message))
			bt.Contains(t, readText(t, socket), `"ok":false`, `result"`)
		}
	})
}
