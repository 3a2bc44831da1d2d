// Package scratch makes the temporary folders of browsers, and clears up those that killed runs left behind.
package scratch

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	prefix   = "flowctl-browser-"
	lockFile = "lock"

	// LongestName is the most bytes that a Folder's own name has.
	LongestName = len(prefix + "4294967295")
)

// Folder is a temporary folder whose owner holds a lock on a file in it. The
// system drops the lock when the owner dies, which tells a dead run's folder
// from a live one's even across containers, where process ids cannot.
type Folder struct {
	// Dir holds "lock". Other names are the owner's.
	Dir  string
	lock io.Closer
}

// SnapParent returns where the folders of a snap go. It sees neither the system's /tmp nor hidden folders in the home.
func SnapParent(snap string) (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	parent := filepath.Join(home, "snap", snap, "common")
	return parent, os.MkdirAll(parent, 0o700)
}

// New makes a folder in parent.
func New(parent string) (*Folder, error) {
	dir, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return nil, err
	}
	lock, err := createLock(filepath.Join(dir, lockFile))
	if err != nil {
		_ = os.RemoveAll(dir)
		return nil, err
	}
	return &Folder{Dir: dir, lock: lock}, nil
}

// Remove deletes the lock last, so that a removal cut short is finished by the
// next sweep. It tries again for a while, since a dying process may still write.
func (s *Folder) Remove() error {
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

func (s *Folder) removeOnce() error {
	if err := s.Empty(); err != nil {
		return err
	}
	_ = s.lock.Close()
	return os.RemoveAll(s.Dir)
}

// Empty deletes all but the lock.
func (s *Folder) Empty() error {
	entries, _ := os.ReadDir(s.Dir)
	for _, entry := range entries {
		if entry.Name() == lockFile {
			continue
		}
		if err := os.RemoveAll(filepath.Join(s.Dir, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// Sweep removes the folders in parent that this user's dead runs left behind.
func Sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		suffix, ok := strings.CutPrefix(entry.Name(), prefix)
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
			_ = (&Folder{Dir: dir, lock: lock}).removeOnce()
			_ = lock.Close()
		} else if errors.Is(err, fs.ErrNotExist) && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(dir) // its run died before locking it, so it is empty
		}
	}
}
