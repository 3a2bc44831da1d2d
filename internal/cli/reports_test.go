package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

func TestAReportThatCannotBeWrittenTakesTheOldOneAway(t *testing.T) {
	dir := t.TempDir()
	r := report{"--junit", filepath.Join(dir, "out.xml"), func(io.Writer, *runner.Result) error { return errors.New("no space left") }}
	if err := os.WriteFile(r.path, []byte("green"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := r.save(nil, &runner.Result{}); exitCode(err) != exitEnvironment {
		t.Errorf("got %v", err)
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}
