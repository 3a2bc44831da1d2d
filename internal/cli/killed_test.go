package cli_test

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAKilledRunLeavesNoGreenReport(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, "out.xml", `<testsuites tests="1" failures="0" errors="0"/>`, "out.json", `{"ok": true}`,
		"flows/a.yaml", "steps: [{ expect: { equals: [1, 1] } }]", "flows/b.yaml", "steps: [{ do: wait, ms: 600000 }]")
	run := start(t, dir, "run", "--workers", "1", "--shard", "1/1", "--junit", "out.xml", "--json", "out.json")
	run.until("ok ")
	// What is there now is what a kill would leave.
	junit, err := os.ReadFile(filepath.Join(dir, "out.xml"))
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, string(junit), `errors="1"`, "the run did not finish")
	wantText(t, start(t, dir, "report", "out.json").exits(1), "the run did not finish")
}
