package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/flowctl/flowctl/internal/fileio"
)

// flowFiles expands files, folders and globs. Each file comes once, in order of first mention.
func (p *Project) flowFiles(paths []string) ([]string, error) {
	if len(paths) == 0 {
		folder := fileio.Nearby(filepath.Join(p.Dir, DefaultFlows))
		if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("there is no folder %s; name some flow files, or start a project with `flowctl init`", folder)
		}
		paths = []string{folder}
	}
	f := finder{seen: map[string]bool{}, artifacts: fileio.RealPath(p.Artifacts)}
	if p.File != "" {
		f.seen[fileio.RealPath(filepath.Join(p.Dir, filepath.Base(p.File)))] = true
	}
	var errs []error
	for _, path := range paths {
		errs = append(errs, f.add(path))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if len(f.files) == 0 {
		return nil, fmt.Errorf("there are no flow files (*.yaml, *.yml) in %s", strings.Join(paths, ", "))
	}
	return f.files, nil
}

type finder struct {
	files     []string
	seen      map[string]bool
	artifacts string
}

func (f *finder) add(path string) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return f.addFolder(path)
	case err == nil:
		f.addFile(path)
		return nil
	case fileio.IsGlob(path):
		return f.addGlob(path)
	default:
		return fmt.Errorf("%s: %w", path, fileio.SystemCause(err))
	}
}

func (f *finder) addFile(path string) {
	if name := filepath.Base(path); name != "flowctl.yaml" && name != "flowctl.yml" && f.firstVisit(path) {
		f.files = append(f.files, path)
	}
}

func (f *finder) firstVisit(path string) bool {
	path = fileio.RealPath(path)
	first := !f.seen[path]
	f.seen[path] = true
	return first
}

// addFolder follows links, since flows that are passed over in silence look like flows that passed.
func (f *finder) addFolder(folder string) error {
	if !f.firstVisit(folder) {
		return nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return fmt.Errorf("%s: %w", folder, fileio.SystemCause(err))
	}
	var errs []error
	for _, entry := range entries {
		if !fileio.PassedOver(entry.Name()) {
			errs = append(errs, f.addFound(filepath.Join(folder, entry.Name())))
		}
	}
	return errors.Join(errs...)
}

// addFound adds what a folder or a glob gave, which need not be a flow.
func (f *finder) addFound(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		if fileio.RealPath(path) == f.artifacts {
			return nil
		}
		return f.addFolder(path)
	}
	if fileio.IsYAML(path) {
		f.addFile(path)
	}
	return nil
}

func (f *finder) addGlob(pattern string) error {
	matches, err := doublestar.FilepathGlob(pattern, doublestar.WithNoFollow())
	if err != nil {
		return fmt.Errorf("%s: %w", pattern, err)
	}
	spelledOut := strings.Split(filepath.ToSlash(pattern), "/")
	matches = slices.DeleteFunc(matches, func(match string) bool {
		return slices.ContainsFunc(strings.Split(filepath.ToSlash(match), "/"), func(name string) bool {
			return fileio.PassedOver(name) && !slices.Contains(spelledOut, name)
		})
	})
	if len(matches) == 0 {
		return fmt.Errorf("%s: no file matches", pattern)
	}
	slices.Sort(matches)
	var errs []error
	for _, match := range matches {
		errs = append(errs, f.addFound(match))
	}
	return errors.Join(errs...)
}
