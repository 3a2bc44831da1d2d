package fileio

import (
	"cmp"
	"mime"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// GitLabCheckout returns the root of the checkout in a GitLab job, and nothing elsewhere.
func GitLabCheckout() string { return os.Getenv("CI_PROJECT_DIR") }

// InCheckout returns file's path from root, with slashes. With no root, or outside it, file stays as it is.
func InCheckout(root, file string) string {
	if root == "" {
		return file
	}
	relative, err := filepath.Rel(RealPath(root), RealPath(filepath.FromSlash(file)))
	if err != nil || !filepath.IsLocal(relative) {
		return file
	}
	return filepath.ToSlash(relative)
}

// RealPath returns an absolute path with its links followed, as far as it exists: the files of a
// merged result may be on another machine.
func RealPath(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealPath(parent), filepath.Base(path))
	}
	return path
}

// DisplayName returns a path as users are shown it: slash-separated and, unless it lies in another tree,
// relative to the working directory.
func DisplayName(absolute, workingDir string) string {
	relative, err := filepath.Rel(workingDir, absolute)
	if err != nil || strings.HasPrefix(filepath.ToSlash(relative), "../../../") {
		return filepath.ToSlash(absolute)
	}
	return filepath.ToSlash(relative)
}

// Shown is DisplayName from the working directory.
func Shown(path string) string {
	dir, _ := os.Getwd() // Without it the path is shown whole.
	return DisplayName(path, dir)
}

// Stem returns a file's name without its folder and its extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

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

// IsWholeURL reports whether a browser can open an address without a base URL.
func IsWholeURL(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "file" || u.Host != "" && (u.Scheme == "http" || u.Scheme == "https"))
}

// textTypes are those that a system's own table may lack or, as Windows does for CSV, get wrong.
var textTypes = map[string]string{".txt": "text/plain", ".csv": "text/csv", ".md": "text/markdown"}

// MediaType returns the Content-Type that goes with a file's name.
func MediaType(name string) string {
	extension := strings.ToLower(filepath.Ext(name))
	if known, ok := textTypes[extension]; ok {
		return known + "; charset=utf-8"
	}
	return cmp.Or(mime.TypeByExtension(extension), "application/octet-stream")
}
