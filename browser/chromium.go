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

// chromium keeps one process running, which holds every session.
type chromium struct {
	options Options

	mu       sync.Mutex
	closed   bool
	instance *instance
}

func launchChromium(ctx context.Context, options Options) (*Browser, error) {
	started, err := startInstance(ctx, options)
	if err != nil {
		return nil, err
	}
	return &Browser{name: "chromium", version: started.version, engine: &chromium{options: options, instance: started}}, nil
}

// openTries is how many browsers open tries, and how many contexts in one that others are using.
const openTries = 2

func (b *chromium) open(ctx context.Context) (wire.Session, error) {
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

func (b *chromium) running(ctx context.Context) (*instance, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return nil, errClosed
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

func (b *chromium) close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	return b.instance.close()
}
