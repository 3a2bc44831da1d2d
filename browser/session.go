package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/flowctl/flowctl/internal/engine/cdp"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/wire"
)

// session is one flow's use of a context.
type session struct {
	context  *browserContext
	released atomic.Bool
	// spoiled marks a context that a reset cannot be trusted with.
	spoiled atomic.Bool
	// watched is set once the page's console is being kept.
	watched atomic.Bool
	// atWarning is set while the tab may show a certificate warning.
	atWarning atomic.Bool
	// atPage is set while the tab shows more than the blank page.
	atPage atomic.Bool
}

func (s *session) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	if s.released.Load() {
		return wire.Reply{}, errors.New("the page is closed")
	}
	in := s.context.instance
	if !in.options.Headed && !s.watched.Load() {
		// Nobody could read them.
		command.Trace = nil
	}
	var reply wire.Reply
	err := s.assist(ctx, &command)
	if refusal, refused := errors.AsType[*cdp.Error](err); refused {
		return wire.Reply{Failure: &wire.Failure{Message: fmt.Sprintf("the browser refused to %s: %s", command.Action, refusal.Message)}}, nil
	}
	if err == nil {
		err = in.ask(ctx, "do", object{"session": s.context.id, "command": command}, &reply)
	}
	if err == nil && reply.Failure == nil && command.Action == "state_save" {
		reply.Data, err = s.context.withCookies(ctx, reply.Data)
	}
	if err != nil {
		s.spoiled.Store(true)
	}
	s.atPage.Store(reply.URL != "" && reply.URL != "about:blank")
	if reply.Failure != nil && strings.Contains(reply.Failure.Message, "net::ERR_CERT_") {
		s.atWarning.Store(true)
	}
	if errors.Is(err, link.ErrClosed) || errors.Is(err, cdp.ErrClosed) {
		err = fmt.Errorf("%w: %w", wire.ErrBrowserGone, in.explainLoss(err))
	}
	return reply, err
}

func (s *session) Handle(ctx context.Context, params map[string]any, result any) error {
	return s.context.instance.ask(ctx, "handle", object{"session": s.context.id, "params": params}, result)
}

// assist does the part of a command that an extension is not allowed to.
func (s *session) assist(ctx context.Context, command *wire.Command) error {
	switch command.Action {
	case "tab_open":
		targetID, err := s.context.openTab(ctx)
		addArg(command, "targetId", targetID)
		return err
	case "nav":
		return s.navigateByPipe(ctx, command)
	case "cookies":
		if command.Args["domain"] != nil {
			all, err := s.context.cookies(ctx)
			addArg(command, "all", all)
			return err
		}
	case "route":
		if command.Args["gate"] != nil || command.Args["handler"] != nil {
			s.context.gated.Store(true)
		}
	case "watch":
		s.watched.Store(true)
	case "emulate":
		return s.grant(ctx, permissionsOf(command.Args))
	case "clipboard":
		return s.grant(ctx, []string{"clipboard-read", "clipboard-write"})
	}
	return nil
}

// navigateByPipe does the navigations that an extension is refused: to a data: URL, and away from a certificate warning.
// It also leaves the blank page, whose user activation an extension's navigation would pass on from the flow before.
func (s *session) navigateByPipe(ctx context.Context, command *wire.Command) error {
	url, _ := command.Args["url"].(string)
	in := s.context.instance
	fromBlank := !s.atPage.Load() && strings.HasPrefix(url, "http")
	if warned := s.atWarning.Swap(false); in.process.Shell || !warned && !fromBlank && !strings.HasPrefix(url, "data:") {
		return nil
	}
	var tab struct {
		TargetID  string
		Departure json.RawMessage
	}
	if err := in.ask(ctx, "departure", object{"session": s.context.id, "command": command}, &tab); err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, time.Duration(command.MaxMS)*time.Millisecond)
	defer cancel()
	var result struct {
		LoaderID, ErrorText string
		IsDownload          bool
	}
	err := in.process.Conn.Call(limited, s.context.pipeSession(tab.TargetID), "Page.navigate", object{"url": url}, &result)
	command.Begins = false
	addArg(command, "departure", tab.Departure)
	if err == nil {
		addArg(command, "navigated", object{"documentId": result.LoaderID, "error": result.ErrorText, "isDownload": result.IsDownload})
	} else if ctx.Err() == nil && limited.Err() != nil {
		return nil // The extension gives the navigation up.
	}
	return err
}

// addArg leaves the caller's map as it is.
func addArg(command *wire.Command, name string, value any) {
	command.Args = jsonvalue.Merged(object{name: value}, command.Args)
}

func (s *session) Downloads() ([]wire.Download, <-chan struct{}) {
	return s.context.downloads.files.Get()
}

func (s *session) Release(healthy bool) {
	if s.released.CompareAndSwap(false, true) {
		s.context.instance.pool.recycle(s.context, healthy && !s.spoiled.Load())
	}
}
