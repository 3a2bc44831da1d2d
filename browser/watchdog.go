package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/flowctl/flowctl/internal/wait"
)

const (
	watchInterval = time.Second
	// silentChecks is how many checks in a row must hear nothing. They are counted rather than timed,
	// so that the time for which flowctl itself was suspended or starved is not held against the browser.
	silentChecks = 10
)

var errStuck = fmt.Errorf("it stopped answering for %s, so flowctl killed it", silentChecks*watchInterval)

// watch kills the browser once its main process or its worker stops answering. No page has a part
// in either answer, so one that is stuck in a loop fails only its own flow.
func (in *instance) watch() {
	killIfSilent := func(received func() uint64, ping func()) {
		if fallsSilent(in.life, received, ping) {
			in.stuck.Store(true)
			in.abandon()
			_ = in.process.Close() // Closing the instance reports the same error.
		}
	}
	go killIfSilent(in.process.Conn.Received, func() { _ = in.call(in.life, "Browser.getVersion", nil, nil) })
	go killIfSilent(in.extension.Received, func() { _ = in.ask(in.life, "ping", nil, nil) })
}

// fallsSilent returns true once a connection's count of messages stands still despite a ping, and false
// when ctx ends. Any message will do, since on a busy machine the ping may wait behind many others.
func fallsSilent(ctx context.Context, received func() uint64, ping func()) bool {
	for heard, silent := received(), 0; silent < silentChecks; {
		if !wait.Sleep(ctx.Done(), watchInterval) {
			return false
		}
		if now := received(); now != heard {
			heard, silent = now, 0
		} else if silent++; silent == 1 {
			go ping()
		}
	}
	return true
}
