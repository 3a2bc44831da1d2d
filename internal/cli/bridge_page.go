package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// borrowedPage is the page of run --page, in the place of a browser.
type borrowedPage struct {
	*bridge.Borrowed
	service *bridge.Service
}

// checkForPage refuses what cannot be done in an existing tab, and has the tests run one after another.
func checkForPage(options *runner.Options) error {
	options.Workers = 1
	if options.Stress {
		return errors.New("--stress cannot be used with --page")
	}
	flows := slices.Concat(options.Setup, options.Teardown)
	for _, project := range options.Projects {
		flows = append(flows, project.Flows...)
	}
	var problems schema.Diagnostics
	for _, flow := range flows {
		if !flow.Skip {
			problems = append(problems, runner.CheckForTab(flow)...)
		}
	}
	return problems.Err()
}

// borrowPage waits for the turn of a page of the broker at $BRIDGE_PORT.
func borrowPage(ctx context.Context, page string) (*borrowedPage, error) {
	service, err := new(portFlag).join(ctx)
	if err != nil {
		return nil, err
	}
	borrowed, err := service.Borrow(ctx, page)
	if err != nil {
		return nil, errors.Join(err, service.Close(ctx))
	}
	return &borrowedPage{borrowed, service}, nil
}

func (p *borrowedPage) Close() error { return p.service.Close(context.Background()) }
