// Package bundle joins the extension's files as a browser starts. A browser loads each script
// and module through its main process, and so starts much sooner with two than with eighty.
package bundle

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	extension "github.com/flowctl/flowctl/chrome-extension"
)

// Extension is the managed extension, joined.
type Extension struct {
	// Worker and Page are classic scripts.
	Worker, Page string
	// Manifest is decoded, and still names the separate files.
	Manifest map[string]any
	// OnDemand holds the page scripts that only some commands load, by path.
	OnDemand map[string]string
}

// Join joins the extension, with some files, named by their paths, replaced.
func Join(replaced map[string]string) (*Extension, error) {
	files, err := readAll(extension.Files())
	if err != nil {
		return nil, err
	}
	for name, source := range replaced {
		files[name] = source
	}
	joined := &Extension{OnDemand: map[string]string{}}
	var manifest struct {
		ContentScripts [1]struct{ JS []string } `json:"content_scripts"`
	}
	for _, into := range []any{&manifest, &joined.Manifest} {
		if err := json.Unmarshal([]byte(files["manifest.json"]), into); err != nil {
			return nil, err
		}
	}
	always := manifest.ContentScripts[0].JS
	var page strings.Builder
	for _, name := range always {
		page.WriteString(files[name])
	}
	joined.Page = page.String()
	for name, source := range files {
		if strings.HasPrefix(name, "page/") && !slices.Contains(always, name) {
			joined.OnDemand[name] = source
		}
	}
	joined.Worker, err = link(files, "worker/main.js")
	return joined, err
}

func readAll(folder fs.FS) (map[string]string, error) {
	files := map[string]string{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := fs.ReadFile(folder, name)
		files[name] = string(source)
		return err
	})
	return files, err
}

// The worker's modules use only these forms, each on one line. Any other is an error.
var (
	importLine = regexp.MustCompile(`^import (?:(\{[\w, ]+\}) from |\* as (\w+) from )?'(\.[^']+)';`)
	exportLine = regexp.MustCompile(`^export (?:async function|function|class|const) (\w+)`)
	exportList = regexp.MustCompile(`^export \{([\w, ]*)\};`)
)

type linker struct {
	files map[string]string
	// done is false for a module that is being linked.
	done   map[string]bool
	script strings.Builder
}

// link turns a module, and those that it imports, into one script.
func link(files map[string]string, entry string) (string, error) {
	l := &linker{files: files, done: map[string]bool{}}
	l.script.WriteString("'use strict';\nconst linked = {};\n")
	err := l.add(entry)
	return l.script.String(), err
}

func (l *linker) add(name string) error {
	source, exists := l.files[name]
	switch done, began := l.done[name]; {
	case done:
		return nil
	case began:
		return fmt.Errorf("%s is imported in a cycle", name)
	case !exists:
		return fmt.Errorf("%s does not exist", name)
	}
	l.done[name] = false
	var body strings.Builder
	var exported []string
	for line := range strings.Lines(source) {
		if !strings.HasPrefix(line, "import ") && !strings.HasPrefix(line, "export ") {
			body.WriteString(line)
		} else if found := exportLine.FindStringSubmatch(line); found != nil {
			exported = append(exported, found[1])
			body.WriteString(strings.TrimPrefix(line, "export "))
		} else if found := importLine.FindStringSubmatch(line); found != nil {
			imported := path.Join(path.Dir(name), found[3])
			if err := l.add(imported); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			if names := strings.ReplaceAll(found[1], " as ", ": ") + found[2]; names != "" {
				fmt.Fprintf(&body, "const %s = linked[%q];\n", names, imported)
			}
		} else if found := exportList.FindStringSubmatch(line); found != nil {
			exported = append(exported, strings.Fields(strings.ReplaceAll(found[1], ",", " "))...)
		} else {
			return fmt.Errorf("%s: cannot link %q", name, line)
		}
	}
	l.done[name] = true
	fmt.Fprintf(&l.script, "linked[%q] = (function () {\n%s\nreturn { %s };\n})();\n", name, body.String(), strings.Join(exported, ", "))
	return nil
}
