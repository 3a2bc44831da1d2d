//go:build unix

package proc

import (
	"os/exec"
	"strconv"
	"syscall"
)

// Shell returns the command that runs line in the system's shell.
func Shell(line string) *exec.Cmd {
	return exec.Command("/bin/sh", "-c", line)
}

// group is the session that a program leads.
type group struct {
	leader int
	// others are the process groups that descendants made for themselves.
	others []int

	guard *exec.Cmd
}

func startGroup(cmd *exec.Cmd, folders []string) (*group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	g := &group{leader: cmd.Process.Pid}
	g.startGuard(folders)
	return g, nil
}

// startGuard leaves a shell reading a pipe that only this process holds. However
// this process dies, the pipe closes and the shell kills the group. Linux's
// parent-death signal would reach the leader alone, and macOS has none.
// A system without a shell goes unguarded.
func (g *group) startGuard(folders []string) {
	// A dying process may still write, so the removal has a second try.
	const script = `read -r _; kill -s KILL -- "-$1"; shift; for dir; do rm -rf -- "$dir" || { sleep 1; rm -rf -- "$dir"; }; done`
	guard := exec.Command("/bin/sh", append([]string{"-c", script, "flowctl-guard", strconv.Itoa(g.leader)}, folders...)...)
	guard.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	guard.Dir = "/"
	// guard keeps our end of the pipe open until Wait.
	if _, err := guard.StdinPipe(); err == nil && guard.Start() == nil {
		g.guard = guard
	}
}

// terminate reports whether the request reached any process.
func (g *group) terminate() bool {
	g.others = descendantGroups(g.leader)
	return g.signal(syscall.SIGTERM)
}

func (g *group) kill() { g.signal(syscall.SIGKILL) }

func (g *group) release() {
	if g.guard != nil {
		_ = g.guard.Process.Kill()
		_ = g.guard.Wait()
	}
}

func (g *group) alive() bool {
	return g.signal(0) && !onlyZombies(g.ids())
}

func (g *group) ids() []int { return append([]int{g.leader}, g.others...) }

func (g *group) signal(sig syscall.Signal) (reached bool) {
	for _, id := range g.ids() {
		if syscall.Kill(-id, sig) == nil {
			reached = true
		}
	}
	return reached
}
