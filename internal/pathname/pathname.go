// Package pathname judges and tidies the paths and URLs that people type.
package pathname

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/flowctl/flowctl/internal/secret"
)

// Real returns one name for all the ways to spell a path, as far as it can.
func Real(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// Nearby makes a path inside the working directory relative, which is how CI systems want attachments.
func Nearby(path string) string {
	dir, err := os.Getwd()
	if err != nil {
		return path
	}
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

// PassedOver reports whether a search for flows leaves out a file or folder of this name.
func PassedOver(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

func IsGlob(path string) bool { return strings.ContainsAny(path, "*?[{") }

func IsYAML(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".yaml" || extension == ".yml"
}

// Cause strips the system call and the path from a file error. Unlike fileio.Cause, it keeps the system's words for a missing file.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// IsWholeURL reports whether a browser can open an address without a base URL.
func IsWholeURL(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "file" || u.Host != "" && (u.Scheme == "http" || u.Scheme == "https"))
}

var userInfo = regexp.MustCompile(`(^|//|=)[^/\s=:]*:[^/\s]*@`)

// HideUserInfo hides the user and password of a URL.
func HideUserInfo(text string) string {
	return userInfo.ReplaceAllString(text, "${1}"+secret.Placeholder+"@")
}
