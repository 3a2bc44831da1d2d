package ui

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/flowctl/flowctl/internal/engine/scratch"
	"github.com/flowctl/flowctl/internal/link/httpjson"
	"github.com/flowctl/flowctl/internal/results/view"
	"github.com/flowctl/flowctl/internal/serve/watching"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/runner"
)

const maxRequest = 1 << 20

//go:embed page/*.js page/*.css
var assets embed.FS

// Options say what to serve, and where.
type Options struct {
	// Load reads the project afresh, and returns one even with an error. noteFile is its AllowFile.
	Load  func(noteFile func(path string) error) (*project.Project, error)
	Paths []string
	// Port is 0 for a free one.
	Port int
	// Ready is given the page's address, with its token.
	Ready func(url string)
	// Warn hears of what changes no outcome. It accepts nil.
	Warn func(error)
}

// Serve returns once life has ended and all that it started has stopped. It waits for teardowns until patience ends.
func Serve(life, patience context.Context, options Options) error {
	page, err := view.NewPage("internal/serve/ui", assets, "page/main.js", true)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(life, "tcp", fmt.Sprint("127.0.0.1:", options.Port))
	if err != nil {
		return project.EnvironmentError{Err: fmt.Errorf("cannot serve the page: %w; choose another --port", err)}
	}
	defer listener.Close()
	watcher, err := watching.NewFiles()
	if err != nil {
		return err
	}
	defer watcher.Close()
	folder, err := scratch.New(os.TempDir())
	if err != nil {
		return project.EnvironmentError{Err: fmt.Errorf("cannot make a folder for traces: %w", err)}
	}
	w := &workbench{
		board: newBoard(), Options: options, life: life, patience: patience, jobs: make(chan func()), watcher: watcher, artifacts: folder.Dir,
		current: &suite{}, services: &project.Services{}, next: map[runner.Test]bool{}, written: map[string][]byte{},
	}
	w.reload()
	token := rand.Text()
	server := &http.Server{Handler: guard(token, w.routes(page)), ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return life }}
	go func() { _ = server.Serve(listener) }() // It ends with Close.
	options.Ready(fmt.Sprintf("http://%s/?token=%s", listener.Addr(), token))
	w.loop()
	return errors.Join(server.Close(), folder.Remove())
}

// guard keeps out other pages, and those without the token.
func guard(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		w.Header().Set("Cache-Control", "no-store")
		switch {
		case !httpjson.IsForLoopback(r), origin != "" && origin != "http://"+r.Host, site != "" && site != "none" && site != "same-origin":
			httpjson.Error(w, http.StatusForbidden, "other web pages may not use flowctl ui")
		case !httpjson.HasToken(r, token):
			httpjson.Error(w, http.StatusUnauthorized, "the token is missing or wrong; open the address that flowctl ui has printed")
		default:
			r.Body = http.MaxBytesReader(w, r.Body, maxRequest)
			next.ServeHTTP(w, r)
		}
	})
}

func servePage(page view.Page) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", page.Policy()+"; connect-src 'self'; frame-ancestors 'none'")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("X-DNS-Prefetch-Control", "off")
		_, _ = fmt.Fprintf(w, `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>flowctl ui</title>
<style>%s</style>
<body>
<script>%s</script>
`, page.Style, page.Script)
	}
}
