package mcpserver_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
	"github.com/flowctl/flowctl/project"
)

func TestARunOfTheSuite(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	var logins atomic.Int64
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/login" {
			logins.Add(1)
		}
		_, _ = io.WriteString(w, "<!doctype html><h1>At "+r.URL.Path+"</h1>")
	}))
	t.Cleanup(app.Close)
	t.Setenv("NOT_GIVEN", "private")
	dir := t.TempDir()
	const head = "auth: ../login.yaml\nsteps:\n  - { do: nav, url: \"/${vars.ticket}\" }\n"
	files := map[string]string{
		"flowctl.yaml":       "base_url: " + app.URL + "\nworkers: 2\nsetup: [seed.yaml]\ndefaults: { max_wait_ms: 0 }",
		"seed.yaml":          `steps: [{ do: compute, expr: '"t7"', save_as: ticket }]`,
		"outside.yaml":       "steps: [{ do: ping }]",
		"flows/login.yaml":   "library: true\nsteps: [{ do: nav, url: /login }]",
		"flows/good/a.yaml":  "tags: [smoke]\n" + head + "  - expect: { text: At /t7 }",
		"flows/good/b.yaml":  head + "  - expect: { text: At /t7 }",
		"flows/bad/one.yaml": head + "  - { do: nav, url: /one, expect: { text: Missing } }",
	}
	for i := range 12 {
		files[fmt.Sprintf("flows/bad/many%d.yaml", i)] = "tags: [many]\nsteps: [{ expect: { equals: [a, " + strings.Repeat("b", 900) + "] } }]"
	}
	for name, content := range files {
		bt.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		bt.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	c := connect(t, "stdio", func(options *bridge.Options) {
		options.FlowsDir, options.Around = filepath.Join(dir, "flows"), []string{filepath.Join(dir, "seed.yaml")}
		options.Project = func(adjust func(*project.Overrides)) (*project.Project, error) {
			var overrides project.Overrides
			adjust(&overrides)
			return project.Load(dir, overrides)
		}
	})
	run := func(arguments object) string {
		t.Helper()
		arguments["op"] = "run"
		return c.call(t, "flow", arguments)
	}
	bt.Contains(t, c.call(t, "flow", object{"op": "list"}), `"steps":1,"library":true`, `"tags":["smoke"]`)

	// The setup flow is a test too.
	bt.Contains(t, run(object{"paths": []string{"flows/good"}}), `{"ok":true,"status":"passed"`, `"passed":3,"failed":0`)
	if logins.Load() != 1 {
		t.Errorf("two flows signed in %d times", logins.Load())
	}
	bt.Contains(t, run(object{"tags": []string{"smoke"}}), `"passed":2,"failed":0`)
	bt.Contains(t, run(object{"paths": []string{"good/*.yaml", "one"}}), "error: ", `"passed":3,"failed":1`, `"flow":"one"`, `"page":`)
	bt.Contains(t, c.call(t, "page_snapshot", nil), "At /one")

	all := strings.TrimPrefix(run(object{"all": true}), "error: ")
	var reply struct {
		RunID string `json:"run_id"`
	}
	bt.Must(t, json.Unmarshal([]byte(all), &reply))
	bt.Contains(t, all, `"passed":3,"failed":13`, `"failures_left_out":3`)
	if length := utf8.RuneCountInString(all); length >= 4000 {
		t.Errorf("the reply has %d characters", length)
	}
	bt.Contains(t, c.call(t, "flow", object{"op": "status", "run_id": reply.RunID, "name": "one"}), "error: ", "Missing", "<picture>")
	bt.Contains(t, c.call(t, "flow", object{"op": "status", "run_id": reply.RunID, "name": "many9"}), strings.Repeat("b", 900))
	bt.Contains(t, c.call(t, "flow", object{"op": "status", "run_id": reply.RunID, "name": "none"}), "error: ", "no flow")
	if pages := c.call(t, "list_pages", nil); strings.Count(pages, `"id"`) > 1 {
		t.Errorf("an older failure's page is still open: %s", pages)
	}

	c.call(t, "flow", object{"op": "save", "name": "env", "yaml": `steps: [{ do: log, text: "${env.NOT_GIVEN}" }]`})
	for want, arguments := range map[string]object{
		"--allow-env":            {"paths": []string{"env"}},
		"outside the flows":      {"paths": []string{"../outside.yaml"}},
		"no such file":           {"paths": []string{"outside.yaml"}},
		"nothing to run":         {"tags": []string{"misspelt"}},
		"the list is empty":      {"paths": []string{}},
		"take no name":           {"all": true, "name": "env"},
		"run it with paths":      {"name": "b"},
		"only library, setup or": {"paths": []string{"login"}},
	} {
		bt.Contains(t, run(arguments), "error: ", want)
	}
}
