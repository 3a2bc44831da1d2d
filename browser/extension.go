package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	extension "github.com/flowctl/flowctl/chrome-extension"
	"github.com/flowctl/flowctl/internal/cdp"
)

// loadExtension gives the browser a private copy of the extension, which knows only this broker.
func (in *instance) loadExtension(ctx context.Context, socketURL string) error {
	dir := filepath.Join(in.process.Dir, "extension")
	if err := writeExtension(dir, socketURL, in.options.Toolbox); err != nil {
		return fmt.Errorf("unpack the extension: %w", err)
	}
	err := in.call(ctx, "Extensions.loadUnpacked", object{"path": dir, "enableInIncognito": true}, nil)
	if _, refused := errors.AsType[*cdp.Error](err); refused {
		return fmt.Errorf("%s cannot load flowctl's extension (%w); it may be too old, or a policy may forbid extensions", in.process.Path, err)
	}
	return err
}

func writeExtension(dir, socketURL string, toolbox bool) error {
	write := writeJoined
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
