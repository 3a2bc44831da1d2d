package runner

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// projectRun is what the tests of one project share. The flows outside any project have one too.
// It changes only between stages, while no test runs.
type projectRun struct {
	host *host
	// shared is what the setup flows saved: the run's, and then the project's.
	shared map[string]any
	// began is set once it has something to tear down.
	began bool
	// skipReason, if set, says why its tests do not run.
	skipReason string
	// startErr is the error of Options.StartProject.
	startErr error
}

// host is a browser, which several projects may share.
type host struct {
	Browser
	// broken holds the error with which the browser went away.
	broken atomic.Pointer[error]
}

func (h *host) lost() error {
	if err := h.broken.Load(); err != nil {
		return *err
	}
	return nil
}

func (r *run) stateOf(project *Project) *projectRun {
	if state := r.projects[project]; state != nil {
		return state
	}
	return r.base
}

// startProject starts what a project needs, unless the run is over or its own setup has failed.
func (r *run) startProject(ctx context.Context, project *Project) {
	state := &projectRun{host: r.base.host, shared: maps.Clone(r.base.shared), skipReason: r.base.skipReason}
	r.projects[project], r.ordered = state, append(r.ordered, state)
	if state.skipReason != "" || ctx.Err() != nil {
		return
	}
	var own Browser
	var err error
	if r.options.StartProject != nil {
		own, err = r.options.StartProject(ctx, project.Name)
	}
	if err != nil && ctx.Err() == nil {
		state.skipReason = "the project " + jsonvalue.Literal(project.Name) + " could not start"
		state.startErr = fmt.Errorf("%s: %w", state.skipReason, err)
	}
	if state.began = err == nil; state.began && own != nil {
		state.host = &host{Browser: own}
	}
}

// runSetup runs setup flows in order. After one that fails, the others are skipped.
func (r *run) runSetup(ctx context.Context, entries []entry) []*flowRecord {
	var records []*flowRecord
	for _, e := range entries {
		state, record := r.stateOf(e.project), r.options.Kept.setUp(ctx, r, e)
		records = append(records, record)
		for _, test := range record.tests {
			maps.Copy(state.shared, test.saved)
		}
		if record.status() == Failed && state.host.lost() == nil {
			state.skipReason = "the setup flow " + jsonvalue.Literal(e.flow.Name) + " failed"
		}
	}
	return records
}

// skipReason says why an entry does not run, if it does not.
func (r *run) skipReason(e entry) string {
	state := r.stateOf(e.project)
	switch {
	case e.main || e.shares:
		return state.skipReason
	case state != r.base && !state.began:
		return "the project " + jsonvalue.Literal(e.project.Name) + " did not start"
	}
	return ""
}

// troubles returns the errors of the projects that could not start, and of the browsers that went away.
func (r *run) troubles() []error {
	var errs []error
	for _, state := range r.ordered {
		for _, err := range []error{state.startErr, state.host.lost()} {
			if err != nil && !slices.ContainsFunc(errs, func(known error) bool { return errors.Is(known, err) }) {
				errs = append(errs, err)
			}
		}
	}
	return errs
}

// versions names each browser of the run once.
func (r *run) versions() string {
	var versions []string
	for _, state := range r.ordered {
		if version := state.host.Version(); version != "" && !slices.Contains(versions, version) {
			versions = append(versions, version)
		}
	}
	return strings.Join(versions, ", ")
}
