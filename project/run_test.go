package project

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRunServesTheProjectAndRemembersWhatFailed(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"flowctl.yaml":    "serve: site",
		"site/index.html": "<h1>Tea</h1>",
		"flows/tea.yaml":  "steps: [{ do: nav, url: /, expect: { text: Tea } }]",
		"flows/jam.yaml":  "steps: [{ do: nav, url: / }, { expect: { text: Jam }, max_wait_ms: 0 }]",
	} {
		must(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	outcomes := func(overrides Config) (text string) {
		result, err := planIn(t, dir, overrides).Run(t.Context(), nil)
		must(t, err)
		equal(t, result.OK, false)
		for _, flow := range result.Flows {
			text += flow.Flow + " " + string(flow.Status) + "; "
		}
		return text
	}
	equal(t, outcomes(Config{}), "jam failed; tea passed; ")
	equal(t, outcomes(Config{LastFailed: true}), "jam failed; ")
}
