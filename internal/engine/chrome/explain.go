package chrome

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/engine/cdp"
	"github.com/flowctl/flowctl/internal/engine/proc"
	"github.com/flowctl/flowctl/internal/wait"
)

// Explain turns an error met while talking to the browser into a plain message:
// how the browser ended, the end of its output and the remedy. While the
// browser is well, and after Close, it returns err as it is. The result wraps err.
func (p *Process) Explain(err error) error {
	if _, done := errors.AsType[*explained](err); done || err == nil || p.closed.Load() || errors.Is(err, context.Canceled) {
		return err
	}
	select {
	case <-p.Conn.Done():
		wait.Sleep(p.tree.Exited(), time.Second) // the pipe closes a moment before the exit can be seen
	default:
	}
	var what string
	switch state := p.tree.State(); {
	case state != nil:
		what = fmt.Sprintf("ended unexpectedly (%s)", state)
	case errors.Is(err, cdp.ErrClosed):
		what = "closed its debugging pipe"
	case errors.Is(err, context.DeadlineExceeded):
		what = fmt.Sprintf("did not answer in time (%v)", err)
	default:
		return err
	}
	output := p.tree.Output()
	message := "the browser " + p.Path + " " + what + proc.Excerpt(withoutNoise(output), 8)
	if advice := remedy(output, p.tree.State()); advice != "" {
		message += "\n" + advice
	}
	return &explained{message, err}
}

type explained struct {
	message string
	cause   error
}

func (e *explained) Error() string { return e.message }
func (e *explained) Unwrap() error { return e.cause }

var (
	// A healthy browser complains wherever there is no desktop, and the shell
	// logs pages' consoles. Those and stack dumps would push the cause out of view.
	noise     = regexp.MustCompile(`(?m)^(.*(ERROR:dbus/|/cpufreq/|Floss manager|drmGetDevices2|:INFO:CONSOLE).*|#\d+ 0x.*|\s+\w{2,3}: [0-9a-f]{16}.*|\[end of stack trace\])$`)
	logPrefix = regexp.MustCompile(`(?m)^\[[\d:/.]+:[A-Z]+:[^\]]*\] `)
)

func withoutNoise(output string) string {
	return logPrefix.ReplaceAllString(noise.ReplaceAllString(output, ""), "")
}

var remedies = []struct {
	signs  []string
	advice string
}{
	{
		[]string{"No usable sandbox", "SUID sandbox helper", "Failed to move to new namespace"},
		"Chrome cannot set up its sandbox here. On Ubuntu 23.10 and later, AppArmor denies it to downloaded builds: install Google Chrome's own package, " +
			"or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. In a container, and only for pages you trust, pass --browser-arg=--no-sandbox.",
	},
	{
		[]string{"Missing X server", "cannot open display", "Failed to connect to Wayland", "The platform failed to initialize"},
		"There is no display for a window. Run under `xvfb-run`, or without --headed if you gave it.",
	},
	{
		[]string{"error while loading shared libraries", "Library not loaded"},
		"A system library that the browser needs is missing. Install the package that has it (`ldd` on the browser lists them all), " +
			"or install Chromium or Chrome with the system's package manager.",
	},
	{
		[]string{"requires the chromium snap", "snap-confine", "is not a snap cgroup"},
		"This Chromium is a snap, which cannot run here. Install Google Chrome, or name another browser with --browser.",
	},
	{
		[]string{"remote debugging is disallowed"},
		"A policy on this machine (RemoteDebuggingAllowed) forbids automation. " + OtherBrowser,
	},
	{
		[]string{"No space left on device"},
		"The disk is full. Free some space, or point TMPDIR at another disk.",
	},
}

func remedy(output string, state *os.ProcessState) string {
	for _, r := range remedies {
		if slices.ContainsFunc(r.signs, func(sign string) bool { return strings.Contains(output, sign) }) {
			return r.advice
		}
	}
	switch {
	case state == nil:
		return ""
	case state.String() == "signal: killed":
		return "If nobody killed it, the system ran out of memory: try fewer --workers."
	case state.Exited():
		return "Unless it was closed by hand, check that it is Chrome, Chromium or Edge: `flowctl doctor` tests it. " + OtherBrowser
	}
	return ""
}
