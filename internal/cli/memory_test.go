package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/project"
)

const pictureBytes = 40_000

// pictureBrowser gives every failure a screenshot.
type pictureBrowser struct{ logBrowser }

func (b *pictureBrowser) Open(context.Context) (wire.Session, error) { return b, nil }

func (b *pictureBrowser) Do(ctx context.Context, c wire.Command) (wire.Reply, error) {
	if c.Action != "evidence" {
		return b.logBrowser.Do(ctx, c)
	}
	data, err := json.Marshal(map[string][]byte{"png": make([]byte, pictureBytes)})
	return wire.Reply{Data: data}, err
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestTheScreenshotsOf1000FailuresStayOutOfMemory(t *testing.T) {
	const flows = 1000
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("flows", 0o777))
	must(t, os.WriteFile("flows/all.yaml", []byte(strings.Repeat("---\nsteps: [{ do: log, text: bad }]\n", flows)), 0o666))
	before := liveBytes()
	var kept []any
	for index := 1; index <= 2; index++ {
		kept = append(kept, runOn(t, &pictureBrowser{}, "--shard", fmt.Sprint(index, "/2"), "--json", fmt.Sprint(index, ".json")))
	}
	merged, err := project.Merge([]string{"1.json", "2.json"}, t.TempDir())
	must(t, err)
	if grown := liveBytes() - before; grown > flows*pictureBytes/4 {
		t.Errorf("two shards' results and their merge hold %d bytes", grown)
	}
	runtime.KeepAlive(kept)
	if png, err := merged.Flows[flows-1].Steps[0].Picture.PNG(); err != nil || len(png) != pictureBytes {
		t.Errorf("the last picture has %d bytes: %v", len(png), err)
	}
}
