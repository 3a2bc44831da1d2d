package browser

import (
	"context"
	"sync"
)

// pool keeps contexts that are clean or on their way to it.
type pool struct {
	instance *instance

	mu    sync.Mutex
	spare []<-chan prepared
	// lent counts the sessions that have been taken and not yet released.
	lent int
}

// prepared holds neither when a reset failed, and the taker must make a context.
type prepared struct {
	context *browserContext
	err     error
}

func (p *pool) warm(count int) {
	for range count {
		p.put(p.prepare(p.instance.newContext))
	}
}

func (p *pool) prepare(work func() (*browserContext, error)) <-chan prepared {
	ready := make(chan prepared, 1)
	go func() {
		made, err := work()
		ready <- prepared{made, err}
	}()
	return ready
}

func (p *pool) put(ready <-chan prepared) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.spare = append(p.spare, ready)
}

func (p *pool) take(ctx context.Context) (*session, error) {
	for ready := p.next(); ; ready = p.prepare(p.instance.newContext) {
		select {
		case got := <-ready:
			if got.err != nil {
				return nil, got.err
			}
			if got.context != nil {
				return p.lend(got.context)
			}
		case <-ctx.Done():
			p.put(ready)
			return nil, context.Cause(ctx)
		}
	}
}

func (p *pool) lend(c *browserContext) (*session, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.instance.life.Err(); err != nil {
		return nil, err
	}
	p.lent++
	return &session{context: c}, nil
}

// abandonIfUnused gives the browser up, unless a flow has a session in it.
func (p *pool) abandonIfUnused() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.lent == 0 {
		p.instance.abandon()
	}
}

func (p *pool) next() <-chan prepared {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.spare) == 0 {
		return p.prepare(p.instance.newContext)
	}
	ready := p.spare[0]
	p.spare = p.spare[1:]
	return ready
}

// recycle resets a context in the background. One that cannot be reset is closed before
// its successor is handed out, so that its pages cannot outlive their flow.
func (p *pool) recycle(used *browserContext, resettable bool) {
	p.mu.Lock()
	p.lent--
	p.mu.Unlock()
	p.put(p.prepare(func() (*browserContext, error) {
		used.abandonGates()
		if resettable && p.instance.options.Isolation != IsolateByContext && used.reset() {
			return used, nil
		}
		used.dispose()
		return nil, nil
	}))
}
