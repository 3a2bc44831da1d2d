package extension

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
)

func TestOnlyTheCDPDriverSpeaksTheProtocol(t *testing.T) {
	protocol := regexp.MustCompile(`chrome\.debugger|\b(Browser|DOM|Emulation|Fetch|Input|Inspector|Log|Network|Page|Runtime|Storage|Target)\.[a-z]\w+`)
	spoken := 0
	for name, source := range newBuild("flowrun.js").Files {
		found := protocol.FindAllString(source, -1)
		if strings.HasPrefix(name, "worker/drivers/cdp/") {
			spoken += len(found)
		} else if found != nil {
			t.Errorf("%s names %v", name, found)
		}
	}
	if spoken == 0 {
		t.Error("the pattern matches nothing in the driver either")
	}
}

func TestFilesHasWhatItsManifestNames(t *testing.T) {
	manifest, err := fs.ReadFile(Files(), "manifest.json")
	scripts := regexp.MustCompile(`[\w/-]+\.js\b`).FindAllString(string(manifest), -1)
	if len(scripts) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, name := range scripts {
		if _, err := fs.Stat(Files(), name); err != nil {
			t.Error(err)
		}
	}
}
