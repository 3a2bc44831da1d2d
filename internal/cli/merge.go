package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report FILE.json...",
		Short: "Merge JSON results into any report format",
		Long: "Merge the JSON results of a run's shards, or convert one result. Missing and repeated shards are refused.\n\n" +
			"Exit codes: 0 the run passed, 1 it did not, 2 the results cannot be merged, 3 a report cannot be written.",
		Example:           "  flowctl report 'shards/*.json' --junit out.xml --json all.json",
		ValidArgsFunction: cobra.FixedCompletions([]string{"json"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	f := newFlags(cmd.Flags())
	f.addFormats()
	cmd.RunE = func(cmd *cobra.Command, patterns []string) error {
		interrupted, _, stop := watchSignals(cmd.Context())
		defer stop()
		pictures, err := os.MkdirTemp("", "flowctl-report-")
		if err != nil {
			return environment(err)
		}
		defer func() { _ = os.RemoveAll(pictures) }()
		files, filesErr := resultFiles(patterns)
		reports, err := reportsOf(&project.Project{Config: f.given.Config})
		if err = errors.Join(err, spareResults(reports, files, pictures)); err != nil {
			return err
		}
		result, err := unlessInterrupted(interrupted, func() (*runner.Result, error) {
			if filesErr != nil {
				return nil, filesErr
			}
			return project.Merge(files, pictures)
		})
		return a.reportMerged(result, err, reports)
	}
	return cmd
}

// reportMerged writes the reports of a refusal too, so that no stale one is taken for this run's.
func (a *app) reportMerged(result *runner.Result, err error, reports []report) error {
	code, out := exitCode(err), a.consoleFor(reports)
	if err != nil {
		a.complain(err)
		result = &runner.Result{Format: runner.ResultFormat, Started: time.Now(), Errors: errorTexts(err)}
	} else {
		_ = reporters.NewConsole(out, consoleOptions(out)).Finish(result) // a closed pipe does not change the result
		if !result.OK {
			code = exitFailed
		}
	}
	code = max(code, a.save(reports, result))
	a.tellGitHub(out, result)
	return exitStatus(code)
}

func (a *app) consoleFor(reports []report) io.Writer {
	if slices.ContainsFunc(reports, func(r report) bool { return r.path == toStdout || r.path == "/dev/stdout" }) {
		return a.stderr
	}
	return a.stdout
}

// save writes every report that it can, and returns an exit code.
func (a *app) save(reports []report, result *runner.Result) int {
	code := exitPassed
	for _, report := range reports {
		if err := report.save(a.stdout, result); err != nil {
			a.complain(err)
			code = exitEnvironment
		}
	}
	return code
}

// resultFiles expands globs. It returns the files that it found even with an error.
func resultFiles(patterns []string) ([]string, error) {
	if len(patterns) == 0 {
		return nil, errors.New("name the files that `flowctl run --json` wrote")
	}
	var files []string
	var errs []error
	for _, pattern := range patterns {
		if _, err := os.Stat(pattern); err == nil || !fileio.IsGlob(pattern) {
			files = append(files, pattern)
			continue
		}
		matches, err := doublestar.FilepathGlob(pattern, doublestar.WithFilesOnly())
		if err != nil || len(matches) == 0 {
			errs = append(errs, fmt.Errorf("%s: no file matches", pattern))
		}
		slices.Sort(matches)
		files = append(files, matches...)
	}
	return files, errors.Join(errs...)
}

// spareResults refuses to write over an input, or over the shard that `--junit shards/*.json` names first.
func spareResults(reports []report, files []string, pictures string) error {
	for _, r := range reports {
		if r.path == toStdout || isStream(r.path) {
			continue
		}
		if slices.ContainsFunc(files, func(file string) bool { return fileio.RealPath(file) == fileio.RealPath(r.path) }) {
			return fmt.Errorf("%s would overwrite %s, which is one of the results to read", r.flag, r.path)
		}
		if old, err := project.ReadResult(r.path, pictures); err == nil && old.Shard != nil {
			return fmt.Errorf("%s would overwrite %s, which is the result of a shard; give it a file of its own", r.flag, r.path)
		}
	}
	return nil
}
