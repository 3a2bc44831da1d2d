package extension

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// WriteOwn writes the extension for a person's own Chrome into dir, for "Load unpacked".
// dir must be new, empty or one that WriteOwn filled before, which it brings up to date.
func WriteOwn(dir string) error {
	if err := requireOwnFolder(dir); err != nil {
		return err
	}
	// The mark comes first, so that a write that is cut short can be repeated.
	if err := writeFile(dir, ownMark, "// flowctl knows its folder by this file.\n"); err != nil {
		return err
	}
	b := newBuild("flowrun.js", slices.Concat(onDemand, []string{"own/page/dom-input.js", "own/page/hide-frames.js"})...)
	b.addToolbox()
	// Here the worker and the pages of own/ui load as modules, so what they import from page/ goes along.
	b.copy("own/", "worker/", "toolbox/worker/", "page/live/redact.js", "page/strings.js", "page/ui.js", internalsHook)
	b.files["manifest.json"] = b.files["own/manifest.json"]
	delete(b.files, "own/manifest.json")
	for _, size := range []int{32, 128} {
		b.files[fmt.Sprintf("own/icon-%d.png", size)] = string(must(icon(size)))
	}
	return b.write(dir)
}

const ownMark = "own/engine.js"

func requireOwnFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && len(entries) == 0) {
		return nil
	}
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, ownMark)); err != nil {
		return fmt.Errorf("%s holds other files; name a new or empty folder", dir)
	}
	return nil
}

func (b *build) write(dir string) error {
	for name, content := range b.files {
		if err := writeFile(dir, name, content); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(dir, name, content string) error {
	path := filepath.Join(dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o600)
}
