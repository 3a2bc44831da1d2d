package chrome

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const packageTimeout = 30 * time.Minute

// packageManager holds the commands that install something on one system.
type packageManager struct {
	install []string
	// refresh fetches the package lists, which container images ship without.
	refresh []string
	// refreshFirst is for an update: by old lists, the installed package is the newest.
	refreshFirst bool
	// isOnlyWay tells that Chrome for Testing cannot run on this system.
	isOnlyWay bool
}

func apt(verb string, packages ...string) packageManager {
	// The lock is often held by unattended upgrades on a machine that has just booted.
	command := []string{"apt-get", verb, "-y", "-q", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=120"}
	return packageManager{install: append(command, packages...), refresh: []string{"apt-get", "update", "-q"}}
}

// packageManager knows the systems that have a real Chromium package. Ubuntu's
// is a stub for a snap, which cannot be installed in a container.
func (in installer) packageManager() (packageManager, bool) {
	name := "chromium"
	if in.Shell {
		name = "chromium-headless-shell"
	}
	family := in.distributions()
	switch {
	case slices.Contains(family, "debian") && !slices.Contains(family, "ubuntu"):
		return apt("install", name, "fonts-liberation"), true
	case slices.Contains(family, "alpine"):
		return packageManager{install: []string{"apk", "add", "--upgrade", "--no-cache", name, "font-liberation"}, isOnlyWay: true}, true
	case len(family) > 0 && family[0] == "fedora" && !in.Shell:
		return packageManager{install: []string{"dnf", "install", "-y", name}}, true
	}
	return packageManager{}, false
}

// distributions names the Linux distribution, then those it derives from.
func (h host) distributions() []string {
	if h.os != "linux" {
		return nil
	}
	text, _ := os.ReadFile(h.root + "/etc/os-release")
	values := map[string]string{}
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		values[key] = strings.Trim(value, `"'`)
	}
	return strings.Fields(values["ID"] + " " + values["ID_LIKE"])
}

func (in installer) installPackages(ctx context.Context, manager packageManager) error {
	if _, err := exec.LookPath("sudo"); err != nil && !in.isRoot {
		return fmt.Errorf("installing packages takes root and there is no sudo; as root, run `%s`", strings.Join(manager.install, " "))
	}
	ctx, cancel := context.WithTimeout(ctx, packageTimeout)
	defer cancel()
	if !manager.refreshFirst || manager.refresh == nil {
		if err := in.runAsRoot(ctx, manager.install); err == nil || manager.refresh == nil || ctx.Err() != nil {
			return err
		}
	}
	in.sayf("The package lists may be missing or old.")
	// One broken source fails the refresh, though the others were fetched.
	_ = in.runAsRoot(ctx, manager.refresh)
	return in.runAsRoot(ctx, manager.install)
}

// runAsRoot stays in the terminal's foreground, where sudo can ask for a password.
func (in installer) runAsRoot(ctx context.Context, command []string) error {
	const noQuestions = "DEBIAN_FRONTEND=noninteractive"
	if !in.isRoot {
		command = append([]string{"sudo", "env", noQuestions}, command...)
	}
	line := strings.Join(command, " ")
	in.sayf("Running %s", line)
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = append(os.Environ(), noQuestions)
	cmd.Stdout, cmd.Stderr = in.Out, in.Out
	// Killed outright, a package manager leaves its database half written.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 30 * time.Second
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("`%s` failed: %w", line, err)
	}
	return nil
}
