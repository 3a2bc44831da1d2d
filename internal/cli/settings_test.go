package cli

import (
	"os"
	"testing"

	"github.com/spf13/pflag"
)

func TestTheWordShellReachesTheBrowser(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("FLOWCTL_BROWSER", "")
	for config, args := range map[string][]string{"browser: shell": nil, "browser: other/chrome": {"--browser", "shell"}} {
		must(t, os.WriteFile("flowctl.yaml", []byte(config), 0o666))
		f := newFlags(pflag.NewFlagSet("run", pflag.ContinueOnError))
		f.addBrowser()
		must(t, f.set.Parse(args))
		p, err := f.load()
		must(t, err)
		if path := p.BrowserOptions(1).Path; path != "shell" {
			t.Errorf("with %q and %q the path is %q", config, args, path)
		}
	}
}
