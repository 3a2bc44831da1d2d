//go:build unix

package browser

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/flowctl/flowctl/runner"
)

const calmFlow = "steps: [{ do: nav, url: /, expect: { text: Calm } }]"

func freezeWorker(in *instance) error {
	all, err := targets(in)
	for _, each := range all {
		if in.site != nil && strings.Contains(each.URL, in.site.addr()) || strings.HasSuffix(each.URL, "/worker/main.js") {
			var attached struct{ SessionID string }
			err := in.call(in.life, "Target.attachToTarget", object{"targetId": each.TargetID, "flatten": true}, &attached)
			in.process.Conn.Send(in.life, attached.SessionID, "Runtime.evaluate", object{"expression": "for (;;);"})
			return err
		}
	}
	return fmt.Errorf("no worker among %v: %w", all, err)
}

func replacesStuckBrowser(t *testing.T, freeze func(*instance) error) {
	b := launch(t)
	first := b.current()
	site := http.NewServeMux()
	site.Handle("/", html("<p>Calm</p>"))
	site.HandleFunc("/freeze", func(_ http.ResponseWriter, r *http.Request) {
		if err := freeze(first); err != nil {
			t.Error(err)
		}
		<-r.Context().Done()
	})
	flows := run(t, b, runner.Options{BaseURL: serve(t, site)}, "steps: [{ do: nav, url: /freeze }]", calmFlow)
	if text := failureText(flows[0]); !strings.Contains(text, "the browser is gone: it stopped answering for 10s, so flowctl killed it") {
		t.Errorf("the flow in hand is %s:\n%s", flows[0].Status, text)
	}
	if !flows[1].OK {
		t.Errorf("the next flow failed:\n%s", failureText(flows[1]))
	}
	if syscall.Kill(first.process.Pid(), 0) == nil {
		t.Error("the stuck browser still runs")
	}
	if _, err := os.Stat(first.process.Dir); err == nil {
		t.Error("the stuck browser's folder is still there")
	}
}

func sparesBrowserWithLoopingPage(t *testing.T) {
	b := launch(t)
	first := b.current()
	loopMS := ((silentChecks + 2) * watchInterval).Milliseconds()
	page := fmt.Sprintf("<script>for (const end = Date.now() + %d; Date.now() < end; );</script><p>Calm</p>", loopMS)
	flows := run(t, b, runner.Options{BaseURL: serve(t, html(page))},
		fmt.Sprintf("max_wait_ms: %d\n%s", time.Minute.Milliseconds(), calmFlow))
	if !flows[0].OK || first.life.Err() != nil {
		t.Errorf("the flow is %s, and the browser's end is %v:\n%s", flows[0].Status, first.life.Err(), failureText(flows[0]))
	}
}

func TestOnlyAStuckBrowserIsReplaced(t *testing.T) {
	// They mostly wait, so they run at once whatever -parallel says.
	var running sync.WaitGroup
	for name, test := range map[string]func(*testing.T){
		"stopped process": func(t *testing.T) {
			replacesStuckBrowser(t, func(in *instance) error { return syscall.Kill(in.process.Pid(), syscall.SIGSTOP) })
		},
		"frozen worker": func(t *testing.T) { replacesStuckBrowser(t, freezeWorker) },
		"looping page":  sparesBrowserWithLoopingPage,
	} {
		running.Go(func() { t.Run(name, test) })
	}
	running.Wait()
}
