package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

const toStdout = "-"

type report struct {
	flag, path string
	write      func(io.Writer, *runner.Result) error
}

// reportsOf returns those that can be written, and an error for the others.
func reportsOf(p *project.Project) ([]report, error) {
	junit := func(w io.Writer, result *runner.Result) error {
		return reporters.JUnit(w, result, reporters.JUnitOptions{Strict: p.JUnitStrict, Root: fileio.GitLabCheckout()})
	}
	var usable []report
	var errs []error
	taken := map[string]string{}
	if p.EnvFile != "" {
		taken[fileio.RealPath(p.EnvFile)] = "--env-file"
	}
	if p.Timings != "" && p.Part != nil {
		taken[fileio.RealPath(p.Timings)] = "--timings"
	}
	for _, r := range []report{
		{"--junit", p.JUnit, junit}, {"--tap", p.TAP, reporters.TAP}, {"--json", p.JSON, reporters.JSON}, {"--html", p.HTML, reporters.HTML},
	} {
		if r.path == "" {
			continue
		}
		r.path = fileio.Nearby(r.path)
		if other := taken[fileio.RealPath(r.path)]; other != "" && r.path != os.DevNull {
			errs = append(errs, fmt.Errorf("%s and %s both name %s; give each its own file", other, r.flag, r.path))
			continue
		}
		taken[fileio.RealPath(r.path)] = r.flag
		if err := r.check(); err != nil {
			errs = append(errs, err)
			continue
		}
		usable = append(usable, r)
	}
	return usable, errors.Join(errs...)
}

func (r report) check() error {
	switch {
	case r.path == toStdout:
		return nil
	case fileio.IsYAML(r.path) || strings.HasPrefix(r.path, "--"):
		// `--json flows/*.yaml` would otherwise destroy the first flow.
		return fmt.Errorf("%s needs the name of a report file (or - for stdout), not %s", r.flag, r.path)
	}
	info, err := os.Stat(r.path)
	if (err == nil && info.IsDir()) || os.IsPathSeparator(r.path[len(r.path)-1]) {
		return r.unwritable(errors.New("it is a folder"))
	}
	if isStream(r.path) {
		return nil
	}
	return r.unwritable(fileio.CheckWritable(r.path))
}

func (r report) unwritable(err error) error {
	if err == nil {
		return nil
	}
	return environment(fmt.Errorf("cannot write the %s report to %s: %w", r.flag, r.path, fileio.SystemCause(err)))
}

func (r report) save(stdout io.Writer, result *runner.Result) error {
	write := func(w io.Writer) error { return r.write(w, result) }
	switch {
	case r.path == toStdout:
		return r.unwritable(write(stdout))
	case isStream(r.path):
		stream, err := os.OpenFile(r.path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return r.unwritable(err)
		}
		return r.unwritable(errors.Join(write(stream), stream.Close()))
	default:
		err := fileio.Replace(r.path, write)
		if err != nil {
			_ = os.Remove(fileio.RealPath(r.path)) // On a full disk, an earlier run's report must not pass for this one's.
		}
		return r.unwritable(err)
	}
}

// withdrawReports turns the reports of an earlier run into errors, in case this one is killed before it can write its own.
func (r *run) withdrawReports() {
	unfinished := &runner.Result{
		Format: runner.ResultFormat, Started: r.started, Shard: r.Part, Errors: []string{"the run did not finish: it was killed, or is still going"},
	}
	for _, report := range r.reports {
		if _, err := os.Stat(report.path); err == nil && report.path != toStdout && !isStream(report.path) {
			_ = report.save(nil, unfinished) // What counts is whether the real one can be written.
		}
	}
}

// isStream reports whether path is a pipe, a device or an inherited descriptor, which must be written in place.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (!info.Mode().IsRegular() || path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/"))
}
