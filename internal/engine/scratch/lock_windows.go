package scratch

import (
	"io"
	"io/fs"
	"os"
	"syscall"
)

func createLock(path string) (io.Closer, error) { return openUnshared(path, syscall.CREATE_NEW) }

// takeLock fails while the lock's creator lives.
func takeLock(path string) (io.Closer, error) { return openUnshared(path, syscall.OPEN_EXISTING) }

func openUnshared(path string, disposition uint32) (io.Closer, error) {
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := syscall.CreateFile(name, syscall.GENERIC_WRITE, 0, nil, disposition, syscall.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), path), nil
}

// isMine is always true: each user has a temporary folder of their own.
func isMine(fs.FileInfo) bool { return true }
