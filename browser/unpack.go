package browser

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/flowctl/flowctl/internal/bundle"
)

// writeJoined writes the extension with one script for the worker and one for pages.
func writeJoined(dir string) error {
	joined, err := bundle.Join(nil)
	if err != nil {
		return err
	}
	joined.Manifest["background"] = object{"service_worker": "worker/main.js"}
	joined.Manifest["content_scripts"].([]any)[0].(object)["js"] = []string{"flowrun.js"}
	manifest, err := json.Marshal(joined.Manifest)
	if err != nil {
		return err
	}
	files := joined.OnDemand
	files["manifest.json"], files["worker/main.js"], files["flowrun.js"] = string(manifest), joined.Worker, joined.Page
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}
