package cli_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	extension "github.com/flowctl/flowctl/chrome-extension"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

// bridgeProject runs flowctl in a folder, with a port that is never the default.
type bridgeProject struct {
	dir, temp string
	env       []string
	broker    bt.Client
}

func newBridgeProject(t *testing.T) *bridgeProject {
	temp, err := os.MkdirTemp("", "fc") // short, since the browser puts a socket in it
	bt.Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	return &bridgeProject{dir: t.TempDir(), temp: temp, env: []string{"BRIDGE_PORT=0", "BRIDGE_TOKEN=sesame", "TMPDIR=" + temp, "XDG_CONFIG_HOME=" + t.TempDir()}}
}

func (p *bridgeProject) command(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), 10*bt.Patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "flowctl", args...)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), p.env...)
	return cmd
}

// run returns "exit N: " and all the output.
func (p *bridgeProject) run(t *testing.T, args ...string) string {
	cmd := p.command(t, args...)
	output, _ := cmd.CombinedOutput()
	return fmt.Sprintf("exit %d: %s", cmd.ProcessState.ExitCode(), output)
}

// bridgeProcess is a flowctl that keeps running.
type bridgeProcess struct {
	*exec.Cmd
	in          io.WriteCloser
	out, stderr *bufio.Reader
}

func (p *bridgeProject) start(t *testing.T, args ...string) (process bridgeProcess, firstNews string) {
	cmd := p.command(t, args...)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	stderr, _ := cmd.StderrPipe()
	bt.Must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
	process = bridgeProcess{cmd, in, bufio.NewReader(out), bufio.NewReader(stderr)}
	firstNews = nextLine(t, process.stderr)
	if found := regexp.MustCompile(`is at http://(127.0.0.1:(\d+))`).FindStringSubmatch(firstNews); found != nil {
		p.broker, p.env = bt.Client{Addr: found[1], Token: "sesame"}, append(p.env, "BRIDGE_PORT="+found[2])
	}
	return process, firstNews
}

func nextLine(t *testing.T, from *bufio.Reader) string {
	t.Helper()
	line, err := from.ReadString('\n')
	bt.Must(t, err)
	return line
}

func (p bridgeProcess) initialize(t *testing.T) {
	_, _ = fmt.Fprintln(p.in, `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`)
	bt.Contains(t, nextLine(t, p.out), `"name":"flowctl"`)
	_, _ = fmt.Fprintln(p.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
}

func (p bridgeProcess) ask(tool, arguments string) {
	_, _ = fmt.Fprintf(p.in, `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`+"\n", time.Now().UnixMicro(), tool, arguments)
}

func TestClientCommands(t *testing.T) {
	p := newBridgeProject(t)
	bt.Write(t, p.dir, "given.env", "FILED=from-file", "config.env", "CONFIGURED=x", "flowctl.yaml", "env_file: config.env",
		"flows/ok.yaml", "steps: [{do: eval, code: '${env.OWN}'}]", "flows/bad.yaml", "steps: [{do: eval, code: fail}]", "flows/auth.yaml", "auth: ok\nsteps: [{do: ping}]")
	p.env = append(p.env, "NAMED=by-name", "OWN=mine")
	serve, _ := p.start(t, "serve", "--allow-env", "NAMED", "--allow-extension", bt.ID)
	events, _ := p.start(t, "events")
	chrome := bt.Connect(t, p.broker, "a", "b")
	bt.Contains(t, nextLine(t, events.out), `"type":"page_up"`)
	chrome.Tell(t, "page_update", map[string]any{"id": "b", "url": "http://app.test/b", "title": "red\x1b[31m\nline"})

	for _, c := range [][]string{
		{"pages", "exit 0", "ID  MARK", "a   m-a   extension", `red\x1b[31m line`},
		{"pages --json", "exit 0", `"id":"a"`},
		{`call a {"action":"eval","code":"${env.NAMED}"}`, "exit 0", `"data":"a by-name"`},
		{`call a {"action":"eval","code":"${env.OWN}"}`, "exit 1", "not defined"},
		{`call a {"action":"eval","code":"${env.CONFIGURED}"}`, "exit 1", "not defined"},
		{`call a {"action":`, "exit 2", "bad JSON"},
		{`call c {"action":"ping"}`, "exit 2", "no page"},
		{"snap app.test", "exit 2", "several pages"},
		{"run flows/ok.yaml --page m-a", "exit 0", "1 passed"},
		{"run flows/bad.yaml --page a", "exit 1", "it failed as asked"},
		{"run flows/auth.yaml --page a", "exit 2", "auth cannot be used in an existing tab"},
		{"run flows/ok.yaml --page c", "exit 2", "no page"},
		{"serve", "exit 3", "--port"},
		{"serve --port many", "exit 2", "--port must be"},
		{"serve --allow-dir missing", "exit 2", "no folder"},
		{"serve --allow-extension flowctl", "exit 2", "is not an id"},
		{"extension unpacked", "exit 0", "Load unpacked"},
	} {
		bt.Contains(t, p.run(t, strings.Fields(c[0])...), c[1:]...)
	}
	if _, err := os.Stat(filepath.Join(p.dir, "unpacked/manifest.json")); err != nil || len(chrome.Commands("a", "undo")) != 2 {
		t.Errorf("%v; the tab got %v", err, chrome.Commands("a"))
	}

	guest, news := p.start(t, "mcp", "--env-file", "given.env", "--allow-extension", bt.ID)
	bt.Contains(t, news, "using the broker")
	guest.initialize(t)
	guest.ask("page_call", `{"page":"a","action":"eval","code":"${env.FILED}"}`)
	bt.Contains(t, nextLine(t, guest.out), "a from-file")

	guest.ask("page_call", `{"page":"a","action":"eval","code":"hang"}`)
	bt.Receive(t, chrome.Hanging)
	bt.Must(t, serve.Process.Kill())
	bt.Contains(t, nextLine(t, guest.out), "was lost", `"isError":true`)
	for !strings.Contains(nextLine(t, guest.stderr), "the broker is at") {
		continue
	}
	bt.Connect(t, p.broker, "a")
	bt.Contains(t, p.run(t, "call", "a", `{"action":"ping"}`), "exit 0")

	p.env = append(p.env, "BRIDGE_TOKEN=other")
	bt.Contains(t, p.run(t, "pages"), "exit 3", "BRIDGE_TOKEN")
	_ = guest.in.Close()
	bt.Must(t, guest.Wait())
	bt.Contains(t, p.run(t, "pages"), "exit 3", "flowctl serve")
}

func TestTheConfigIsReadAnewWhenItChanges(t *testing.T) {
	p := newBridgeProject(t)
	bt.Write(t, p.dir, "flows/say.yaml", "steps: [{do: eval, code: '${vars.word}'}]")
	p.start(t, "serve", "--allow-extension", bt.ID)
	bt.Connect(t, p.broker, "a")
	run := func() string {
		_, report := p.broker.Send(t, "POST", "/flows/run", `{"name": "say"}`, nil)
		return report
	}
	call := func(command string) string {
		_, outcome := p.broker.Send(t, "POST", "/call/a", command, nil)
		return outcome
	}
	bt.Contains(t, run(), "${vars.word} is not defined")
	bt.Contains(t, call(`{"action": "eval", "code": "hunter22", "secret": true}`), `"ok":true`)
	for _, word := range []string{"tea", "jam"} {
		bt.Write(t, p.dir, "flowctl.yaml", "vars: {word: "+word+"}")
		bt.Contains(t, run(), `"status":"passed"`, "code="+word)
		bt.Contains(t, call(`{"action": "eval", "code": "${vars.word}"}`), `"data":"a `+word)
	}
	bt.Contains(t, call(`{"expect": {"equals": ["hunter22", "other"]}}`), `last seen: \"***\"`)

	bt.Write(t, p.dir, "flowctl.yaml", "varz: {}")
	_, list := p.broker.Send(t, "GET", "/flows", nil, nil)
	for _, refusal := range []string{run(), call(`{"action": "ping"}`), list} {
		bt.Contains(t, refusal, "flowctl.yaml:1:1")
	}
	bt.Write(t, p.dir, "flowctl.yaml", "vars: {word: tea}\ndefaults: {teardown: [{do: eval, code: fail}]}")
	bt.Contains(t, run(), `"status":"failed"`, "it failed as asked")
}

func TestOnlyAnExtensionThatFlowctlWroteConnects(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Write([]byte("<!doctype html><p>Tab")) }))
	defer app.Close()
	p, dir := newBridgeProject(t), t.TempDir()
	serve, _ := p.start(t, "serve")
	// No command has written this copy, so it is any extension that has the token.
	bt.Must(t, extension.WriteOwn(dir))
	bt.OpenOwnChromeFrom(t, dir, p.broker, app.URL)
	bt.Contains(t, nextLine(t, serve.stderr), "refused the extension", "flowctl extension DIR")
	bt.Contains(t, p.run(t, "pages"), "No page is online", "press Allow")

	bt.Must(t, os.Symlink(dir, filepath.Join(p.dir, "link")))
	bt.Contains(t, p.run(t, "extension", "link"), "exit 0")
	bt.Eventually(t, "the tab is listed", func() bool {
		_, pages := p.broker.Send(t, "GET", "/pages", nil, nil)
		return strings.Contains(pages, app.URL)
	})
}

func TestAnAgentsWorkIsSavedAsAFlowAndMCPLeavesNothingBehind(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	answers := make(chan string, 3)
	answers <- `{"action":"type","bid":1,"text":"tea"}`
	answers <- `{"action":"click","bid":2,"expect":{"text":"Bought tea"}}`
	answers <- `{"action":"done","result":"Tea is bought."}`
	// The page and the stand-in for the model's API.
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); bytes.Contains(body, []byte("Buy")) {
			answer, _ := json.Marshal(<-answers)
			_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"content":%s}}]}`, answer)
			return
		}
		w.Write([]byte(`<!doctype html><input id=item aria-label=Item><button onclick="this.after('Bought ' + item.value)">Buy</button>`))
	}))
	defer site.Close()
	p := newBridgeProject(t)
	p.env = append(p.env, "OPENAI_BASE_URL="+site.URL, "OPENAI_API_KEY=")
	server, _ := p.start(t, "mcp", "--url", site.URL)
	server.initialize(t)

	bt.Contains(t, p.run(t, "agent", "Get tea", "--match", site.URL, "--save", "flows/tea.yaml"), "exit 0", "Tea is bought.")
	bt.Contains(t, p.run(t, "snap", site.URL), "exit 0", "[2] <button> Buy", "Bought tea")
	bt.Contains(t, p.run(t, "run", "flows/tea.yaml"), "exit 0", "1 passed")

	server.ask("flow", `{"op":"run","yaml":"steps: [{do: wait, ms: 600000}]"}`)
	_ = server.in.Close()
	bt.Must(t, server.Wait())
	if left, _ := filepath.Glob(filepath.Join(p.temp, "*")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestRelativeURLsResolveAgainstAnOpenTab(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, "<!doctype html><p>Has %d letters", len(r.URL.Path))
	}))
	defer app.Close()
	p := newBridgeProject(t)
	bt.Write(t, p.dir, "flows/go.yaml", "steps: [{do: nav, url: /ab, expect: {url_is: /ab, text: Has 3 letters}}]")
	p.start(t, "serve")
	bt.Contains(t, p.run(t, "extension", "unpacked"), "exit 0")
	bt.OpenOwnChromeFrom(t, filepath.Join(p.dir, "unpacked"), p.broker, app.URL+"/deep/page")
	var id string
	bt.Eventually(t, "the tab is listed", func() bool {
		var pages []struct{ ID, URL string }
		_, body := p.broker.Send(t, "GET", "/pages", nil, nil)
		if json.Unmarshal([]byte(body), &pages) == nil && len(pages) == 1 {
			id = pages[0].ID
		}
		return id != ""
	})
	bt.Contains(t, p.run(t, "call", id, `{"action":"nav","url":"abcd","expect":{"text":"Has 5 letters"}}`), "exit 0")
	bt.Contains(t, p.run(t, "run", "flows/go.yaml", "--page", id), "exit 0", "1 passed")
	bt.Contains(t, p.run(t, "run", "flows/go.yaml"), "exit 2", "no base URL")
}
