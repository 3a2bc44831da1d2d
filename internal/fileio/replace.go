package fileio

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace makes missing folders, follows a link and keeps the file's mode. After an error the file is as it was.
func Replace(path string, write func(io.Writer) error) error {
	return replace(path, func(file *os.File) error { return write(file) })
}

// Write is Replace for a file that cannot be made again, which must outlast a power cut too.
func Write(path string, content []byte) error {
	return replace(path, func(file *os.File) error {
		_, err := file.Write(content)
		return errors.Join(err, file.Sync())
	})
}

// Create refuses a file that exists, and leaves none behind if it fails.
func Create(path string, content io.Reader, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}

// CheckWritable reports whether Replace could start.
func CheckWritable(path string) error {
	probe, err := createBeside(target(path))
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func replace(path string, write func(*os.File) error) error {
	path = target(path)
	file, err := createBeside(path)
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	if err = errors.Join(write(file), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

func target(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// createBeside is os.CreateTemp with the usual modes, since CI may read the file as another user.
func createBeside(path string) (*os.File, error) {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(folder, ".flowctl-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}
