package chrome

import (
	"fmt"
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

func smallSharedMemory() bool { return false }
