// Package watching tells which flows a save affects.
package watching

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/fsnotify/fsnotify"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/project"
)

// saveQuiet joins the events of one save, such as an editor's rename, create and write.
const saveQuiet = 40 * time.Millisecond

// siteExtensions are those of served files that count. A log in the served folder must not.
var siteExtensions = []string{".html", ".htm", ".css", ".js", ".mjs", ".json", ".svg", ".wasm"}

// Saves maps the real path of each saved file to whether it bears on every flow.
type Saves map[string]bool

// Files watches folders and never files, since editors save by replacing a file.
type Files struct {
	notifier *fsnotify.Watcher
	// Saved has a value while there are saves to take.
	Saved chan struct{}

	mu sync.Mutex
	// files holds those that count, in the form of Saves.
	files                    Saves
	flowFolders, siteFolders map[string]bool
	// outputs are the run's own reports and artifacts folder.
	outputs []string
	// pending becomes complete once its events have stopped.
	pending, complete Saves
	err               error
}

// NewFiles watches nothing yet.
func NewFiles() (*Files, error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, project.EnvironmentError{Err: fmt.Errorf("cannot watch files: %w", err)}
	}
	w := &Files{
		notifier: notifier, Saved: make(chan struct{}, 1),
		files: Saves{}, flowFolders: map[string]bool{}, siteFolders: map[string]bool{}, pending: Saves{}, complete: Saves{},
	}
	go w.listen()
	return w, nil
}

// Close ends the watch.
func (w *Files) Close() { _ = w.notifier.Close() }

// Follow watches all that a run of some paths reads, apart from the files that its flows name and the reports that it writes.
func (w *Files) Follow(p *project.Project, paths, reports []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.outputs = []string{fileio.RealPath(p.Artifacts)}
	for _, report := range reports {
		w.outputs = append(w.outputs, fileio.RealPath(report))
	}
	for _, path := range append(p.FilesAround(), p.ConfigPath, p.EnvFile) {
		if path != "" {
			w.addFile(path, true)
		}
	}
	if p.ConfigPath == "" {
		w.addFile("flowctl.yaml", true)
	}
	if p.Serve != "" {
		w.addTree(p.Serve, w.siteFolders, map[string]bool{})
	}
	if len(paths) == 0 {
		paths = []string{filepath.Join(p.Dir, project.DefaultFlows)}
	}
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil && fileio.IsGlob(path) {
			path, _ = doublestar.SplitPattern(filepath.ToSlash(path))
		}
		w.addFile(path, false)
		w.addTree(path, w.flowFolders, map[string]bool{})
	}
}

// Note is for schema.LoadOptions.AllowFile, and allows all.
func (w *Files) Note(path string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.addFile(path, false)
	return nil
}

// addFile watches for a file and the one that it links to, or for the first folder on its way that is missing.
func (w *Files) addFile(path string, bearsOnAll bool) {
	for _, name := range []string{filepath.Join(fileio.RealPath(filepath.Dir(path)), filepath.Base(path)), fileio.RealPath(path)} {
		for ; name != filepath.Dir(name); name = filepath.Dir(name) {
			w.files[name] = w.files[name] || bearsOnAll
			if w.addFolder(filepath.Dir(name)) {
				break
			}
		}
	}
}

func (w *Files) addFolder(folder string) (exists bool) {
	err := w.notifier.Add(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	if err != nil && w.err == nil {
		w.err = fmt.Errorf("saves in %s will go unnoticed: %w", fileio.Nearby(folder), err)
	}
	return true
}

func (w *Files) addTree(folder string, kind, seen map[string]bool) {
	folder = fileio.RealPath(folder)
	entries, err := os.ReadDir(folder)
	if err != nil || seen[folder] || slices.Contains(w.outputs, folder) {
		return
	}
	seen[folder], kind[folder] = true, w.addFolder(folder)
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.Type().IsRegular() || fileio.PassedOver(entry.Name()) {
			continue
		}
		if fileio.IsYAML(path) {
			w.addFile(path, false)
		} else if info, err := os.Stat(path); err == nil && info.IsDir() {
			w.addTree(path, kind, seen)
		}
	}
}

func (w *Files) listen() {
	var quiet <-chan time.Time
	for {
		select {
		case event, open := <-w.notifier.Events:
			if !open {
				return
			}
			if w.hear(event) {
				quiet = time.After(saveQuiet)
			}
		case _, open := <-w.notifier.Errors:
			if !open {
				return
			}
			// Events were lost, so anything may have changed.
			w.mu.Lock()
			w.pending[""], quiet = true, time.After(saveQuiet)
			w.mu.Unlock()
		case <-quiet:
			w.announce()
		}
	}
}

func (w *Files) announce() {
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.Copy(w.complete, w.pending)
	clear(w.pending)
	select {
	case w.Saved <- struct{}{}:
	default:
	}
}

// hear reports whether an event counts.
func (w *Files) hear(event fsnotify.Event) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	path, folder := event.Name, filepath.Dir(event.Name)
	if event.Op == fsnotify.Chmod || slices.Contains(w.outputs, path) {
		return false
	}
	bearsOnAll, counts := w.files[path]
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		if !event.Has(fsnotify.Create) || fileio.PassedOver(info.Name()) && !counts {
			return false
		}
		if w.siteFolders[folder] {
			w.addTree(path, w.siteFolders, map[string]bool{})
		}
		if w.flowFolders[folder] {
			w.addTree(path, w.flowFolders, map[string]bool{})
			// It may have been moved here, or filled before it was watched. A new folder of baselines is no save.
			flows, _ := doublestar.Glob(os.DirFS(path), "**/*.{yaml,yml}", doublestar.WithNoFollow())
			counts = counts || len(flows) > 0
		}
	} else if !fileio.PassedOver(filepath.Base(path)) {
		bearsOnAll = bearsOnAll || w.siteFolders[folder] && slices.Contains(siteExtensions, strings.ToLower(filepath.Ext(path)))
		counts = counts || bearsOnAll || w.flowFolders[folder] && fileio.IsYAML(path)
	}
	if counts {
		w.pending[path] = bearsOnAll
	}
	return counts
}

// Take returns the saves since it was last called.
func (w *Files) Take() Saves {
	w.mu.Lock()
	defer w.mu.Unlock()
	select {
	case <-w.Saved:
	default:
	}
	taken := w.complete
	w.complete = Saves{}
	return taken
}

// TakeErr returns why some folder is not watched.
func (w *Files) TakeErr() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	err := w.err
	w.err = nil
	return err
}
