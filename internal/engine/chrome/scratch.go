package chrome

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

const (
	scratchPrefix = "flowctl-browser-"
	lockFile      = "lock"
	tempFolder    = "tmp"

	// Chrome aborts if its socket's path passes 104 bytes (108 on Linux).
	longestParent = 103 - len("/"+scratchPrefix+"4294967295/"+tempFolder+"/.org.chromium.Chromium.XXXXXX/SingletonSocket")
)

// scratch is a temporary folder whose owner holds a lock on a file in it. The
// system drops the lock when the owner dies, which tells a dead run's folder
// from a live one's even across containers, where process ids cannot.
type scratch struct {
	dir  string
	lock io.Closer
}

func newScratch(browser string) (*scratch, error) {
	if isSnap(browser) {
		// A snap sees neither the system's /tmp nor hidden folders in the home.
		home, err := os.UserHomeDir()
		if err != nil {
			return nil, err
		}
		parent := filepath.Join(home, "snap", "chromium", "common")
		if err := os.MkdirAll(parent, 0o700); err != nil {
			return nil, err
		}
		return newScratchIn(parent)
	}
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	if runtime.GOOS != "windows" && len(parent) > longestParent {
		parent = "/tmp"
	}
	return newScratchIn(parent)
}

func newScratchIn(parent string) (*scratch, error) {
	dir, err := os.MkdirTemp(parent, scratchPrefix)
	if err != nil {
		return nil, err
	}
	lock, err := createLock(filepath.Join(dir, lockFile))
	if err != nil {
		_ = os.RemoveAll(dir)
		return nil, err
	}
	return &scratch{dir: dir, lock: lock}, nil
}

// remove deletes the lock last, so that a removal cut short is finished by the
// next sweep. It tries again for a while, since a dying process may still write.
func (s *scratch) remove() error {
	var err error
	for pause := time.Millisecond; pause < 4*time.Second; pause *= 2 {
		if err = s.removeOnce(); err == nil {
			return nil
		}
		time.Sleep(pause)
	}
	_ = s.lock.Close()
	return fmt.Errorf("cannot remove the browser's folder: %w", err)
}

func (s *scratch) removeOnce() error {
	if err := s.empty(); err != nil {
		return err
	}
	_ = s.lock.Close()
	return os.RemoveAll(s.dir)
}

// empty deletes all but the lock.
func (s *scratch) empty() error {
	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		if entry.Name() == lockFile {
			continue
		}
		if err := os.RemoveAll(filepath.Join(s.dir, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// sweep removes the folders in parent that this user's dead runs left behind.
func sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		suffix, ok := strings.CutPrefix(entry.Name(), scratchPrefix)
		if !ok || suffix == "" || strings.Trim(suffix, "0123456789") != "" || !entry.IsDir() {
			continue
		}
		info, err := entry.Info()
		if err != nil || !isMine(info) {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
		lock, err := takeLock(filepath.Join(dir, lockFile))
		if err == nil {
			_ = (&scratch{dir: dir, lock: lock}).removeOnce()
			_ = lock.Close()
		} else if errors.Is(err, fs.ErrNotExist) && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(dir) // its run died before locking it, so it is empty
		}
	}
}
