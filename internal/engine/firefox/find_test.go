//go:build unix

package firefox

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// onPath makes programs, given as name and content, the only ones on the PATH.
func onPath(t *testing.T, programs ...string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	t.Setenv("PATH", dir)
	t.Setenv("FLOWCTL_BROWSER", "")
	for i := 0; i < len(programs); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, programs[i]), []byte("#!/bin/sh\n"+programs[i+1]), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestFirefoxIsKnownByItsName(t *testing.T) {
	dir := onPath(t, "firefox-esr", "", "chromium", "")
	if err := os.Symlink("firefox-esr", filepath.Join(dir, "www-browser")); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{
		"firefox": true, "www-browser": true, "/Applications/Firefox Nightly.app": true, "missing/firefox.exe": true,
		"": false, "shell": false, "chromium": false, "/opt/firefox/chrome": false,
	} {
		if IsMeant(path) != want {
			t.Errorf("%q is taken for Firefox: %t", path, !want)
		}
	}
	t.Setenv("FLOWCTL_BROWSER", "firefox")
	if !IsMeant("") || IsMeant("chromium") {
		t.Error("FLOWCTL_BROWSER must count only where no browser is named")
	}
}

func TestFindPassesOverTheStubOfAMissingSnap(t *testing.T) {
	if runtime.GOOS != "linux" || exists(snap) {
		t.Skip("the system's own Firefox would be found")
	}
	dir := onPath(t, "firefox", "exec "+snap, "firefox-esr", "")
	if found, err := Find(Name); found != filepath.Join(dir, "firefox-esr") {
		t.Errorf("found %q, %v", found, err)
	}
	onPath(t, "firefox", "exec "+snap)
	if _, err := Find(Name); !errors.Is(err, errNotInstalled) {
		t.Errorf("got %v", err)
	}
}

func TestThePackageDependsOnTheSystem(t *testing.T) {
	for family, want := range map[string]bool{"debian": true, "alpine": true, "fedora": true, "ubuntu debian": false, "": false} {
		if _, known := packageOrder(strings.Fields(family)); known != want {
			t.Errorf("%q has a package: %t", family, known)
		}
	}
}

func TestAnOldFirefoxIsRefused(t *testing.T) {
	for version, old := range map[string]bool{"140.3.1": true, "": true, "153.0": false, "160.0a1": false} {
		if err := checkVersion("firefox", version); (err != nil) != old {
			t.Errorf("version %q: %v", version, err)
		}
	}
}

func TestAFirefoxThatDoesNotStartIsExplained(t *testing.T) {
	onPath(t, "firefox", "echo 'Error: no DISPLAY environment variable specified' >&2; exit 1")
	for _, arg := range []string{"-P", "--profile=mine", "--remote-debugging-port"} {
		if _, err := Start(Options{Path: Name, Args: []string{arg}}); err == nil || !strings.Contains(err.Error(), arg) {
			t.Errorf("%s: %v", arg, err)
		}
	}
	p, err := Start(Options{Path: Name, Args: []string{"--private-window"}})
	if err != nil {
		t.Fatal(err)
	}
	if _, err = p.Connect(t.Context()); err == nil || !strings.Contains(p.Explain(err).Error(), "xvfb-run") {
		t.Errorf("got %v", p.Explain(err))
	}
	if err := p.Close(); err != nil || exists(p.Dir) {
		t.Errorf("the folder is left: %v", err)
	}
}
