// Package axe finds and installs axe-core, which flowctl does not ship.
package axe

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
)

const (
	// Version is the one that Install gets. A test holds it and its checksum to package-lock.json.
	Version   = "4.14.1"
	integrity = "sha512-FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ=="

	script   = "axe.min.js"
	maxBytes = 16 << 20
)

// Source returns the script at the configured path, which may be its folder. Without one it looks in
// the node_modules of dir and the folders above it, and then where Install puts it.
func Source(configured, dir string) (string, *diag.Diagnostic) {
	path := configured
	if path == "" {
		if path = find(dir); path == "" {
			return "", &diag.Diagnostic{Message: "accessible needs axe-core, which is not installed", Fix: "run `flowctl install axe`, or `npm install --save-dev axe-core`"}
		}
	} else if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, script)
	}
	source, err := fileio.ReadAtMost(path, maxBytes+1)
	switch {
	case err != nil:
	case len(source) > maxBytes:
		err = errors.New("it is larger than the limit of 16 MiB")
	case !bytes.Contains(source, []byte("runPartial")):
		err = errors.New("it is not axe-core 4.3 or later")
	default:
		return string(source), nil
	}
	return "", &diag.Diagnostic{
		Message: fmt.Sprintf("cannot use %s as axe-core: %v", fileio.Shown(path), fileio.Cause(err)),
		Fix:     "set axe in flowctl.yaml to an " + script + "; `flowctl install axe` gets one, and prints its path",
	}
}

func find(dir string) string {
	dir, _ = filepath.Abs(dir) // Without a working folder only the cache is left.
	for below := ""; dir != below; below, dir = dir, filepath.Dir(dir) {
		if path := filepath.Join(dir, "node_modules", "axe-core", script); exists(path) {
			return path
		}
	}
	if path, err := cachePath(); err == nil && exists(path) {
		return path
	}
	return ""
}

func exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func cachePath() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "flowctl", "axe-core-"+Version, script), err
}
