//go:build unix

package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/flowctl/flowctl/internal/engine/chrome"
)

func script(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program")
	// A child that another test forks meanwhile would hold the file open, and it could not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+text), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantRemedy(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "--browser shell") {
		t.Errorf("want %q and the remedy in: %v", want, err)
	}
}

func TestUnfitProgramIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"exit 0":        "is not Chrome, Chromium or Edge: it ended (exit status 0)",
		"true chromium": "ended unexpectedly (exit status 0)",
		`head -c 1 <&3; printf '{"id":1,"result":{"product":"Chrome/146.0.7680.1"}}\0' >&4; exit 5`:       "ended unexpectedly (exit status 5)",
		`head -c 1 <&3; printf '{"id":1,"result":{"product":"Chrome/145.0.7632.1"}}\0' >&4; exec cat <&3`: "is too old: it is version 145",
	} {
		_, err := Launch(t.Context(), Options{Path: script(t, text)})
		wantRemedy(t, err, want)
	}
}

// The policy sets a preference, which a profile can hold too.
func TestPolicyAgainstTheDebuggerIsNamed(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	t.Setenv("FLOWCTL_BROWSER", "") // The headless shell knows no policies.
	full, err := chrome.Find("")
	if err != nil {
		t.Fatal(err)
	}
	b, err := Launch(t.Context(), Options{Path: script(t, fmt.Sprintf(`
for arg; do case $arg in --user-data-dir=*) echo '{"devtools":{"availability":2}}' >"${arg#*=}/Default/Preferences";; esac; done
exec %q "$@"`, full))})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.Close() })
	_, err = b.Open(t.Context())
	wantRemedy(t, err, "refuses the debugger")
}
