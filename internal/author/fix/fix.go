// Package fix changes single values in flow files, and keeps their comments, layout and encoding.
package fix

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
)

// Change is one rewritten value. Old and New are as they stand in the file, quotes included.
type Change struct {
	File          string
	Line          int
	Key, Old, New string
}

// Diff shows the key alone, since the rest of its line may hold a secret.
func (c Change) Diff() string {
	return fmt.Sprintf("%s:%d\n- %s: %s\n+ %s: %s", c.File, c.Line, c.Key, c.Old, c.Key, c.New)
}

// Draft holds changes that are not on disk yet. The zero value holds none.
type Draft struct {
	Changes []Change
	// Sources holds the changed files by absolute path.
	Sources   map[string][]byte
	originals map[string][]byte
}

// Set gives the key at a place a new value. It refuses a value that holds ${...}, that an expectation
// uses or that is shared.
func (d *Draft) Set(key diag.Position, value string) error {
	path, err := filepath.Abs(key.File)
	if err != nil {
		return err
	}
	data, drafted := d.Sources[path]
	if !drafted {
		if data, err = fileio.ReadSource(path); err != nil {
			return err
		}
	}
	changed, change, err := rewrite(data, key.Line, key.Col, value)
	if err != nil {
		return err
	}
	if d.Sources == nil {
		d.Sources, d.originals = map[string][]byte{}, map[string][]byte{}
	}
	if !drafted {
		d.originals[path] = data
	}
	change.File = key.File
	d.Sources[path], d.Changes = changed, append(d.Changes, change)
	return nil
}

// Write saves a file's new content, unless it is read-only or no longer has the old one.
func Write(path string, old, content []byte) error {
	return (&Draft{Sources: map[string][]byte{path: content}, originals: map[string][]byte{path: old}}).Save()
}

// Save replaces each file atomically. It writes none if one is read-only or has been edited meanwhile.
func (d *Draft) Save() error {
	paths := slices.Sorted(maps.Keys(d.Sources))
	for _, step := range []func(string) error{d.checkUntouched, d.replace} {
		for _, path := range paths {
			if err := step(path); err != nil {
				return fmt.Errorf("%s: %w", filepath.Base(path), fileio.Cause(err))
			}
		}
	}
	return nil
}

func (d *Draft) checkUntouched(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o200 == 0 {
		return errors.New("the file is read-only")
	}
	data, err := fileio.ReadSource(path)
	if err == nil && !bytes.Equal(data, d.originals[path]) {
		return errEdited
	}
	return err
}

func (d *Draft) replace(path string) error { return fileio.Write(path, d.Sources[path]) }
