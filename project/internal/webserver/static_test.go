package webserver

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// fetch follows no redirect, and returns the reply's headers and text.
func fetch(t *testing.T, url, host string) (head, string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	req.Host = host
	reply, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = reply.Body.Close() }()
	body, _ := io.ReadAll(reply.Body)
	return head{reply.Header, reply.StatusCode}, string(body)
}

type head struct {
	http.Header
	status int
}

func TestServeDir(t *testing.T) {
	dir := filepath.Join(t.TempDir(), ".site")
	for _, name := range []string{"index.html", "a b/index.html", "页.mjs", "bare/x.txt", ".env", ".git/config", "a b/.env", ".well-known/x", "../outside"} {
		file := filepath.Join(dir, name)
		_ = os.MkdirAll(filepath.Dir(file), 0o755)
		if err := os.WriteFile(file, []byte(name), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	base, stop, err := ServeDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer stop()

	for path, want := range map[string]string{"/": "index.html", "/index.html": "index.html", "/a%20b/": "a b/index.html", "/页.mjs?v=1": "页.mjs", "/.well-known/x": ".well-known/x"} {
		reply, body := fetch(t, base+path, "")
		if reply.status != http.StatusOK || body != want || reply.Get("Cache-Control") != "no-store" || reply.Get("Last-Modified") != "" {
			t.Errorf("%s: %v %q", path, reply, body)
		}
	}
	for _, path := range []string{"/.env", "/%2eenv", "/.git/config", "/a%20b/.env", "/.well-known/../.env", "/../outside", "/..%2foutside", "/..%5coutside", "/bare/", "/missing", "/%00"} {
		if reply, body := fetch(t, base+path, ""); reply.status != http.StatusNotFound {
			t.Errorf("%s: %d %q", path, reply.status, body)
		}
	}
	if reply, _ := fetch(t, base+"//a%20b?q=1", ""); reply.Get("Location") != "/a%20b/?q=1" {
		t.Errorf("a folder redirects to %q", reply.Get("Location"))
	}
	if reply, _ := fetch(t, base+"/页.mjs", ""); !strings.Contains(reply.Get("Content-Type"), "javascript") {
		t.Errorf("a module has type %q", reply.Get("Content-Type"))
	}
	for host, want := range map[string]int{"localhost:1": 200, "app.localhost": 200, "site.invalid": 403, "notlocalhost": 403} {
		if reply, _ := fetch(t, base, host); reply.status != want {
			t.Errorf("Host %s: status %d", host, reply.status)
		}
	}
}

func TestServeDirNeedsAFolder(t *testing.T) {
	for dir, want := range map[string]string{"missing": "no such folder", "static.go": "it is a file"} {
		if _, _, err := ServeDir(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", dir, err)
		}
	}
}
