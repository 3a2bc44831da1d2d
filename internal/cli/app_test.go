package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// testApp notes each request for /visit/NAME, never answers /hang, and says Welcome at
// /flaky/NAME only from the second time on.
type testApp struct {
	*httptest.Server
	hanging chan struct{}
	// arrivals has the time of each request for /arrive.
	arrivals chan time.Time
	mu       sync.Mutex
	visits   []string
	flaked   sync.Map
}

func newTestApp() *testApp {
	app := &testApp{hanging: make(chan struct{}, 16), arrivals: make(chan time.Time, 16)}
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
	mux.HandleFunc("/flaky/{name}", func(w http.ResponseWriter, r *http.Request) {
		_, seen := app.flaked.LoadOrStore(r.PathValue("name"), true)
		_, _ = fmt.Fprintf(w, "<!doctype html><title>App</title><h1>%s</h1>", map[bool]string{false: "Sorry", true: "Welcome"}[seen])
	})
	mux.HandleFunc("/arrive", func(w http.ResponseWriter, _ *http.Request) {
		app.arrivals <- time.Now()
		_, _ = fmt.Fprint(w, "<!doctype html><title>App</title>")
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
