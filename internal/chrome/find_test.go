//go:build unix

package chrome

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// bareHost is a machine with no browser, whose only commands are in root/bin.
func bareHost(t *testing.T, system string) host {
	root := t.TempDir()
	t.Setenv("PATH", filepath.Join(root, "bin"))
	t.Setenv("HOME", filepath.Join(root, "home"))
	t.Setenv("PROGRAMFILES(X86)", filepath.Join(root, "programs"))
	t.Setenv(browserVariable, "")
	return host{os: system, arch: "amd64", root: root, cache: filepath.Join(root, "cache"), isRoot: true}
}

func TestFindsEachSystemsBrowsers(t *testing.T) {
	for program, system := range map[string]string{
		"bin/chromium":                "linux",
		"snap/bin/chromium":           "linux",
		"opt/microsoft/msedge/msedge": "linux",
		"cache/chrome-linux64/chrome": "linux",
		"Applications/Google Chrome.app/Contents/MacOS/Google Chrome": "darwin",
		"home/Applications/Chromium.app/Contents/MacOS/Chromium":      "darwin",
		"programs/Microsoft/Edge/Application/msedge.exe":              "windows",
		"cache/chrome-win64/chrome.exe":                               "windows",
	} {
		h := bareHost(t, system)
		_, err := h.find(false)
		wantError(t, err, "`flowctl install`")
		want := write(t, filepath.Join(h.root, program), "")
		if got, err := h.find(false); got != want {
			t.Errorf("%s: got %q, %v", program, got, err)
		}
		_, err = h.find(true)
		wantError(t, err, "`flowctl install shell`")
	}
}

func TestSnapStubCountsOnlyWithItsSnap(t *testing.T) {
	h := bareHost(t, "linux")
	stub := write(t, h.root+"/bin/chromium-browser", "#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n")
	if got, err := h.find(false); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %q, %v", got, err)
	}
	write(t, h.root+snapChromium, "")
	if got, err := h.find(false); got != stub {
		t.Errorf("got %q, %v", got, err)
	}
	s, err := newScratch(stub)
	if err != nil {
		t.Fatal(err)
	}
	if err := s.remove(); err != nil || filepath.Dir(s.dir) != h.root+"/home/snap/chromium/common" {
		t.Errorf("the snap's folder was %s: %v", s.dir, err)
	}
}

func TestNamedBrowser(t *testing.T) {
	h := bareHost(t, "linux")
	first, second := write(t, h.root+"/bin/first", ""), write(t, h.root+"/second", "")
	shell := write(t, h.root+"/bin/chromium-headless-shell", "")
	t.Chdir(h.root)
	t.Setenv(browserVariable, "first")
	for name, want := range map[string]string{"": first, "./second": second, "shell": shell} {
		if got, err := Find(name); got != want {
			t.Errorf("Find(%q) = %q, %v", name, got, err)
		}
	}
	t.Setenv(browserVariable, "missing")
	if err := os.Chmod(second, 0o644); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"": "(from FLOWCTL_BROWSER) is not a command", "./gone": "does not exist", "./bin": "is a folder", second: "is not executable"} {
		_, err := Find(name)
		wantError(t, err, want, "flowctl install")
	}
}
