package firefox

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// extensionID is also in the extension's manifest.
const extensionID = "flowctl@flowctl.invalid"

//go:embed preferences.txt
var preferences string

// seedProfile fixes the host of the extension's origin, which Firefox would choose at random.
func seedProfile(dir, extensionHost, downloads string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	own := fmt.Sprintf("user_pref(\"extensions.webextensions.uuids\", %s);\nuser_pref(\"browser.download.dir\", %s);\n",
		jsonvalue.Literal(jsonvalue.Literal(map[string]string{extensionID: extensionHost})), jsonvalue.Literal(downloads))
	return os.WriteFile(filepath.Join(dir, "user.js"), []byte(preferences+own), 0o600)
}
