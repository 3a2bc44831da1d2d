package mcpserver_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
	"github.com/flowctl/flowctl/internal/serve/mcpserver"
	"github.com/flowctl/flowctl/internal/serve/reference"
)

type object = map[string]any

func TestMain(m *testing.M) { bt.Main(m) }

type client struct {
	*mcp.ClientSession
	broker   bt.Client
	progress chan string
}

func connect(t *testing.T, transport string, changes ...func(*bridge.Options)) client {
	dir := t.TempDir()
	options := bridge.Options{Token: "sesame", FlowsDir: filepath.Join(dir, "flows")}
	for _, change := range changes {
		change(&options)
	}
	options.Runner.Artifacts = filepath.Join(dir, "results")
	service := bridge.New(options)
	t.Cleanup(func() { bt.Must(t, service.Close(context.Background())) })
	server, err := mcpserver.New(service, "test")
	bt.Must(t, err)
	bt.Must(t, service.Host(server.Routes()))

	var way mcp.Transport = &mcp.StreamableClientTransport{Endpoint: "http://" + service.Addr() + "/mcp?token=sesame"}
	switch transport {
	case "sse":
		way = &mcp.SSEClientTransport{Endpoint: "http://" + service.Addr() + "/sse?token=sesame"}
	case "stdio":
		serverIn, clientOut := io.Pipe()
		clientIn, serverOut := io.Pipe()
		go func() { _ = serverOut.CloseWithError(server.ServeStream(context.Background(), serverIn, serverOut)) }()
		way = &mcp.IOTransport{Reader: clientIn, Writer: clientOut}
	}
	c := client{broker: bt.Client{Addr: service.Addr(), Token: "sesame"}, progress: make(chan string, 100)}
	c.ClientSession, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, n *mcp.ProgressNotificationClientRequest) {
			c.progress <- fmt.Sprintf("%v/%v %s", n.Params.Progress, n.Params.Total, n.Params.Message)
		},
	}).Connect(context.Background(), way, nil)
	bt.Must(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// call returns a reply's text, after "error: " if it is one, and with "<picture>" for each of those.
func (c client) call(t *testing.T, tool string, arguments object) string {
	t.Helper()
	reply, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	bt.Must(t, err)
	text := map[bool]string{true: "error: "}[reply.IsError]
	for _, content := range reply.Content {
		if picture, ok := content.(*mcp.ImageContent); ok && strings.HasPrefix(string(picture.Data), "\x89PNG") {
			text += "<picture>"
		} else {
			text += content.(*mcp.TextContent).Text
		}
	}
	return text
}

const hangingFlow = "steps: [{do: ping}, {do: eval, code: hang}]"

func TestEachTransportCallsReportsProgressAndCancels(t *testing.T) {
	for _, transport := range []string{"stdio", "http", "sse"} {
		t.Run(transport, func(t *testing.T) {
			c := connect(t, transport)
			chrome := bt.Connect(t, c.broker, "a")
			bt.Contains(t, c.call(t, "list_pages", nil), `"id":"a"`)
			bt.Contains(t, c.call(t, "list_marks", nil), `"mark":"m-a"`)
			bt.Contains(t, c.call(t, "page_call", object{"page": "m-a", "action": "eval", "code": "1 < 2", "timeout": 60}), `"data":"a 1 < 2"`)

			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			params := &mcp.CallToolParams{Name: "flow", Arguments: object{"op": "run", "yaml": hangingFlow}}
			params.SetProgressToken("p")
			go func() { _, _ = c.CallTool(ctx, params) }()
			bt.Contains(t, bt.Receive(t, c.progress), "1/2 s01 ping")
			bt.Receive(t, chrome.Hanging)
			cancel()
			bt.Receive(t, chrome.Cancelled)
			bt.Contains(t, c.call(t, "page_call", object{"action": "ping"}), `"ok":true`)
		})
	}
}

func TestAStatelessCancellationReachesOnlyItsOwnClientsCall(t *testing.T) {
	c := connect(t, "http")
	chrome := bt.Connect(t, c.broker, "a", "b")
	post := func(session, body string) {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+c.broker.Addr+"/mcp?token=sesame", strings.NewReader(body))
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Session-Id": {session}}
		if response, err := http.DefaultClient.Do(request); err == nil {
			_, _ = io.Copy(io.Discard, response.Body)
			_ = response.Body.Close()
		}
	}
	for _, page := range []string{"a", "b"} {
		go post(page, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"page_call","arguments":{"action":"eval","code":"hang","page":"`+page+`"}}}`)
		bt.Receive(t, chrome.Hanging)
	}
	for _, page := range []string{"b", "a"} {
		post(page, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`)
		if got := bt.Receive(t, chrome.Cancelled); got != page {
			t.Errorf("%s's cancellation stopped %s", page, got)
		}
	}
}

func TestAStreamSurvivesBadLinesAndAnswersWhatCameBeforeItsEnd(t *testing.T) {
	server, err := mcpserver.New(bridge.New(bridge.Options{}), "test")
	bt.Must(t, err)
	in, feed := io.Pipe()
	replies, out := io.Pipe()
	go func() { _ = out.CloseWithError(server.ServeStream(t.Context(), in, out)) }()
	go func() {
		_, _ = io.WriteString(feed, "garbage\n\n{\"id\":1}\r\n"+strings.Repeat("x", 33<<20)+"\n"+`{"jsonrpc":"2.0","id":2,"method":"ping"}`)
		_ = feed.Close()
	}()
	all, err := io.ReadAll(replies)
	if lines := strings.Split(strings.TrimSpace(string(all)), "\n"); err != nil || len(lines) != 4 {
		t.Fatalf("%v: %s", err, all)
	}
	bt.Contains(t, string(all), "-32700", "-32600", "32 MiB", `"id":2,"result"`)
}

func TestToolDefinitionsAreSmallAndFlat(t *testing.T) {
	list, err := connect(t, "stdio").ListTools(t.Context(), nil)
	bt.Must(t, err)
	data, err := json.Marshal(list.Tools)
	if err != nil || len(data) >= 8000 || len(list.Tools) != 6 {
		t.Errorf("%d tools take %d bytes (%v)", len(list.Tools), len(data), err)
	}
	bt.Lacks(t, string(data), "oneOf", "anyOf", "allOf")
}

func TestHelpCoversEveryActionWithAValidExample(t *testing.T) {
	c := connect(t, "stdio")
	help := c.call(t, "flow", object{"op": "help"})
	actions, err := reference.Actions()
	bt.Must(t, err)
	for _, action := range actions {
		bt.Contains(t, help, "\n"+action+"(")
	}
	bt.Contains(t, c.call(t, "flow", object{"op": "validate", "yaml": strings.Split(help, "\n\n")[1]}), `{"ok":true,"name":"login"`)
	for _, topic := range []string{"route", "flow_keys", "step_keys", "locators", "expectations", "values", "fixtures", "config"} {
		bt.Contains(t, c.call(t, "flow", object{"op": "help", "name": topic}), "|---|")
	}
	bt.Contains(t, c.call(t, "flow", object{"op": "help", "name": "rout"}), "error: ", `"route"`)
}

func TestFlowOps(t *testing.T) {
	c := connect(t, "stdio")
	chrome := bt.Connect(t, c.broker, "a")
	const source = "flow: tea # kept\nsteps: [{do: ping}]\n"
	for _, step := range []struct {
		arguments object
		says      string
	}{
		{object{"op": "export"}, "error: there is nothing to export"},
		{object{"op": "save", "yaml": "flow: tea\nsteps:\n  - do: clik"}, "tea.yaml:3:9: unknown action"},
		{object{"op": "save", "yaml": source}, `{"ok":true,"name":"tea"`},
		{object{"op": "list"}, `"name":"tea"`},
		{object{"op": "get", "name": "tea"}, source},
		{object{"op": "validate", "name": "tea"}, `"steps":1`},
		{object{"op": "run", "name": "tea"}, `{"ok":true,"flow":"tea","status":"passed"`},
		{object{"op": "delete", "name": "tea"}, `"ok":true`},
		{object{"op": "get", "name": "tea"}, "error: there is no flow"},
		{object{"op": "rnu"}, `did you mean "run"`},
		{object{"op": "run", "vars": "x"}, "error: vars must be an object"},
		{object{"op": "status"}, "error: run_id is missing"},
	} {
		bt.Contains(t, c.call(t, "flow", step.arguments), step.says)
	}

	var begun bridge.Status
	bt.Must(t, json.Unmarshal([]byte(c.call(t, "flow", object{"op": "run", "yaml": hangingFlow, "mode": "async"})), &begun))
	bt.Receive(t, chrome.Hanging)
	bt.Contains(t, c.call(t, "flow", object{"op": "status", "run_id": begun.RunID, "wait_ms": 1}), `"status":"running"`, `"done":1`)
	bt.Contains(t, c.call(t, "flow", object{"op": "cancel", "run_id": begun.RunID}), `"status":"interrupted"`)

	c.call(t, "page_call", object{"action": "click", "selector": "#go"})
	bt.Contains(t, c.call(t, "flow", object{"op": "export"}), "base_url: http://app.test", "{ do: nav, url: /a }", `{ do: click, selector: "#go" }`)
}

func TestSaveSaysWhatItReplacedAndWhatCINeeds(t *testing.T) {
	c := connect(t, "stdio")
	save := func(source string) string { return c.call(t, "flow", object{"op": "save", "yaml": source}) }
	const login = "flow: login\nsteps: [{do: log, text: '${env.PIN} $${env.LITERAL} ${env.PIN}'}]"
	first := save(login)
	bt.Contains(t, first, `"note":"flowctl run needs PIN in its environment`)
	bt.Lacks(t, first+save(login), "replaced", "warnings")
	bt.Contains(t, save("flow: buy\nsteps: [{do: flow, name: login}, {do: log, text: '${vars.who}'}]"), "needs PIN in", "${vars.who} is not defined")
	plain := save("flow: login\nsteps: [{do: ping}]")
	bt.Contains(t, plain, `"replaced":true`)
	bt.Lacks(t, plain, "note")
	for _, topic := range []string{"", "values"} {
		bt.Contains(t, c.call(t, "flow", object{"op": "help", "name": topic}), "secrets: [password]")
	}
}

func TestAPassFromAStepSaysThatItIsPartial(t *testing.T) {
	c := connect(t, "stdio")
	bt.Connect(t, c.broker, "a")
	const source = "steps: [{do: ping}, {do: ping}]"
	bt.Lacks(t, c.call(t, "flow", object{"op": "run", "yaml": source}), "note")
	var begun bridge.Status
	bt.Must(t, json.Unmarshal([]byte(c.call(t, "flow", object{"op": "run", "yaml": source, "from_step": "s02", "mode": "async"})), &begun))
	for _, arguments := range []object{
		{"op": "run", "yaml": source, "from_step": "s02"},
		{"op": "status", "run_id": begun.RunID, "wait_ms": 10000},
	} {
		bt.Contains(t, c.call(t, "flow", arguments), `"ok":true`, `"note":"only from from_step on`)
	}
}

func TestRepliesShowDoubts(t *testing.T) {
	c := connect(t, "stdio")
	bt.Connect(t, c.broker, "a")
	c.call(t, "flow", object{"op": "save", "yaml": "flow: inner\nlibrary: true\nsteps: [{do: eval, code: doubt}]"})
	reply := c.call(t, "flow", object{"op": "run", "yaml": "data: [{n: 1}, {n: 2}]\nsteps: [{do: ping}, {do: flow, name: inner}, {do: eval, code: doubt}]"})
	bt.Contains(t, reply, `{"ok":true`, `"tests_with_doubts":2,"doubts":["s02/s01: `+bt.Doubt+`","s03: `+bt.Doubt+`"]`)
	bt.Contains(t, c.call(t, "page_call", object{"action": "eval", "code": "doubt"}), `"warnings":["`+bt.Doubt+`"]`)
	bt.Contains(t, c.call(t, "page_call", object{"action": "flow", "name": "inner"}), `"warnings":["`+bt.Doubt+` (in step s01)"]`)
	bt.Lacks(t, c.call(t, "flow", object{"op": "run", "yaml": "steps: [{do: ping}]"}), "doubt")
}

func TestARunOfSeveralFlowsSaysWhichFailed(t *testing.T) {
	c := connect(t, "stdio")
	bt.Connect(t, c.broker, "a")
	bt.Contains(t, c.call(t, "flow", object{"op": "run", "yaml": "flow: one\nsteps: [{do: ping}]\n---\nflow: two\nsteps: [{do: eval, code: fail}]"}),
		`error: {"ok":false`, `"failures":[{"flow":"two","step":"s01"`, `"flows":[{"flow":"two","status":"failed","reason":"`, `{"flow":"one","status":"passed"}]`)
	many := c.call(t, "flow", object{"op": "run", "yaml": strings.Repeat("---\nsteps: [{do: eval, code: doubt}]\n", 50)})
	if bt.Contains(t, many, `"tests_with_doubts":50`, `"flows_left_out":30`); len(many) >= 4000 {
		t.Errorf("%d characters", len(many))
	}
}

func TestACallThatGoesWrongSaysWhatToChange(t *testing.T) {
	c := connect(t, "stdio")
	bt.Connect(t, c.broker, "a")
	bt.Contains(t, c.call(t, "page_call", object{"action": "eval", "code": "hang", "timeout": 0.5}), "error: timeout", "above auto_wait_ms")
	bt.Contains(t, c.call(t, "page_call", object{"action": "expect", "text": "Tea"}), "error: the checks go under expect")
}

func TestRepliesStaySmall(t *testing.T) {
	c := connect(t, "stdio")
	bt.Connect(t, c.broker, "a")
	long := strings.Repeat("\"é", 400)
	pass := c.call(t, "flow", object{"op": "run", "yaml": "flow: '" + long + "'\nsteps:\n" + strings.Repeat("  - {do: ping}\n", 200)})
	fail, isError := strings.CutPrefix(c.call(t, "flow", object{
		"op": "run", "stop_on_fail": false, "yaml": "steps:\n" + strings.Repeat("  - expect: {equals: ['"+long+"', 'x"+long+"']}\n", 50),
	}), "error: ")
	for text, limit := range map[string]int{pass: 300, fail: 4000} {
		if utf8.RuneCountInString(text) >= limit || !json.Valid([]byte(text)) || !isError {
			t.Errorf("%d characters: %s", utf8.RuneCountInString(text), text)
		}
	}
	bt.Contains(t, fail, `"failed":50`, `"step":"s01"`)
	bt.Contains(t, c.call(t, "page_call", object{"action": "eval", "code": "data:image/png;base64," + strings.Repeat("QUJD", 100)}), `base64,(left out)"`)
}

func TestPicturesComeAsImages(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	c := connect(t, "stdio")
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Write([]byte("<!doctype html><button onclick=\"confirm('Sure?')\">Save order</button><script>console.warn('low stock')</script>"))
	}))
	defer app.Close()
	failure := c.call(t, "flow", object{"op": "run", "yaml": `steps: [{do: nav, url: "` + app.URL + `"}, {do: click, role: button, name: Save orders, auto_wait_ms: 300}]`})
	bt.Contains(t, failure, "error: ", `"step":"s02"`, `name: \"Save order\"`, `"page":"`, `-failed.png"`, "<picture>")
	bt.Contains(t, c.call(t, "page_snapshot", object{"text_max": 0}), "[1] <button> Save order")
	bt.Contains(t, c.call(t, "page_logs", object{"levels": []string{"warn"}}), "low stock")
	unanswered := c.call(t, "page_call", object{"action": "click", "bid": 1, "expect": object{"text": "Saved"}, "max_wait_ms": 200})
	bt.Contains(t, unanswered, "error: ", "dialog: accept")
	shot := c.call(t, "page_call", object{"action": "screenshot"})
	bt.Contains(t, shot, `.png"]}<picture>`)
	bt.Lacks(t, shot+failure, "iVBOR")
}
