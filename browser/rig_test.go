package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"
	"time"

	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

func TestMain(m *testing.M) {
	before := runtime.NumGoroutine()
	code := m.Run()
	// Goroutines that are ending announce it to nobody.
	for deadline := time.Now().Add(10 * time.Second); code == 0 && runtime.NumGoroutine() > before; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			fmt.Println("goroutines outlived the tests:")
			_ = pprof.Lookup("goroutine").WriteTo(os.Stdout, 1)
			code = 1
		}
	}
	os.Exit(code)
}

// launch starts a browser, and checks at the end of the test that closing it leaves nothing.
func launch(t *testing.T, args ...string) *Browser {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	b, err := Launch(t.Context(), Options{Args: args})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := b.Close(); err != nil {
			t.Error(err)
		}
		if _, err := os.Stat(b.current().process.Dir); err == nil {
			t.Error("the browser's folder is still there")
		}
	})
	return b
}

func (browser *Browser) current() *instance {
	b := browser.engine.(*chromium)
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.instance
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

func html(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = fmt.Fprint(w, "<!doctype html>", body)
	}
}

func run(t *testing.T, b *Browser, options runner.Options, flows ...string) []runner.FlowResult {
	t.Helper()
	parsed, problems := schema.Parse("test.yaml", []byte(strings.Join(flows, "\n---\n")), schema.LoadOptions{})
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	result, err := runner.Run(t.Context(), b, parsed, options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Flows
}

func failureText(flow runner.FlowResult) string {
	text := flow.Reason
	for _, step := range flow.Steps {
		text += step.Error
	}
	return text
}
