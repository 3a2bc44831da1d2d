package cli_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// saveAtomically saves as editors do that write a hidden file and rename it.
func saveAtomically(t testing.TB, dir, name, content string) {
	t.Helper()
	temporary := filepath.Join(filepath.Dir(name), ".saving")
	writeFiles(t, dir, temporary, content)
	if err := os.Rename(filepath.Join(dir, temporary), filepath.Join(dir, name)); err != nil {
		t.Fatal(err)
	}
}

func TestWatch(t *testing.T) {
	t.Parallel()
	app, dir := newTestApp(), t.TempDir()
	t.Cleanup(app.Close)
	visiting := func(name string) string { return `steps: [{ do: nav, url: "/visit/` + name + `" }]` }
	config := "workers: 1\nbase_url: " + app.URL + "\nvars: { who: "
	writeFiles(t, dir, "flowctl.yaml", config+"ada }",
		"flows/a.yaml", "steps: [{ do: flow, file: ../parts/part.yaml }]", "parts/part.yaml", visiting("part"),
		"flows/b.yaml", "data_file: ../data/rows.csv\n"+visiting("${vars.name}-${vars.who}"), "data/rows.csv", "name,age\nrow,1\n")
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
	save := func(name, content string) { saveAtomically(t, dir, name, content) }
	round("part row-ada", "2 passed")

	save("parts/part.yaml", visiting("edited"))
	round("edited")
	save("data/rows.csv", "name,age\nnew,1\n")
	round("new-ada")
	save("flowctl.yaml", config+"bo }")
	round("edited new-bo")
	save("flows/deep/c.yaml", "steps: [{ do: nope }]")
	round("", "flows/deep/c.yaml:1:")

	if err := os.Remove(filepath.Join(dir, "flows/deep/c.yaml")); err != nil {
		t.Fatal(err)
	}
	round("edited new-bo")

	const top = "steps:\n  - { do: nav, url: /visit/top }\n  - { do: eval, code: 'window.mark = 7', save_as: mark }\n"
	const end = "  - { do: nav, url: '/visit/end${vars.mark}' }\nteardown: [{ do: nav, url: /visit/down }]\n"
	save("flows/deep/c.yaml", top+"  - { expect: { text: Wrong }, max_wait_ms: 50 }\n"+end)
	round("top", "1 failed", "The tab of c stays open")
	save("flows/deep/c.yaml", top+"  - { expect: { text: Still wrong }, max_wait_ms: 50 }\n"+end)
	round("", "from step s03 in the same tab", "FAIL c (partial)")
	save("flows/deep/c.yaml", top+"  - { expect: { js: window.mark === 7 } }\n"+end)
	round("end7 down top end7 down", "partial: passed from step s03", "1 passed")

	// A save cuts the running round short, and one that changes nothing runs its flow again.
	save("flows/deep/c.yaml", "steps: [{ do: nav, url: /hang }]")
	select {
	case <-app.hanging:
	case <-time.After(commandDeadline):
		t.Fatal("the flow did not start")
	}
	save("flows/deep/c.yaml", visiting("c"))
	round("c", "1 passed")
	save("flows/deep/c.yaml", visiting("c")+" # again")
	round("c")

	if err := p.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	p.exits(130)
}

// BenchmarkSaveToFirstStep reports the median time from a save until the server has the first step's request.
func BenchmarkSaveToFirstStep(b *testing.B) {
	app, dir := newTestApp(), b.TempDir()
	b.Cleanup(app.Close)
	const flow = "steps: [{ do: nav, url: /arrive }, { expect: { text: Never }, max_wait_ms: 10 }]"
	writeFiles(b, dir, "flows/a.yaml", flow)
	p := start(b, dir, "run", "--watch", "--base-url", app.URL)
	<-app.arrivals
	var times []time.Duration
	for b.Loop() {
		p.until("Watching")
		saved := time.Now()
		saveAtomically(b, dir, "flows/a.yaml", flow)
		times = append(times, (<-app.arrivals).Sub(saved))
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2].Milliseconds()), "ms-to-first-step")
}
