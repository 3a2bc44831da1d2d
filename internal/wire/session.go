// Package wire is what the runner and the extension say to each other. docs/protocol.md lists the commands.
package wire

import (
	"context"
	"errors"
)

// ErrBrowserGone marks a failure of the browser itself, as opposed to one of a page.
var ErrBrowserGone = errors.New("the browser is gone")

// Session is one user's cookies, storage and tabs. It runs one command at a time.
type Session interface {
	// Do runs a command in the current tab. What the page refused is in Reply.Failure; an error means
	// that no reply came. When ctx ends the command is cancelled, and sends no input afterwards.
	Do(ctx context.Context, command Command) (Reply, error)
	// Downloads lists the session's downloads in the order they began. The channel closes on the next change,
	// and is nil if the session's downloads cannot be seen.
	Downloads() ([]Download, <-chan struct{})
	// Release ends the session without waiting. Only a healthy one is reset and used again.
	Release(healthy bool)
}

// Download is a file that a session's tab began to save.
type Download struct {
	Name string
	URL  string
	// Window is the event window in which it was asked for.
	Window int
	// Path holds the content once Finished, until the session is released.
	Path      string
	Finished  bool
	Cancelled bool
}
