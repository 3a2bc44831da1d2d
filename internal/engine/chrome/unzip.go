package chrome

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

var errOutside = errors.New("it leads outside the archive")

// unzip unpacks archive into the new folder dir, keeping permissions and the
// symbolic links that a macOS bundle is built of. Nothing can land outside dir.
func unzip(ctx context.Context, archive, dir string) error {
	reader, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()

	room := uint64(largestBrowser)
	for _, entry := range reader.File {
		if err := ctx.Err(); err != nil {
			return err
		}
		if entry.UncompressedSize64 > room { // the zip reader holds entries to this size
			return errors.New("it is too large to be a browser")
		}
		room -= entry.UncompressedSize64
		if err := extract(root, entry); err != nil {
			return fmt.Errorf("%q: %w", entry.Name, err)
		}
	}
	// Links can be followed only once all exist; root refuses those that escape.
	for _, entry := range reader.File {
		if entry.Mode()&fs.ModeSymlink == 0 {
			continue
		}
		if _, err := root.Stat(entry.Name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%q: %w", entry.Name, errOutside)
		}
	}
	return nil
}

func extract(root *os.Root, entry *zip.File) error {
	name, mode := filepath.FromSlash(entry.Name), entry.Mode()
	if !filepath.IsLocal(name) {
		return errOutside
	}
	if mode.IsDir() {
		return root.MkdirAll(filepath.Clean(name), 0o755)
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	if mode&fs.ModeSymlink != 0 {
		target, err := io.ReadAll(io.LimitReader(content, 4096))
		if err != nil {
			return err
		}
		return root.Symlink(string(target), name)
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm()&0o755|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
