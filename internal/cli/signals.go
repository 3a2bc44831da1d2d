package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/flowctl/flowctl/internal/wait"
	"github.com/flowctl/flowctl/project"
)

// signalEcho is how soon a signal counts as the same one again: wrappers such as timeout
// send it both to the process and to its group.
const signalEcho = 50 * time.Millisecond

// lastResort is how long after a second signal a third may kill a process that is stuck, such as on a pipe that nobody reads.
const lastResort = 5 * time.Second

// watchSignals returns a context that ends at the first signal and one that ends at the second.
// Until stop is called they do not kill the process, so that it can close its browser.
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
				time.AfterFunc(lastResort, func() { signal.Stop(signals) })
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

// untilSignal gives work a context that ends at the first signal. An error that comes after one is the interruption.
func untilSignal(parent context.Context, work func(context.Context) error) error {
	ctx, _, stop := watchSignals(parent)
	defer stop()
	err := work(ctx)
	if err != nil && ctx.Err() != nil {
		return project.ErrInterrupted
	}
	return err
}

// unlessInterrupted abandons work that takes no context, such as searching a huge folder, when ctx ends.
func unlessInterrupted[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var value, none T
	var err error
	select {
	case <-wait.Go(func() { value, err = work() }):
		return value, err
	case <-ctx.Done():
		return none, project.ErrInterrupted
	}
}
