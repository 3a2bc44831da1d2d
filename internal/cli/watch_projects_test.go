package cli_test

import (
	"os"
	"strings"
	"testing"
)

func TestWatchFollowsAProjectsSetupAndServer(t *testing.T) {
	t.Parallel()
	app, dir := newTestApp(), t.TempDir()
	t.Cleanup(app.Close)
	visiting := func(name string) string { return `steps: [{ do: http, url: "/visit/` + name + `" }]` }
	config := "base_url: " + app.URL + "\nprojects:\n  shop:\n    setup: seed.yaml\n    teardown: wipe.yaml\n" +
		"    web_server: { command: exit 1, url: '" + app.URL + "', reuse_existing: "
	writeFiles(t, dir, "flowctl.yaml", config+"false }", "flows/a.yaml", visiting("a"),
		"seed.yaml", "steps: [{ do: flow, file: part.yaml }]", "part.yaml", visiting("seed"), "wipe.yaml", visiting("wipe"))
	p := start(t, dir, "run", "--watch")
	round := func(wantVisits string, texts ...string) {
		t.Helper()
		output := p.until("Watching")
		app.mu.Lock()
		defer app.mu.Unlock()
		if got := strings.Join(app.visits, " "); got != wantVisits {
			t.Fatalf("visited %q, want %q:\n%s", got, wantVisits, output)
		}
		app.visits = nil
		wantText(t, output, texts...)
	}
	round("", "could not start", "already in use")
	saveAtomically(t, dir, "flowctl.yaml", config+"true }")
	round("seed a wipe", "3 passed")
	saveAtomically(t, dir, "part.yaml", visiting("edited"))
	round("edited a wipe")

	// The project's teardown waits while a failed test's tab stays open.
	saveAtomically(t, dir, "flows/a.yaml", "steps: [{ expect: { js: 'false' }, max_wait_ms: 0 }]")
	round("edited", "stays open")
	saveAtomically(t, dir, "flows/a.yaml", visiting("b"))
	round("wipe edited b wipe")

	if err := p.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	p.exits(130)
}
