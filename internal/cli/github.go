package cli

import (
	"errors"
	"io"
	"os"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

// tellGitHub writes annotations to the console and adds to the job's summary, under GitHub Actions only.
// Neither changes the exit code.
func (a *app) tellGitHub(console io.Writer, result *runner.Result) {
	if os.Getenv("GITHUB_ACTIONS") != "true" {
		return
	}
	_ = reporters.GitHubAnnotations(console, result, reporters.GitHubOptions{Path: inWorkspace}) // as for the console, a closed pipe is no failure
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return
	}
	summary, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err == nil {
		err = errors.Join(reporters.GitHubSummary(summary, result), summary.Close())
	}
	if err != nil {
		say(a.stderr, "warning: the job summary was not written: %s", diag.Harmless(err.Error()))
	}
}

// inWorkspace returns a file's path from the root of the checkout, which is how GitHub finds it.
func inWorkspace(file string) string { return fileio.InCheckout(os.Getenv("GITHUB_WORKSPACE"), file) }
