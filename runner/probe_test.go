package runner

import (
	"os"
	"testing"

	"github.com/flowctl/flowctl/schema"
)

func TestAProbeWritesNoBaseline(t *testing.T) {
	t.Chdir(t.TempDir())
	session, _ := new(fakeBrowser).Open(t.Context())
	tab, err := NewTab(session, Options{UpdateSnapshots: true})
	equal(t, err, nil)
	step, err := schema.NewStep(map[string]any{"expect": map[string]any{"screenshot": "home"}})
	equal(t, err, nil)

	probed, _ := tab.Probe(t.Context(), step)
	_, err = os.Stat("snapshots")
	equal(t, probed.OK, false)
	equal(t, os.IsNotExist(err), true)
	stepped, _ := tab.Step(t.Context(), step)
	equal(t, stepped.OK, true)
}
