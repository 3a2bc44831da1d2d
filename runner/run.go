// Package runner runs flows on a browser and returns what happened.
package runner

import (
	"context"
	"errors"

	"github.com/flowctl/flowctl/schema"
)

// Check returns what would stop Run before it needs a browser: undefined names in flows that
// will run, an unknown Options.FromStep, a relative URL with no base URL. Run calls it too.
func Check(flows []*schema.Flow, options Options) schema.Diagnostics { return nil }

// Run runs flows, passing over library ones. A flow that fails is in the Result and is no error.
//
// The Result is never nil, and is whole whatever the error, which is also in its Errors. The error is
// that of Check (nothing ran), that of ctx (unfinished flows are Interrupted), or the browser's.
func Run(ctx context.Context, browser Browser, flows []*schema.Flow, options Options) (*Result, error) {
	return &Result{Format: ResultFormat}, errors.ErrUnsupported
}
