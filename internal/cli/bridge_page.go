package cli

import (
	"context"
	"errors"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// borrowedPage is the page of run --page, in the place of a browser.
type borrowedPage struct {
	*bridge.Borrowed
	service *bridge.Service
}

// checkForPage refuses what cannot be done in an existing tab, and has the tests run one after another.
func checkForPage(flows []*schema.Flow, options *runner.Options) error {
	options.Workers, options.MaxWorkers = 1, 0
	if options.Stress {
		return errors.New("--stress cannot be used with --page")
	}
	var problems schema.Diagnostics
	for _, flow := range flows {
		if !flow.Skip {
			problems = append(problems, runner.CheckForTab(flow)...)
		}
	}
	return problems.Err()
}

// newServices returns services whose browser is the page of --page, if that is given.
func (f *flags) newServices() *project.Services {
	if f.page == "" {
		return &project.Services{}
	}
	return &project.Services{Launch: f.borrowPage}
}

// borrowPage waits for the turn of a page of the broker at $BRIDGE_PORT.
func (f *flags) borrowPage(ctx context.Context) (project.Browser, error) {
	service, err := new(portFlag).join(ctx)
	if err != nil {
		return nil, err
	}
	borrowed, err := service.Borrow(ctx, f.page)
	if err != nil {
		return nil, errors.Join(err, service.Close(ctx))
	}
	return &borrowedPage{borrowed, service}, nil
}

func (p *borrowedPage) Close() error { return p.service.Close(context.Background()) }
