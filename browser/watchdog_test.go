package browser

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyASilentConnectionIsGivenUp(t *testing.T) {
	for name, test := range map[string]struct {
		// answerAfter is how long a ping takes, and eventEvery how often something else arrives.
		answerAfter, eventEvery time.Duration
		want                    time.Duration
	}{
		"idle":   {answerAfter: time.Millisecond, eventEvery: time.Hour, want: time.Minute},
		"slow":   {answerAfter: 8 * time.Second, eventEvery: time.Hour, want: time.Minute},
		"busy":   {answerAfter: time.Hour, eventEvery: 8 * time.Second, want: time.Minute},
		"silent": {answerAfter: time.Hour, eventEvery: time.Hour, want: 10 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			var received atomic.Uint64
			arrive := func(after time.Duration) {
				select {
				case <-time.After(after):
					received.Add(1)
				case <-ctx.Done():
				}
			}
			go func() {
				for ctx.Err() == nil {
					arrive(test.eventEvery)
				}
			}()
			started := time.Now()
			silent := fallsSilent(ctx, received.Load, func() { arrive(test.answerAfter) })
			if took := time.Since(started); took != test.want || silent != (name == "silent") {
				t.Errorf("%s: silent is %v after %v, want an end after %v", name, silent, took, test.want)
			}
		})
	}
}
