package reporters_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

var launched *browser.Browser

var sharedBrowser = sync.OnceValues(func() (_ *browser.Browser, err error) {
	launched, err = browser.Launch(context.Background(), browser.Options{})
	return launched, err
})

func TestMain(m *testing.M) {
	m.Run()
	if launched != nil {
		_ = launched.Close()
	}
}

// play runs flows in the real browser, on a site that has some pages and answers 404 for the rest.
func play(t *testing.T, pages map[string]string, flows string, options runner.Options) *runner.Result {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	chrome, err := sharedBrowser()
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if page, ok := pages[r.URL.Path]; ok {
			w.Header()["Content-Type"] = map[string][]string{".css": {"text/css"}, ".svg": {"image/svg+xml"}, "": {"text/html; charset=utf-8"}}[filepath.Ext(r.URL.Path)]
			w.Write([]byte(page))
		} else {
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	path := filepath.Join(t.TempDir(), "flows.yaml")
	if err := os.WriteFile(path, []byte(flows), 0o600); err != nil {
		t.Fatal(err)
	}
	loaded, problems := schema.Load([]string{path}, schema.LoadOptions{})
	if problems.HasErrors() {
		t.Fatal(problems)
	}
	options.BaseURL = site.URL
	result, err := runner.Run(t.Context(), chrome, loaded, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// useReport opens the HTML report of a result and runs steps on it. Any error in the page, one of its CSP too, fails.
func useReport(t *testing.T, result *runner.Result, steps string) {
	t.Helper()
	flow := "flow: report\nfail_on: [page_error, console_error]\nsteps:\n  - { do: nav, url: / }" + steps
	if used := play(t, map[string]string{"/": render(t, "report.html", result)}, flow, runner.Options{}); !used.OK {
		t.Error(render(t, "console.txt", used))
	}
}
