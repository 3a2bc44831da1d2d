package proc

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Resolve returns the absolute path of a program, a command or a macOS bundle. Its error follows the name in a sentence.
func Resolve(path string) (string, error) {
	if bundle := filepath.Clean(path); filepath.Ext(bundle) == ".app" {
		path = filepath.Join(bundle, "Contents", "MacOS", strings.TrimSuffix(filepath.Base(bundle), ".app"))
	}
	found, err := exec.LookPath(path)
	if err == nil {
		return filepath.Abs(found)
	}
	info, statErr := os.Stat(path)
	switch {
	case statErr == nil && info.IsDir():
		return "", errors.New("is a folder")
	case filepath.Base(path) == path:
		return "", errors.New("is not a command on the PATH")
	case errors.Is(statErr, fs.ErrNotExist):
		return "", errors.New("does not exist")
	default:
		return "", errors.New("is not executable")
	}
}
