//go:build unix

package fileio_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/flowctl/flowctl/internal/fileio"
)

func TestOnlyAWholeWriteReplacesALinkedFile(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(file, []byte("old"), 0o600), os.Symlink(file, link)); err != nil {
		t.Fatal(err)
	}
	holds := func(want string) {
		t.Helper()
		content, _ := os.ReadFile(file)
		entries, _ := os.ReadDir(dir)
		if info, err := os.Stat(file); err != nil || string(content) != want || info.Mode().Perm() != 0o600 || len(entries) != 2 {
			t.Fatalf("want %q with mode 600 and no other file, got %q, %v, %v, %v", want, content, info, entries, err)
		}
	}
	err := fileio.Replace(link, func(w io.Writer) error {
		_, _ = io.WriteString(w, "ne")
		return syscall.ENOSPC
	})
	if !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("got %v", err)
	}
	holds("old")
	if err := errors.Join(fileio.CheckWritable(link), fileio.Write(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	holds("new")
}
