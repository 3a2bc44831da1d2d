package fileio

import (
	"os"
	"path/filepath"
)

// GitLabCheckout returns the root of the checkout in a GitLabCheckout job, and nothing elsewhere.
func GitLabCheckout() string { return os.Getenv("CI_PROJECT_DIR") }

// InCheckout returns file's path from root, with slashes. With no root, or outside it, file stays as it is.
func InCheckout(root, file string) string {
	if root == "" {
		return file
	}
	relative, err := filepath.Rel(resolve(root), resolve(filepath.FromSlash(file)))
	if err != nil || !filepath.IsLocal(relative) {
		return file
	}
	return filepath.ToSlash(relative)
}

// resolve follows links as far as the path exists: the files of a merged result may be on another machine.
func resolve(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}
