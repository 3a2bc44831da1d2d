package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

func TestTwoRunsShareAFolder(t *testing.T) {
	t.Parallel()
	// No page is served until both runs have asked for one.
	both := make(chan struct{})
	var asked sync.Map
	meet := sync.OnceFunc(func() { close(both) })
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Store(r.URL.Path, true)
		if _, ok := asked.Load(map[string]string{"/red": "/blue", "/blue": "/red"}[r.URL.Path]); ok {
			meet()
		}
		select {
		case <-both:
			_, _ = fmt.Fprintf(w, `<!doctype html><body bgcolor=%s>`, r.URL.Path[1:])
		case <-r.Context().Done():
		}
	}))
	defer app.Close()
	const failing = `steps: [{ do: nav, url: "/${vars.color}" }, { expect: { text: Never }, max_wait_ms: 50 }]`
	dir := t.TempDir()
	writeFiles(t, dir, "flowctl.yaml", "workers: 1\nbase_url: "+app.URL, "flows/both.yaml", failing, "flows/red.yaml", failing, "flows/blue.yaml", failing,
		"flows/idle.yaml", failing)
	runs := map[string]*process{}
	for _, color := range []string{"red", "blue"} {
		runs[color] = start(t, dir, "run", "flows/both.yaml", "flows/"+color+".yaml", "--var", "color="+color, "--json", color+".json")
	}
	pictures := map[string][]byte{}
	for color, run := range runs {
		run.exits(1)
		var result runner.Result
		if text, err := os.ReadFile(filepath.Join(dir, color+".json")); err != nil || json.Unmarshal(text, &result) != nil {
			t.Fatalf("the result of %s cannot be read: %v", color, err)
		}
		step := result.Flows[0].Steps[1]
		inline, _ := step.Picture.PNG()
		if pictures[color], _ = os.ReadFile(filepath.Join(dir, step.Attachments[0])); len(inline) == 0 || !bytes.Equal(pictures[color], inline) {
			t.Errorf("%s is not the picture of the %s run", step.Attachments[0], color)
		}
	}
	if bytes.Equal(pictures["red"], pictures["blue"]) {
		t.Error("both runs have one picture")
	}
	wantText(t, start(t, dir, "run", "--last-failed", "--list").exits(0), " blue\n", " both\n", " red\n", "3 tests to run")
}
