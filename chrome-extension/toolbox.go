package extension

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
)

//go:embed toolbox
var toolboxFiles embed.FS

// WriteWithToolbox writes Files into dir together with the in-page toolbox, for a browser in which a person records.
func WriteWithToolbox(dir string) error {
	contents, err := readAll(files)
	if err != nil {
		return err
	}
	if err := addToolbox(contents); err != nil {
		return err
	}
	var manifest map[string]any
	if err := json.Unmarshal(contents["manifest.json"], &manifest); err != nil {
		return err
	}
	scripts, _ := manifest["content_scripts"].([]any)
	manifest["content_scripts"] = append(scripts, map[string]any{"matches": []string{"<all_urls>"}, "run_at": "document_start", "js": []string{"toolbox/launcher.js"}})
	manifest["background"] = map[string]any{"service_worker": "toolbox/worker/managed.js", "type": "module"}
	if contents["manifest.json"], err = json.Marshal(manifest); err != nil {
		return err
	}
	return writeAll(dir, contents)
}

// addToolbox adds the toolbox to the managed extension's contents. The panel, its tools and the page scripts
// that they use become one file with a scope of its own, since a document may or may not have the engine already.
func addToolbox(contents map[string][]byte) error {
	sources, err := readAll(toolboxFiles)
	if err != nil {
		return err
	}
	engine, err := pageScripts(contents)
	if err != nil {
		return err
	}
	style, err := json.Marshal(string(sources["toolbox/panel/panel.css"]))
	if err != nil {
		return err
	}
	var bundle bytes.Buffer
	fmt.Fprintf(&bundle, "(() => {\n'use strict';\nconst OPERATIONS = {};\nconst PANEL_CSS = %s;\n", style)
	for _, name := range append(engine, "page/live/facts.js", "page/live/redact.js", "page/live/condense.js") {
		if name != "flowrun.js" {
			bundle.Write(contents[name])
		}
	}
	for _, pattern := range []string{"toolbox/panel/*.js", "toolbox/tools/*/*.js"} {
		names, err := fs.Glob(toolboxFiles, pattern)
		if err != nil {
			return err
		}
		for _, name := range names {
			bundle.Write(sources[name])
		}
	}
	bundle.WriteString("startPanel();\n})();\n")
	contents["toolbox/panel.js"] = bundle.Bytes()
	for name, source := range sources {
		if name == "toolbox/launcher.js" || strings.HasPrefix(name, "toolbox/worker/") {
			contents[name] = source
		}
	}
	return nil
}
