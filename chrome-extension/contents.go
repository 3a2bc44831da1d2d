package extension

import (
	"encoding/json"
	"io/fs"
)

// readAll returns the files of the sources by name.
func readAll(sources ...fs.FS) (map[string][]byte, error) {
	contents := map[string][]byte{}
	for _, source := range sources {
		err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				contents[name], err = fs.ReadFile(source, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return contents, nil
}

func writeAll(dir string, contents map[string][]byte) error {
	for name, content := range contents {
		if err := writeFile(dir, name, content); err != nil {
			return err
		}
	}
	return nil
}

// pageScripts names the scripts that the managed extension gives every document, in order.
func pageScripts(contents map[string][]byte) ([]string, error) {
	var manifest struct {
		ContentScripts []struct{ JS []string } `json:"content_scripts"`
	}
	if err := json.Unmarshal(contents["manifest.json"], &manifest); err != nil {
		return nil, err
	}
	return manifest.ContentScripts[0].JS, nil
}
