package ui_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/serve/ui"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// desk is a UI on a copy of the project, and a server that stands for a person's editor and counts calls.
type desk struct {
	ui, test string
	counts   sync.Map
	close    func()
}

func (d *desk) count(name string) string {
	calls, _ := d.counts.LoadOrStore(name, "")
	return fmt.Sprint(len(calls.(string)))
}

func newDesk(t *testing.T) *desk {
	t.Helper()
	d, dir, mux := &desk{}, t.TempDir(), http.NewServeMux()
	if err := os.CopyFS(dir, os.DirFS("testdata/project")); err != nil {
		t.Fatal(err)
	}
	mux.HandleFunc("GET /files/{path...}", func(w http.ResponseWriter, r *http.Request) {
		content, _ := os.ReadFile(filepath.Join(dir, r.PathValue("path")))
		w.Write(content)
	})
	mux.HandleFunc("PUT /files/{path...}", func(_ http.ResponseWriter, r *http.Request) {
		content, _ := io.ReadAll(r.Body)
		if err := fileio.Write(filepath.Join(dir, r.PathValue("path")), content); err != nil {
			t.Error(err)
		}
	})
	mux.HandleFunc("GET /count/{name}", func(w http.ResponseWriter, r *http.Request) { w.Write([]byte(d.count(r.PathValue("name")))) })
	mux.HandleFunc("POST /count/{name}", func(_ http.ResponseWriter, r *http.Request) {
		calls, _ := d.counts.LoadOrStore(r.PathValue("name"), "")
		d.counts.Store(r.PathValue("name"), calls.(string)+"|")
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)

	life, end := context.WithCancel(context.Background())
	ready, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		ended <- ui.Serve(life, context.Background(), ui.Options{
			Load: func(noteFile func(string) error) (*project.Project, error) {
				return project.Load(filepath.Join(dir, "flowctl.yaml"), project.Overrides{Var: []string{"test=" + server.URL}, AllowFile: noteFile})
			},
			Ready: func(url string) { ready <- url },
			Warn: func(err error) {
				if err != nil {
					t.Error(err)
				}
			},
		})
	}()
	select {
	case d.ui = <-ready:
	case err := <-ended:
		t.Fatal(err)
	}
	d.test, d.close = server.URL, sync.OnceFunc(func() {
		end()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(d.close)
	return d
}

func TestThePage(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	flows, problems := schema.Load([]string{"testdata/flows.yaml"}, schema.LoadOptions{})
	if problems.HasErrors() {
		t.Fatal(problems.Render())
	}
	chrome, err := browser.Launch(t.Context(), browser.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = chrome.Close() })
	for _, flow := range flows {
		t.Run(flow.Name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			result, _ := runner.Run(t.Context(), chrome, []*schema.Flow{flow}, runner.Options{Artifacts: t.ArtifactDir(), Vars: map[string]any{"ui": d.ui, "test": d.test}})
			if !result.OK {
				var report strings.Builder
				_ = reporters.NewConsole(&report, reporters.ConsoleOptions{}).Finish(result)
				t.Error(report.String())
			}
			if d.close(); d.count("setup") != "1" || d.count("teardown") != "1" {
				t.Errorf("the setup ran %s times, and the teardown %s times", d.count("setup"), d.count("teardown"))
			}
		})
	}
}

func TestOnlyThePageItselfIsLetIn(t *testing.T) {
	d := newDesk(t)
	origin, token, _ := strings.Cut(d.ui, "/?")
	for _, c := range []struct {
		method, path string
		header       http.Header
		want         int
	}{
		{"GET", "/?" + token, nil, http.StatusOK},
		{"POST", "/stop?" + token, http.Header{"Origin": {origin}, "Sec-Fetch-Site": {"same-origin"}}, http.StatusOK},
		{"GET", "/", nil, http.StatusUnauthorized},
		{"GET", "/state?token=wrong", nil, http.StatusUnauthorized},
		{"GET", "/files/1", nil, http.StatusUnauthorized},
		{"POST", "/run?" + token, http.Header{"Origin": {"http://127.0.0.1:1"}}, http.StatusForbidden},
		{"POST", "/run?" + token, http.Header{"Origin": {"null"}}, http.StatusForbidden},
		{"GET", "/?" + token, http.Header{"Sec-Fetch-Site": {"same-site"}}, http.StatusForbidden},
		{"GET", "/state?" + token, http.Header{"Host": {"shop.example"}}, http.StatusForbidden},
		{"POST", "/try?" + token, nil, http.StatusConflict},
		{"POST", "/locator?" + token, nil, http.StatusConflict},
	} {
		request, _ := http.NewRequestWithContext(t.Context(), c.method, origin+c.path, strings.NewReader("{}"))
		request.Header, request.Host = c.header, c.header.Get("Host")
		reply, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		reply.Body.Close()
		if reply.StatusCode != c.want {
			t.Errorf("%s %s with %v answered %d, want %d", c.method, c.path, c.header, reply.StatusCode, c.want)
		}
	}
}
