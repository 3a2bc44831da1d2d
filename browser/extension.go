package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	extension "github.com/flowctl/flowctl/chrome-extension"
	"github.com/flowctl/flowctl/internal/engine/cdp"
	"github.com/flowctl/flowctl/internal/engine/chrome"
)

// extensionDir holds the browser's private copy of the extension, which knows only this broker.
func (in *instance) extensionDir() string { return filepath.Join(in.process.Dir, "extension") }

func (in *instance) loadExtension(ctx context.Context) error {
	err := in.call(ctx, "Extensions.loadUnpacked", object{"path": in.extensionDir(), "enableInIncognito": true}, nil)
	if _, refused := errors.AsType[*cdp.Error](err); refused {
		return fmt.Errorf("%s cannot load flowctl's extension (%w); a policy may forbid extensions\n%s", in.process.Path, err, chrome.OtherBrowser)
	}
	return err
}

func writeExtension(dir, socketURL string, toolbox bool) error {
	write := func(dir string) error { return os.CopyFS(dir, extension.Files()) }
	if toolbox {
		write = extension.WriteWithToolbox
	}
	if err := write(dir); err != nil {
		return err
	}
	settings, err := json.Marshal(object{"url": socketURL})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "managed.json"), settings, 0o600)
}
