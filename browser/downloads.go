package browser

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/flowctl/flowctl/internal/wait"
	"github.com/flowctl/flowctl/internal/wire"
)

// downloads are those of one context. The browser saves each under its id.
type downloads struct {
	dir string

	// ids belongs to the goroutine that delivers the pipe's events.
	ids   []string
	files wait.Value[[]wire.Download]
}

type downloadEvent struct{ GUID, FrameID, URL, SuggestedFilename, State string }

func (d *downloads) begin(event downloadEvent, window int) {
	d.ids = append(d.ids, event.GUID)
	begun := wire.Download{Name: event.SuggestedFilename, URL: event.URL, Window: window, Path: filepath.Join(d.dir, event.GUID)}
	d.files.Update(func(files *[]wire.Download) { *files = append(*files, begun) })
}

// end ignores the downloads of other contexts.
func (d *downloads) end(event downloadEvent) {
	if i := slices.Index(d.ids, event.GUID); i >= 0 {
		d.files.Update(func(files *[]wire.Download) {
			changed := slices.Clone(*files)
			changed[i].Finished = event.State == "completed"
			changed[i].Cancelled = event.State == "canceled"
			*files = changed
		})
	}
}

func (in *instance) downloadChanged(params json.RawMessage) {
	var event downloadEvent
	if json.Unmarshal(params, &event) != nil || event.State == "inProgress" {
		return
	}
	if event.State == "" {
		in.downloadBegan(event)
		return
	}
	for _, c := range in.openContexts() {
		c.downloads.end(event)
	}
}

// downloadBegan asks the extension, which alone knows whose frame it is and which action asked for it.
func (in *instance) downloadBegan(event downloadEvent) {
	var owner struct {
		Session string
		Window  int
	}
	in.attempt(func(ctx context.Context) error {
		return in.ask(ctx, "downloadBegan", object{"frameId": event.FrameID, "url": event.URL}, &owner)
	})
	for _, c := range in.openContexts() {
		if c.id == owner.Session {
			c.downloads.begin(event, owner.Window)
		}
	}
}
