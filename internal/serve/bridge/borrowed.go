package bridge

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/internal/wire"
)

const (
	maxQueueTime = 10 * time.Minute
	undoTime     = 10 * time.Second
)

func (s *Service) leaseForRun(ctx context.Context, page string) (*registry.Lease, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, maxQueueTime, errors.New("the page stayed busy for 10 minutes"))
	defer cancel()
	return s.lease(ctx, page)
}

// beginFlow lets the commands until endFlow move to other tabs, and have their dialogs answered, in a user's Chrome.
func beginFlow(ctx context.Context, session wire.Session) {
	ctx, cancel := context.WithTimeout(ctx, undoTime)
	defer cancel()
	// If this fails so does the first step, with the same cause.
	_, _ = session.Do(ctx, wire.Command{Action: "watch", Args: map[string]any{"flow": true}})
}

// endFlow lifts a flow's mocks and emulation, also after a cancellation. A page that has gone has none.
func endFlow(ctx context.Context, session wire.Session) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), undoTime)
	defer cancel()
	if reply, _ := session.Do(ctx, wire.Command{Action: "undo"}); reply.Failure != nil {
		return errors.New(reply.Failure.Message)
	}
	if ctx.Err() != nil {
		return fmt.Errorf("the page did not answer within %v", undoTime)
	}
	return nil
}

// Borrowed is a runner.Browser, for one worker, whose every session is the same page as the last one left it.
type Borrowed struct {
	// Origin is that of the page as it was borrowed. It is empty unless that was a web page.
	Origin string
	lease  *registry.Lease
}

// Borrow takes a page until the service is closed. Of rights, only those of the page's broker apply.
func (s *Service) Borrow(ctx context.Context, page string) (*Borrowed, error) {
	lease, err := s.leaseForRun(ctx, page)
	if err != nil {
		return nil, err
	}
	return &Borrowed{originNow(ctx, lease), lease}, nil
}

// Open implements runner.Browser.
func (b *Borrowed) Open(ctx context.Context) (wire.Session, error) {
	beginFlow(ctx, b.lease)
	return borrowedSession{b.lease}, nil
}

// Version implements runner.Browser.
func (b *Borrowed) Version() string { return "page " + b.lease.Page.ID }

type borrowedSession struct{ wire.Session }

func (b borrowedSession) Release(bool) {
	_ = endFlow(context.Background(), b.Session) // The test's outcome is settled.
}
