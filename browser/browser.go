// Package browser starts Chrome, Chromium, Edge or Firefox with flowctl's extension and an embedded broker,
// and keeps the pool of isolated tabs that flows run on.
package browser

import (
	"context"
	"errors"
	"fmt"

	"github.com/flowctl/flowctl/internal/engine/firefox"
	"github.com/flowctl/flowctl/internal/wire"
)

// Isolation says how a tab is made clean for its next flow. Flows cannot tell the two apart.
type Isolation string

const (
	// IsolateByReset clears a tab and keeps it warm, and replaces it only when that cannot undo all that a flow did.
	IsolateByReset Isolation = "reset"
	// IsolateByContext gives every flow a new browser context.
	IsolateByContext Isolation = "context"
)

// Options say which browser to start, and how. The zero value starts an installed one, headless.
type Options struct {
	// Path is a program, a command name, "firefox", or "shell" for Chromium's headless shell. Empty
	// means FLOWCTL_BROWSER, or else the first Chrome, Chromium or Edge found that is recent enough.
	Path string
	// Args are added to the browser's command line.
	Args   []string
	Headed bool
	// Proxy is the URL of a proxy for all of the pages' traffic.
	Proxy             string
	IgnoreHTTPSErrors bool
	// Isolation defaults to IsolateByReset.
	Isolation Isolation
	// Warm is how many tabs to open while the browser starts.
	Warm int
	// Toolbox adds the in-page toolbox, for a person who records. The headless shell and Firefox have none.
	Toolbox bool
	// AllowFileURL, if set, is asked about every file: URL that a page, a frame or a resource would load.
	// Firefox cannot ask, so with it set it opens no file: URL.
	AllowFileURL func(url string) bool
}

// Browser hands out isolated sessions. If its process dies or stops answering, the next Open starts another.
// It is safe for concurrent use.
type Browser struct {
	name, version string
	engine        engine
}

type engine interface {
	open(ctx context.Context) (wire.Session, error)
	close() error
}

var errClosed = errors.New("it was closed")

// Launch starts a browser. It runs until Close, whatever becomes of ctx, so that teardown can follow an interrupt.
func Launch(ctx context.Context, options Options) (*Browser, error) {
	if options.Isolation != "" && options.Isolation != IsolateByReset && options.Isolation != IsolateByContext {
		return nil, fmt.Errorf("isolation must be %q or %q, not %q", IsolateByReset, IsolateByContext, options.Isolation)
	}
	if firefox.IsMeant(options.Path) {
		return launchFirefox(ctx, options)
	}
	return launchChromium(ctx, options)
}

// Version is the browser's product and version.
func (b *Browser) Version() string { return b.version }

// Engine is "chromium" or "firefox".
func (b *Browser) Engine() string { return b.name }

// Open returns a session that is as clean as a new profile. It is for the runner.
func (b *Browser) Open(ctx context.Context) (wire.Session, error) { return b.engine.open(ctx) }

// Close ends the browser and removes its profile. It may be called more than once.
func (b *Browser) Close() error { return b.engine.close() }
