//go:build unix

package browser

import (
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

// launchFirefoxes checks at the end of the test that closing leaves no process or folder.
func launchFirefoxes(t *testing.T, options Options) (*Browser, func() []*firefoxInstance) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	options.Path = "firefox"
	b, err := Launch(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	running := func() []*firefoxInstance {
		pool := b.engine.(*firefoxPool)
		pool.mu.Lock()
		defer pool.mu.Unlock()
		return slices.Collect(maps.Keys(pool.running))
	}
	t.Cleanup(func() {
		all := running()
		if err := b.Close(); err != nil {
			t.Error(err)
		}
		for _, in := range all {
			requireGone(t, in)
		}
	})
	return b, running
}

func requireGone(t *testing.T, in *firefoxInstance) {
	t.Helper()
	if _, err := os.Stat(in.process.Dir); err == nil || syscall.Kill(in.process.Pid(), 0) == nil {
		t.Errorf("Firefox %d or its folder is still there", in.process.Pid())
	}
}

func TestAKilledOrStoppedFirefoxIsReplaced(t *testing.T) {
	for signal, cause := range map[syscall.Signal]string{syscall.SIGKILL: "ended unexpectedly (signal: killed)", syscall.SIGSTOP: "stopped answering"} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			b, running := launchFirefoxes(t, Options{})
			first := running()[0]
			site := http.NewServeMux()
			site.Handle("/", html("<p>Calm</p>"))
			site.HandleFunc("/end", func(_ http.ResponseWriter, r *http.Request) {
				if err := syscall.Kill(first.process.Pid(), signal); err != nil {
					t.Error(err)
				}
				<-r.Context().Done()
			})
			flows := run(t, b, runner.Options{BaseURL: serve(t, site)}, "steps: [{ do: nav, url: /end }]", calmFlow)
			if text := failureText(flows[0]); !strings.Contains(text, "the browser is gone") || !strings.Contains(text, cause) {
				t.Errorf("the flow in hand is %s:\n%s", flows[0].Status, text)
			}
			if !flows[1].OK {
				t.Errorf("the next flow failed:\n%s", failureText(flows[1]))
			}
			requireGone(t, first)
		})
	}
}

func TestFirefoxWorkersHaveFocusAtOnceAndAreKeptToPages(t *testing.T) {
	b, running := launchFirefoxes(t, Options{Warm: 2, AllowFileURL: func(string) bool { return true }})
	var both sync.WaitGroup
	both.Add(2)
	site := http.NewServeMux()
	site.Handle("/", html(`<input aria-label=Name onfocus="this.value = 'heard'" onblur="this.value = 'lost'">`))
	site.HandleFunc("/meet", func(http.ResponseWriter, *http.Request) {
		both.Done()
		both.Wait()
	})
	const focused = `steps:
  - { do: nav, url: / }
  - { do: focus, label: Name }
  - { do: http, url: /meet, expect: { js: document.hasFocus(), element: input, value: heard } }`
	options := runner.Options{BaseURL: serve(t, site), Workers: 2}
	for _, flow := range run(t, b, options, "flow: a\n"+focused, "flow: b\n"+focused) {
		if !flow.OK {
			t.Error(failureText(flow))
		}
	}

	file := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(file, []byte("<p>Private</p>"), 0o600); err != nil {
		t.Fatal(err)
	}
	for address, reason := range map[string]string{"about:config": "kind of address", "about:support": "kind of address", "file://" + file: "opens none"} {
		flows := run(t, b, options, "steps: [{ do: nav, url: '"+address+"' }]")
		if text := failureText(flows[0]); !strings.Contains(text, reason) {
			t.Errorf("%s is %s:\n%s", address, flows[0].Status, text)
		}
	}
	if count := len(running()); count != 2 {
		t.Errorf("%d Firefoxes run for two workers", count)
	}
}
