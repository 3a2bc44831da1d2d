package runner

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/schema"
)

func TestAFolderIsUploadedOnlyIfAllOfItMayBeRead(t *testing.T) {
	load(t, "steps: [{do: upload, label: Album, files: album}]", "album/trip/a.txt", "abc", "private/key.txt", "key")
	upload := func() (*fakeBrowser, StepResult) {
		flows, _ := schema.Load([]string{"main.yaml"}, schema.LoadOptions{AllowFile: func(path string) error {
			if strings.HasSuffix(filepath.Dir(fileio.RealPath(path)), "private") {
				return errors.New("it is private")
			}
			return nil
		}})
		b := &fakeBrowser{}
		return b, play(t, b, flows, Options{}).Flows[0].Steps[0]
	}
	b, _ := upload()
	contains(t, string(data(b.sessions[0].all("upload")[0].Args)), `"holds":[{"name":"album/trip/a.txt","size":3}]`)

	if err := os.Symlink("../../private/key.txt", "album/trip/b.txt"); err != nil {
		t.Skip("needs symbolic links")
	}
	b, step := upload()
	contains(t, step.Error, "cannot upload the folder album: trip/b.txt: it is private")
	equal(t, len(b.sessions[0].all("upload")), 0)

	equal(t, os.RemoveAll("album/trip"), nil)
	_, step = upload()
	contains(t, step.Error, "it holds no files")
}
