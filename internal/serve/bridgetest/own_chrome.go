package bridgetest

import (
	"encoding/json"
	"fmt"
	"net"
	"strings"
	"testing"

	extension "github.com/flowctl/flowctl/chrome-extension"
	"github.com/flowctl/flowctl/internal/engine/chrome"
)

type object = map[string]any

// OpenOwnChrome loads the extension as a user does, allows 127.0.0.1 and opens tabs.
func OpenOwnChrome(t testing.TB, broker Client, addresses ...string) {
	dir := t.TempDir()
	Must(t, extension.WriteOwn(dir))
	OpenOwnChromeFrom(t, dir, broker, addresses...)
}

// OpenOwnChromeFrom is OpenOwnChrome for a folder that has been written.
func OpenOwnChromeFrom(t testing.TB, dir string, broker Client, addresses ...string) {
	process, err := chrome.Start(t.Context(), chrome.Options{})
	Must(t, err)
	t.Cleanup(func() { _ = process.Close() })
	var made struct{ ID, TargetID, SessionID string }
	call := func(method string, params object) {
		Must(t, process.Conn.Call(t.Context(), "", method, params, &made))
	}
	call("Extensions.loadUnpacked", object{"path": dir})
	call("Target.createTarget", object{"url": "chrome-extension://" + made.ID + "/own/ui/options.html"})
	call("Target.attachToTarget", object{"targetId": made.TargetID, "flatten": true})
	_, port, _ := net.SplitHostPort(broker.Addr)
	settings := fmt.Sprintf(`chrome.storage.local.set({port: %s, token: %q, domains: ['127.0.0.1']}).then(() => 'saved')`, port, broker.Token)
	Eventually(t, "the settings are saved", func() bool {
		var result json.RawMessage
		err := process.Conn.Call(t.Context(), made.SessionID, "Runtime.evaluate", object{"expression": settings, "awaitPromise": true}, &result)
		return err == nil && strings.Contains(string(result), `"value":"saved"`)
	})
	for _, address := range addresses {
		call("Target.createTarget", object{"url": address})
	}
}
