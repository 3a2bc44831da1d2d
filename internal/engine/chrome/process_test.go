package chrome

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

type object = map[string]any

// browser is a real browser with test helpers.
type browser struct {
	*Process
	t   testing.TB
	ctx context.Context
}

func start(t testing.TB, opts Options) browser {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	p, err := Start(ctx, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := p.Close(); err != nil {
			t.Error(err)
		}
	})
	return browser{p, t, ctx}
}

func (b browser) call(session, method string, params object) object {
	b.t.Helper()
	var result object
	if err := b.Conn.Call(b.ctx, session, method, params, &result); err != nil {
		b.t.Fatal(b.Explain(err))
	}
	return result
}

func (b browser) loadExtension() {
	b.t.Helper()
	dir := filepath.Join(b.Dir, "extension")
	write(b.t, filepath.Join(dir, "manifest.json"), `{"manifest_version": 3, "name": "tiny", "version": "1", "incognito": "spanning",
		"background": {"service_worker": "worker.js"},
		"content_scripts": [{"matches": ["<all_urls>"], "js": ["page.js"], "run_at": "document_start"}]}`)
	write(b.t, filepath.Join(dir, "worker.js"), "")
	write(b.t, filepath.Join(dir, "page.js"), `document.documentElement.dataset.extension = "here"`)
	b.call("", "Extensions.loadUnpacked", object{"path": dir, "enableInIncognito": true})
}

// open loads url in a new context and returns the tab's session.
func (b browser) open(url string) string {
	b.t.Helper()
	isolated := b.call("", "Target.createBrowserContext", object{})["browserContextId"]
	target := b.call("", "Target.createTarget", object{"url": "about:blank", "browserContextId": isolated})["targetId"]
	session := fmt.Sprint(b.call("", "Target.attachToTarget", object{"targetId": target, "flatten": true})["sessionId"])
	b.navigate(session, url)
	return session
}

func (b browser) navigate(session, url string) {
	b.t.Helper()
	if failure := b.call(session, "Page.navigate", object{"url": url})["errorText"]; failure != nil {
		b.t.Fatalf("%s: %v", url, failure)
	}
	b.eval(session, `new Promise(done => document.readyState == "complete" ? done() : addEventListener("load", () => done()))`)
}

func (b browser) eval(session, expression string) any {
	b.t.Helper()
	reply := b.call(session, "Runtime.evaluate", object{"expression": expression, "returnByValue": true, "awaitPromise": true})
	result, _ := reply["result"].(object)
	return result["value"]
}

func write(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	// A child that another test forks meanwhile would hold the file open, and it could not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func titled(title string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, "<!doctype html><title>%s</title><h1>Hello</h1>", title)
	}
}

func serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestPageGetsTheExtensionAndADesktopMouse(t *testing.T) {
	url := serve(t, titled("app"))
	b := start(t, Options{})
	b.loadExtension()
	page := b.open(url)
	for expression, want := range map[string]any{
		`document.title`: "app",
		`document.documentElement.dataset.extension`:                    "here",
		`matchMedia("(hover: hover) and (pointer: fine)").matches`:      true,
		`document.visibilityState`:                                      "visible",
		`!!document.createElement("canvas").getContext("webgl")`:        true,
		`fetch("` + serve(t, titled("other")) + `").catch(e => e.name)`: "TypeError", // web security is on
	} {
		if got := b.eval(page, expression); got != want {
			t.Errorf("%s = %v, want %v", expression, got, want)
		}
	}
}

func TestShellLoadsAPage(t *testing.T) {
	url := serve(t, titled("app"))
	b := start(t, Options{Shell: true})
	if got := b.eval(b.open(url), "document.title"); got != "app" || !b.Shell {
		t.Errorf("title %v, Shell %v", got, b.Shell)
	}
}

func TestProxyTakesLoopbackExceptTheBypassList(t *testing.T) {
	proxied, direct := serve(t, titled("direct")), serve(t, titled("direct"))
	b := start(t, Options{Proxy: serve(t, titled("proxy")), ProxyBypass: []string{direct[len("http://"):]}})
	page := b.open(proxied)
	if got := b.eval(page, "document.title"); got != "proxy" {
		t.Errorf("a loopback page came from %v", got)
	}
	b.navigate(page, direct)
	if got := b.eval(page, "document.title"); got != "direct" {
		t.Errorf("a bypassed page came from %v", got)
	}
}

func TestThirdPartyCookiesWorkInBothBrowsers(t *testing.T) {
	url := serve(t, titled(`</title><script>document.cookie = "a=1; SameSite=None; Secure"; parent.postMessage(document.cookie, "*")</script><title>`))
	otherSite := strings.Replace(url, "127.0.0.1", "localhost", 1)
	for _, shell := range []bool{false, true} {
		b := start(t, Options{Shell: shell})
		got := b.eval(b.open(url), `new Promise(done => {
			onmessage = e => e.source != window && done(e.data);
			document.body.innerHTML = '<iframe src="`+otherSite+`"></iframe>';
		})`)
		if got != "a=1" {
			t.Errorf("shell %v: the frame's cookies are %q", shell, got)
		}
	}
}

func TestIgnoreHTTPSErrors(t *testing.T) {
	server := httptest.NewTLSServer(titled("secure"))
	t.Cleanup(server.Close)
	b := start(t, Options{IgnoreHTTPSErrors: true})
	if got := b.eval(b.open(server.URL), "document.title"); got != "secure" {
		t.Errorf("title %v", got)
	}
}

// BenchmarkColdStart spans spawning, loading an extension, a first page in a
// new context, and Close.
func BenchmarkColdStart(b *testing.B) {
	url := serve(b, titled("app"))
	for _, name := range []string{"extension", "shell"} {
		b.Run(name, func(b *testing.B) {
			var closing time.Duration
			for b.Loop() {
				started := start(b, Options{Shell: name == "shell"})
				if !started.Shell {
					started.loadExtension()
				}
				started.open(url)
				began := time.Now()
				_ = started.Close()
				closing += time.Since(began)
			}
			b.ReportMetric(float64(closing.Milliseconds())/float64(b.N), "close-ms/op")
		})
	}
}
