package webserver

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/wait"
)

// ServeDir serves the files in dir on a free loopback port until stop is
// called. The URL has no trailing slash.
func ServeDir(dir string) (baseURL string, stop func(), err error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return "", nil, fmt.Errorf("cannot serve %s: %w", dir, err)
	}
	switch info, err := os.Stat(root); {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil, fmt.Errorf("cannot serve %s: there is no such folder", dir)
	case err != nil:
		return "", nil, fmt.Errorf("cannot serve %s: %w", dir, err)
	case !info.IsDir():
		return "", nil, fmt.Errorf("cannot serve %s: it is a file; name the folder that holds it", dir)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, fmt.Errorf("cannot serve %s: %w", dir, err)
	}
	server := &http.Server{Handler: folder(root), ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	served := wait.Go(func() { _ = server.Serve(listener) })
	return "http://" + listener.Addr().String(), func() {
		_ = server.Close()
		<-served
	}, nil
}

// folder differs from http.FileServer, which redirects /index.html, lists
// folders, serves dotfiles and lets browsers cache.
type folder string

func (root folder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	// Any site could read the files by pointing its own name at 127.0.0.1.
	if host := (&url.URL{Host: r.Host}).Hostname(); !isLocalhost(host) && !net.ParseIP(host).IsLoopback() {
		http.Error(w, "403 this server answers only to localhost", http.StatusForbidden)
		return
	}
	name := path.Clean("/" + r.URL.Path)
	local, err := filepath.Localize(path.Clean("." + name))
	if err != nil || isHidden(name) {
		http.NotFound(w, r)
		return
	}
	file := filepath.Join(string(root), local)
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		if name != "/" && !strings.HasSuffix(r.URL.Path, "/") { // relative links need the slash
			http.Redirect(w, r, (&url.URL{Path: name + "/", RawQuery: r.URL.RawQuery}).String(), http.StatusTemporaryRedirect)
			return
		}
		file = filepath.Join(file, "index.html")
	}
	serveFile(w, r, file)
}

func isHidden(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return strings.HasPrefix(part, ".") && part != ".well-known" })
}

func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	// Opening a named pipe would hang.
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		http.NotFound(w, r)
		return
	}
	file, err := os.Open(name)
	if err != nil {
		http.Error(w, "403 the file cannot be read", http.StatusForbidden)
		return
	}
	defer func() { _ = file.Close() }()
	http.ServeContent(w, r, name, time.Time{}, file)
}
