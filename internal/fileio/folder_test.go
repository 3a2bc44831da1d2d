package fileio

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestFilesIn(t *testing.T) {
	dir := t.TempDir()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	listed := func(want string) {
		t.Helper()
		files, err := FilesIn(dir, func(path string) error {
			if filepath.Base(path) == "private" {
				return errors.New("not that one")
			}
			return nil
		})
		if got := fmt.Sprint(files, err); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	check(os.Mkdir(filepath.Join(dir, "a"), 0o777))
	check(os.WriteFile(filepath.Join(dir, "a", ".b"), []byte("tea"), 0o666))
	if err := os.Symlink("a", filepath.Join(dir, "c")); err != nil {
		t.Skip("needs symbolic links")
	}
	listed("[{a/.b 3} {c/.b 3}] <nil>")
	for _, link := range [][3]string{{"private", ".b", "a/private: not that one"}, {"up", "..", "a/up: it links to a folder that holds it"}, {"lost", "nowhere", "a/lost: "}} {
		check(os.Symlink(link[1], filepath.Join(dir, "a", link[0])))
		listed(link[2])
		check(os.Remove(filepath.Join(dir, "a", link[0])))
	}
	// The link shows each of them a second time.
	for i := range MaxFolderEntries / 2 {
		check(os.WriteFile(filepath.Join(dir, "a", strconv.Itoa(i)), nil, 0o666))
	}
	listed("more than the limit of 5000")
}
