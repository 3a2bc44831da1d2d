package mcpserver

import (
	"context"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/serve/bridge"
	"github.com/flowctl/flowctl/internal/serve/reference"
)

const (
	// maxWait stays under the minute after which clients give a call up.
	maxWait = 50 * time.Second
	// cancelWait covers a teardown.
	cancelWait = 40 * time.Second
)

const (
	passwordAdvice = `To keep a password out of the file, write vars: { password: "${env.APP_PASSWORD}" } and secrets: [password], ` +
		`and type "${vars.password}". Give run the value in vars; CI sets the variable.`
	envAdvice = "Over MCP, ${env.X} reads only what flowctl was given by --env-file or --allow-env. " + passwordAdvice
)

var flowOps = []string{"help", "list", "get", "save", "delete", "validate", "run", "status", "cancel", "export"}

type flowArguments struct {
	bridge.RunRequest
	Op     string  `json:"op"`
	RunID  string  `json:"run_id"`
	WaitMS float64 `json:"wait_ms"`
	Since  any     `json:"since"`
}

type entryReply struct {
	OK bool `json:"ok"`
	bridge.Entry
}

func (s *Server) flow(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	var given flowArguments
	if err := arguments(request, &given); err != nil {
		return nil, err
	}
	switch given.Op {
	case "help":
		return help(given.Name)
	case "list":
		return jsonReply(s.service.Flows())
	case "get":
		source, err := s.service.Get(given.Name)
		return textReply(source), err
	case "save":
		return s.save(given.Name, given.YAML)
	case "validate":
		checked, err := s.service.Validate(given.Name, given.YAML)
		if err != nil {
			return nil, err
		}
		return jsonReply(replyOf(checked))
	case "delete":
		if err := s.service.Delete(given.Name); err != nil {
			return nil, err
		}
		return jsonReply(object{"ok": true, "name": given.Name})
	case "export":
		source, count, err := s.service.Export(ctx, given.Page, given.Name, take(object{"since": given.Since}, "since"))
		return textReply(fmt.Sprintf("%s# For later commands, export since %d\n", source, count)), err
	case "run":
		return s.run(ctx, request, given.RunRequest)
	case "status", "cancel":
		run, err := s.service.Run(given.RunID)
		if err != nil {
			return nil, err
		}
		if given.Op == "cancel" {
			run.Cancel()
			reply, err := s.statusReply(run.Wait(ctx, cancelWait, nil))
			reply.IsError = false // It did what was asked.
			return reply, err
		}
		timeout := time.Duration(min(given.WaitMS, float64(maxWait.Milliseconds()))) * time.Millisecond
		status := run.Wait(ctx, timeout, progressOf(ctx, request))
		if given.Name != "" && status.Report != nil {
			return flowReply(status, given.Name)
		}
		return s.statusReply(status)
	}
	return nil, fmt.Errorf("there is no op %q; %s", given.Op, diag.Suggest(given.Op, flowOps, "use "+diag.Choices(flowOps)))
}

func replyOf(described bridge.Entry) entryReply {
	described.Desc = ""
	return entryReply{true, described}
}

func help(topic string) (*mcp.CallToolResult, error) {
	if topic == "" {
		text, err := reference.Help()
		return textReply(text + passwordAdvice), err
	}
	text, topics, err := reference.Topic(topic)
	if err == nil && text == "" {
		err = fmt.Errorf("there is no help on %q; %s", topic, diag.Suggest(topic, topics, "leave out name for the whole language"))
	}
	if topic == "values" {
		text += "\n\n" + envAdvice
	}
	return textReply(text), err
}

func (s *Server) run(ctx context.Context, request *mcp.CallToolRequest, asked bridge.RunRequest) (*mcp.CallToolResult, error) {
	deadline := time.Now().Add(maxWait)
	run, err := s.service.Start(ctx, asked)
	if err != nil {
		return nil, err
	}
	if asked.FromStep != "" {
		s.markPartial(run.Begun().RunID)
	}
	if asked.Mode == "async" {
		return s.statusReply(run.Begun())
	}
	status := run.Wait(ctx, time.Until(deadline), progressOf(ctx, request))
	if ctx.Err() != nil {
		run.Cancel()
		return nil, ctx.Err()
	}
	return s.statusReply(status)
}

// markPartial also forgets the runs that the service has forgotten.
func (s *Server) markPartial(runID string) {
	for id := range s.partialRuns.Range {
		if _, err := s.service.Run(id.(string)); err != nil {
			s.partialRuns.Delete(id)
		}
	}
	s.partialRuns.Store(runID, true)
}

// progressOf returns nil unless the client asked for progress.
func progressOf(ctx context.Context, request *mcp.CallToolRequest) func(bridge.Status) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	return func(status bridge.Status) {
		// The reply says all that a lost notification would have.
		_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
			ProgressToken: token, Progress: float64(status.Done), Total: float64(status.StepsTotal), Message: status.LastStep,
		})
	}
}
