//go:build unix

package scratch

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// createLock names the file only once it is locked, so no sweep finds it free.
func createLock(path string) (io.Closer, error) {
	file, err := os.OpenFile(path+".new", os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	// Where the file system has no locks, takeLock fails too and nothing is swept.
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if err := os.Rename(file.Name(), path); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// takeLock fails while the lock's creator lives.
func takeLock(path string) (io.Closer, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func isMine(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}
