// Package checkout names files as a CI service does: from the root of its checkout.
package checkout

import (
	"os"
	"path/filepath"
)

// GitLab returns the root of the checkout in a GitLab job, and nothing elsewhere.
func GitLab() string { return os.Getenv("CI_PROJECT_DIR") }

// Path returns file's path from root, with slashes. With no root, or outside it, file stays as it is.
func Path(root, file string) string {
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
