package browser

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"sync"

	"github.com/flowctl/flowctl/internal/wire"
)

// downloads are those of one context. The browser saves each under its id.
type downloads struct {
	dir string

	mu      sync.Mutex
	ids     []string
	files   []wire.Download
	changed chan struct{}
}

type downloadEvent struct{ GUID, FrameID, URL, SuggestedFilename, State string }

func newDownloads(dir string) *downloads {
	return &downloads{dir: dir, changed: make(chan struct{})}
}

func (d *downloads) list() ([]wire.Download, <-chan struct{}) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.files), d.changed
}

func (d *downloads) begin(event downloadEvent, window int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ids = append(d.ids, event.GUID)
	d.files = append(d.files, wire.Download{Name: event.SuggestedFilename, URL: event.URL, Window: window, Path: filepath.Join(d.dir, event.GUID)})
	d.announce()
}

// end ignores the downloads of other contexts.
func (d *downloads) end(event downloadEvent) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if i := slices.Index(d.ids, event.GUID); i >= 0 {
		d.files[i].Finished = event.State == "completed"
		d.files[i].Cancelled = event.State == "canceled"
		d.announce()
	}
}

func (d *downloads) announce() {
	close(d.changed)
	d.changed = make(chan struct{})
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
