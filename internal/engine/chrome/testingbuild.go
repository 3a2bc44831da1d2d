package chrome

import (
	"errors"
	"fmt"
	"path/filepath"
)

// testingBuild is one of Chrome for Testing's downloads, and its place in the cache.
type testingBuild struct {
	product  string // as the index names it
	platform string
	dir      string // named as the archive's top folder
	program  string // relative to dir
}

func (b testingBuild) path() string { return filepath.Join(b.dir, b.program) }

var testingPlatforms = map[string]string{
	"linux/amd64":   "linux64",
	"linux/arm64":   "linux-arm64",
	"darwin/amd64":  "mac-x64",
	"darwin/arm64":  "mac-arm64",
	"windows/386":   "win32",
	"windows/amd64": "win64",
	"windows/arm64": "win64", // emulated
}

func (h host) testingBuild(shell bool) (testingBuild, error) {
	b := testingBuild{product: "chrome", program: "chrome", platform: testingPlatforms[h.os+"/"+h.arch]}
	switch {
	case b.platform == "":
		return b, fmt.Errorf("there is no Chrome for Testing for %s/%s; install Chromium with the system's package manager", h.os, h.arch)
	case h.cache == "":
		return b, errors.New("there is no user cache folder to install into; set HOME")
	case shell:
		b.product, b.program = "chrome-headless-shell", "chrome-headless-shell"
	case h.os == "darwin":
		b.program = "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing"
	}
	if h.os == "windows" {
		b.program += ".exe"
	}
	b.dir = filepath.Join(h.cache, b.product+"-"+b.platform)
	return b, nil
}
