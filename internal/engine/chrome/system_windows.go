package chrome

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
)

// passPipes names the browser's ends on the command line, as Windows has no
// descriptors 3 and 4 to inherit.
func passPipes(cmd *exec.Cmd, reads, writes *os.File) error {
	handles := []syscall.Handle{syscall.Handle(reads.Fd()), syscall.Handle(writes.Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles}
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	return nil
}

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

func smallSharedMemory() bool { return false }
