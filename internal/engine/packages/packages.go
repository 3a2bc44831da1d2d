// Package packages installs with the package manager of a Linux system.
package packages

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

const timeout = 30 * time.Minute

// Order holds the commands that install something on one system.
type Order struct {
	install []string
	// refresh fetches the package lists, which container images ship without.
	refresh []string
	// RefreshFirst is for an update: by old lists, the installed package is the newest.
	RefreshFirst bool
}

// Apt runs a command of apt-get.
func Apt(verb string, packages ...string) Order {
	// The lock is often held by unattended upgrades on a machine that has just booted.
	command := []string{"apt-get", verb, "-y", "-q", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=120"}
	return Order{install: append(command, packages...), refresh: []string{"apt-get", "update", "-q"}}
}

// Apk installs or upgrades Alpine's packages.
func Apk(names ...string) Order {
	return Order{install: append([]string{"apk", "add", "--upgrade", "--no-cache"}, names...)}
}

// Dnf installs Fedora's packages.
func Dnf(names ...string) Order {
	return Order{install: append([]string{"dnf", "install", "-y"}, names...)}
}

// Distributions names the Linux distribution below root, then those it derives from. Other systems have none.
func Distributions(root string) []string {
	text, _ := os.ReadFile(root + "/etc/os-release")
	values := map[string]string{}
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		values[key] = strings.Trim(value, `"'`)
	}
	return strings.Fields(values["ID"] + " " + values["ID_LIKE"])
}

// Installer runs orders.
type Installer struct {
	IsRoot bool
	// Out gets progress and the package manager's output.
	Out io.Writer
}

// Install uses sudo unless it is root.
func (in Installer) Install(ctx context.Context, order Order) error {
	if _, err := exec.LookPath("sudo"); err != nil && !in.IsRoot {
		return fmt.Errorf("installing packages takes root and there is no sudo; as root, run `%s`", strings.Join(order.install, " "))
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if !order.RefreshFirst || order.refresh == nil {
		if err := in.runAsRoot(ctx, order.install); err == nil || order.refresh == nil || ctx.Err() != nil {
			return err
		}
	}
	_, _ = fmt.Fprintln(in.Out, "The package lists may be missing or old.")
	// One broken source fails the refresh, though the others were fetched.
	_ = in.runAsRoot(ctx, order.refresh)
	return in.runAsRoot(ctx, order.install)
}

// runAsRoot stays in the terminal's foreground, where sudo can ask for a password.
func (in Installer) runAsRoot(ctx context.Context, command []string) error {
	const noQuestions = "DEBIAN_FRONTEND=noninteractive"
	if !in.IsRoot {
		command = append([]string{"sudo", "env", noQuestions}, command...)
	}
	line := strings.Join(command, " ")
	_, _ = fmt.Fprintln(in.Out, "Running", line)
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
