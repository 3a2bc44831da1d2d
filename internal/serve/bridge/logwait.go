package bridge

import (
	"context"
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wait"
)

const (
	maxLogWaitMS = 20_000
	logPoll      = 50 * time.Millisecond
)

// awaitError does the waiting of a plog command without holding the page, since another command may
// be what causes the error. It returns the command that is left to run, or nil to run it as it is.
func (s *Service) awaitError(ctx context.Context, page string, keys map[string]any) map[string]any {
	if keys["do"] != "plog" || keys["wait_ms"] == nil {
		return nil
	}
	waitMS, err := strconv.Atoi(jsonvalue.Text(keys["wait_ms"]))
	if err != nil {
		return nil
	}
	deadline := time.Now().Add(time.Duration(min(waitMS, maxLogWaitMS)) * time.Millisecond)
	rest, probe := maps.Clone(keys), map[string]any{"do": "plog", "limit": 0}
	delete(rest, "wait_ms")
	for _, key := range []string{"since", "doc", "kinds", "levels", "q", "earlier"} {
		if keys[key] != nil {
			probe[key] = keys[key]
		}
	}
	// Among levels that leave errors out, any line ends the wait.
	anyLevel := keys["levels"] != nil && !strings.Contains(jsonvalue.Text(keys["levels"]), "error")
	for time.Now().Before(deadline) {
		outcome, _ := s.Call(ctx, page, probe, maxCallTime)
		seen, ok := outcome.Data.(map[string]any)
		if !ok {
			break // The command itself will say what is wrong.
		}
		if probe["doc"] == nil {
			probe["doc"], rest["doc"] = seen["doc"], seen["doc"]
		}
		counts, _ := seen["counts"].(map[string]any)
		if probe["since"] == nil {
			probe["since"] = seen["cursor"]
		} else if counts["error"] != nil || anyLevel && len(counts) > 0 {
			break
		}
		if !wait.Sleep(ctx.Done(), min(logPoll, time.Until(deadline))) {
			break
		}
	}
	return rest
}
