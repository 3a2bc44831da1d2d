package browser

import (
	"context"
	"fmt"
	"regexp"
	"time"

	"github.com/flowctl/flowctl/internal/engine/chrome"
)

// attachWait is long past the moment at which the browser attaches the pipe to a new tab.
const attachWait = time.Second

// debuggerRefusal matches what the pipe and chrome.debugger answer under a policy.
var debuggerRefusal = regexp.MustCompile(`Not allowed|Cannot attach to this target|by policy`)

// awaitAdoption waits until the extension has charge of the context's first tab.
func (c *browserContext) awaitAdoption(ctx context.Context, targetID string) error {
	for overdue := time.After(attachWait); ; {
		select {
		case err := <-c.adopted:
			return c.explainRefusal(err)
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-overdue:
		}
		// Under a policy the browser passes over the tab in silence. Only asking gets the reason.
		if c.pipeSession(targetID) == "" {
			if err := c.instance.call(ctx, "Target.attachToTarget", object{"targetId": targetID, "flatten": true}, nil); err != nil {
				return c.explainRefusal(err)
			}
		}
	}
}

func (c *browserContext) explainRefusal(err error) error {
	if err == nil || !debuggerRefusal.MatchString(err.Error()) {
		return err
	}
	return fmt.Errorf("%s refuses the debugger (%w), as it does under a policy such as DeveloperToolsAvailability\n%s",
		c.instance.process.Path, err, chrome.OtherBrowser)
}
