package bridge_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

func TestCallsAndTheirRefusals(t *testing.T) {
	p := host(t, bridge.Options{})
	chrome := bt.Connect(t, p.Client, "gone", "a")
	chrome.Tell(t, "page_down", object{"id": "gone"})
	bt.Eventually(t, "a page has gone", func() bool { return len(p.List(t.Context()).Pages) == 1 })
	// Its length is not declared.
	huge := io.MultiReader(strings.NewReader(`{"action":"eval","code":"`), strings.NewReader(strings.Repeat("x", 32<<20)))
	for _, c := range []struct {
		route  string
		body   any
		status int
		says   string
	}{
		{"POST /call/a", eval("1"), 200, `{"ok":true,"data":"a 1"`},
		{"POST /mark/m-a", eval("2"), 200, `"data":"a 2"`},
		{"POST /call/a", eval("fail"), 200, `{"ok":false,"data":null,"error":"it failed as asked`},
		{"POST /call/a", `{"action":`, 400, "bad JSON"},
		{"POST /call/a", `[]`, 400, "an object is needed"},
		{"POST /call/a", `{"action":"ping"} {}`, 400, "more follows"},
		{"POST /call/a", `{}`, 400, "needs an action"},
		{"POST /call/a", `{"action":"clik"}`, 400, `did you mean \"click\"`},
		{"POST /call/a", `{"action":"click","selecter":"a"}`, 400, "selector"},
		{"POST /call/a", `{"action":"click","bid":-1}`, 400, "bid"},
		{"POST /call/a?timeout=soon", eval("1"), 400, "timeout must be"},
		{"POST /call/a", huge, 413, "32 MiB"},
		{"POST /call/b", eval("1"), 404, "a http://app.test/a"},
		{"POST /mark/m-gone", eval("1"), 409, "offline"},
		{"POST /call/a?timeout=0.05", object{"action": "wait", "ms": 60000}, 504, "timeout"},
		{"GET /call/a", nil, 405, ""},
		{"POST /flows/run", `{}`, 400, "give name"},
		{"POST /flows/run", `{"name":"nope"}`, 404, "no flow"},
		{"POST /flows/run", `{"name":7}`, 400, "name must be text"},
		{"POST /flows/run", `{"title":"x"}`, 400, "title"},
		{"POST /flows/run", `{"name":"x","mode":"later"}`, 400, "sync or async"},
		{"POST /flows/run", object{"yaml": "steps: [{do: ping}]", "page": "b"}, 404, "no page"},
		{"POST /flows/run", object{"yaml": "steps: [{do: ping}]", "from_step": "s09"}, 400, "no step"},
		{"POST /flows/run", object{"yaml": "steps: [{do: ping, as: eve}]"}, 400, "existing tab"},
		{"POST /flows/run", object{"yaml": "steps: [{do: click, bid: 1}]"}, 400, "only for live commands"},
		{"GET /flows/status?run_id=x", nil, 404, "no run"},
		{"GET /flows/status?run_id=x&wait_ms=-1", nil, 400, "wait_ms"},
		{"GET /flow/..%2Fsecret", nil, 400, "not a library name"},
		{"PUT /flow/Big", object{"yaml": "steps: [{do: ping}]"}, 400, "not a library name"},
		{"PUT /flow/x", object{"yaml": "steps:\n  - do: clik\n"}, 400, `"line":2`},
		{"DELETE /flow/x", nil, 404, "no flow"},
	} {
		method, path, _ := strings.Cut(c.route, " ")
		if status, body := p.Send(t, method, path, c.body, nil); status != c.status || !strings.Contains(body, c.says) {
			t.Errorf("%s: got %d %s\nwant %d with %s", c.route, status, body, c.status, c.says)
		}
	}
}

func TestEveryRouteNeedsTheToken(t *testing.T) {
	stranger := bt.Client{Addr: host(t, bridge.Options{}).Client.Addr}
	for _, route := range []string{"POST /call/a", "POST /mark/a", "GET /client", "GET /peer", "GET /flows", "PUT /flow/a", "POST /flows/run", "GET /flows/status"} {
		method, path, _ := strings.Cut(route, " ")
		if status, _ := stranger.Send(t, method, path, nil, nil); status != 401 {
			t.Errorf("%s: %d", route, status)
		}
	}
}

func TestTheLibraryIsAFolder(t *testing.T) {
	p := host(t, bridge.Options{})
	const source = "# why\nflow: tea\ndesc: Makes tea\nsteps:\n  - { do: ping }   # kept\n"
	if status, body := p.JSON(t, "PUT", "/flow/tea", object{"yaml": source}); status != 200 {
		t.Fatal(status, body)
	}
	p.JSON(t, "PUT", "/flow/tea", object{"yaml": "steps: 3"})
	saved, err := os.ReadFile(filepath.Join(p.dir, "flows/tea.yaml"))
	if _, got := p.JSON(t, "GET", "/flow/tea", nil); err != nil || string(saved) != source || got["yaml"] != source {
		t.Errorf("saved %q (%v), got %v", saved, err, got)
	}

	bt.Write(t, p.dir, "flows/shared/deep.yml", "steps: [{do: ping}]", "flows/broken.yaml", "steps: [{do: clik}]")
	_, list := p.Send(t, "GET", "/flows", nil, nil)
	bt.Contains(t, list, `"name":"tea"`, `"desc":"Makes tea"`, `"name":"deep"`, `unknown action \"clik\"`)
	entry, err := p.Save("", "flow: deep\nsteps: [{do: back}]")
	bt.Contains(t, textOf(t, entry, err), "shared/deep.yml")
	_, err = p.Save("", "steps: [{do: back}]")
	bt.Contains(t, err, "no name")

	p.JSON(t, "DELETE", "/flow/tea", nil)
	left, _ := os.ReadDir(filepath.Join(p.dir, "flows"))
	if got := fmt.Sprint(left); got != "[- broken.yaml d shared/]" {
		t.Errorf("the folder holds %s", got)
	}
}

func TestRunsInAUsersTab(t *testing.T) {
	p := host(t, bridge.Options{})
	chrome := bt.Connect(t, p.Client, "a")
	const flow = `steps: [{do: eval, code: "${vars.first}", save_as: got}, {do: eval, code: "${vars.got}"}]`
	_, report := p.JSON(t, "POST", "/flows/run", object{"yaml": flow, "vars": object{"first": "x"}})
	bt.Contains(t, report, "status:passed", "total:2", "page:a")
	var actions []string
	for _, command := range chrome.Commands("a") {
		actions = append(actions, command.Action)
	}
	if got := strings.Join(actions, " "); got != "watch configure eval eval flush undo" {
		t.Errorf("the tab got %s", got)
	}

	_, report = p.JSON(t, "POST", "/flows/run", object{"yaml": flow, "vars": object{"first": "y"}, "from_step": "s02"})
	bt.Contains(t, report, "status:passed", "total:1", `code="a x"`)
	_, report = p.JSON(t, "POST", "/flows/run", object{"yaml": flow, "vars": object{"first": "fail"}})
	bt.Contains(t, report, "status:failed", "total:1")
	_, report = p.JSON(t, "POST", "/flows/run", object{"yaml": "steps: [{do: eval, code: fail}, {do: ping}]", "stop_on_fail": false})
	bt.Contains(t, report, "status:failed", "total:2")

	bt.Connect(t, p.Client, "b")
	bt.Contains(t, p.run(t, bridge.RunRequest{YAML: "steps: [{do: ping}]"}), "several pages", "app.test/a", "app.test/b")
}

func TestARunThatGoesOnCanBeWatchedAndCancelled(t *testing.T) {
	p := host(t, bridge.Options{})
	chrome := bt.Connect(t, p.Client, "a")
	const flow = "flow: slow\nsteps: [{do: ping}, {do: eval, code: hang}]\nteardown: [{do: eval, code: tidy}]"
	for path, mode := range map[string]string{"/flows/run": "async", "/flows/run?timeout=0.01": "sync"} {
		_, begun := p.JSON(t, "POST", path, object{"yaml": flow, "mode": mode})
		bt.Contains(t, begun, "status:running", "steps_total:3")
		bt.Receive(t, chrome.Hanging)
		status := fmt.Sprint("/flows/status?run_id=", begun["run_id"])
		_, now := p.JSON(t, "GET", status, nil)
		bt.Contains(t, now, "status:running", "done:1", "flow:slow")
		code, busy := p.JSON(t, "POST", "/call/a?timeout=0.01", eval("1"))
		bt.Contains(t, fmt.Sprint(code, busy), "504", "busy", "not sent")

		run, err := p.Run(begun["run_id"].(string))
		bt.Must(t, err)
		run.Cancel()
		_, now = p.JSON(t, "GET", status+"&wait_ms=60000", nil)
		bt.Contains(t, now, "status:interrupted", "code=tidy", fmt.Sprint("run:", begun["run_id"]))
	}
	if undone := len(chrome.Commands("a", "undo")); undone != 2 {
		t.Errorf("undone %d times", undone)
	}
}

func TestACommandInFlightFailsWithItsWorkerAndIsNotRepeated(t *testing.T) {
	p := host(t, bridge.Options{})
	chrome := bt.Connect(t, p.Client, "a")
	go func() {
		<-chrome.Hanging
		chrome.Drop()
	}()
	bt.Contains(t, p.call(t, "a", object{"action": "eval", "code": "hang", "retry": 3}), `"ok":false`, "was lost")
	again := bt.Connect(t, p.Client, "a", "b")
	bt.Contains(t, p.call(t, "a", eval("1")), `"a 1"`)
	if got := again.Commands("a"); len(got) != 2 || got[0].Action != "configure" {
		t.Errorf("the new worker got %v", got)
	}
}
