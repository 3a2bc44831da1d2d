// Package extension holds flowctl's Chrome extension.
package extension

import (
	"embed"
	"io/fs"
)

//go:embed manifest.json flowrun.js page worker
var files embed.FS

// Files returns the extension as Chrome loads it unpacked.
func Files() fs.FS { return files }
