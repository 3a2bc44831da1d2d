// Package view is what the HTML report and flowctl ui share: the steps as their pages take them, and the scripts that show them.
package view

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io/fs"
	"path"
	"strings"

	extension "github.com/flowctl/flowctl/chrome-extension"
	"github.com/flowctl/flowctl/internal/engine/bundle"
)

//go:embed js view.css
var assets embed.FS

// Page is the style and the script of a page, for its own style and script elements.
type Page struct{ Style, Script string }

// NewPage joins the shared modules with those of a package, which is in a folder of the repository and has
// the entry among its files. Its style sheets follow the shared one. Only a page with snapshots needs locators.
func NewPage(folder string, files fs.FS, entry string, locators bool) (Page, error) {
	var page Page
	linker := bundle.Linker{Files: map[string]string{}}
	read := func(folder string, files fs.FS) error {
		return fs.WalkDir(files, ".", func(name string, file fs.DirEntry, err error) error {
			if err != nil || file.IsDir() {
				return err
			}
			content, err := fs.ReadFile(files, name)
			linker.Files[path.Join(folder, name)] = string(content)
			if path.Ext(name) == ".css" {
				page.Style += string(content)
			}
			return err
		})
	}
	if err := read("internal/results/view", assets); err != nil {
		return page, err
	}
	if err := read(folder, files); err != nil {
		return page, err
	}
	script, err := linker.Link(path.Join(folder, entry), bundle.Private)
	if locators {
		// A snapshot's frame runs no script, so the engine runs out here, and takes its globals from that window.
		script = "function addLocators(view) { with (view) {\n" + extension.Locators() + "} }\n" + script
	}
	// A browser hashes the text with its line ends made alike, however Git checked it out.
	return Page{Style: strings.ReplaceAll(page.Style, "\r\n", "\n"), Script: strings.ReplaceAll(script, "\r\n", "\n")}, err
}

// Policy returns the page's Content Security Policy. Its snapshots inherit that, and so can fetch nothing. Their style elements are empty.
func (p Page) Policy() string {
	return fmt.Sprintf("default-src 'none'; img-src data:; font-src data:; style-src '%s' '%s'; script-src '%s'; base-uri 'none'; form-action 'none'; "+
		"require-trusted-types-for 'script'; trusted-types doctype", hash(p.Style), hash(""), hash(p.Script))
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
