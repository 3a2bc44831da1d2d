package browser

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/wait"
	"github.com/flowctl/flowctl/internal/wire"
)

// firefoxSession is one flow's use of a Firefox.
type firefoxSession struct {
	pool     *firefoxPool
	instance *firefoxInstance
	released atomic.Bool
	// spoiled marks a user context that a reset cannot be trusted with.
	spoiled atomic.Bool

	following sync.Once
	unfollow  context.CancelFunc
	downloads wait.Value[[]wire.Download]
}

func (s *firefoxSession) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	if s.released.Load() {
		return wire.Reply{}, errors.New("the page is closed")
	}
	in := s.instance
	var reply wire.Reply
	err := in.extension.Call(ctx, "do", object{"session": in.session, "command": command}, &reply)
	if err != nil {
		s.spoiled.Store(true)
	}
	if errors.Is(err, link.ErrClosed) {
		err = fmt.Errorf("%w: %w", wire.ErrBrowserGone, in.explainLoss(err))
	}
	return reply, err
}

func (s *firefoxSession) Handle(ctx context.Context, params map[string]any, result any) error {
	return s.instance.extension.Call(ctx, "handle", object{"session": s.instance.session, "params": params}, result)
}

// downloadList is all of a session's downloads. Revision goes up with every change.
type downloadList struct {
	Revision int
	Files    []wire.Download
}

// Downloads starts to follow them when it is first asked, so that other flows do not pay for it.
func (s *firefoxSession) Downloads() ([]wire.Download, <-chan struct{}) {
	s.following.Do(func() {
		var ctx context.Context
		ctx, s.unfollow = context.WithCancel(s.instance.life)
		id, list := s.instance.session, downloadList{Revision: -1}
		hear := func() bool {
			after := list.Revision
			list = downloadList{}
			if s.instance.extension.Call(ctx, "downloads", object{"session": id, "after": after}, &list) != nil {
				return false
			}
			s.downloads.Update(func(files *[]wire.Download) { *files = list.Files })
			return true
		}
		if hear() {
			go func() {
				for hear() {
				}
			}()
		}
	})
	return s.downloads.Get()
}

func (s *firefoxSession) Release(healthy bool) {
	if !s.released.CompareAndSwap(false, true) {
		return
	}
	s.following.Do(func() { s.unfollow = func() {} })
	s.unfollow()
	s.pool.recycle(s.instance, healthy && !s.spoiled.Load())
}
