//go:build unix

package chrome

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOtherProgramsAreNamed(t *testing.T) {
	for script, want := range map[string]string{
		"exec sleep 600 # not chrome":                                        "it does not answer",
		`[ "$1" = --version ] || sleep 600; echo Mozilla Firefox 140.1.0esr`: "| Mozilla Firefox 140.1.0esr",
		"echo unknown option; exit 2":                                        "it ended (exit status 2)",
		`echo 1.2.3; printf 'hello\0' >&4`:                                   "| 1.2.3",
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			b := start(t, Options{Path: write(t, filepath.Join(t.TempDir(), "chrome"), "#!/bin/sh\n"+script)})
			_, err := b.Identify(b.ctx)
			wantError(t, b.Explain(err), "is not Chrome, Chromium or Edge", want, "--browser shell")
		})
	}
}

func TestFirefoxIsNotStarted(t *testing.T) {
	program := write(t, filepath.Join(t.TempDir(), "firefox-esr"), "#!/bin/sh\n: >\"$0.ran\"")
	_, err := Start(t.Context(), Options{Path: program})
	wantError(t, err, "it is firefox", "--browser shell")
	if _, err := os.Stat(program + ".ran"); err == nil {
		t.Error("it ran")
	}
}

func TestBrowserBehindAScriptGetsTimeAndItsOwnRemedy(t *testing.T) {
	dir := t.TempDir()
	// It answers only the second question, which follows the one for its version.
	write(t, dir+"/inner", `#!/bin/bash
if [ "$1" = --version ]; then echo Chromium 146.0.7680.1; exit; fi
read -rd '' <&3; read -rd '' <&3; printf '{"id":2,"result":{"product":"Chrome/146.0.7680.1"}}\0' >&4; exec cat <&3`)
	b := start(t, Options{Path: write(t, dir+"/slow", "#!/bin/sh\nexec \"${0%/*}/inner\" \"$@\"")})
	if product, err := b.Identify(b.ctx); product != "Chrome/146.0.7680.1" {
		t.Errorf("got %q, %v", product, err)
	}
	b = start(t, Options{Path: write(t, dir+"/broken", "#!/bin/sh\necho error while loading shared libraries; exit 127")})
	_, err := b.Identify(b.ctx)
	wantError(t, b.Explain(err), "A system library")
}
