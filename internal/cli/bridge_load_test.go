package cli_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

var (
	loadCommands = flag.Int("commands", 2000, "how many commands TestBrokerUnderLoad sends")
	loadChrome   = flag.Bool("chrome", false, "have TestBrokerUnderLoad use real tabs, in place of a stand-in extension")
)

const (
	loadTabs    = 50
	loadClients = 20
	maxBrokerMB = 100
)

func TestBrokerUnderLoad(t *testing.T) {
	p := newBridgeProject(t)
	serve, _ := p.start(t, "serve", "--allow-extension", bt.ID)
	tabs, code := make([]string, loadTabs), "%s"
	for i := range tabs {
		tabs[i] = fmt.Sprint("tab", i)
	}
	var standIn *bt.Extension
	if *loadChrome {
		tabs, code = openRealTabs(t, p), "window.name + ' %s'"
	} else {
		standIn = bt.Connect(t, p.broker, tabs...)
	}
	each := *loadCommands / loadClients
	var clients sync.WaitGroup
	for client := range loadClients {
		socket := p.broker.Dial(t, "/client", nil)
		clients.Go(func() { exchange(t, socket, client, each, tabs, code) })
	}
	clients.Wait()

	if standIn != nil {
		delivered := 0
		for _, tab := range tabs {
			delivered += len(standIn.Commands(tab, "eval"))
		}
		if delivered != each*loadClients {
			t.Errorf("%d of %d commands arrived", delivered, each*loadClients)
		}
	}
	// Only Linux tells a process's peak.
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", serve.Process.Pid))
	if found := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status); found != nil {
		peakKB, _ := strconv.Atoi(string(found[1]))
		if t.Logf("%d commands; the broker peaked at %d MB", each*loadClients, peakKB>>10); peakKB>>10 >= maxBrokerMB && !raceDetector() {
			t.Errorf("the limit is %d MB", maxBrokerMB)
		}
	}
}

// openRealTabs returns the ids of pages whose window.name is that id.
func openRealTabs(t *testing.T, p *bridgeProject) (ids []string) {
	broker := p.broker
	bt.Contains(t, p.run(t, "extension", "own"), "exit 0")
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Write([]byte("<!doctype html><p>Tab")) }))
	t.Cleanup(app.Close)
	bt.OpenOwnChromeFrom(t, filepath.Join(p.dir, "own"), broker, slices.Repeat([]string{app.URL}, loadTabs)...)
	var pages []struct{ ID string }
	bt.Eventually(t, "all tabs are listed", func() bool {
		_, list := broker.Send(t, "GET", "/pages", nil, nil)
		return json.Unmarshal([]byte(list), &pages) == nil && len(pages) == loadTabs
	})
	for _, page := range pages {
		_, named := broker.JSON(t, "POST", "/call/"+page.ID, map[string]any{"action": "eval", "code": fmt.Sprintf("window.name = %q", page.ID)})
		bt.Contains(t, named, "ok:true")
		ids = append(ids, page.ID)
	}
	return ids
}

// exchange sends all of a client's commands without waiting, under the same ids as every other client.
func exchange(t *testing.T, socket *websocket.Conn, client, commands int, tabs []string, code string) {
	ctx, cancel := context.WithTimeout(t.Context(), 9*bt.Patience)
	defer cancel()
	tabOf := func(id int) string { return tabs[(id*7+client)%len(tabs)] }
	codeOf := func(id int) string { return fmt.Sprintf("%d/%d", client, id) }
	go func() {
		for id := range commands {
			command := map[string]any{"action": "eval", "code": fmt.Sprintf(code, codeOf(id))}
			if wsjson.Write(ctx, socket, map[string]any{"type": "cmd", "id": id, "page_id": tabOf(id), "cmd": command, "timeout": 120}) != nil {
				return
			}
		}
	}()
	for answered := map[int]bool{}; len(answered) < commands; {
		var result struct {
			ID          int
			Data, Error string
		}
		err := wsjson.Read(ctx, socket, &result)
		if err != nil || answered[result.ID] || result.Data != tabOf(result.ID)+" "+codeOf(result.ID) {
			t.Errorf("client %d got %+v, %v", client, result, err)
			return
		}
		answered[result.ID] = true
	}
}

// raceDetector reports whether this build has it, which takes many times the memory.
func raceDetector() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
