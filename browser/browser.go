// Package browser starts Chrome, Chromium or Edge with flowctl's extension and an embedded broker,
// and keeps the pool of isolated tabs that flows run on.
package browser

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/flowctl/flowctl/internal/engine/cdp"
	"github.com/flowctl/flowctl/internal/link"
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
	// Path is a program, a command name, or "shell" for Chromium's headless shell. Empty
	// means FLOWCTL_BROWSER, or else the first browser found that is recent enough.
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
	// Toolbox adds the in-page toolbox, for a person who records. The headless shell has none.
	Toolbox bool
	// AllowFileURL, if set, is asked about every file: URL that a page, a frame or a resource would load.
	AllowFileURL func(url string) bool
}

// Browser hands out isolated sessions. If its process dies or stops answering, the next Open starts another.
// It is safe for concurrent use.
type Browser struct {
	options Options
	version string

	mu       sync.Mutex
	closed   bool
	instance *instance
}

// Launch starts a browser. It runs until Close, whatever becomes of ctx, so that teardown can follow an interrupt.
func Launch(ctx context.Context, options Options) (*Browser, error) {
	if options.Isolation != "" && options.Isolation != IsolateByReset && options.Isolation != IsolateByContext {
		return nil, fmt.Errorf("isolation must be %q or %q, not %q", IsolateByReset, IsolateByContext, options.Isolation)
	}
	started, err := startInstance(ctx, options)
	if err != nil {
		return nil, err
	}
	return &Browser{options: options, version: started.version, instance: started}, nil
}

// Version is the browser's product and version.
func (b *Browser) Version() string { return b.version }

// openTries is how many browsers Open tries, and how many contexts in one that others are using.
const openTries = 2

// Open returns a session that is as clean as a new profile. It is for the runner.
func (b *Browser) Open(ctx context.Context) (wire.Session, error) {
	var err error
	for lost, failed := 0, 0; lost < openTries; {
		var running *instance
		if running, err = b.running(ctx); err != nil {
			break
		}
		var opened *session
		if opened, err = running.pool.take(ctx); err == nil {
			return opened, nil
		}
		if ctx.Err() != nil {
			break
		}
		// The browser may die between being found alive and answering.
		if errors.Is(err, cdp.ErrClosed) || errors.Is(err, link.ErrClosed) {
			running.abandon()
		}
		// A new browser is the surest cure, but not at the cost of other flows.
		running.pool.abandonIfUnused()
		if running.life.Err() != nil {
			err = running.explainLoss(err)
			lost++
		} else if failed++; failed == openTries {
			return nil, err
		}
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return nil, fmt.Errorf("%w: %w", wire.ErrBrowserGone, err)
}

func (b *Browser) running(ctx context.Context) (*instance, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return nil, errors.New("it was closed")
	}
	if b.instance.life.Err() == nil {
		return b.instance, nil
	}
	_ = b.instance.close() // A folder that cannot be removed now is cleared by the next start.
	options := b.options
	options.Warm = 0
	started, err := startInstance(ctx, options)
	if err != nil {
		return nil, err
	}
	b.instance = started
	return started, nil
}

// Close ends the browser and removes its profile. It may be called more than once.
func (b *Browser) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	return b.instance.close()
}
