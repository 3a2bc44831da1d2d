package runner

import "time"

// ResultFormat is the version of the JSON form of a Result.
const ResultFormat = 1

// Status is how a flow or one of its rows ended.
type Status string

// The ways a flow can end.
const (
	Passed      Status = "passed"
	Failed      Status = "failed"
	Flaky       Status = "flaky"
	Skipped     Status = "skipped"
	Interrupted Status = "interrupted"
)

// Result is the outcome of a run. Every report is a view of it, and its text is already masked.
type Result struct {
	Format  int       `json:"format"`
	OK      bool      `json:"ok"`
	Started time.Time `json:"started"`
	MS      int64     `json:"ms"`
	// Browser is the product and version, or empty when none was started.
	Browser string `json:"browser"`
	Seed    int64  `json:"seed"`
	Shard   *Shard `json:"shard,omitempty"`
	// Errors holds what went wrong outside any flow: bad input or a broken environment.
	Errors []string `json:"errors,omitempty"`
	// Flows is in input order.
	Flows []FlowResult `json:"flows"`
}

// Shard says which part of a suite a run covered. Index counts from 1.
type Shard struct {
	Index int `json:"index"`
	Total int `json:"total"`
	// Plan is the same in all shards that split the same tests in the same way.
	Plan string `json:"plan,omitempty"`
	// Tests counts those of all the shards, without setup and teardown.
	Tests int `json:"tests,omitempty"`
	// Positions gives each of the result's flows its index in the result of an unsharded run.
	Positions []int `json:"positions,omitempty"`
}

// FlowResult is the outcome of one flow. Total, Passed and Failed count steps.
type FlowResult struct {
	Flow    string `json:"flow"`
	File    string `json:"file"`
	Line    int    `json:"line,omitempty"`
	Project string `json:"project,omitempty"`
	// Browser is the product and version that it ran in.
	Browser string   `json:"browser,omitempty"`
	Tags    []string `json:"tags,omitempty"`
	// Repeat counts from 1 when a run repeats its flows, and is 0 otherwise.
	Repeat int `json:"repeat,omitempty"`
	// Seed is what the flow ran with, where that is not the Result's: in a later repeat or another shard.
	Seed int64 `json:"seed,omitempty"`
	// Run is the id of the run.
	Run    string `json:"run"`
	OK     bool   `json:"ok"`
	Status Status `json:"status"`
	// Reason says why the flow was skipped, or why it ended where no step is to blame.
	Reason string `json:"reason,omitempty"`
	MS     int64  `json:"ms"`
	Total  int    `json:"total"`
	Passed int    `json:"passed"`
	Failed int    `json:"failed"`
	// Steps leaves out those that were never reached.
	Steps []StepResult `json:"steps"`
	// Rows has an entry for each data row; their steps are in Steps, marked with Row.
	Rows []RowResult `json:"rows,omitempty"`
	// Attempts holds the earlier, failed tries of a flow without rows.
	Attempts []Attempt `json:"attempts,omitempty"`
	// Diagnostics holds warnings about the flow's file.
	Diagnostics []string `json:"diagnostics,omitempty"`
}

// RowResult is the outcome of one data row, which is a test of its own.
type RowResult struct {
	// Row counts from 1.
	Row int `json:"row"`
	// Name is the flow's row_name.
	Name   string `json:"name,omitempty"`
	OK     bool   `json:"ok"`
	Status Status `json:"status"`
	// Reason is as for a flow.
	Reason string `json:"reason,omitempty"`
	MS     int64  `json:"ms"`
	// Attempts holds the row's earlier, failed tries.
	Attempts []Attempt `json:"attempts,omitempty"`
}

// Attempt is a failed try of a test that was then run again.
type Attempt struct {
	MS int64 `json:"ms"`
	// Reason is as for a flow.
	Reason string       `json:"reason,omitempty"`
	Steps  []StepResult `json:"steps"`
}

// StepResult is the outcome of one step.
type StepResult struct {
	ID string `json:"id"`
	Do string `json:"do"`
	// Params is a one-line summary of the step's keys.
	Params string `json:"params"`
	OK     bool   `json:"ok"`
	MS     int64  `json:"ms"`
	// URL is the page's address when the step ended.
	URL  string `json:"url"`
	Line int    `json:"line"`
	// Row is the data row, from 1, or 0 in a flow without rows.
	Row int `json:"row,omitempty"`
	// Phase is "teardown" or empty.
	Phase   string `json:"phase,omitempty"`
	Skipped bool   `json:"skipped,omitempty"`
	// Error starts with a line of the form "file:line:col: what failed". The source line,
	// what was expected and what was last seen follow on indented lines.
	Error    string   `json:"error,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Evidence is what was gathered after a failure. Error already quotes the most telling part.
	Evidence *Evidence `json:"evidence,omitempty"`
	// Trace is set in a traced run.
	Trace *Trace `json:"trace,omitempty"`
	// Source is set in a test that did not pass or was traced.
	Source *Source `json:"source,omitempty"`
	// Visual is set where a screenshot expectation failed.
	Visual *Visual `json:"visual,omitempty"`
	// Picture is the page at a failed or screenshot step.
	Picture *Picture `json:"dataUrl,omitempty"`
	// Attachments are the paths of the files that the step saved, its picture first.
	Attachments []string `json:"attachments,omitempty"`
	// Steps holds those of a subflow or a block. Those of a loop are its passes, whose Do is "pass",
	// or "passes" for a run of later ones that passed.
	Steps []StepResult `json:"steps,omitempty"`
}
