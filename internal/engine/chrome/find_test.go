//go:build unix

package chrome

import (
	"errors"
	"fmt"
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

func versioned(major int) string {
	return fmt.Sprintf("#!/bin/sh\necho warning: 10.0.0.1 >&2; echo Google Chrome %d.0.7000.1 beta", major)
}

func TestOldBrowsersArePassedOver(t *testing.T) {
	h := bareHost(t, "linux")
	write(t, h.root+"/bin/google-chrome", versioned(145))
	write(t, h.root+"/bin/chromium", versioned(99))
	_, err := h.find(false)
	wantError(t, err, "google-chrome is too old: it is version 145", "version 99", "needs 146", "`flowctl install`", "--browser shell")
	want := write(t, h.root+"/bin/microsoft-edge", versioned(146))
	if got, err := h.find(false); got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWindowsVersionsAreReadFromTheFolder(t *testing.T) {
	h := bareHost(t, "windows")
	chrome := write(t, h.root+"/programs/Google/Chrome/Application/chrome.exe", "")
	write(t, filepath.Dir(chrome)+"/99.0.4844.1/chrome.dll", "")
	cached := write(t, h.cache+"/chrome-win64/chrome.exe", "")
	write(t, h.cache+"/chrome-win64/145.0.7632.1.manifest", "")
	_, err := h.find(false)
	wantError(t, err, "version 99", cached+" is too old")
	write(t, filepath.Dir(chrome)+"/146.0.7680.1/chrome.dll", "")
	if got, err := h.find(false); got != chrome {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestLoneBrowserIsNotRunToBeFound(t *testing.T) {
	h := bareHost(t, "linux")
	const script = "#!/bin/sh\n: >\"$PATH/ran\""
	write(t, h.root+"/opt/google/chrome/chrome", script)
	write(t, h.root+"/bin/other", "")
	link := h.root + "/bin/google-chrome"
	if err := os.Symlink(write(t, h.root+"/opt/google/chrome/google-chrome", script), link); err != nil {
		t.Fatal(err)
	}
	got, err := h.find(false)
	if _, notRun := os.Stat(h.root + "/bin/ran"); got != link || notRun == nil {
		t.Errorf("got %q, %v; it ran: %v", got, err, notRun == nil)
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
	if err := s.Remove(); err != nil || filepath.Dir(s.Dir) != h.root+"/home/snap/chromium/common" {
		t.Errorf("the snap's folder was %s: %v", s.Dir, err)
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
