// Package machine tells how much CPU time and memory is left over, within a container's limits.
package machine

import (
	"context"
	"os"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/mem"
)

// Room is what was left over in a span of time.
type Room struct {
	// Idle is how many of the CPUs had nothing to do, on average.
	Idle, CPUs float64
	// Memory is in bytes.
	Memory float64
}

// Measure watches the machine for a span. What it cannot read counts as no room.
func Measure(ctx context.Context, span time.Duration) Room {
	groups := controlGroups(os.DirFS("/"))
	before := groups.usage()
	busy, _ := cpu.PercentWithContext(ctx, span, true)
	var room Room
	for number, percent := range busy {
		if mayUse(number) {
			room.CPUs++
			room.Idle += 1 - percent/100
		}
	}
	if memory, err := mem.VirtualMemoryWithContext(ctx); err == nil {
		room.Memory = float64(memory.Available)
	}
	return groups.narrow(room, before, span)
}
