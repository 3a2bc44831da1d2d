// Package fileio reads the text files that people write by hand, replaces files whole, and names them for reports.
package fileio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/flowctl/flowctl/internal/diag"
)

// MaxSourceSize is the size in bytes of the largest file that Decode accepts.
const MaxSourceSize = 4 << 20

// ReadSource returns a file's bytes, but no more than Decode needs to refuse it.
func ReadSource(path string) ([]byte, error) { return ReadAtMost(path, MaxSourceSize+1) }

// ReadAtMost returns the start of a file. Its error is a Cause.
func ReadAtMost(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, Cause(err)
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder")
	}
	data, err := io.ReadAll(io.LimitReader(f, limit))
	return data, Cause(err)
}

// Kind is a kind of file that a flow names.
type Kind struct {
	// Name is as in "the data file".
	Name     string
	MaxBytes int64
	// NotRegularFix and TooLargeFix say what to do about those problems.
	NotRegularFix, TooLargeFix string
}

// Read returns what parse makes of a regular file within the limit. Its error is a [*diag.Diagnostic].
func Read[T any](path string, kind Kind, parse func([]byte) (T, *diag.Diagnostic)) (parsed T, _ error) {
	var data []byte
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() && info.Size() <= kind.MaxBytes {
		data, err = ReadAtMost(path, kind.MaxBytes+1)
	}
	var problem *diag.Diagnostic
	switch {
	case errors.Is(err, fs.ErrNotExist):
		problem = &diag.Diagnostic{Message: kind.Name + " does not exist", Fix: "give its path relative to the flow's file"}
	case err != nil:
		problem = &diag.Diagnostic{Message: fmt.Sprintf("cannot read %s: %v", kind.Name, Cause(err))}
	case !info.Mode().IsRegular():
		problem = &diag.Diagnostic{Message: "this is not a regular file", Fix: kind.NotRegularFix}
	case max(info.Size(), int64(len(data))) > kind.MaxBytes:
		problem = &diag.Diagnostic{Message: fmt.Sprintf("the file is larger than the limit of %d MiB", kind.MaxBytes>>20), Fix: kind.TooLargeFix}
	default:
		if parsed, problem = parse(data); problem == nil {
			return parsed, nil
		}
	}
	problem.File = path
	return parsed, problem
}

// SystemCause strips the operation and the path from a file system error.
func SystemCause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// Cause is SystemCause with the same words on every system for a missing file.
func Cause(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fs.ErrNotExist
	}
	return SystemCause(err)
}
