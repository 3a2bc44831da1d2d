package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/flowctl/flowctl/internal/wire"
)

const contextTimeout = 60 * time.Second

// browserContext is one isolated set of cookies, storage and tabs. The extension knows it as a session.
type browserContext struct {
	instance *instance
	id       string
	// adopted says whether the extension has taken charge of the first tab.
	adopted   chan error
	downloads *downloads

	// tabs holds the pipe's session for each tab it has had, by target id.
	tabs sync.Map
	// gated is set while a route may be keeping requests back.
	gated atomic.Bool
}

func (in *instance) newContext() (*browserContext, error) {
	ctx, cancel := context.WithTimeoutCause(in.life, contextTimeout, fmt.Errorf("no tab opened within %s", contextTimeout))
	defer cancel()
	id, err := in.createContext(ctx)
	if err != nil {
		return nil, err
	}
	c := &browserContext{
		instance: in, id: id, adopted: make(chan error, 1),
		downloads: &downloads{dir: filepath.Join(in.process.Dir, "downloads", id)},
	}
	in.mu.Lock()
	in.contexts[id] = c
	in.mu.Unlock()
	if err := c.prepare(ctx); err != nil {
		c.dispose()
		return nil, err
	}
	return c, nil
}

// createContext follows the context with a decoy, which it disposes of. When any context ends, Chromium cuts the newest
// off from the extension's request listeners, and a challenge there would wait for ever at the sign-in prompt.
func (in *instance) createContext(ctx context.Context) (id string, err error) {
	const create = "Target.createBrowserContext"
	var created, decoy struct{ BrowserContextID string }
	if in.process.Shell {
		err = in.call(ctx, create, nil, &created)
		return created.BrowserContextID, err
	}
	in.creating.Lock()
	defer in.creating.Unlock()
	// Both go out at once, so that no context ends between them.
	finish := in.process.Conn.Begin(ctx, "", create, object{})
	if in.call(ctx, create, nil, &decoy) == nil {
		_ = in.call(ctx, "Target.disposeBrowserContext", object{"browserContextId": decoy.BrowserContextID}, nil)
	}
	err = finish(&created)
	return created.BrowserContextID, err
}

func (c *browserContext) prepare(ctx context.Context) error {
	saving := object{"behavior": "allowAndName", "browserContextId": c.id, "downloadPath": c.downloads.dir, "eventsEnabled": true}
	if err := c.instance.call(ctx, "Browser.setDownloadBehavior", saving, nil); err != nil {
		return err
	}
	if c.instance.process.Shell {
		// A full browser lets a page write to the clipboard after a click, unasked.
		writing := object{"permission": object{"name": "clipboard-write"}, "setting": "granted", "browserContextId": c.id}
		if err := c.instance.call(ctx, "Browser.setPermission", writing, nil); err != nil {
			return err
		}
	}
	targetID, err := c.openTab(ctx)
	if err != nil {
		return err
	}
	return c.awaitAdoption(ctx, targetID)
}

func (c *browserContext) openTab(ctx context.Context) (targetID string, err error) {
	var created struct{ TargetID string }
	err = c.instance.call(ctx, "Target.createTarget", object{"url": "about:blank", "browserContextId": c.id}, &created)
	return created.TargetID, err
}

// noteTab reports whether the tab is new.
func (c *browserContext) noteTab(targetID, pipeSession string) bool {
	_, known := c.tabs.LoadOrStore(targetID, pipeSession)
	return !known
}

// pipeSession is empty for the tabs of other contexts.
func (c *browserContext) pipeSession(targetID string) string {
	found, _ := c.tabs.Load(targetID)
	session, _ := found.(string)
	return session
}

// abandonGates fails the requests that a flow left held. A tab that closes would send them to the real server.
func (c *browserContext) abandonGates() {
	if c.gated.Swap(false) {
		c.instance.attempt(func(ctx context.Context) error {
			return c.instance.ask(ctx, "do", object{"session": c.id, "command": wire.Command{Action: "abandon_gates"}}, new(wire.Reply))
		})
	}
}

// reset reports whether the context is as good as new.
func (c *browserContext) reset() bool {
	ctx, cancel := context.WithTimeout(c.instance.life, contextTimeout)
	defer cancel()
	var leftOver string
	err := c.instance.ask(ctx, "reset", object{"session": c.id}, &leftOver)
	return err == nil && leftOver == ""
}

// dispose ignores failures: they mean that the browser is gone, and the context with it.
func (c *browserContext) dispose() {
	in := c.instance
	in.mu.Lock()
	delete(in.contexts, c.id)
	in.mu.Unlock()
	ctx, cancel := context.WithTimeout(in.life, contextTimeout)
	defer cancel()
	_ = in.call(ctx, "Target.disposeBrowserContext", object{"browserContextId": c.id}, nil)
	_ = in.ask(ctx, "forget", object{"session": c.id}, nil)
	_ = os.RemoveAll(c.downloads.dir)
}
