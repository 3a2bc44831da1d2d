package cli_test

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// process is a flowctl whose output a test reads as it comes.
type process struct {
	t     testing.TB
	cmd   *exec.Cmd
	lines *bufio.Scanner
}

// writeFiles takes names and contents in turn.
func writeFiles(t testing.TB, dir string, files ...string) {
	t.Helper()
	for pair := range slices.Chunk(files, 2) {
		path := filepath.Join(dir, pair[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pair[1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func start(t testing.TB, dir string, args ...string) *process {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*commandDeadline)
	cmd := exec.CommandContext(ctx, "flowctl", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GITHUB_ACTIONS=")
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, commandDeadline
	output, err := cmd.StdoutPipe()
	if cmd.Stderr = cmd.Stdout; err == nil {
		err = cmd.Start()
	}
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // The test may have waited already.
	})
	if err != nil {
		t.Fatal(err)
	}
	return &process{t: t, cmd: cmd, lines: bufio.NewScanner(output)}
}

// until returns the output up to and with the next line that starts with a text.
func (p *process) until(text string) string {
	p.t.Helper()
	var output strings.Builder
	for p.lines.Scan() {
		if output.WriteString(p.lines.Text() + "\n"); strings.HasPrefix(p.lines.Text(), text) {
			return output.String()
		}
	}
	p.t.Fatalf("no line starts with %q:\n%s", text, &output)
	return ""
}

// exits returns the rest of the output.
func (p *process) exits(code int) string {
	p.t.Helper()
	var output strings.Builder
	for p.lines.Scan() {
		output.WriteString(p.lines.Text() + "\n")
	}
	if err := p.cmd.Wait(); p.cmd.ProcessState.ExitCode() != code {
		p.t.Fatalf("want exit code %d, got %v:\n%s", code, err, &output)
	}
	return output.String()
}

func wantText(t testing.TB, output string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(output, text) {
			t.Fatalf("%q is not in:\n%s", text, output)
		}
	}
}
