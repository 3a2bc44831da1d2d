package chrome

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/engine/proc"
)

// minimumVersion is the first whose Extensions.loadUnpacked takes enableInIncognito, without which the
// extension cannot reach isolated contexts. The headless shell loads no extension.
const minimumVersion = 146

const (
	// OtherBrowser is the remedy for a browser that flowctl cannot drive.
	OtherBrowser = "Run `flowctl install shell` and pass --browser shell, or name another browser with --browser."

	versionTimeout = 10 * time.Second
)

// chromiumVersion matches "Chrome/146.0.7680.1" and "Microsoft Edge 146.0.3856.2". Firefox's has fewer parts.
var chromiumVersion = regexp.MustCompile(`(?m)^[A-Za-z /]*(\d+)(?:\.\d+){3}\b`)

// majorVersion returns 0 if text holds no version of Chromium's form.
func majorVersion(text string) int {
	match := chromiumVersion.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	major, _ := strconv.Atoi(match[1])
	return major
}

// checkVersion lets an unknown version pass: starting the browser tells more.
func checkVersion(path, version string) error {
	if major := majorVersion(version); major != 0 && major < minimumVersion && !IsShell(path) {
		return fmt.Errorf("the browser %s is too old: it is version %d, and flowctl needs %d or later", path, major, minimumVersion)
	}
	return nil
}

func withUpdateAdvice(tooOld error) error {
	return fmt.Errorf("%w\nUpdate it, or run `flowctl install` for a newer one, which is used when no browser is named. "+
		"Or run `flowctl install shell` and pass --browser shell", tooOld)
}

// checkInstalled is checkVersion for a browser that is not running.
func (h host) checkInstalled(ctx context.Context, path string) error {
	if IsShell(path) {
		return nil
	}
	return checkVersion(path, h.askVersion(ctx, path, versionTimeout))
}

// askVersion returns what a program says of its version, which may be anything.
func (h host) askVersion(ctx context.Context, path string, limit time.Duration) string {
	if h.os == "windows" {
		return versionBeside(path) // --version would open a window
	}
	tree, err := proc.Start(exec.Command(unwrap(path), "--version"))
	if err != nil {
		return ""
	}
	defer tree.Stop(0)
	select {
	case <-tree.Exited():
	case <-time.After(limit):
	case <-ctx.Done():
	}
	return tree.Output()
}

// versionBeside reads the name of the folder, or of the manifest, that Windows builds keep beside the
// program. An update leaves the old one there for a while.
func versionBeside(program string) string {
	entries, _ := os.ReadDir(filepath.Dir(program))
	versions := []string{""}
	for _, entry := range entries {
		if name := strings.TrimSuffix(entry.Name(), ".manifest"); majorVersion(name) != 0 {
			versions = append(versions, name)
		}
	}
	return slices.MaxFunc(versions, func(a, b string) int { return majorVersion(a) - majorVersion(b) })
}
