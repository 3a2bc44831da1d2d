package chrome

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/flowctl/flowctl/internal/engine/cdp"
)

// privateTemp makes an empty TMPDIR that is short enough to be used.
func privateTemp(t *testing.T) string {
	dir, err := os.MkdirTemp("/tmp", "t")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	t.Setenv("TMPDIR", dir)
	return dir
}

// processesUsing lists the running processes whose command line names dir.
func processesUsing(dir string) []string {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	var found []string
	for _, file := range files {
		if line, _ := os.ReadFile(file); bytes.Contains(line, []byte(dir)) {
			found = append(found, string(line))
		}
	}
	return found
}

func waitForNoProcess(t *testing.T, dir string) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); len(processesUsing(dir)) > 0; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still running: %q", processesUsing(dir))
		}
	}
}

func TestCloseLeavesNothing(t *testing.T) {
	url, temp := serve(t, titled("app")), privateTemp(t)
	for name, use := range map[string]func(browser){
		"at once": func(browser) {},
		"in use":  func(b browser) { b.open(url) },
		"frozen": func(b browser) {
			b.call("", "Browser.getVersion", object{})
			_ = syscall.Kill(-b.Pid(), syscall.SIGSTOP)
		},
	} {
		b := start(t, Options{})
		use(b)
		if err := b.Close(); err != nil {
			t.Error(err)
		}
		waitForNoProcess(t, b.Dir)
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Errorf("%s: left %v", name, left)
		}
	}
}

func TestKilledOwnerLeavesNoBrowserAndTheNextRunClearsUp(t *testing.T) {
	if os.Getenv("CHROME_TEST_OWNER") != "" {
		b := start(t, Options{})
		b.call("", "Browser.getVersion", object{})
		_ = syscall.Kill(-b.Pid(), syscall.SIGSTOP) // so that it cannot notice the closed pipe
		fmt.Println(b.Dir)
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	temp := privateTemp(t)
	live := start(t, Options{})
	foreign := write(t, filepath.Join(temp, "flowctl-browser-notes", "lock"), "")

	owner := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	owner.Env = append(os.Environ(), "CHROME_TEST_OWNER=1")
	_, _ = owner.StdinPipe()
	out, _ := owner.StdoutPipe()
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	var dead string
	if _, err := fmt.Fscan(out, &dead); err != nil || !strings.HasPrefix(dead, temp) || len(processesUsing(dead)) == 0 {
		t.Fatalf("no browser runs in %q: %v", dead, err)
	}
	_ = owner.Process.Kill()
	_ = owner.Wait()
	waitForNoProcess(t, dead)

	_ = start(t, Options{}).Close()
	for path, want := range map[string]bool{dead: false, live.Dir: true, foreign: true} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s exists: want %v, got %v", path, want, err)
		}
	}
}

func TestBrowserIsOutOfReachOfCtrlC(t *testing.T) {
	if group, err := syscall.Getpgid(start(t, Options{}).Pid()); err != nil || group == syscall.Getpgrp() {
		t.Errorf("the browser is in our process group %d: %v", group, err)
	}
}

func TestLongTempFolderDoesNotBreakTheSocket(t *testing.T) {
	temp := privateTemp(t)
	for _, length := range []int{longestParent, 120} {
		dir := temp + "/" + strings.Repeat("x", length-len(temp)-1)
		write(t, dir+"/file", "")
		t.Setenv("TMPDIR", dir)
		start(t, Options{}).call("", "Browser.getVersion", object{})
	}
}

func explainFirstCall(t *testing.T, b browser) error {
	t.Helper()
	err := b.Explain(b.Conn.Call(b.ctx, "", "Browser.getVersion", nil, nil))
	if !errors.Is(err, cdp.ErrClosed) {
		t.Errorf("the cause is lost in: %v", err)
	}
	return err
}

func TestExplainsAMissingDisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("XDG_SESSION_TYPE", "")
	wantError(t, explainFirstCall(t, start(t, Options{Headed: true})), "ended unexpectedly", "xvfb-run")
}

func TestExplainsAnEarlyDeath(t *testing.T) {
	for script, want := range map[string]string{
		"echo 'error while loading shared libraries: libnss3.so' >&2; exit 127": "libnss3.so\nA system library",
		"echo '[1:1:0101/1.2:FATAL:zygote.cc:1] No usable sandbox!'; exit 1":    "(exit status 1)\n  | No usable sandbox!\nChrome cannot set up its sandbox",
		"kill -9 $$": "out of memory",
		"exit 0":     "flowctl doctor",
	} {
		program := write(t, filepath.Join(t.TempDir(), "browser"), "#!/bin/sh\n"+script)
		wantError(t, explainFirstCall(t, start(t, Options{Path: program})), program, want)
	}
}
