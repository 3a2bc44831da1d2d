//go:build unix

package webserver

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for an app's server.
func TestMain(m *testing.M) {
	if address := os.Getenv("TEST_APP_ADDRESS"); address != "" {
		fmt.Println(http.ListenAndServe(address, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/crash" {
				fmt.Println("out of cheese")
				os.Exit(7)
			}
			dir, _ := os.Getwd()
			_, _ = fmt.Fprint(w, filepath.Base(dir))
		})))
		os.Exit(1)
	}
	os.Exit(m.Run())
}

// app describes a server on a free port. The command finds the program in $APP.
func app(t *testing.T, command string) Spec {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	_ = listener.Close()
	program, _ := os.Executable()
	return Spec{Command: command, URL: "http://" + address, Cwd: t.TempDir(), Env: map[string]string{"APP": program, "TEST_APP_ADDRESS": address}}
}

func listening(t *testing.T, spec Spec) bool {
	t.Helper()
	p, err := newProbe(spec.URL)
	if err != nil {
		t.Fatal(err)
	}
	return p.listening(t.Context())
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("want %q in: %v", part, err)
		}
	}
}

func TestServersRunFromStartToStop(t *testing.T) {
	specs := []Spec{app(t, `true && "$APP"`), app(t, `"$APP" >/dev/null 2>&1 &`)}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	group, err := Start(ctx, specs)
	if err != nil {
		t.Fatal(err)
	}
	defer group.Stop()
	cancel() // teardown flows need the servers after an interrupt
	for _, spec := range specs {
		if _, body := fetch(t, spec.URL, ""); body != filepath.Base(spec.Cwd) {
			t.Errorf("%s ran in %q", spec.Command, body)
		}
	}
	if err := group.Err(); err != nil {
		t.Error(err)
	}
	group.Stop()
	if listening(t, specs[0]) || listening(t, specs[1]) {
		t.Error("a server survived Stop")
	}
}

func TestEarlyExitStopsTheOthersAndShowsTheOutput(t *testing.T) {
	good := app(t, `"$APP"`)
	_, err := Start(t.Context(), []Spec{good, app(t, `echo no such $((1+1)) >&2; exit 4`)})
	wantError(t, err, "exit status 4", "| no such 2")
	if listening(t, good) {
		t.Error("the first server survived")
	}
}

func TestBadSpecs(t *testing.T) {
	for want, change := range map[string]func(*Spec){
		"exit status 0":        func(s *Spec) { s.Command = "true" },
		"exit status 127":      func(s *Spec) { s.Command = "./no-such-program" },
		"not ready after 50ms": func(s *Spec) { s.Timeout = 50 * time.Millisecond },
		"is not a folder":      func(s *Spec) { s.Cwd += "/missing" },
		"write it as http://":  func(s *Spec) { s.URL = "localhost:3000" },
		"no command":           func(s *Spec) { s.Command = " " },
	} {
		spec := app(t, "sleep 600")
		change(&spec)
		_, err := Start(t.Context(), []Spec{spec})
		wantError(t, err, want)
	}
}

func TestInterruptEndsTheWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer time.AfterFunc(50*time.Millisecond, cancel).Stop()
	if _, err := Start(ctx, []Spec{app(t, "sleep 600")}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestExistingServer(t *testing.T) {
	var requests atomic.Int32
	existing := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) < 3 {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		http.Redirect(w, r, "/", http.StatusFound)
	}))
	defer existing.Close()
	spec := Spec{Command: "exit 1", URL: strings.Replace(existing.URL, "127.0.0.1", "app.localhost", 1)}
	_, err := Start(t.Context(), []Spec{spec})
	wantError(t, err, "already in use", "reuse_existing")

	spec.ReuseExisting = true
	group, err := Start(t.Context(), []Spec{spec})
	group.Stop()
	if err != nil || requests.Load() != 3 || !listening(t, spec) {
		t.Errorf("after %d requests: %v", requests.Load(), err)
	}
}

func TestErrReportsACrashDuringTheRun(t *testing.T) {
	spec := app(t, `"$APP"`)
	group, err := Start(t.Context(), []Spec{spec})
	if err != nil {
		t.Fatal(err)
	}
	defer group.Stop()
	if reply, err := http.Get(spec.URL + "/crash"); err == nil {
		_ = reply.Body.Close()
		t.Fatal("the server did not crash")
	}
	<-group.servers[0].tree.Exited()
	wantError(t, group.Err(), "exit status 7", "| out of cheese")
}
