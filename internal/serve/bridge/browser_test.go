package bridge_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

const form = `<!doctype html><title>Shop</title>
<label>Item <input id=item></label> <label>Password <input type=password id=password></label>
<button onclick="out.textContent = 'Ordered ' + item.value + ' with ' + password.value.length">Order</button>
<a href=/receipt download=receipt.txt>Receipt</a>
<iframe title=Help srcdoc="<button onclick='this.textContent = &quot;Helped&quot;'>Help me</button>"></iframe>
<p id=out></p><script>console.error('early'); fetch('/api')</script>`

// inBrowser holds tests that share one managed browser, and run in order.
type inBrowser struct {
	project
	app string
}

func TestInAManagedBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			w.Write([]byte(form))
		} else {
			w.Write([]byte("real"))
		}
	}))
	defer app.Close()
	b := inBrowser{host(t, bridge.Options{}), app.URL}
	t.Run("explore, export and replay", b.explore)
	t.Run("a run leaves the tab's cookies and storage, and lifts its mocks", b.leaveAlone)
	t.Run("a relative URL resolves against the tab's origin", b.relative)
	t.Run("a wait for an error leaves the page free", b.awaitError)
	t.Run("a guest sees downloads", b.download)
	t.Run("a file page reaches no file outside", b.files)
	t.Run("a failed run can be continued", b.resume)
	t.Run("each flow of a file gets a clean page", b.several)
}

func (b inBrowser) do(t *testing.T, command object) string {
	t.Helper()
	outcome := b.call(t, "", command)
	if !strings.HasPrefix(outcome, `{"ok":true`) {
		t.Fatalf("%v: %s", command, outcome)
	}
	return outcome
}

func (b inBrowser) explore(t *testing.T) {
	b.do(t, object{"action": "nav", "url": b.app})
	bt.Contains(t, b.do(t, object{"action": "plog", "levels": "error"}), "early")
	bt.Contains(t, b.do(t, object{"action": "snapshot"}), "[1]", "[6]", "Help me")
	bt.Contains(t, b.do(t, object{"action": "dom", "bid": 3}), "Order")
	bt.Contains(t, b.do(t, object{"action": "netlog", "op": "curl", "id": 1}), "/api")
	b.do(t, object{"action": "type", "bid": 1, "text": "$${tea} #1"})
	b.do(t, object{"action": "type", "selector": "#password", "text": "hunter22"})
	b.call(t, "", object{"action": "click", "text": "Missing", "auto_wait_ms": 0})
	b.do(t, object{"action": "click", "bid": 6})
	b.do(t, object{"action": "click", "bid": 3, "expect": []any{object{"text": "Ordered $${tea} #1 with 8"}, object{"element": object{"bid": 1}, "enabled": true}}})
	b.do(t, eval(`void (item.onclick = () => confirm('Sure?\n- do: reload'))`))
	b.do(t, object{"action": "click", "bid": 1})
	page := b.List(t.Context()).Pages[0]
	_, shot := b.Send(t, "POST", "/mark/"+page.Mark, object{"action": "screenshot"}, nil)
	bt.Contains(t, page.Title+shot, "Shop", `"format":"png"`, `"dataUrl":"data:image/png;base64,iVBOR`)

	flow, _, err := b.Export(t.Context(), "", "order", "")
	bt.Must(t, err)
	bt.Contains(t, flow, "base_url: "+b.app, "label: Item", "frame:", "${vars.password}")
	if !regexp.MustCompile(`(?m)^ *# .*dismissed`).MatchString(flow) {
		t.Errorf("no comment tells of the dismissed dialog:\n%s", flow)
	}
	bt.Lacks(t, flow, "bid", "hunter22", "Missing", "snapshot")
	_, err = b.Save("", flow)
	bt.Must(t, err)
	if report := b.report(t, bridge.RunRequest{Name: "order", Vars: object{"password": "hunter22"}}); !report.OK || report.Page != "" {
		t.Errorf("%s\n%+v", flow, report)
	}
}

func (b inBrowser) leaveAlone(t *testing.T) {
	b.do(t, eval(`document.cookie = 'who=me'; localStorage.a = 1; sessionStorage.b = 2`))
	for _, last := range []string{"true", "false"} {
		report := b.report(t, bridge.RunRequest{Page: b.List(t.Context()).Pages[0].ID, YAML: `
emulate: {color_scheme: dark}
steps:
  - {do: route, url: /api, body: mocked}
  - {do: reload, expect: {js: "await (await fetch('/api')).text() == 'mocked'"}}
  - {expect: {js: "` + last + `"}, max_wait_ms: 0}`})
		if fmt.Sprint(report.OK) != last || report.Total != 3 {
			t.Errorf("%+v", report)
		}
		bt.Contains(t, b.do(t, eval(`[document.cookie, localStorage.a, sessionStorage.b, await (await fetch('/api')).text(),
			matchMedia('(prefers-color-scheme: dark)').matches].join()`)), "who=me,1,2,real,false")
	}
}

func (b inBrowser) awaitError(t *testing.T) {
	logs := make(chan string, 1)
	go func() { logs <- b.call(t, "", object{"action": "plog", "wait_ms": 20000, "q": "late"}) }()
	// Only an error during the wait can end it, and that takes a command.
	began := time.Now()
	bt.Eventually(t, "the wait ends", func() bool {
		b.do(t, eval("console.error('late')"))
		return len(logs) > 0
	})
	if bt.Contains(t, <-logs, `"text":"late"`); time.Since(began) > 19*time.Second {
		t.Error("the wait ran out")
	}
}

func (b inBrowser) download(t *testing.T) {
	bt.Contains(t, b.guest(t, bridge.Options{}).call(t, "", object{
		"action": "click", "text": "Receipt", "expect": object{"download": object{"contains": "real"}}, "max_wait_ms": 30000,
	}), `"ok":true`, "receipt")
}

func (b inBrowser) files(t *testing.T) {
	bt.Write(t, b.dir, "private.html", "classified", "private.js", "document.title = 'classified'", "flows/open.html", "public",
		"flows/page.html", `<script src=../private.js></script><iframe src=open.html></iframe><iframe id=private src=../private.html></iframe><a href=../private.html>Leave</a>`)
	open := object{"action": "nav", "url": fileURL(filepath.Join(b.dir, "flows/page.html"))}
	b.do(t, open)
	bt.Contains(t, b.do(t, object{"action": "eval", "frame": "iframe[src^=open]", "code": "document.body.textContent"}), "public")
	bt.Lacks(t, b.do(t, object{"action": "snapshot"}), "classified")
	bt.Lacks(t, b.call(t, "", object{"action": "eval", "frame": "#private", "code": "document.body.textContent", "auto_wait_ms": 200}), "classified")
	b.call(t, "", object{"action": "click", "text": "Leave"})
	refused := b.call(t, "", object{"action": "snapshot"})
	bt.Contains(t, refused, outside)
	bt.Lacks(t, refused, "classified")
	b.do(t, open)
	b.do(t, object{"action": "tab_close"})
	if pages := b.List(t.Context()).Pages; len(pages) > 0 {
		t.Errorf("a closed page is listed: %v", pages)
	}
}

func (b inBrowser) several(t *testing.T) {
	flow := `steps: [{do: nav, url: "` + b.app + `"}, {expect: {js: "!localStorage.seen && (localStorage.seen = 1)"}}]` + "\n---\n"
	report := b.report(t, bridge.RunRequest{Fresh: true, YAML: flow + "steps: [{do: eval, code: nope}]\n---\n" + flow})
	if got := statuses(report); got != "inline:passed inline#2:failed inline#3:passed" || report.Page == "" || report.Page != report.Flows[1].Page {
		t.Errorf("%s, with the page %q", got, report.Page)
	}
}

func (b inBrowser) resume(t *testing.T) {
	flow := func(button string) string {
		return `flow: mend
fixtures: {item: {gen: username}}
steps:
  - {do: nav, url: "` + b.app + `"}
  - {do: type, label: Item, text: "${vars.item}"}
  - {do: eval, code: "'Ordered'", save_as: word}
  - {do: click, role: button, name: ` + button + `, auto_wait_ms: 100}
  - expect: {text: "${vars.word} ${vars.item} with"}`
	}
	first := b.report(t, bridge.RunRequest{YAML: flow("Buy")})
	second := b.report(t, bridge.RunRequest{YAML: flow("Purchase")})
	if pages := b.List(t.Context()).Pages; first.Page == "" || len(pages) != 1 || pages[0].ID != second.Page {
		t.Fatalf("after failures in %q and %q, %v are open", first.Page, second.Page, pages)
	}
	bt.Contains(t, b.do(t, object{"action": "plog"}), "early")
	bt.Contains(t, b.do(t, object{"action": "plog", "q": "[flow:"}), "[flow:mend] s02 type")
	mended := strings.Replace(flow("Order"), "auto_wait_ms: 100", "exact: true", 1)
	bt.Contains(t, b.run(t, bridge.RunRequest{YAML: mended, Page: second.Page, FromStep: "s04"}), passed, `"total":2`)
}

func (b inBrowser) relative(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Write([]byte("other")) }))
	defer other.Close()
	b.do(t, object{"action": "nav", "url": b.app + "/deep/page?q"})
	b.do(t, object{"action": "nav", "url": "next", "expect": object{"url_is": "/next", "text": "real"}})
	page := b.List(t.Context()).Pages[0].ID
	bt.Contains(t, b.run(t, bridge.RunRequest{Page: page, YAML: "steps: [{do: nav, url: /run, expect: {url_is: /run, text: real}}]"}), passed)

	// The origin is the one before the command: the same path elsewhere is no pass.
	bt.Contains(t, b.call(t, "", object{"action": "nav", "url": other.URL + "/run", "expect": object{"url_is": "/run"}}), "url_is did not hold", other.URL)
	b.do(t, object{"action": "nav", "url": "/moved", "expect": object{"text": "other"}})
	exported, _, err := b.Export(t.Context(), page, "", "")
	bt.Must(t, err)
	bt.Contains(t, exported, "url: "+other.URL+"/moved")

	b.do(t, object{"action": "nav", "url": "about:blank"})
	bt.Contains(t, b.call(t, "", object{"action": "nav", "url": "/next"}), "no base URL")
	b.do(t, object{"action": "nav", "url": b.app})
}
