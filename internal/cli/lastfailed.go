package cli

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/flowctl/flowctl/runner"
)

// failureMarks is a folder with an empty file for each test that failed when it last ran.
// A run touches only the files of its own tests, so runs that share the folder need no lock.
type failureMarks struct {
	dir   string
	names map[string]bool
	// paths caches each flow file's path from the artifacts folder, which no working directory changes.
	paths map[string]string
}

func (s *settings) failureMarks() (*failureMarks, error) {
	m := &failureMarks{dir: filepath.Join(s.Artifacts, ".last-failed"), names: map[string]bool{}, paths: map[string]string{}}
	files, err := os.ReadDir(m.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, file := range files {
		m.names[file.Name()] = true
	}
	return m, nil
}

func (m *failureMarks) nameOf(t runner.Test) string {
	if m.paths[t.File] == "" {
		// These fail only without a working directory or across drives, and then the path as given will do.
		from, _ := filepath.Abs(m.dir)
		to, _ := filepath.Abs(t.File)
		relative, err := filepath.Rel(from, to)
		if err != nil {
			relative = to
		}
		m.paths[t.File] = filepath.ToSlash(relative)
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %d", t.Project, m.paths[t.File], t.Flow, t.Row))
	return fmt.Sprintf("%x", sum[:12])
}

func (m *failureMarks) set(t runner.Test, failed bool) error {
	name := m.nameOf(t)
	path := filepath.Join(m.dir, name)
	if failed {
		if err := os.MkdirAll(m.dir, 0o777); err != nil {
			return err
		}
		return os.WriteFile(path, nil, 0o666)
	}
	if m.names[name] {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// keepFailed leaves a plan with the tests that failed when they last ran.
func (s *settings) keepFailed(p *plan) error {
	marks, err := s.failureMarks()
	if err != nil {
		return environment(fmt.Errorf("--last-failed: %w", err))
	}
	if p.tests = slices.DeleteFunc(p.tests, func(t test) bool { return !marks.names[marks.nameOf(t.Test)] }); len(p.tests) == 0 {
		return fmt.Errorf("nothing to run: by the record in %s, none of these tests failed when it last ran", s.Artifacts)
	}
	return nil
}

// rememberFailures leaves the mark of a test as it was unless the test failed, or passed from the top.
func (r *run) rememberFailures() error {
	failed, skipped := map[runner.Test]bool{}, map[runner.Test]bool{}
	for _, o := range outcomesOf(r.result.Flows) {
		switch name := once(o.Test); {
		case o.status == runner.Failed, o.status == runner.Flaky && r.FailOnFlaky:
			failed[name] = true
		case o.status == runner.Skipped:
			skipped[name] = true
		case o.status != runner.Interrupted && r.flags.fromStep == "" && !failed[name]:
			failed[name] = false
		}
	}
	marks, err := r.failureMarks()
	for _, t := range r.plan.tests {
		if err != nil {
			break
		}
		if skipped[once(t.whole())] && !t.flow.Skip {
			err = marks.set(t.Test, true) // A setup flow failed.
		} else if didFail, ran := failed[once(t.Test)]; ran {
			err = marks.set(t.Test, didFail)
		}
	}
	return err
}
