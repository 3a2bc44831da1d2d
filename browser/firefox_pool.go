package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/flowctl/flowctl/internal/engine/chrome"
	"github.com/flowctl/flowctl/internal/wire"
)

// firefoxPool gives every open session a Firefox of its own, since only one tab of a Firefox has focus.
type firefoxPool struct {
	options Options
	// life ends with close.
	life context.Context
	end  context.CancelFunc
	// preparing counts the goroutines that may yet start a Firefox.
	preparing sync.WaitGroup

	mu sync.Mutex
	// spare holds those that are clean or on their way to it.
	spare   []<-chan preparedFirefox
	running map[*firefoxInstance]bool
}

// preparedFirefox holds neither when a used one could not be made clean.
type preparedFirefox struct {
	instance *firefoxInstance
	err      error
}

func launchFirefox(ctx context.Context, options Options) (*Browser, error) {
	if options.Toolbox {
		return nil, errors.New("recording needs Chrome, Chromium or Edge; the flows that it writes run in Firefox too")
	}
	if err := chrome.CheckProxy(options.Proxy); err != nil {
		return nil, err
	}
	p := &firefoxPool{options: options, running: map[*firefoxInstance]bool{}}
	p.life, p.end = context.WithCancel(context.WithoutCancel(ctx))
	for range options.Warm {
		p.put(p.prepare(p.start))
	}
	first, err := p.take(ctx)
	if err != nil {
		return nil, errors.Join(err, p.close())
	}
	ready := make(chan preparedFirefox, 1)
	ready <- preparedFirefox{instance: first}
	p.spare = slices.Insert(p.spare, 0, (<-chan preparedFirefox)(ready))
	return &Browser{name: "firefox", version: first.version, engine: p}, nil
}

func (p *firefoxPool) start() (*firefoxInstance, error) {
	in, err := startFirefox(p.life, p.options)
	if err == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.running[in] = true
	}
	return in, err
}

func (p *firefoxPool) discard(in *firefoxInstance) {
	_ = in.close() // A folder that cannot be removed now is cleared by the next start.
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.running, in)
}

func (p *firefoxPool) prepare(work func() (*firefoxInstance, error)) <-chan preparedFirefox {
	ready := make(chan preparedFirefox, 1)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.life.Err() != nil {
		ready <- preparedFirefox{err: errClosed}
		return ready
	}
	p.preparing.Go(func() {
		made, err := work()
		ready <- preparedFirefox{made, err}
	})
	return ready
}

func (p *firefoxPool) put(ready <-chan preparedFirefox) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.spare = append(p.spare, ready)
}

// next prefers one that is ready. It returns nil if there is no spare.
func (p *firefoxPool) next() (ready <-chan preparedFirefox) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.spare) > 0 {
		i := max(0, slices.IndexFunc(p.spare, func(each <-chan preparedFirefox) bool { return len(each) > 0 }))
		ready = p.spare[i]
		p.spare = slices.Delete(p.spare, i, i+1)
	}
	return ready
}

func (p *firefoxPool) take(ctx context.Context) (*firefoxInstance, error) {
	for {
		ready := p.next()
		isNew := ready == nil
		if isNew {
			ready = p.prepare(p.start)
		}
		select {
		case got := <-ready:
			if got.err != nil || isNew || got.instance != nil && got.instance.answers() {
				return got.instance, got.err
			}
			if got.instance != nil {
				p.discard(got.instance)
			}
		case <-ctx.Done():
			p.put(ready)
			return nil, context.Cause(ctx)
		}
	}
}

func (p *firefoxPool) open(ctx context.Context) (wire.Session, error) {
	var err error
	for range openTries {
		var in *firefoxInstance
		if in, err = p.take(ctx); err == nil {
			return &firefoxSession{pool: p, instance: in}, nil
		} else if ctx.Err() != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("%w: %w", wire.ErrBrowserGone, err)
}

// recycle makes a Firefox clean in the background, or else ends it.
func (p *firefoxPool) recycle(used *firefoxInstance, resettable bool) {
	p.put(p.prepare(func() (*firefoxInstance, error) {
		if used.clean(resettable && p.options.Isolation != IsolateByContext) != nil {
			p.discard(used)
			return nil, nil
		}
		return used, nil
	}))
}

func (p *firefoxPool) close() error {
	p.mu.Lock()
	p.end()
	p.mu.Unlock()
	p.preparing.Wait()
	p.mu.Lock()
	running := slices.Collect(maps.Keys(p.running))
	p.mu.Unlock()
	errs := make([]error, len(running))
	var closing sync.WaitGroup
	for i, in := range running {
		closing.Go(func() { errs[i] = in.close() })
	}
	closing.Wait()
	return errors.Join(errs...)
}
