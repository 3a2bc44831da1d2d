package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/serve/agent"
	"github.com/flowctl/flowctl/internal/serve/bridge"
)

const (
	defaultModelAPI = "https://api.openai.com/v1"
	defaultModel    = "gpt-4o-mini"
	defaultMaxSteps = 20
)

type agentFlags struct {
	port        *portFlag
	match, save string
	maxSteps    int
}

func (a *app) agentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "agent TASK",
		Short: "Let a language model do a task on a page of the running broker",
		Long: "Show a model the page, run the command that it chooses, and repeat until it is done.\n" +
			"The API is OpenAI-compatible: $OPENAI_API_KEY, $OPENAI_BASE_URL (default " + defaultModelAPI + "), $BRIDGE_MODEL (default " + defaultModel + ").",
		Example: `  flowctl agent "Add green tea to the basket" --match localhost:3000 --save flows/basket.yaml`,
		Args:    cobra.ExactArgs(1),
	}
	f := agentFlags{port: addPort(cmd)}
	cmd.Flags().StringVar(&f.match, "match", "", "use the page with `URL_PART` in its URL, or with that id (default: the only page)")
	cmd.Flags().StringVar(&f.save, "save", "", "write what was done to `FILE`, as a flow")
	cmd.Flags().IntVar(&f.maxSteps, "max-steps", defaultMaxSteps, "give up after `N` decisions")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := untilSignal(cmd.Context(), func(ctx context.Context) error { return a.runAgent(ctx, f, args[0]) })
		if errors.Is(err, agent.ErrNotDone) {
			a.complain(err)
			return exitStatus(exitFailed)
		}
		return err
	}
	return cmd
}

func (a *app) runAgent(ctx context.Context, f agentFlags, task string) error {
	model := agent.Model{
		BaseURL: cmp.Or(os.Getenv("OPENAI_BASE_URL"), defaultModelAPI), Key: os.Getenv("OPENAI_API_KEY"),
		Name: cmp.Or(os.Getenv("BRIDGE_MODEL"), defaultModel), FirstPause: 500 * time.Millisecond,
	}
	switch {
	case strings.TrimSpace(task) == "":
		return errors.New("the task is empty")
	case f.maxSteps < 1:
		return fmt.Errorf("--max-steps must be at least 1, not %d", f.maxSteps)
	case model.Key == "" && model.BaseURL == defaultModelAPI:
		return errors.New("set OPENAI_API_KEY, or OPENAI_BASE_URL for an API that needs no key")
	}
	service, err := f.port.join(ctx)
	if err != nil {
		return err
	}
	defer service.Close(ctx)
	page, err := service.Find(ctx, f.match)
	if err != nil {
		return err
	}
	result, err := agent.Agent{
		Model: model, MaxSteps: f.maxSteps, Tell: func(line string) { say(a.stderr, "%s", diag.Harmless(line)) },
		Call: func(ctx context.Context, command map[string]any) (bridge.Outcome, error) {
			return service.Call(ctx, page.ID, command, commandTime)
		},
	}.Do(ctx, task)
	if err != nil {
		return environment(err)
	}
	say(a.stdout, "%s", diag.Harmless(result))
	if f.save == "" {
		return nil
	}
	flow, _, err := service.Export(ctx, page.ID, fileio.Stem(f.save), "")
	if err != nil {
		return environment(err)
	}
	if err := fileio.Write(f.save, []byte(flow)); err != nil {
		return environment(fmt.Errorf("cannot write %s: %w; the flow is:\n%s", f.save, err, flow))
	}
	say(a.stderr, "Saved %s.", diag.Harmless(f.save))
	return nil
}
