package runner

import (
	"context"
	"time"

	"github.com/flowctl/flowctl/internal/machine"
)

const (
	paceSpan = 400 * time.Millisecond
	// A worker is added when this share of the CPUs is idle, or a whole one.
	roomyShare = 0.1
	// One is taken back after fullSpans with less than fullShare idle, since tests that wait for the CPU time out.
	fullShare = 0.02
	fullSpans = 5
	// workerMemory is more than a tab with a heavy app takes, or a Firefox.
	workerMemory = 750 << 20
)

// crew says how many workers a queue has: least, and up to most while measure finds room.
type crew struct {
	least, most int
	measure     func(context.Context, time.Duration) machine.Room
}

func (o Options) crew() crew { return crew{o.Workers, o.MaxWorkers, machine.Measure} }

// pace sets the queue's number of workers until ctx ends.
func (q *queue) pace(ctx context.Context, c crew) {
	for full := 0; ctx.Err() == nil; {
		room := c.measure(ctx, paceSpan)
		if room.CPUs == 0 {
			return
		}
		if full++; room.Idle >= fullShare*room.CPUs {
			full = 0
		}
		q.mu.Lock()
		switch {
		case full >= fullSpans || room.Memory < workerMemory/2:
			q.workers, full = max(q.workers-1, c.least), 0
		// While a lock keeps a worker waiting, idle CPUs say nothing about what one more would do.
		case room.Idle >= min(roomyShare*room.CPUs, 1) && q.running == q.workers:
			q.workers = min(q.workers+min(max(int(room.Idle), 1), int(room.Memory/workerMemory)), c.most)
		}
		q.changed.Broadcast()
		q.mu.Unlock()
	}
}
