package fileio

import (
	"os"
	"path/filepath"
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
