package schema

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// fileAccess is LoadOptions.AllowFile.
type fileAccess func(path string) error

func (allow fileAccess) refusal(path string) error {
	if allow == nil {
		return nil
	}
	return allow(path)
}

// resolve returns the absolute form of a path that is written at a node.
func resolve(at *yamldoc.Node, written string) string {
	if filepath.IsAbs(written) {
		return filepath.Clean(written)
	}
	return filepath.Join(at.File.Dir, written)
}

// check returns the absolute form of a path, and a problem unless it is a file that may be read.
func (allow fileAccess) check(at *yamldoc.Node, written string) (string, *Diagnostic) {
	absolute := resolve(at, written)
	if err := allow.refusal(absolute); err != nil {
		return absolute, new(at.Problem(fmt.Sprintf("cannot use %s: %v", written, err), ""))
	}
	info, err := os.Stat(absolute)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return absolute, new(at.Problem(fmt.Sprintf("there is no file %s", written), allow.missingFileFix(at, written)))
	case err != nil:
		return absolute, new(at.Problem(fmt.Sprintf("cannot read %s: %v", written, fileio.Cause(err)), ""))
	case !info.Mode().IsRegular():
		return absolute, new(at.Problem(written+" is a folder or a device, not a file", "name a file"))
	}
	return absolute, nil
}

// checkPath is check for what may be a folder too.
func (allow fileAccess) checkPath(at *yamldoc.Node, written string) (string, *Diagnostic) {
	absolute := resolve(at, written)
	if info, err := os.Stat(absolute); err == nil && info.IsDir() && allow.refusal(absolute) == nil {
		return absolute, nil
	}
	return allow.check(at, written)
}

func (allow fileAccess) missingFileFix(at *yamldoc.Node, written string) string {
	if filepath.Separator == '/' && strings.Contains(written, `\`) {
		return "separate folders with /, which works on every system"
	}
	folder := filepath.Dir(resolve(at, written))
	entries, _ := os.ReadDir(folder) // Without a listing there is just no suggestion.
	var siblings []string
	for _, entry := range entries {
		if allow.refusal(filepath.Join(folder, entry.Name())) == nil {
			siblings = append(siblings, entry.Name())
		}
	}
	if near := diag.Nearest(filepath.Base(written), siblings); near != "" {
		return fmt.Sprintf("did you mean %q?", path.Join(path.Dir(filepath.ToSlash(written)), near))
	}
	if at.File.Name == "" {
		return ""
	}
	return "check the path, which is relative to the folder of " + at.File.Name
}
