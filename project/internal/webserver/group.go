// Package webserver provides the app under test: it runs the configuration's
// web_server commands, and serves a folder for --serve.
package webserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/engine/proc"
	"github.com/flowctl/flowctl/internal/wait"
)

const (
	defaultTimeout = time.Minute
	stopGrace      = 5 * time.Second
	outputLines    = 20
)

// Spec describes one server.
type Spec struct {
	// Command is a line for the system's shell.
	Command string
	// URL is polled until it answers with a status below 500.
	URL string
	Cwd string
	// Env is added to this process's environment.
	Env map[string]string
	// Timeout bounds the wait for URL. Zero means a minute.
	Timeout time.Duration
	// ReuseExisting accepts a server that already listens on URL's port, which
	// is then neither started nor stopped.
	ReuseExisting bool
}

// Group is the servers that Start started. A nil Group has none.
type Group struct {
	servers []server
	grace   time.Duration
}

type server struct {
	command string
	tree    *proc.Tree
}

// Start starts the servers in order, each once the one before answers. If one
// fails, all are stopped. Otherwise they run until Stop, whatever happens to ctx.
func Start(ctx context.Context, specs []Spec) (*Group, error) {
	g := &Group{grace: stopGrace}
	for _, spec := range specs {
		if err := g.start(ctx, spec); err != nil {
			g.Stop()
			return nil, fmt.Errorf("web_server `%s`: %w", spec.Command, err)
		}
	}
	return g, nil
}

// Stop asks each server and its descendants to end, last first, and kills those
// that have not after five seconds. It may be called more than once.
func (g *Group) Stop() {
	if g == nil {
		return
	}
	for _, s := range slices.Backward(g.servers) {
		s.tree.Stop(g.grace)
	}
}

// Err describes the servers that have crashed since Start, with their last
// output, and is nil if none has. Call it before Stop, to explain failed flows.
func (g *Group) Err() error {
	if g == nil {
		return nil
	}
	var errs []error
	for _, s := range g.servers {
		if state := s.tree.State(); state != nil && !state.Success() {
			errs = append(errs, fmt.Errorf("web_server `%s` ended during the run (%s)%s", s.command, state, lastOutput(s.tree)))
		}
	}
	return errors.Join(errs...)
}

func (g *Group) start(ctx context.Context, spec Spec) error {
	target, err := newProbe(spec.URL)
	if err != nil {
		return err
	}
	timeout := cmp.Or(spec.Timeout, defaultTimeout)
	if target.listening(ctx) {
		if !spec.ReuseExisting {
			return fmt.Errorf("%s is already in use, so flows would test some other server; stop it, or set reuse_existing: true", target.address)
		}
		return target.wait(ctx, timeout)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	tree, err := spawn(spec)
	if err != nil {
		return err
	}
	g.servers = append(g.servers, server{spec.Command, tree})

	waiting, giveUp := context.WithCancelCause(ctx)
	watched := wait.Go(func() {
		if ended(waiting, tree) {
			giveUp(fmt.Errorf("it ended (%s) before %s answered", tree.State(), target.url.Redacted()))
		}
	})
	err = target.wait(waiting, timeout)
	giveUp(nil)
	<-watched
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case tree.State() != nil && tree.State().Success() && target.answers(ctx):
		return nil // a launcher such as `docker compose up --wait`
	}
	return fmt.Errorf("%w%s", err, lastOutput(tree))
}

// ended waits until the command has failed, or has succeeded and left nothing
// running in the background. It returns false if ctx ends first.
func ended(ctx context.Context, tree *proc.Tree) bool {
	select {
	case <-tree.Exited():
	case <-ctx.Done():
		return false
	}
	for tree.State().Success() && tree.Alive() {
		if !wait.Sleep(ctx.Done(), 100*time.Millisecond) {
			return false
		}
	}
	return true
}

func spawn(spec Spec) (*proc.Tree, error) {
	if strings.TrimSpace(spec.Command) == "" {
		return nil, fmt.Errorf("nothing answers at %s and there is no command to run", spec.URL)
	}
	// A missing folder would be reported as a missing shell.
	if info, err := os.Stat(cmp.Or(spec.Cwd, ".")); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("cwd %s is not a folder", spec.Cwd)
	}
	cmd := proc.Shell(spec.Command)
	cmd.Dir = spec.Cwd
	// BROWSER=none keeps development servers from opening the user's browser.
	cmd.Env = append(cmd.Environ(), "BROWSER=none")
	for name, value := range spec.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	// Some development servers exit at the end of their input, so keep it open.
	if _, err := cmd.StdinPipe(); err != nil {
		return nil, err
	}
	return proc.Start(cmd)
}

func lastOutput(tree *proc.Tree) string {
	if excerpt := proc.Excerpt(tree.Output(), outputLines); excerpt != "" {
		return "\nIts last output:" + excerpt
	}
	return "\nIt printed nothing."
}
