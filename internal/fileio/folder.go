package fileio

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// MaxFolderEntries is how many files and folders FilesIn goes through.
const MaxFolderEntries = 5000

// HeldFile is a file somewhere in a folder.
type HeldFile struct {
	// Name is its path from the folder, with slashes.
	Name string
	Size int64
}

// FilesIn lists the files in a folder and all below it. It follows links, as a browser that uploads the folder does.
// allow is asked about every entry before it is looked at.
func FilesIn(folder string, allow func(path string) error) ([]HeldFile, error) {
	top, err := os.Stat(folder)
	if err != nil {
		return nil, SystemCause(err)
	}
	w := folderWalk{root: folder, allow: allow}
	if err := w.list("", []fs.FileInfo{top}); err != nil {
		return nil, err
	}
	return w.files, nil
}

type folderWalk struct {
	root    string
	allow   func(path string) error
	entries int
	files   []HeldFile
}

// list takes the folders that lead to this one, itself included.
func (w *folderWalk) list(folder string, above []fs.FileInfo) error {
	entries, err := os.ReadDir(filepath.Join(w.root, folder))
	if err != nil {
		return fmt.Errorf("%s: %w", path.Clean(folder), SystemCause(err))
	}
	if w.entries += len(entries); w.entries > MaxFolderEntries {
		return fmt.Errorf("it holds more than the limit of %d files and folders", MaxFolderEntries)
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		info, err := w.inspect(filepath.Join(w.root, name), above)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if !info.IsDir() {
			w.files = append(w.files, HeldFile{name, info.Size()})
		} else if err := w.list(name, append(above, info)); err != nil {
			return err
		}
	}
	return nil
}

func (w *folderWalk) inspect(path string, above []fs.FileInfo) (fs.FileInfo, error) {
	if err := w.allow(path); err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, SystemCause(err)
	case !info.IsDir() && !info.Mode().IsRegular():
		return nil, errors.New("it is neither a file nor a folder")
	case slices.ContainsFunc(above, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }):
		return nil, errors.New("it links to a folder that holds it")
	}
	return info, nil
}
