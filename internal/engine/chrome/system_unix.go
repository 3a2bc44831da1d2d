//go:build unix

package chrome

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// passPipes gives the browser its ends as descriptors 3 and 4.
func passPipes(cmd *exec.Cmd, reads, writes *os.File) error {
	cmd.ExtraFiles = []*os.File{reads, writes}
	return nil
}

// smallSharedMemory reports a /dev/shm like Docker's default of 64 MB.
func smallSharedMemory() bool {
	const enough = 1 << 30
	var stat syscall.Statfs_t
	return runtime.GOOS == "linux" &&
		(syscall.Statfs("/dev/shm", &stat) != nil || float64(stat.Bavail)*float64(stat.Bsize) < enough)
}
