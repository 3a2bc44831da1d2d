package project

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/flowctl/flowctl/internal/results"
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

func (p *Project) failureMarks() (*failureMarks, error) {
	m := &failureMarks{dir: filepath.Join(p.Artifacts, ".last-failed"), names: map[string]bool{}, paths: map[string]string{}}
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
func (p *Plan) keepFailed() error {
	marks, err := p.project.failureMarks()
	if err != nil {
		return environment(fmt.Errorf("--last-failed: %w", err))
	}
	if p.Keep(func(t runner.Test) bool { return marks.names[marks.nameOf(t)] }); len(p.chosen) == 0 {
		return fmt.Errorf("nothing to run: by the record in %s, none of these tests failed when it last ran", p.project.Artifacts)
	}
	return nil
}

// rememberFailures leaves the mark of a test as it was unless the test failed, or passed from the top.
func (p *Plan) rememberFailures(ended []results.Test) error {
	failed, skipped := map[runner.Test]bool{}, map[runner.Test]bool{}
	for _, t := range ended {
		switch name := t.Name(); {
		case t.Status == runner.Failed, t.Status == runner.Flaky && p.project.FailOnFlaky:
			failed[name] = true
		case t.Status == runner.Skipped:
			skipped[name] = true
		case t.Status != runner.Interrupted && p.project.overrides.FromStep == "" && !failed[name]:
			failed[name] = false
		}
	}
	marks, err := p.project.failureMarks()
	for t, flow := range p.tests() {
		if err != nil {
			break
		}
		t.Repeat = 0
		if skipped[runner.Test{Project: t.Project, File: t.File, Flow: t.Flow}] && !flow.Skip {
			err = marks.set(t, true) // A setup flow failed, or its project could not start.
		} else if didFail, ran := failed[t]; ran {
			err = marks.set(t, didFail)
		}
	}
	return err
}
