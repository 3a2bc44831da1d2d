// Package proc runs a program so that it and all it starts can be ended
// together, and cannot outlive this process.
package proc

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/flowctl/flowctl/internal/wait"
)

const (
	killWait   = 5 * time.Second
	outputWait = 250 * time.Millisecond
)

// Tree is a running program with its descendants. It is out of reach of the
// terminal's Ctrl-C. Every Tree must be ended with Stop, even one whose
// program has exited. It is safe for concurrent use.
type Tree struct {
	cmd     *exec.Cmd
	output  *os.File
	tail    tail
	drained <-chan struct{}
	exited  chan struct{}
	stopped chan struct{}
	ending  sync.Once

	mu    sync.Mutex
	group *group // nil once all of the tree is gone
}

// Start starts cmd, taking over its standard output and error. If this process
// ends without Stop, the folders are removed too, except on Windows.
func Start(cmd *exec.Cmd, folders ...string) (*Tree, error) {
	// With a pipe of our own, Wait does not wait for descendants that hold it.
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	cmd.Stdout, cmd.Stderr = input, input
	g, err := startGroup(cmd, folders)
	_ = input.Close()
	if err != nil {
		_ = output.Close()
		return nil, err
	}
	t := &Tree{cmd: cmd, group: g, output: output, exited: make(chan struct{}), stopped: make(chan struct{})}
	t.drained = wait.Go(func() { _, _ = io.Copy(&t.tail, output) }) // It ends with the pipe.
	go t.watch()
	return t, nil
}

// watch lets go of a tree that ends by itself. The system reuses ids, and a
// Stop hours later must not signal a stranger's processes.
func (t *Tree) watch() {
	_ = t.cmd.Wait() // the outcome is in cmd.ProcessState
	close(t.exited)
	for t.Alive() {
		wait.Sleep(t.stopped, time.Second)
	}
}

// Pid is the program's process id.
func (t *Tree) Pid() int { return t.cmd.Process.Pid }

// Exited is closed when the program itself has ended. Descendants may remain.
func (t *Tree) Exited() <-chan struct{} { return t.exited }

// Alive reports whether the program or any descendant still runs.
func (t *Tree) Alive() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.group != nil && t.State() != nil && !t.group.alive() {
		t.releaseGroup()
	}
	return t.group != nil
}

func (t *Tree) releaseGroup() {
	t.group.release()
	t.group = nil
}

// State tells how the program ended, and is nil while it runs.
func (t *Tree) State() *os.ProcessState {
	select {
	case <-t.exited:
		return t.cmd.ProcessState
	default:
		return nil
	}
}

// Output is the end of what the tree has printed, without control characters.
func (t *Tree) Output() string {
	if t.State() != nil {
		wait.Sleep(t.drained, outputWait)
	}
	return t.tail.String()
}

// Stop asks the tree to end, kills what is left after grace, and returns when
// all of it is gone. With no grace it kills at once.
func (t *Tree) Stop(grace time.Duration) {
	t.ending.Do(func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.group != nil {
			if grace > 0 && t.group.terminate() {
				t.waitUntilGone(grace)
			}
			t.group.kill()
			wait.Sleep(t.exited, killWait)
			t.waitUntilGone(killWait)
			t.releaseGroup()
		}
		_ = t.output.Close()
		close(t.stopped)
	})
}

// waitUntilGone polls, as only a parent can wait for a process.
func (t *Tree) waitUntilGone(limit time.Duration) {
	deadline := time.Now().Add(limit)
	for pause := time.Millisecond; t.group.alive() && time.Now().Before(deadline); pause = min(pause+time.Millisecond, 50*time.Millisecond) {
		time.Sleep(pause)
	}
}
