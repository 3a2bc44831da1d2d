package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"
)

// testApp notes each request for /visit/NAME, and never answers /hang.
type testApp struct {
	*httptest.Server
	hanging chan struct{}
	mu      sync.Mutex
	visits  []string
}

func newTestApp() *testApp {
	app := &testApp{hanging: make(chan struct{}, 16)}
	mux := http.NewServeMux()
	mux.HandleFunc("/hang", func(_ http.ResponseWriter, r *http.Request) {
		app.hanging <- struct{}{}
		<-r.Context().Done()
	})
	mux.HandleFunc("/visit/{name}", func(w http.ResponseWriter, r *http.Request) {
		app.mu.Lock()
		defer app.mu.Unlock()
		app.visits = append(app.visits, r.PathValue("name"))
		_, _ = fmt.Fprint(w, "<!doctype html><title>App</title><h1>Welcome</h1>")
	})
	app.Server = httptest.NewServer(mux)
	return app
}

// visits prints the names visited since it was last called.
func visits(ts *testscript.TestScript, _ bool, _ []string) {
	app := ts.Value("app").(*testApp)
	app.mu.Lock()
	defer app.mu.Unlock()
	_, _ = fmt.Fprintln(ts.Stdout(), strings.Join(app.visits, " "))
	app.visits = nil
}
