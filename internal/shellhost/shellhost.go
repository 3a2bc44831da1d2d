// Package shellhost lets the extension's code run in Chromium's headless shell, which has no extensions.
// The worker runs in a page of its own, and only the two host modules are replaced.
package shellhost

import (
	_ "embed"
	"encoding/json"
	"fmt"

	"github.com/flowctl/flowctl/internal/bundle"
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

// Page returns the document that runs the worker. It loads nothing else, since every request would delay the start.
func Page(socketURL string) ([]byte, error) {
	joined, err := bundle.Join(map[string]string{"worker/host.js": workerHost, "page/host.js": pageHost})
	if err != nil {
		return nil, err
	}
	// Marshal escapes "<", so nothing in it can end the script element.
	settings, err := json.Marshal(map[string]any{
		"url": socketURL, "worker": joined.Worker, "pageScripts": joined.Page, "onDemand": joined.OnDemand,
		"hooks": shadowHook + joined.OnDemand["page/main-world/internals.js"],
	})
	return fmt.Appendf(nil, `<!doctype html><meta charset="utf-8"><script>var hostSettings = %s; eval(hostSettings.worker)</script>`, settings), err
}
