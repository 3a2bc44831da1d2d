package chrome

import (
	"os"
	"path/filepath"
)

// refuseAppLinks returns the PATH that keeps a Linux browser from offering to open another app, as for a
// redirect to myapp://. That dialog takes all mouse input from the tab, and nothing can dismiss it.
// A browser drops such a link unasked if xdg-settings names the browser itself as the app.
func refuseAppLinks(dir string) (string, error) {
	tools := filepath.Join(dir, "bin")
	if err := os.Mkdir(tools, 0o700); err != nil {
		return "", err
	}
	err := os.WriteFile(filepath.Join(tools, "xdg-settings"), []byte("#!/bin/sh\necho yes\n"), 0o700) //nolint:gosec // It is a program.
	return "PATH=" + tools + string(os.PathListSeparator) + os.Getenv("PATH"), err
}
