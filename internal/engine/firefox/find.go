// Package firefox finds, installs and starts a stock Firefox.
package firefox

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/flowctl/flowctl/internal/engine/proc"
	"github.com/flowctl/flowctl/internal/fileio"
)

// Name stands for the installed Firefox wherever a browser is named.
const Name = "firefox"

const snap = "/snap/bin/firefox"

var (
	errNotInstalled = errors.New("no browser found: Firefox is not installed; run `flowctl install firefox`")
	programName     = regexp.MustCompile(`(?i)^firefox`)
)

func named(path string) string { return cmp.Or(path, os.Getenv("FLOWCTL_BROWSER")) }

// IsMeant tells by its name, or that of a link's target, whether a browser is Firefox. An empty path stands for FLOWCTL_BROWSER.
func IsMeant(path string) bool {
	if path = named(path); path == "" {
		return false
	}
	program, _ := proc.Resolve(path)
	target, _ := filepath.EvalSymlinks(program)
	return programName.MatchString(filepath.Base(path)) || programName.MatchString(filepath.Base(target))
}

// Find returns the absolute path of the Firefox that a path, a command or Name stands for.
func Find(path string) (string, error) {
	if path = named(path); path != Name {
		if filepath.Ext(filepath.Clean(path)) == ".app" {
			path = filepath.Join(path, "Contents", "MacOS", Name)
		}
		found, err := proc.Resolve(path)
		if err != nil {
			return "", fmt.Errorf("no browser found: %q %w; name a Firefox program, or write firefox for the installed one", path, err)
		}
		return found, nil
	}
	for _, candidate := range candidates() {
		// Ubuntu's command is a stub where the snap that it stands for is missing, as in every container.
		if found, err := proc.Resolve(candidate); err == nil && (!isSnap(found) || exists(snap)) {
			return found, nil
		}
	}
	return "", errNotInstalled
}

func candidates() []string {
	switch runtime.GOOS {
	case "darwin":
		home, _ := os.UserHomeDir()
		const program = "/Applications/Firefox.app/Contents/MacOS/firefox"
		return []string{program, home + program, Name}
	case "windows":
		const program = "Mozilla Firefox/firefox.exe"
		return []string{filepath.Join(os.Getenv("PROGRAMFILES"), program), filepath.Join(os.Getenv("LOCALAPPDATA"), program), Name}
	}
	return []string{Name, "firefox-esr", snap}
}

func isSnap(path string) bool {
	start, _ := fileio.ReadAtMost(path, 16<<10) // What cannot be read is no script.
	return path == snap || strings.HasPrefix(string(start), "#!") && strings.Contains(string(start), snap)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
