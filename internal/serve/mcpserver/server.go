// Package mcpserver offers a bridge.Service as MCP tools.
package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/link/httpjson"
	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/internal/serve/bridge"
	"github.com/flowctl/flowctl/internal/serve/reference"
)

// maxReply is in characters. It fits the largest dom that is asked for by default.
const maxReply = 80_000

const timeoutAdvice = "a step says what it was waiting for only when its own wait ends, " +
	"so keep timeout above auto_wait_ms and max_wait_ms (5000 each unless set)"

// Server is safe for concurrent use, over several transports at once.
type Server struct {
	service *bridge.Service
	mcp     *mcp.Server
	// partialRuns holds the ids of the runs that began at a from_step.
	partialRuns sync.Map
}

// New returns a server that calls itself flowctl of a version.
func New(service *bridge.Service, version string) (*Server, error) {
	actions, err := reference.Actions()
	if err != nil {
		return nil, err
	}
	s := &Server{service: service, mcp: mcp.NewServer(&mcp.Implementation{Name: "flowctl", Version: version}, &mcp.ServerOptions{
		Instructions: instructions, Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})}
	s.add(listPagesTool, listing(func(ctx context.Context) []registry.Page { return service.List(ctx).Pages }))
	s.add(listMarksTool, listing(func(ctx context.Context) []registry.Mark { return service.List(ctx).Marks }))
	s.add(snapshotTool, s.pageCommand("snapshot"))
	s.add(callTool(actions), s.pageCommand(""))
	s.add(logsTool, s.pageCommand("plog"))
	s.add(flowTool, s.flow)
	return s, nil
}

// add makes a handler's errors and panics into replies that the model can read.
func (s *Server) add(tool *mcp.Tool, handle mcp.ToolHandler) {
	s.mcp.AddTool(tool, func(ctx context.Context, request *mcp.CallToolRequest) (reply *mcp.CallToolResult, _ error) {
		defer func() {
			if cause := recover(); cause != nil {
				reply = errorReply(fmt.Sprintf("flowctl has a bug: %v", cause))
			}
		}()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		if caller, ok := ctx.Value(callerKey{}).(context.Context); ok {
			defer context.AfterFunc(caller, cancel)()
		}
		reply, err := handle(ctx, request)
		if err != nil {
			return errorReply(err.Error()), nil
		}
		return reply, nil
	})
}

func listing[T any](list func(context.Context) []T) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		given := object{}
		if err := arguments(request, &given); err != nil {
			return nil, err
		}
		sought := strings.ToLower(take(given, "q"))
		return jsonReply(slices.DeleteFunc(list(ctx), func(item T) bool { return !strings.Contains(strings.ToLower(jsonvalue.Literal(item)), sought) }))
	}
}

func arguments(request *mcp.CallToolRequest, into any) error {
	if given := request.Params.Arguments; len(given) > 0 && string(given) != "null" {
		return httpjson.Unmarshal(given, into)
	}
	return nil
}

// pageCommand runs one action and replies with its data. With none it runs the action that is asked for.
func (s *Server) pageCommand(action string) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		command := object{}
		if err := arguments(request, &command); err != nil {
			return nil, err
		}
		command, err := unwrap(command)
		if err != nil {
			return nil, err
		}
		page := take(command, "page")
		timeout, err := bridge.Timeout(json.Number(take(command, "timeout")))
		if err != nil {
			return nil, err
		}
		if action != "" {
			command["action"] = action
		}
		if action == "plog" && command["earlier"] == nil {
			command["earlier"] = true
		}
		if command["action"] == "expect" && command["expect"] == nil {
			return nil, errors.New(`the checks go under expect, as in {"action": "expect", "expect": {"text": "Saved"}}`)
		}
		outcome, err := s.service.Observe(ctx, page, command, timeout)
		switch {
		case err != nil && action == "" && strings.Contains(err.Error(), "did not end within"):
			return nil, fmt.Errorf("%w; %s", err, timeoutAdvice)
		case err != nil:
			return nil, err
		case !outcome.OK:
			return errorReply(withWarnings(outcome)), nil
		}
		fields, _ := outcome.Data.(object)
		if action != "" && fields != nil {
			if outcome.Warnings != nil {
				fields["warnings"] = outcome.Warnings
			}
			return jsonReply(fields)
		}
		if fields["url"] == outcome.URL {
			outcome.URL = ""
		}
		reply, err := jsonReply(callReply{outcome.OK, outcome.Data, outcome.URL, outcome.Warnings, outcome.Effects, outcome.Files})
		return withPicture(reply, outcome.Picture), err
	}
}

// withWarnings adds to a failure what it does not already say: a dismissed dialog is often the cause.
func withWarnings(outcome bridge.Outcome) string {
	lines := []string{outcome.Error}
	for _, warning := range outcome.Warnings {
		if !strings.Contains(outcome.Error, warning) {
			lines = append(lines, "  warning: "+warning)
		}
	}
	if effects := outcome.Effects; effects != nil {
		quoted := func(line string) bool {
			gist, _, _ := strings.Cut(line, " (")
			return strings.Contains(outcome.Error, gist)
		}
		effects.Errors, effects.FailedRequests = slices.DeleteFunc(effects.Errors, quoted), slices.DeleteFunc(effects.FailedRequests, quoted)
		if text := jsonvalue.Literal(effects); text != "{}" {
			lines = append(lines, "  effects: "+text)
		}
	}
	return strings.Join(lines, "\n")
}

type callReply struct {
	OK       bool            `json:"ok"`
	Data     any             `json:"data,omitempty"`
	URL      string          `json:"url,omitempty"`
	Warnings []string        `json:"warnings,omitempty"`
	Effects  *bridge.Effects `json:"effects,omitempty"`
	Files    []string        `json:"files,omitempty"`
}

// unwrap lifts the keys under cmd, where Browser MCP's clients may put them. A key beside cmd wins.
func unwrap(command object) (object, error) {
	inner, ok := command["cmd"].(object)
	if !ok && command["cmd"] != nil {
		return nil, errors.New(`cmd must be an object, as in {"cmd": {"action": "click", "bid": 3}}`)
	}
	delete(command, "cmd")
	return jsonvalue.Merged(inner, command), nil
}

// take removes a key that is the tool's own, and returns it as text.
func take(command object, key string) string {
	value := command[key]
	delete(command, key)
	if value == nil {
		return ""
	}
	return jsonvalue.Text(value)
}

// base64Data finds data URLs, and the bare base64 of a PNG or a JPEG.
var base64Data = regexp.MustCompile(`(;base64,)[A-Za-z0-9+/=]{100,}|(?:iVBORw0KGgo|/9j/4)[A-Za-z0-9+/=]{100,}`)

func withoutBase64(text string) string { return base64Data.ReplaceAllString(text, "$1(left out)") }

func textReply(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

func errorReply(text string) *mcp.CallToolResult {
	reply := textReply(clip(withoutBase64(text), maxFailureReply))
	reply.IsError = true
	return reply
}

func jsonReply(value any) (*mcp.CallToolResult, error) {
	data, err := jsonvalue.Marshal(value)
	return textReply(clip(withoutBase64(string(data)), maxReply)), err
}

// clip shortens text to a number of characters, and says so.
func clip(text string, limit int) string {
	const cut = "... (cut)"
	if characters := []rune(text); len(characters) > limit {
		return string(characters[:max(limit-len(cut), 0)]) + cut
	}
	return text
}
