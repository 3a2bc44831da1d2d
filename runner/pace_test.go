package runner

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flowctl/flowctl/internal/machine"
)

type measure = func(context.Context, time.Duration) machine.Room

func measuring(room func() machine.Room) measure {
	return func(ctx context.Context, span time.Duration) machine.Room {
		_ = pause(ctx, span)
		return room()
	}
}

// idleFor finds one of two CPUs idle, until busy is set.
func idleFor(busy *atomic.Bool) measure {
	return measuring(func() machine.Room {
		if busy.Load() {
			return machine.Room{CPUs: 2, Memory: 8 << 30}
		}
		return machine.Room{Idle: 1, CPUs: 2, Memory: 8 << 30}
	})
}

// watchCrew runs 300 tests of a second. It tells each one's start to started, with the number that then run.
func watchCrew(c crew, started func(test, running int)) {
	var mu sync.Mutex
	running := 0
	runJobs([]*job{{tests: 300, run: func(test, _ int, _ func()) {
		mu.Lock()
		running++
		started(test, running)
		mu.Unlock()
		time.Sleep(time.Second)
		mu.Lock()
		running--
		mu.Unlock()
	}}}, c)
}

func TestWorkersAreAddedOnlyWhereThereIsRoom(t *testing.T) {
	for name, test := range map[string]struct {
		room machine.Room
		want int
	}{
		"idle":          {machine.Room{Idle: 1, CPUs: 2, Memory: 8 << 30}, 6},
		"nearly full":   {machine.Room{Idle: 0.1, CPUs: 2, Memory: 8 << 30}, 2},
		"little memory": {machine.Room{Idle: 2, CPUs: 2, Memory: 500 << 20}, 2},
		"unknown":       {machine.Room{}, 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			most := 0
			watchCrew(crew{2, 6, measuring(func() machine.Room { return test.room })}, func(_, running int) { most = max(most, running) })
			if most != test.want {
				t.Errorf("%s: %d tests ran at once, want %d", name, most, test.want)
			}
		})
	}
}

func TestAddedWorkersAreTakenBackFromAFullMachine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var busy atomic.Bool
		var early, late int
		watchCrew(crew{2, 6, idleFor(&busy)}, func(test, running int) {
			busy.Store(test >= 100)
			if test < 100 {
				early = max(early, running)
			} else if test > 200 {
				late = max(late, running)
			}
		})
		equal(t, early, 6)
		equal(t, late, 2)
	})
}
