package mcpserver

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/internal/serve/bridge"
	"github.com/flowctl/flowctl/runner"
)

const (
	// maxFlowReply is in characters, for one flow that was asked for by name.
	maxFlowReply     = 20_000
	maxSuiteFailures = 10
)

// suiteReply counts tests, where a runReply counts steps.
type suiteReply struct {
	OK          bool          `json:"ok"`
	Status      runner.Status `json:"status"`
	RunID       string        `json:"run_id"`
	Passed      int           `json:"passed"`
	Failed      int           `json:"failed"`
	Flaky       int           `json:"flaky,omitempty"`
	Skipped     int           `json:"skipped,omitempty"`
	Interrupted int           `json:"interrupted,omitempty"`
	MS          int64         `json:"ms"`
	Reason      string        `json:"reason,omitempty"`
	// Failures has one entry for a flow, however many of its rows failed.
	Failures        []flowFailure `json:"failures,omitempty"`
	FailuresLeftOut int           `json:"failures_left_out,omitempty"`
	InFull          string        `json:"in_full,omitempty"`
	TestsWithDoubts int           `json:"tests_with_doubts,omitempty"`
	Doubts          []string      `json:"doubts,omitempty"`
	Warning         string        `json:"warning,omitempty"`
}

type flowFailure struct {
	Flow    string `json:"flow"`
	Project string `json:"project,omitempty"`
	Error   string `json:"error"`
	Page    string `json:"page,omitempty"`
}

func summariseSuite(status bridge.Status, room int) suiteReply {
	report := status.Report
	reply := suiteReply{
		OK: report.OK, Status: report.Status, RunID: status.RunID, MS: report.MS, Reason: short(report.Reason, room/2), TestsWithDoubts: report.TestsWithDoubts,
	}
	counts := map[runner.Status]*int{
		runner.Passed: &reply.Passed, runner.Failed: &reply.Failed, runner.Flaky: &reply.Flaky, runner.Skipped: &reply.Skipped, runner.Interrupted: &reply.Interrupted,
	}
	var failed []bridge.Report
	for _, flow := range report.Flows {
		for _, test := range results.Flatten(flow.FlowResult) {
			*counts[test.Status]++
		}
		for _, doubt := range results.Doubts(flow.Steps...) {
			if text := short(flow.Flow+": "+doubt.String(), room/maxDoubts); len(reply.Doubts) < maxDoubts/2 && !slices.Contains(reply.Doubts, text) {
				reply.Doubts = append(reply.Doubts, text)
			}
		}
		if flow.Status == runner.Failed {
			failed = append(failed, flow)
		}
	}
	listed := min(len(failed), maxSuiteFailures)
	for _, flow := range failed[:listed] {
		failure := flowFailure{clip(flow.Flow, 100), clip(flow.Project, 40), short(firstError(flow.FlowResult), room/listed), flow.Page}
		reply.Failures = append(reply.Failures, failure)
	}
	if reply.FailuresLeftOut = len(failed) - listed; listed > 0 {
		reply.InFull = "flow status with run_id and a flow's name"
	}
	if len(report.Diagnostics) > 0 {
		reply.Warning = short(report.Diagnostics[0], min(room, maxPassReply))
	}
	return reply
}

// flowReply gives one flow of a run that has ended. Of several with the name, it is one that failed.
func flowReply(status bridge.Status, name string) (*mcp.CallToolResult, error) {
	flows := status.Report.Flows
	if flows == nil {
		flows = []bridge.Report{*status.Report}
	}
	var names, failed []string
	var found *bridge.Report
	for i, flow := range flows {
		if names = append(names, flow.Flow); !flow.OK {
			failed = append(failed, flow.Flow)
		}
		if (flow.Flow == name || flow.File == name || fileio.Stem(flow.File) == name) && (found == nil || found.OK && !flow.OK) {
			found = &flows[i]
		}
	}
	if found == nil {
		return nil, fmt.Errorf("the run has no flow %q; %s", name, diag.Suggest(name, names, cmp.Or(namesOfFailed(failed), "none failed")))
	}
	status.Report, status.StepsTotal = found, 0
	return withFailurePicture(found, fitReply(found, maxFlowReply, func(room int) any { return summarise(status, room) })), nil
}

func namesOfFailed(failed []string) string {
	if len(failed) == 0 {
		return ""
	}
	return fmt.Sprintf("these failed: %q", failed)
}
