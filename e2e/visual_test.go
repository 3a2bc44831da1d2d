package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/flowctl/flowctl/browser"
)

// The first flow writes the baselines that the others are held to, since pictures of text differ between machines.
func TestVisualChecks(t *testing.T) {
	s := newStage(t, startSite(t), browser.Options{})
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/visual")); err != nil {
		t.Fatal(err)
	}
	scripts := scriptsFor(s.browser.Engine(), loadFile(t, filepath.Join(folder, "pictures.yaml")))
	for i, sc := range scripts {
		s.options.UpdateSnapshots = i == 0
		sc.Files = scripts[0].Files
		t.Run(sc.flow.Name, func(t *testing.T) { sc.judge(t, s.run(t, sc)) })
	}
}
