package mcpserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/internal/serve/bridge"
	"github.com/flowctl/flowctl/runner"
)

// Limits in characters.
const (
	maxPassReply    = 299
	maxFailureReply = 3900
)

const (
	maxFailures   = 3
	maxNearMisses = 3
	maxDoubts     = 10
	maxFlowsNamed = 20
)

// partialNote keeps the pass of a flow's last steps from being taken for that of the flow.
const partialNote = "only from from_step on; run it all with fresh"

// runReply is all that a model needs of a run's report.
type runReply struct {
	OK     bool          `json:"ok"`
	Flow   string        `json:"flow"`
	Status runner.Status `json:"status"`
	RunID  string        `json:"run_id"`
	Passed int           `json:"passed"`
	Failed int           `json:"failed,omitempty"`
	Total  int           `json:"total"`
	MS     int64         `json:"ms"`
	Reason string        `json:"reason,omitempty"`
	Note   string        `json:"note,omitempty"`
	*bridge.RowCounts
	// Warning is the first of Warnings.
	Warnings   int           `json:"warnings,omitempty"`
	Warning    string        `json:"warning,omitempty"`
	Failures   []stepFailure `json:"failures,omitempty"`
	Screenshot string        `json:"screenshot,omitempty"`
	Page       string        `json:"page,omitempty"`
	// Doubts holds the first few. They are among the Warnings too.
	TestsWithDoubts int      `json:"tests_with_doubts,omitempty"`
	Doubts          []string `json:"doubts,omitempty"`
	// Flows is set when several ran, and FlowsLeftOut counts those that it has no room for.
	Flows        []flowOutcome `json:"flows,omitempty"`
	FlowsLeftOut int           `json:"flows_left_out,omitempty"`
}

type flowOutcome struct {
	Flow   string        `json:"flow"`
	Status runner.Status `json:"status"`
	// Reason is a line on why it did not pass, since Failures has room for only a few.
	Reason string `json:"reason,omitempty"`
}

type stepFailure struct {
	// Flow is set when several ran.
	Flow       string   `json:"flow,omitempty"`
	Step       string   `json:"step"`
	Row        int      `json:"row,omitempty"`
	URL        string   `json:"url"`
	Error      string   `json:"error"`
	NearMisses []string `json:"near_misses,omitempty"`
}

func (s *Server) statusReply(status bridge.Status) (*mcp.CallToolResult, error) {
	report := status.Report
	if report == nil {
		status.Poll = fmt.Sprintf(`flow {"op":"status","run_id":%q,"wait_ms":%d}`, status.RunID, maxWait.Milliseconds())
		return jsonReply(status)
	}
	if report.Suite {
		return fitReply(report, maxFailureReply, func(room int) any { return summariseSuite(status, room) }), nil
	}
	limit := maxFailureReply
	if report.OK && report.TestsWithDoubts == 0 && report.Flows == nil {
		limit = maxPassReply
	}
	_, partial := s.partialRuns.Load(status.RunID)
	return withFailurePicture(report, fitReply(report, limit, func(room int) any {
		summary := summarise(status, room)
		if partial && report.OK {
			summary.Note = partialNote
		}
		return summary
	})), nil
}

// fitReply asks for a summary with less and less room. Text is cut before it is encoded, so that the reply stays JSON.
func fitReply(report *bridge.Report, limit int, summary func(room int) any) *mcp.CallToolResult {
	var text string
	for room := limit; room > 0; room = room * 9 / 10 {
		data, err := jsonvalue.Marshal(summary(room))
		if err != nil {
			return errorReply(err.Error())
		}
		if text = string(data); utf8.RuneCountInString(text) <= limit {
			break
		}
	}
	reply := textReply(text)
	reply.IsError = !report.OK
	return reply
}

func withFailurePicture(report *bridge.Report, reply *mcp.CallToolResult) *mcp.CallToolResult {
	if step := stepWithPicture(report); step != nil && !step.OK {
		return withPicture(reply, step.Picture)
	}
	return reply
}

// stepWithPicture returns the first step that failed, or else the last screenshot.
func stepWithPicture(report *bridge.Report) *runner.StepResult {
	var last *runner.StepResult
	for i, step := range report.Steps {
		if step.Picture == nil {
			continue
		}
		if last = &report.Steps[i]; !step.OK {
			break
		}
	}
	return last
}

// summarise gives each text a share of the room.
func summarise(status bridge.Status, room int) runReply {
	report := status.Report
	reply := runReply{
		OK: report.OK, Flow: clip(report.Flow, max(room, 64)), Status: report.Status, RunID: status.RunID,
		Passed: report.Passed, Failed: report.Failed, Total: max(report.Total, status.StepsTotal), MS: report.MS, Reason: short(report.Reason, room),
	}
	if report.OK {
		reply.Total = report.Total
	} else {
		reply.Page = report.Page
	}
	if warnings := append(warningsOf(report.Steps), report.Diagnostics...); len(warnings) > 0 {
		reply.Warnings, reply.Warning = len(warnings), short(warnings[0], min(room, maxPassReply))
	}
	if step := stepWithPicture(report); step != nil && len(step.Attachments) > 0 && len(step.Attachments[0]) <= room {
		reply.Screenshot = step.Attachments[0]
	}
	reply.TestsWithDoubts, reply.RowCounts = report.TestsWithDoubts, report.RowCounts
	if report.Flows == nil {
		reply.addFlow("", report.FlowResult, room)
	}
	for _, flow := range report.Flows {
		reply.addFlow(clip(flow.Flow, 64), flow.FlowResult, room)
	}
	reply.nameFlows(report.Flows, room)
	return reply
}

func short(text string, limit int) string { return clip(withoutBase64(text), limit) }

// addFlow adds a flow's failures and doubts. name is empty if it ran alone.
func (r *runReply) addFlow(name string, flow runner.FlowResult, room int) {
	prefix := ""
	if name != "" {
		prefix = name + ": "
	}
	for _, row := range flow.Rows {
		if r.Reason == "" && !row.OK && row.Reason != "" {
			r.Reason = short(fmt.Sprintf("%srow %d: %s", prefix, row.Row, row.Reason), room)
		}
	}
	for _, doubt := range results.Doubts(flow.Steps...) {
		// Rows repeat their doubts.
		if text := short(prefix+doubt.String(), room/maxDoubts); len(r.Doubts) < maxDoubts && !slices.Contains(r.Doubts, text) {
			r.Doubts = append(r.Doubts, text)
		}
	}
	for _, step := range flow.Steps {
		if step.OK || len(r.Failures) == maxFailures {
			continue
		}
		share := room / (1 + 3*len(r.Failures))
		failure := stepFailure{Flow: name, Step: clip(step.ID, 100), Row: step.Row, URL: short(step.URL, share/10), Error: short(step.Error, share)}
		for _, miss := range nearMissesOf(step) {
			if !strings.Contains(failure.Error, miss.Locator) && len(failure.NearMisses) < maxNearMisses {
				failure.NearMisses = append(failure.NearMisses, short(miss.Locator+" is "+miss.Element, share/10))
			}
		}
		r.Failures = append(r.Failures, failure)
	}
}

// nameFlows lists those that did not pass first.
func (r *runReply) nameFlows(flows []bridge.Report, room int) {
	for _, passed := range []bool{false, true} {
		for _, flow := range flows {
			if (flow.Status == runner.Passed) == passed && len(r.Flows) < maxFlowsNamed {
				r.Flows = append(r.Flows, flowOutcome{clip(flow.Flow, min(room, 64)), flow.Status, short(headlineOf(flow.FlowResult), room/maxFlowsNamed)})
			}
		}
	}
	r.FlowsLeftOut = len(flows) - len(r.Flows)
}

// headlineOf returns the first line of what went wrong first, or nothing if the flow is OK.
func headlineOf(flow runner.FlowResult) string {
	line, _, _ := strings.Cut(firstError(flow), "\n")
	return line
}

func firstError(flow runner.FlowResult) string {
	if flow.OK {
		return ""
	}
	var reasons []string
	for _, step := range flow.Steps {
		reasons = append(reasons, step.Error)
	}
	for _, row := range flow.Rows {
		reasons = append(reasons, row.Reason)
	}
	return cmp.Or(append(reasons, flow.Reason)...)
}

func warningsOf(steps []runner.StepResult) []string {
	var warnings []string
	for _, step := range results.Walk(steps) {
		for _, warning := range step.Warnings {
			warnings = append(warnings, step.ID+": "+warning)
		}
	}
	return warnings
}

// nearMissesOf looks into the subflows of a step that failed.
func nearMissesOf(step runner.StepResult) []runner.NearMiss {
	if evidence := results.FirstFailure([]runner.StepResult{step}).Evidence; evidence != nil {
		return evidence.NearMisses
	}
	return nil
}
