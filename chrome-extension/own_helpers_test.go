package extension_test

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	extension "github.com/flowctl/flowctl/chrome-extension"
	"github.com/flowctl/flowctl/internal/engine/chrome"
	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/wire"
)

const brokerToken = "a token&more"

type pageInfo struct {
	ID, Mark, URL, Title, Reason string
	EvalMode                     string `json:"eval_mode"`
}

// testBroker is the far end of the extension's socket.
type testBroker struct {
	server *httptest.Server

	mu    sync.Mutex
	link  *link.Link
	pages map[string]pageInfo
	// heard is all that the extension has announced.
	heard strings.Builder
}

func (b *testBroker) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Get("token") != brokerToken {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	own, pages := link.New(socket), map[string]pageInfo{}
	b.mu.Lock()
	b.link, b.pages = own, pages
	b.mu.Unlock()
	own.Serve(func(name string, params json.RawMessage) {
		var info pageInfo
		_ = json.Unmarshal(params, &info) // A keep-alive has none.
		b.mu.Lock()
		defer b.mu.Unlock()
		b.heard.WriteString(name + string(params) + "\n")
		switch name {
		case "page_up", "page_update":
			pages[info.ID] = info
		case "page_down":
			delete(pages, info.ID)
		}
	})
	b.mu.Lock()
	defer b.mu.Unlock()
	clear(pages)
}

func (b *testBroker) start(t testing.TB, address string) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", address)
	must(t, err)
	b.server = &httptest.Server{Listener: listener, Config: &http.Server{Handler: b, ReadHeaderTimeout: patience}}
	b.server.Start()
}

func (b *testBroker) stop() {
	b.server.Close()
	if own := b.current(); own != nil {
		own.Close()
		<-own.Done()
	}
}

func (b *testBroker) port() int { return b.server.Listener.Addr().(*net.TCPAddr).Port }

func (b *testBroker) current() *link.Link {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.link
}

func (b *testBroker) online() []pageInfo {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Collect(maps.Values(b.pages))
}

func (b *testBroker) announcements() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.heard.String()
}

// ownChrome is a browser with the written folder loaded, and a broker of the test's own.
type ownChrome struct {
	*testBroker
	t       *testing.T
	process *chrome.Process
	id      string
	// options is the extension's options page.
	options tab
}

var sharedChrome *ownChrome

// own allows the domains, and only then lets the extension dial: it never does so with an empty allowlist.
func own(t *testing.T, domains ...string) *ownChrome {
	t.Helper()
	needBrowser(t)
	if sharedChrome == nil {
		sharedChrome = startOwnChrome(t)
	}
	c := sharedChrome
	c.t, c.options.t, c.testBroker = t, t, &testBroker{}
	c.call("", "Storage.clearCookies", nil)
	c.start(t, "127.0.0.1:0")
	t.Cleanup(func() {
		c.set(object{"enabled": false})
		c.stop()
	})
	c.set(object{"enabled": true, "port": c.port(), "token": brokerToken, "domains": domains, "patterns": []string{}, "idleSeconds": 30})
	if len(domains) > 0 {
		eventually(t, "the extension connects", func() bool { return c.current() != nil })
	}
	return c
}

func startOwnChrome(t *testing.T) *ownChrome {
	t.Helper()
	// Sites other than localhost's are needed, and all are the tests' own servers.
	process, err := chrome.Start(t.Context(), chrome.Options{Args: []string{
		"--host-resolver-rules=MAP *.test 127.0.0.1, MAP *.example.co.uk 127.0.0.1",
		"--blink-settings=hideScrollbars=false", // A person's Chrome has them.
	}})
	must(t, err)
	atExit = append(atExit, func() { _ = process.Close() })
	c := &ownChrome{t: t, process: process}
	dir := filepath.Join(process.Dir, "own")
	must(t, extension.WriteOwn(dir))
	c.id = decode[struct{ ID string }](t, c.call("", "Extensions.loadUnpacked", object{"path": dir})).ID
	c.options = c.attach(c.create(object{"url": c.extensionURL("options")}))
	c.options.until(`globalThis.chrome?.storage && document.querySelector('#domains li')`)
	return c
}

func (c *ownChrome) extensionURL(name string) string {
	return "chrome-extension://" + c.id + "/own/ui/" + name + ".html"
}

func (c *ownChrome) tryCall(session, method string, params any) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var result json.RawMessage
	err := c.process.Conn.Call(ctx, session, method, params, &result)
	return string(result), err
}

func (c *ownChrome) call(session, method string, params any) string {
	c.t.Helper()
	result, err := c.tryCall(session, method, params)
	must(c.t, err)
	return result
}

func (c *ownChrome) set(settings object) {
	c.t.Helper()
	encoded, err := json.Marshal(settings)
	must(c.t, err)
	c.options.eval("chrome.storage.local.set(" + string(encoded) + ")")
}

func (c *ownChrome) create(params object) string {
	c.t.Helper()
	return decode[struct{ TargetID string }](c.t, c.call("", "Target.createTarget", params)).TargetID
}

func (c *ownChrome) attach(target string) tab {
	c.t.Helper()
	attached := c.call("", "Target.attachToTarget", object{"targetId": target, "flatten": true})
	return tab{c.t, c, target, decode[struct{ SessionID string }](c.t, attached).SessionID}
}

// open is the person opening a tab.
func (c *ownChrome) open(url string) tab {
	c.t.Helper()
	opened := c.attach(c.create(object{"url": url}))
	c.t.Cleanup(opened.close)
	opened.until(`location.href !== 'about:blank' && document.readyState === 'complete'`)
	return opened
}

// registered waits for the page at url.
func (c *ownChrome) registered(url string) (found pageInfo) {
	c.t.Helper()
	eventually(c.t, url+" registers", func() bool {
		pages := c.online()
		i := slices.IndexFunc(pages, func(info pageInfo) bool { return info.URL == url })
		if i >= 0 {
			found = pages[i]
		}
		return i >= 0
	})
	return found
}

func (c *ownChrome) awaitPages(count int) {
	c.t.Helper()
	eventually(c.t, "the number of pages is right", func() bool { return len(c.online()) == count })
}

func (c *ownChrome) page(url string) page {
	c.t.Helper()
	id := c.registered(url).ID
	return page{c.t, func(ctx context.Context, command wire.Command) (reply wire.Reply, err error) {
		return reply, c.current().Call(ctx, "do", object{"session": id, "command": command}, &reply)
	}}
}

// drive opens a page and returns both the person's and the broker's hold on it.
func (c *ownChrome) drive(url string) (tab, page) {
	c.t.Helper()
	return c.open(url), c.page(url)
}

// tab is a tab as the person has it, apart from the extension.
type tab struct {
	t       *testing.T
	chrome  *ownChrome
	target  string
	session string
}

func (b tab) close() { _, _ = b.chrome.tryCall("", "Target.closeTarget", object{"targetId": b.target}) }

func (b tab) tryEval(expression string) (string, error) {
	result, err := b.chrome.tryCall(b.session, "Runtime.evaluate", object{"expression": expression, "awaitPromise": true, "returnByValue": true, "userGesture": true})
	if err != nil {
		return "", err
	}
	outcome := decode[struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}](b.t, result)
	if outcome.ExceptionDetails != nil {
		return "", errors.New(string(outcome.ExceptionDetails))
	}
	return string(outcome.Result.Value), nil
}

func (b tab) eval(expression string) string {
	b.t.Helper()
	value, err := b.tryEval(expression)
	must(b.t, err)
	return value
}

func (b tab) until(expression string) {
	b.t.Helper()
	eventually(b.t, expression, func() bool {
		value, _ := b.tryEval("(async () => Boolean(" + expression + "))()") // It fails while the page navigates.
		return value == "true"
	})
}

func (b tab) visit(url string) {
	b.t.Helper()
	b.chrome.call(b.session, "Page.navigate", object{"url": url})
	b.until(`document.readyState === 'complete' && location.href === '` + url + `'`)
}
