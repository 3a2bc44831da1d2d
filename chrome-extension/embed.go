// Package extension holds flowctl's Chrome extension.
package extension

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/flowctl/flowctl/internal/engine/bundle"
)

//go:embed manifest.json flowrun.js page worker own toolbox firefox
var embedded embed.FS

// onDemand names the page scripts that only some commands load.
var onDemand = []string{
	"page/accessibility/aria-check.js",
	"page/accessibility/axe.js",
	"page/evidence/inspect.js",
	"page/file-drop.js",
	"page/handover.js",
	"page/live/condense.js",
	"page/live/facts.js",
	"page/live/lasting.js",
	"page/live/snapshot.js",
	"page/option-count.js",
	"page/query.js",
	"page/record/listen.js",
	"page/scriptless.js",
	"page/trace/capture.js",
}

const internalsHook = "page/main-world/internals.js"

// Files returns the extension as Chrome loads it unpacked.
func Files() fs.FS {
	b := newBuild("flowrun.js", onDemand...)
	b.copy("manifest.json", internalsHook)
	b.files["worker/main.js"] = must(b.Link("worker/main.js", bundle.Private))
	return b.folder()
}

// FirefoxFiles returns the extension as Firefox installs it unpacked.
func FirefoxFiles() fs.FS {
	b := newBuild("page/firefox.js", append([]string{"page/mimic-drag.js"}, onDemand...)...)
	b.copy("firefox/content.js", internalsHook)
	b.files["manifest.json"] = b.Files["firefox/manifest.json"]
	for _, entry := range []string{"worker/firefox.js", "firefox/window/main.js"} {
		b.files[entry] = must(b.Link(entry, bundle.Private))
	}
	return b.folder()
}

func (b *build) folder() fs.FS {
	folder := fstest.MapFS{}
	for name, text := range b.files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return folder
}

// ShellPage returns the document that runs the worker in Chromium's headless shell, which has no extensions.
// It loads nothing else, since every request would delay the start.
func ShellPage(socketURL string) []byte {
	b := newBuild("page/shell.js", onDemand...)
	// Marshal escapes "<", so nothing in it can end the script element. A test holds the worker to that.
	settings := must(json.Marshal(map[string]any{
		"url": socketURL, "scripts": b.files,
		"hooks": b.Files["page/main-world/shadow-hook.js"] + b.Files[internalsHook],
	}))
	worker := must(b.Link("worker/shell.js", bundle.Private))
	return fmt.Appendf(nil, `<!doctype html><meta charset="utf-8"><script>var shellSettings = %s;%s</script>`, settings, worker)
}

// Locators returns a script that gives its window the locator engine, as flowctlLocators.
func Locators() string {
	return must(sources().Link("page/trace/locators.js", bundle.Private))
}

// WriteWithToolbox writes Files into dir together with the in-page toolbox, for a browser in which a person records.
func WriteWithToolbox(dir string) error {
	b := newBuild("flowrun.js", onDemand...)
	b.copy(internalsHook)
	b.addToolbox()
	b.files["worker/main.js"] = must(b.Link("toolbox/worker/managed.js", bundle.Private))
	var manifest map[string]any
	if err := json.Unmarshal([]byte(b.Files["manifest.json"]), &manifest); err != nil {
		return err
	}
	scripts, _ := manifest["content_scripts"].([]any)
	manifest["content_scripts"] = append(scripts, map[string]any{"matches": []string{"<all_urls>"}, "run_at": "document_start", "js": []string{"toolbox/launcher.js"}})
	b.files["manifest.json"] = string(must(json.Marshal(manifest)))
	return b.write(dir)
}

// build is one form of the extension: files made from the linker's sources.
type build struct {
	bundle.Linker
	files map[string]string
}

func sources() *build {
	b := &build{Linker: bundle.Linker{Files: map[string]string{}}, files: map[string]string{}}
	must("", fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path.Ext(name) != ".ts" {
			b.Files[name] = string(must(embedded.ReadFile(name)))
		}
		return err
	}))
	return b
}

func newBuild(engine string, extensions ...string) *build {
	b := sources()
	b.files["flowrun.js"] = must(b.Link(engine, bundle.Shared))
	for _, name := range extensions {
		b.files[name] = must(b.Extend(name))
	}
	return b
}

// copy adds the sources whose paths start with one of the prefixes, unless something has been made of them.
func (b *build) copy(prefixes ...string) {
	for name, source := range b.Files {
		if b.files[name] == "" && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			b.files[name] = source
		}
	}
}

// addToolbox gives the panel page scripts of its own, since a document may or may not have the engine already.
func (b *build) addToolbox() {
	entry := "import { startPanel } from './panel/panel.js';\n"
	for _, name := range slices.Sorted(maps.Keys(b.Files)) {
		if tool, isTool := strings.CutPrefix(name, "toolbox/tools/"); isTool {
			entry += "import './tools/" + tool + "';\n"
		}
	}
	b.Files["toolbox/panel.js"] = entry + "startPanel();\n"
	b.Files["toolbox/panel/style.js"] = fmt.Sprintf("export const PANEL_CSS = %s;\n", must(json.Marshal(b.Files["toolbox/panel/panel.css"])))
	b.files["toolbox/panel.js"] = must(b.Link("toolbox/panel.js", bundle.Private))
	b.copy("toolbox/launcher.js")
}

// must is for what only a mistake in the embedded files could make fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
