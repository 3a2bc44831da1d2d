package mcpserver_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

// These are the forms that Browser MCP's clients send and read, over MCP and over HTTP.

func TestACommandMayComeUnderCmd(t *testing.T) {
	c := connect(t, "stdio")
	bt.Connect(t, c.broker, "a", "b")
	bt.Contains(t, c.call(t, "page_call", object{"page": "b", "cmd": object{"action": "eval", "code": "inner"}}), `"data":"b inner"`)
	bt.Contains(t, c.call(t, "page_call", object{"code": "outer", "cmd": object{"page": "a", "action": "eval", "code": "inner"}}), `"data":"a outer"`)
	bt.Contains(t, c.call(t, "page_call", object{"page": "a", "cmd": "ping"}), "error: cmd must be an object")
}

func TestTheIndexAndTheAgeOfMarks(t *testing.T) {
	c := connect(t, "stdio")
	bt.Connect(t, c.broker, "a")
	status, index := c.broker.Send(t, "GET", "/", nil, nil)
	missing, _ := c.broker.Send(t, "GET", "/nothing", nil, nil)
	refused, _ := bt.Client{Addr: c.broker.Addr}.Send(t, "GET", "/", nil, nil)
	if bt.Contains(t, index, "/call/{id}", "/mcp"); status != 200 || missing != 404 || refused != 401 {
		t.Errorf("the statuses are %d, %d and %d", status, missing, refused)
	}
	for _, path := range []string{"/marks", "/mark/m-a"} {
		_, marks := c.broker.Send(t, "GET", path, nil, nil)
		bt.Contains(t, marks, `"ago":`)
	}
	bt.Contains(t, c.call(t, "list_marks", nil), `"ago":`)
}

func TestPollLeadsToAReportThatCountsRows(t *testing.T) {
	c := connect(t, "stdio")
	bt.Connect(t, c.broker, "a")
	const rows = "data: [{c: one}, {c: fail}, {c: two}]\nsteps: [{do: eval, code: '${vars.c}'}]\n"
	const counts = `"data_rows":3,"passed_rows":2,"failed_rows":1`

	_, begun := c.broker.JSON(t, "POST", "/flows/run", object{"yaml": rows, "mode": "async"})
	_, report := c.broker.Send(t, "GET", begun["poll"].(string)+"&wait_ms=60000", nil, nil)
	bt.Contains(t, report, counts)

	var status bridge.Status
	bt.Must(t, json.Unmarshal([]byte(c.call(t, "flow", object{"op": "run", "yaml": rows, "mode": "async"})), &status))
	tool, given, _ := strings.Cut(status.Poll, " ")
	arguments := object{"wait_ms": 60000}
	bt.Must(t, json.Unmarshal([]byte(given), &arguments))
	bt.Contains(t, c.call(t, tool, arguments), counts)

	run := func(source string) string { return c.call(t, "flow", object{"op": "run", "yaml": source}) }
	bt.Contains(t, run(rows+"---\n"+rows), `"data_rows":6,"passed_rows":4,"failed_rows":2`)
	bt.Contains(t, run("data: [{c: 1}]\nsteps: [{do: ping}]"), `"data_rows":1,"passed_rows":1,"failed_rows":0`)
	bt.Lacks(t, run("steps: [{do: ping}]"), "_rows")
}

func TestEachFailedFlowOfAFileHasAReason(t *testing.T) {
	c := connect(t, "stdio")
	bt.Connect(t, c.broker, "a")
	source := "steps: [{do: eval, code: fail}]\n---\nfixtures: {id: {gen: uuid, pattern: '^x'}}\nsteps: [{do: ping}]"
	bt.Contains(t, c.call(t, "flow", object{"op": "run", "yaml": source}), "does not match the pattern")
}

func TestShortFormsOfCommandsInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	c := connect(t, "stdio")
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Write([]byte(`<!doctype html><button onclick="this.textContent += '!'; console.warn('pressed')">Go</button><p style="height: 9999px">`))
	}))
	defer app.Close()
	c.call(t, "page_call", object{"action": "nav", "url": app.URL})
	bt.Contains(t, c.call(t, "page_snapshot", nil), "[1] <button> Go")
	var pages []struct{ ID string }
	bt.Must(t, json.Unmarshal([]byte(c.call(t, "list_pages", nil)), &pages))

	for name, send := range map[string]func(object) string{
		"mcp": func(command object) string { return c.call(t, "page_call", object{"cmd": command}) },
		"http": func(command object) string {
			_, reply := c.broker.Send(t, "POST", "/call/"+pages[0].ID, command, nil)
			return reply
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, step := range []struct{ command, says string }{
				{`{"action": "eval", "code": "document.querySelector('button').textContent = 'Go'; localStorage.clear(); 1 + 1"}`, `"data":2`},
				{`{"action": "click", "bid": "1", "expect": {"element": {"bid": "1"}, "text_contains": "Go!"}}`, `"ok":true`},
				{`{"action": "click", "bid": "body > button", "expect": {"text": "Go!!"}}`, `"ok":true`},
				{`{"action": "dom", "bid": "1"}`, `Go!!`},
				{`{"action": "click", "bid": "-1"}`, `below the limit`},
				{`{"action": "scroll", "expect": {"js": "scrollY === 600"}}`, `"ok":true`},
				{`{"action": "storage", "key": "k", "value": {"id": 12345678901234567890}}`, `"ok":true`},
				{`{"action": "storage"}`, `"data":{"k":"{\"id\":12345678901234567890}"}`},
				{`{"action": "plog", "op": "list"}`, `pressed`},
				{`{"action": "plog", "op": "clear"}`, `pressed`},
				{`{"action": "plog", "q": "pressed"}`, `"items":[]`},
			} {
				var command object
				decoder := json.NewDecoder(strings.NewReader(step.command))
				decoder.UseNumber()
				bt.Must(t, decoder.Decode(&command))
				bt.Contains(t, send(command), step.says)
			}
		})
	}
	exported := c.call(t, "flow", object{"op": "export"})
	bt.Lacks(t, exported, "bid")
	bt.Contains(t, c.call(t, "flow", object{"op": "run", "yaml": exported, "fresh": true}), `"status":"passed"`)
}
