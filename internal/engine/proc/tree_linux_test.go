package proc

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

func running(pid int) bool {
	return slices.ContainsFunc(processTable(), func(p process) bool { return p.pid == pid && !p.zombie })
}

// startScript returns once the script has printed a process id.
func startScript(t *testing.T, script string) (*Tree, int) {
	t.Helper()
	tree, err := Start(Shell(script))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { tree.Stop(0) })
	var pid int
	eventually(t, "the script prints an id", func() bool {
		pid, err = strconv.Atoi(strings.TrimSpace(tree.Output()))
		return err == nil
	})
	return tree, pid
}

func TestStopEndsDescendants(t *testing.T) {
	for name, script := range map[string]string{
		"child":              `sleep 600 & echo $!; wait`,
		"orphan":             `sleep 600 & echo $!`,
		"deaf to SIGTERM":    `trap '' TERM; sleep 600 & echo $!; wait`,
		"in its own session": `setsid sh -c 'echo $$; exec sleep 600' & wait`,
	} {
		t.Run(name, func(t *testing.T) {
			tree, pid := startScript(t, script)
			if !tree.Alive() {
				t.Error("the tree counts as dead before Stop")
			}
			tree.Stop(50 * time.Millisecond)
			if running(pid) || tree.State() == nil {
				t.Errorf("process %d survived; the leader's state is %v", pid, tree.State())
			}
		})
	}
}

func TestStopLetsADescendantFinishAfterItsParentHasGone(t *testing.T) {
	t.Chdir(t.TempDir())
	tree, _ := startScript(t, `sh -c 'trap "sleep 0.1; : >saved; exit" TERM; echo $$; while :; do sleep 0.01; done' & wait`)
	tree.Stop(time.Minute)
	if _, err := os.Stat("saved"); err != nil {
		t.Error(err)
	}
}

func TestTreeDiesWithItsKilledOwner(t *testing.T) {
	if os.Getenv("PROC_TEST_OWNER") != "" {
		_, pid := startScript(t, `sleep 600 & echo $!; wait`)
		fmt.Println(pid)
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	owner := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	owner.Env = append(os.Environ(), "PROC_TEST_OWNER=1")
	_, _ = owner.StdinPipe()
	out, _ := owner.StdoutPipe()
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	var pid int
	if _, err := fmt.Fscan(bufio.NewReader(out), &pid); err != nil || !running(pid) {
		t.Errorf("process %d does not run: %v", pid, err)
	}
	_ = owner.Process.Kill()
	_ = owner.Wait()
	eventually(t, "the grandchild is gone", func() bool { return !running(pid) })
}

func TestOutputIsABoundedPlainTail(t *testing.T) {
	tree, err := Start(Shell(`yes noise | head -c 1000000; printf '\n\033[31mred\033[0m\a\r\n\nlast\n' >&2; exit 3`))
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Stop(0)
	<-tree.Exited()
	<-tree.drained
	if tree.Alive() {
		t.Error("the tree counts as alive after its last process ended")
	}
	output := tree.Output()
	if got := Excerpt(output, 2); got != "\n  | red\n  | last" || len(output) > tailBytes || tree.State().ExitCode() != 3 {
		t.Errorf("excerpt %q of %d bytes, %v", got, len(output), tree.State())
	}
}
