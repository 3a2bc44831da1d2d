// Package chrome finds, installs and starts Chromium-family browsers.
package chrome

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/engine/proc"
	"github.com/flowctl/flowctl/internal/fileio"
)

const (
	browserVariable = "FLOWCTL_BROWSER"
	// shellName stands for the headless shell wherever a browser is named.
	shellName = "shell"
)

// ErrNotFound is wrapped by the errors of a search that found no browser.
var ErrNotFound = errors.New("no browser found")

// Find returns the absolute path of the browser to use: path, which may also be
// a command name or "shell"; if that is empty, what FLOWCTL_BROWSER names; or
// else an installed Chrome, Chromium or Edge, passing over those that are too old.
func Find(path string) (string, error) {
	origin := ""
	if path == "" {
		path, origin = os.Getenv(browserVariable), " (from "+browserVariable+")"
	}
	if path == "" || path == shellName {
		return thisHost().find(path == shellName)
	}

	found, err := proc.Resolve(path)
	if err != nil {
		return "", fmt.Errorf("%w: %q%s %w; name a Chrome, Chromium, Edge or Firefox program, or leave it out and run `flowctl install`",
			ErrNotFound, path, origin, err)
	}
	return found, nil
}

// IsShell tells by its name whether path is a headless shell, which cannot load
// extensions.
func IsShell(path string) bool {
	name := strings.ReplaceAll(strings.ToLower(filepath.Base(path)), "_", "-")
	return strings.Contains(name, "headless-shell")
}

// host is what finding and installing need to know of the machine.
type host struct {
	os, arch string
	root     string // prefix of the system's own folders; empty outside tests
	cache    string // where downloaded browsers live; empty if the user has no cache
	isRoot   bool
}

func thisHost() host {
	h := host{os: runtime.GOOS, arch: runtime.GOARCH, isRoot: os.Geteuid() == 0}
	if cache, err := os.UserCacheDir(); err == nil {
		h.cache = filepath.Join(cache, "flowctl", "browsers")
	}
	return h
}

func (h host) find(shell bool) (string, error) {
	// Asking for a version costs a process. With no choice, Identify does it for nothing.
	if paths := h.installed(shell); len(paths) == 1 {
		return paths[0], nil
	}
	return h.findRecent(context.Background(), shell)
}

// findRecent returns the best browser that is not too old.
func (h host) findRecent(ctx context.Context, shell bool) (string, error) {
	var tooOld error
	for _, path := range h.installed(shell) {
		err := h.checkInstalled(ctx, path)
		if err == nil {
			return path, ctx.Err()
		}
		tooOld = errors.Join(tooOld, err)
	}
	if tooOld != nil {
		return "", withUpdateAdvice(tooOld)
	}
	if shell {
		return "", fmt.Errorf("%w: Chromium's headless shell is not installed; run `flowctl install shell`", ErrNotFound)
	}
	return "", fmt.Errorf("%w: flowctl needs Chrome, Chromium or Edge; run `flowctl install`, or name one with --browser or %s",
		ErrNotFound, browserVariable)
}

// installed lists the browsers that are there, best first, each by only one of its names.
func (h host) installed(shell bool) []string {
	var paths []string
	for _, candidate := range h.candidates(shell) {
		path, err := proc.Resolve(candidate)
		if err == nil && !h.isEmptySnapStub(path) && !slices.ContainsFunc(paths, func(other string) bool { return installation(other) == installation(path) }) {
			paths = append(paths, path)
		}
	}
	return paths
}

// installation is the same for a browser's program and for the links and launchers that lead to it.
func installation(path string) string {
	if isSnap(path) {
		return snapChromium
	}
	program, _ := filepath.EvalSymlinks(unwrap(path))
	if folder := filepath.Dir(program); filepath.Base(folder) != "bin" {
		return folder
	}
	return program
}

// candidates lists commands and paths, best first.
func (h host) candidates(shell bool) []string {
	var list []string
	switch {
	case shell:
		list = []string{"chromium-headless-shell", "chrome-headless-shell"}
	case h.os == "darwin":
		home, _ := os.UserHomeDir()
		for _, app := range []string{"Google Chrome.app", "Chromium.app", "Microsoft Edge.app"} {
			list = append(list, filepath.Join(h.root+"/Applications", app), filepath.Join(home, "Applications", app))
		}
	case h.os == "windows":
		for _, program := range []string{"Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"} {
			for _, variable := range []string{"LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"} {
				if folder := os.Getenv(variable); folder != "" {
					list = append(list, filepath.Join(folder, program))
				}
			}
		}
	default:
		list = []string{
			"google-chrome-stable", "google-chrome", h.root + "/opt/google/chrome/chrome",
			"chromium", "chromium-browser", h.root + "/snap/bin/chromium",
			"microsoft-edge-stable", "microsoft-edge", h.root + "/opt/microsoft/msedge/msedge",
		}
	}
	if build, err := h.testingBuild(shell); err == nil {
		list = append(list, build.path())
	}
	return list
}

// isEmptySnapStub recognises Ubuntu's chromium-browser where the snap it stands
// for is missing, as in every container.
func (h host) isEmptySnapStub(path string) bool {
	if !strings.Contains(launcherScript(path), snapChromium) {
		return false
	}
	_, err := os.Stat(h.root + snapChromium)
	return err != nil
}

const snapChromium = "/snap/bin/chromium"

func isSnap(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil && filepath.Base(target) == "snap" {
		return true
	}
	return strings.HasPrefix(path, "/snap/bin/") || strings.Contains(launcherScript(path), snapChromium)
}

// launcherScript returns the start of path's text if it is a script.
func launcherScript(path string) string {
	text, _ := fileio.ReadAtMost(path, 16<<10) // What cannot be read is no script.
	if !strings.HasPrefix(string(text), "#!") {
		return ""
	}
	return string(text)
}

// unwrap returns the program behind Debian's launcher scripts, which run a dozen
// commands first and add the system's flags and extensions.
func unwrap(path string) string {
	script, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.Dir(script) != "/usr/bin" || launcherScript(script) == "" {
		return path
	}
	program := filepath.Join("/usr/lib/chromium", filepath.Base(script))
	if _, err := exec.LookPath(program); err != nil {
		return path
	}
	return program
}
