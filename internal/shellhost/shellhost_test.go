package shellhost

import (
	"io/fs"
	"regexp"
	"slices"
	"testing"

	extension "github.com/flowctl/flowctl/chrome-extension"
)

func TestTheHostsOfferWhatTheExtensionsDo(t *testing.T) {
	for file, host := range map[string]struct{ source, declaration string }{
		"worker/host.js": {workerHost, `(?m)^export (?:async )?\w+ (\w+)`},
		"page/host.js":   {pageHost, `(?m)^(?:function|const) (\w+)`},
	} {
		names := func(source string) (all []string) {
			for _, found := range regexp.MustCompile(host.declaration).FindAllStringSubmatch(source, -1) {
				all = append(all, found[1])
			}
			return all
		}
		original, err := fs.ReadFile(extension.Files(), file)
		wanted := names(string(original))
		if len(wanted) == 0 {
			t.Fatalf("%s declares nothing: %v", file, err)
		}
		for _, name := range wanted {
			if !slices.Contains(names(host.source), name) {
				t.Errorf("the shell's %s lacks %s", file, name)
			}
		}
	}
}
