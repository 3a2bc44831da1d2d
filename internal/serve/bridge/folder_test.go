package bridge_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

func TestAFolderIsUploadedOnlyIfNothingInItLeadsOutside(t *testing.T) {
	p := host(t, bridge.Options{})
	bt.Connect(t, p.Client, "a")
	bt.Write(t, p.dir, "flows/album/trip/a.txt", "a", "private.txt", "key")
	upload := object{"action": "upload", "selector": "input", "files": "album"}
	bt.Contains(t, p.call(t, "a", upload), `"ok":true`)
	bt.Must(t, os.Symlink(filepath.Join(p.dir, "private.txt"), filepath.Join(p.dir, "flows/album/trip/b.txt")))
	bt.Contains(t, p.call(t, "a", upload), "trip/b.txt", outside)
}
