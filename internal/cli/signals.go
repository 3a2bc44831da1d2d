package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// signalEcho is how soon a signal counts as the same one again: wrappers such as timeout
// send it both to the process and to its group.
const signalEcho = 50 * time.Millisecond

// watchSignals returns a context that ends at the first signal and one that ends at the second.
// Until stop is called no signal kills the process, so that it can always close its browser.
func watchSignals(parent context.Context) (first, second context.Context, stop func()) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(signals, syscall.SIGHUP)
	}
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE) // `flowctl run | head` gets a write error instead
	second, cancelSecond := context.WithCancel(parent)
	first, cancelFirst := context.WithCancel(second)
	go func() {
		var firstAt time.Time
		for {
			select {
			case <-second.Done():
				return
			case <-signals:
			}
			if firstAt.IsZero() {
				firstAt = time.Now()
				cancelFirst()
			} else if time.Since(firstAt) > signalEcho {
				cancelSecond()
			}
		}
	}()
	return first, second, func() {
		signal.Stop(signals)
		signal.Stop(brokenPipes)
		cancelFirst()
		cancelSecond()
	}
}
