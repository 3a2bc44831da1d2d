package cli_test

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestRecordSavesAsItGoesAndEndsAtCtrlC(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<h1>Welcome</h1>")) }))
	defer app.Close()
	dir := t.TempDir()
	output := filepath.Join(dir, "old.yaml")
	for name, content := range map[string]string{output: "replace me", filepath.Join(dir, "flowctl.yaml"): "base_url: " + app.URL} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), commandDeadline)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "flowctl", "record", "/start", "-o", "old.yaml", "--force", "--headed=false")
	cmd.Dir, cmd.Stderr = dir, &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	const want = "steps:\n  - { do: nav, url: /start }\n"
	saved := func() bool {
		content, _ := os.ReadFile(output)
		return string(content) == want
	}
	for !saved() && ctx.Err() == nil {
		<-time.After(20 * time.Millisecond)
	}
	_ = cmd.Process.Signal(os.Interrupt) // Wait tells if it has ended already.
	if err := cmd.Wait(); err != nil || !saved() || !strings.Contains(stderr.String(), "recorded 1 step to old.yaml") {
		t.Errorf("%v, saved: %v\n%s", err, saved(), &stderr)
	}
}
