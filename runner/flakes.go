package runner

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"

	"github.com/flowctl/flowctl/internal/wire"
)

// A stressed session gets one of each. The mild ones are for races that a slow page hides.
var (
	cpuSlowdowns = []int{1, 2, 4, 6}
	maxDelaysMS  = []int{200, 500, 1000}
)

func (t *test) retries() int {
	switch {
	case t.once, t.options.Stress && t.main:
		return 0
	case t.flow.Retries != nil:
		return *t.flow.Retries
	}
	return t.options.Retries
}

// playAndRetry gives each try new sessions and the same fixtures. The test keeps its locks throughout.
func (t *test) playAndRetry(ctx context.Context) *testRecord {
	record := t.play(ctx, nil)
	for record.status == Failed && t.attempt < t.retries() && ctx.Err() == nil && t.browserError() == nil {
		t.attempt++
		next := t.play(ctx, nil)
		if next.status == Interrupted {
			break // The failure stands.
		}
		if next.status == Passed {
			next.status = Flaky
		}
		next.attempts = append(record.attempts, record) //nolint:gocritic // the list moves to the later record
		record = next
	}
	return record
}

// stress slows a user's session down, in a way that the seed and the test's name decide.
func (t *test) stress(ctx context.Context, user string) *failure {
	if !t.options.Stress || !t.main {
		return nil
	}
	name := fnv.New64a()
	_, _ = fmt.Fprint(name, t.project.Name, "\x00", t.flow.Name, "\x00", t.row, "\x00", user)
	random := rand.New(rand.NewPCG(uint64(t.seedFrom(t.options.Seed)), name.Sum64()))
	args := keys{
		"cpu":          cpuSlowdowns[random.IntN(len(cpuSlowdowns))],
		"max_delay_ms": maxDelaysMS[random.IntN(len(maxDelaysMS))],
		"seed":         random.Uint32(),
	}
	_, f := t.player.pages[user].do(ctx, wire.Command{Action: "stress", Args: args, MaxMS: defaultWaitMS}, 0)
	return f
}
