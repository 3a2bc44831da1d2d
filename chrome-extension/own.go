package extension

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

//go:embed own
var ownFiles embed.FS

// WriteOwn writes the extension for a person's own Chrome into dir, for "Load unpacked".
// dir must be new, empty or one that WriteOwn filled before, which it brings up to date.
func WriteOwn(dir string) error {
	contents, err := ownContents()
	if err != nil {
		return err
	}
	if err := requireOwnFolder(dir); err != nil {
		return err
	}
	// The mark comes first, so that a write that is cut short can be repeated.
	if err := writeFile(dir, ownMark, contents[ownMark]); err != nil {
		return err
	}
	return writeAll(dir, contents)
}

// ownMark is the file by which WriteOwn knows its own folder.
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

func writeFile(dir, name string, content []byte) error {
	path := filepath.Join(dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}

// ownContents is the managed extension with another manifest, entry point and host.
func ownContents() (map[string][]byte, error) {
	contents, err := readAll(files, ownFiles)
	if err != nil {
		return nil, err
	}
	if err := addToolbox(contents); err != nil {
		return nil, err
	}
	scripts, err := pageScripts(contents)
	if err != nil {
		return nil, err
	}
	// No manifest brings the page scripts here: a document gets them, as one file, with its first command.
	var engine [][]byte
	for _, name := range scripts {
		engine = append(engine, contents[name])
	}
	contents[ownMark] = bytes.Join(engine, []byte("\n"))
	contents["manifest.json"] = contents["own/manifest.json"]
	contents["worker/host.js"] = []byte("export * from '../own/worker/host.js';\n")
	delete(contents, "own/manifest.json")
	delete(contents, "worker/main.js")
	for _, size := range []int{32, 128} {
		picture, err := icon(size)
		if err != nil {
			return nil, err
		}
		contents[fmt.Sprintf("own/icon-%d.png", size)] = picture
	}
	return contents, nil
}
