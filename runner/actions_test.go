package runner

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

func TestCommands(t *testing.T) {
	const waits, long = `"wait_ms":5000,"max_ms":5000`, `"wait_ms":5000,"max_ms":30000`
	for step, want := range map[string]string{
		`{do: nav, url: "/a b?c=100%#d"}`:                  `"nav","args":{"url":"http://app.test/a%20b?c=100%#d"},` + long,
		`{do: reload, max_wait_ms: 70}`:                    `"reload","wait_ms":5000,"max_ms":70`,
		`{do: click, selector: a, text: b}`:                `"click","target":{"selector":"a","text":"b"},` + waits + `,"text_fallback":true`,
		`{do: click, target: {selector: a, text: b}}`:      `"click","target":{"selector":"a","text":"b"},` + waits,
		`{do: click, text: b, force: true, retry: 1}`:      `"click","args":{"force":true},"target":{"text":"b"},` + waits,
		`{do: scroll, until: p}`:                           `"scroll","args":{"until":{"selector":"p"}},"wait_ms":30000,"max_ms":5000`,
		`{do: eval, code: "1", frame: iframe}`:             `"eval","args":{"code":"1"},"target":{"frame":[{"selector":"iframe"}]},` + long + `,"vars":{"zip":"007"}`,
		`{do: storage, key: k, value: null}`:               `"storage","args":{"key":"k","value":null},` + waits,
		`{do: clock, set: "1970-01-01T01:00:01+01:00"}`:    `"clock","args":{"set_ms":1000},` + waits,
		`{do: log, text: hi, prefix: "[x]"}`:               `"log","args":{"text":"[x] hi"},` + waits,
		`{do: init_script, file: a.txt}`:                   `"init_script","args":{"code":"abc"},` + waits,
		`{do: route, url: /a, remove: true}`:               `"route","args":{"remove":true,"url":"/a"},` + waits,
		`{do: route, url: /a, json: [1], times: 2}`:        `"route","args":{"response":{"base64":"WzFd","headers":[{"name":"content-type","value":"application/json"}],"status":200},"times":2,"url":"/a"},` + waits,
		`{do: route, url: /a, file: a.txt, status: 404}`:   `"route","args":{"response":{"base64":"YWJj","headers":[{"name":"content-type","value":"text/plain; charset=utf-8"}],"status":404},"url":"/a"},` + waits,
		`{do: route, url: /a, har: a.har}`:                 `"route","args":{"har":[{"body":"","method":"GET","response":{"base64":"YWJj","headers":[{"name":"content-type","value":"text/plain"}],"status":200},"url":"http://a/"}],"url":"/a"},` + waits,
		`{do: upload, label: a, files: [a.txt]}`:           `"upload","args":{"files":[{"name":"a.txt","path":PATH,"size":3}]},"target":{"label":"a"},` + waits,
		`{do: emulate, device: Desktop HD, user_agent: u}`: `"emulate","args":{"mobile":false,"scale":1,"touch":false,"user_agent":"u","viewport":{"height":1080,"width":1920}},` + waits,

		`{do: upload, label: a, files: [a.txt, {name: b.csv, content: abc}]}`: `"upload","args":{"files":[{"base64":"YWJj","mime":"text/plain","name":"a.txt"},{"base64":"YWJj","mime":"text/csv","name":"b.csv"}]},"target":{"label":"a"},` + waits,
	} {
		t.Run(step, func(t *testing.T) {
			b := &fakeBrowser{}
			play(t, b, load(t, "vars: {zip: 007}\nsteps: ["+step+"]", "a.txt", "abc", "a.har",
				`{"log":{"entries":[{"request":{"method":"GET","url":"http://a/"},"response":{"status":200,"headers":[{"name":"content-type","value":"text/plain"}],"content":{"text":"abc"}}}]}}`), Options{})
			path, _ := filepath.Abs("a.txt")
			command := b.sessions[0].commands[1]
			command.Begins = false
			equal(t, jsonvalue.Literal(command), `{"action":`+strings.Replace(want, "PATH", jsonvalue.Literal(path), 1)+`}`)
		})
	}
}

func TestSettingsReachActionAndExpectation(t *testing.T) {
	b := &fakeBrowser{}
	play(t, b, load(t, `
strict: false
auto_wait_ms: 10
max_wait_ms: 20
dismiss: [.banner]
vars: {a: b}
steps:
  - {do: back, dialog: {accept: true, text: Ada}, hold_ms: 30, expect: {url_is: /x, not: {request: {url: /y}}}}
  - expect: {js: vars.a}
`), Options{TestIDAttribute: "data-qa"})
	const shared = `"lenient":true,"dismiss":[{"selector":".banner"}]`
	const dialog = `,"dialog":{"accept":true,"text":"Ada"}`
	commands := b.sessions[0].commands
	commands[3].Trace = nil
	equal(t, jsonvalue.Literal(commands[0].Args), `{"console":false,"faults":[],"requests":true,"testid_attribute":"data-qa"}`)
	equal(t, jsonvalue.Literal(commands[1]), `{"action":"back","wait_ms":10,"max_ms":30000,`+shared+dialog+`,"begins":true}`)
	equal(t, jsonvalue.Literal(commands[2]), `{"action":"expect","args":{"claims":[{"check":0,"key":"url_is","negated":false,"want":"http://app.test/x"},`+
		`{"check":0,"key":"request","negated":true,"want":{"url":"/y"}}],"hold_ms":30},"wait_ms":10,"max_ms":20,`+shared+dialog+`}`)
	equal(t, jsonvalue.Literal(commands[3]), `{"action":"expect","args":{"claims":[{"check":0,"key":"js","negated":false,"want":"vars.a"}]},"wait_ms":10,"max_ms":20,`+shared+`,"vars":{"a":"b"}}`)
}

func TestTheSchemaOffersEveryDevice(t *testing.T) {
	for name := range devices {
		contains(t, string(schema.JSON()), jsonvalue.Literal(name))
	}
}

func TestResolveURL(t *testing.T) {
	for address, want := range map[string]string{
		"/a": "http://h/a", "a": "http://h/app/a", "../a": "http://h/a", "?q=1": "http://h/app/?q=1", "#/x y": "http://h/app/#/x y",
		"//other/a": "http://other/a", "/100%": "http://h/100%25", "/a%2Fb": "http://h/a%2Fb", "about:blank": "about:blank", "localhost:3000/a": "",
	} {
		got, err := resolveURL("http://h/app/", address)
		equal(t, got, want)
		equal(t, err != nil, want == "")
	}
}

func TestHTTP(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/echo" {
			http.Error(w, "out of tea", http.StatusConflict)
			return
		}
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Set-Cookie", "visit=2")
		seen := fmt.Sprint(r.Method, " ", r.Header["Cookie"], r.Header["X-Team"], r.Header["User-Agent"], r.Header["Content-Type"], " ", string(body))
		_ = json.NewEncoder(w).Encode(map[string]any{"seen": seen, "id": uint64(12345678901234567890)})
	}))
	defer server.Close()
	b := &fakeBrowser{answer: func(_ *fakeSession, c wire.Command) (*wire.Reply, error) {
		if c.Action == "jar_get" {
			return &wire.Reply{Data: json.RawMessage(`[{"name":"user","value":"ada"}]`)}, nil
		}
		return nil, nil
	}}
	result := play(t, b, load(t, `
emulate: {headers: {x-team: red}, user_agent: robot}
steps:
  - {do: http, url: /echo, method: PUT, json: {n: 2}, save_as: r}
  - {do: log, text: "${vars.r.status} ${vars.r.json.id} ${vars.r.json.seen}"}
  - {do: http, url: /tea, status: 409}
  - {do: http, url: /tea}
`), Options{BaseURL: server.URL})
	equal(t, outline(result), "failed s01 s02 s03 s04!")
	equal(t, b.sessions[0].texts(), `200 12345678901234567890 PUT [user=ada] [red] [robot] [application/json] {"n":2}`)
	contains(t, jsonvalue.Literal(b.sessions[0].all("jar_set")[0].Args), `"name":"visit"`)
	equal(t, b.sessions[0].all("jar_get")[0].Begins, false)
	contains(t, result.Flows[0].Steps[3].Error, "/tea answered 409 Conflict", "expected: status 2xx", "out of tea")
}

func TestParamsShowPathsAsWritten(t *testing.T) {
	result := play(t, &fakeBrowser{}, load(t, "steps: [{do: upload, label: Letter, files: [in/a.txt]}]", "in/a.txt", "abc"), Options{})
	equal(t, result.Flows[0].Steps[0].Params, `label=Letter files=["in/a.txt"]`)
}
