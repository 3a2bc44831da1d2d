// Embed runs flows from a Go program, without Ginkgo: it serves the demo app, runs the flow files
// that it is given against it, and prints the console report.
//
//	go run ./examples/embed flows/search.yaml
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/signal"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/examples/demo"
	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, paths []string, out io.Writer) (err error) {
	flows, problems := schema.Load(paths, schema.LoadOptions{})
	if err := problems.Err(); err != nil {
		return err
	}
	if len(flows) == 0 {
		return errors.New("name some flow files, such as flows/search.yaml")
	}

	app := httptest.NewServer(demo.Handler())
	defer app.Close()
	chrome, err := browser.Launch(ctx, browser.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, chrome.Close()) }()

	console := reporters.NewConsole(out, reporters.ConsoleOptions{})
	result, err := runner.Run(ctx, chrome, flows, runner.Options{BaseURL: app.URL, Workers: 2, OnFlowEnd: console.FlowEnded})
	// A flow that fails is in the result, and is no error.
	if err == nil && !result.OK {
		err = errors.New("a flow failed")
	}
	return errors.Join(err, console.Finish(result))
}
