package browser

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/flowctl/flowctl/internal/engine/cdp"
)

const adoptTimeout = 30 * time.Second

// watchTargets holds every new tab and background worker back until the extension has charge of it,
// so that mocks and emulation cover its very first request.
func (in *instance) watchTargets(ctx context.Context) error {
	in.process.Conn.OnEvent(func(event cdp.Event) {
		switch event.Method {
		case "Target.attachedToTarget":
			in.targetOpened(event.Params)
		case "Browser.downloadWillBegin", "Browser.downloadProgress":
			in.downloadChanged(event.Params)
		}
	})
	return in.call(ctx, "Target.setAutoAttach", object{
		"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true,
		"filter": []object{{"type": "page"}, {"type": "shared_worker"}, {"type": "service_worker"}},
	}, nil)
}

func (in *instance) targetOpened(params json.RawMessage) {
	var event struct {
		SessionID  string
		TargetInfo struct {
			Type, TargetID, OpenerID, BrowserContextID string
			CanAccessOpener                            bool
		}
	}
	if json.Unmarshal(params, &event) != nil {
		return
	}
	tab := event.TargetInfo
	in.mu.Lock()
	owner := in.contexts[tab.BrowserContextID]
	in.mu.Unlock()
	if tab.Type != "page" {
		go in.workerStarted(owner, event.SessionID, tab.TargetID, tab.Type == "shared_worker")
		return
	}
	if owner != nil && !owner.noteTab(tab.TargetID, event.SessionID) {
		return
	}

	go func() {
		ctx, cancel := context.WithTimeout(in.life, adoptTimeout)
		defer cancel()
		paused := owner != nil && tab.OpenerID != "" && !tab.CanAccessOpener
		if owner != nil {
			err := in.ask(ctx, "adopt", object{"session": owner.id, "targetId": tab.TargetID, "openerId": tab.OpenerID, "paused": paused}, nil)
			select {
			case owner.adopted <- err:
			default: // Only the first tab is waited for.
			}
		}
		if paused {
			in.resumeBehindExtension(event.SessionID, owner.id, tab.TargetID)
			return
		}
		// A tab that has closed meanwhile needs no resuming.
		_ = in.process.Conn.Call(in.life, event.SessionID, "Runtime.runIfWaitingForDebugger", nil, nil)
	}()
}

// resumeBehindExtension starts a tab that has no opener. Its renderer hears the extension only once the first
// document has committed, so that document's first script is paused until the extension's settings are in place.
func (in *instance) resumeBehindExtension(pipeSession, session, targetID string) {
	conn := in.process.Conn
	conn.Send(in.life, pipeSession, "Debugger.enable", nil)
	conn.Send(in.life, pipeSession, "EventBreakpoints.setInstrumentationBreakpoint", object{"eventName": "scriptFirstStatement"})
	conn.Send(in.life, pipeSession, "Runtime.runIfWaitingForDebugger", nil)
	tab := object{"session": session, "targetId": targetID}
	in.attempt(func(ctx context.Context) error { return in.ask(ctx, "prepared", tab, nil) })
	conn.Send(in.life, pipeSession, "EventBreakpoints.disable", nil)
	in.attempt(func(ctx context.Context) error { return conn.Call(ctx, pipeSession, "Debugger.disable", nil, nil) })
	in.attempt(func(ctx context.Context) error { return in.ask(ctx, "resumed", tab, nil) })
}

// attempt bounds one stage of a tab's start. The next stage follows however it ends, or the tab would stay paused.
func (in *instance) attempt(stage func(context.Context) error) {
	ctx, cancel := context.WithTimeout(in.life, adoptTimeout)
	defer cancel()
	_ = stage(ctx)
}

func (in *instance) openContexts() []*browserContext {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.Collect(maps.Values(in.contexts))
}
