// Package shellhost lets the extension's code run in Chromium's headless shell, which has no extensions.
// The worker runs in a page of its own, and only the two host modules are replaced.
package shellhost

import (
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"strings"

	extension "github.com/flowctl/flowctl/chrome-extension"
)

// Binding is the name under which the worker's page expects the DevTools protocol.
const Binding = "cdp"

var (
	//go:embed worker-host.js
	workerHost string
	//go:embed page-host.js
	pageHost string
	//go:embed shadow-hook.js
	shadowHook string
)

var relativeImport = regexp.MustCompile(`(?m)(?:^import| from) '\.\.?/[^']+'`)

// Page returns the document that runs the worker. It loads nothing else, since every request would delay the start.
func Page(socketURL string) ([]byte, error) {
	files, err := readFiles()
	if err != nil {
		return nil, err
	}
	files["worker/host.js"], files["page/host.js"], files["shadow-hook.js"] = workerHost, pageHost, shadowHook
	modules := map[string]string{}
	addModule(modules, files, "worker/main.js")
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, "worker/") })
	importMap, err := json.Marshal(map[string]any{"imports": modules})
	if err != nil {
		return nil, err
	}
	// Marshal escapes "<", so nothing in it can end a script element.
	settings, err := json.Marshal(map[string]any{"url": socketURL, "files": files})
	return fmt.Appendf(nil, `<!doctype html><meta charset="utf-8"><script type="importmap">%s</script>`+
		`<script type="application/json" id="settings">%s</script><script type="module">import "worker/main.js"</script>`, importMap, settings), err
}

func readFiles() (map[string]string, error) {
	files := map[string]string{}
	err := fs.WalkDir(extension.Files(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := fs.ReadFile(extension.Files(), name)
		files[name] = string(source)
		return err
	})
	return files, err
}

// addModule gives a file, and those that it imports, a data URL each. Nothing can be relative
// to one, so imports are renamed to their keys in the import map.
func addModule(modules, files map[string]string, name string) {
	if _, added := modules[name]; added {
		return
	}
	modules[name] = ""
	source := relativeImport.ReplaceAllStringFunc(files[name], func(clause string) string {
		parts := strings.Split(clause, "'")
		parts[1] = path.Join(path.Dir(name), parts[1])
		addModule(modules, files, parts[1])
		return strings.Join(parts, "'")
	})
	modules[name] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString([]byte(source+"\n//# sourceURL="+name))
}
