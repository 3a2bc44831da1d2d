// Package schema loads flow files and checks them against the flow JSON Schema.
//
// Loaded flows are read-only and safe for concurrent use. Values that may hold ${...} are reached
// through methods that take a [Lookup]; these return fresh maps, typed by the schema: text keeps
// its spelling, numbers are float64 and lists are []any. Their errors are of type [Diagnostic].
package schema

import (
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// Position is a place in a file: File, Line, Col and the line's Source. Its Excerpt method prints
// the line with a caret.
type Position = diag.Position

// Diagnostic is an error at a Position, with a Message and a Fix, or only a Warning. Its Render
// method prints it with the source line.
type Diagnostic = diag.Diagnostic

// Diagnostics is a list of Diagnostic, with the methods HasErrors, Err, Sorted and Render.
type Diagnostics = diag.List

// Flow is one document of a flow file, with the config's defaults applied.
type Flow struct {
	Name string
	// File is the path as shown to users: slash-separated, and relative where possible.
	File string
	// Dir is the absolute folder of the file.
	Dir        string
	Line       int
	Desc       string
	Tags       []string
	Skip       bool
	SkipReason string
	// Browsers holds the engines that the flow is for, and is empty if it is for all.
	Browsers []string
	Library  bool
	// Secrets names the vars to mask, or paths into them such as login.json.token.
	Secrets []string
	// Rows holds the rows of data or data_file as written; Row expands one.
	Rows []map[string]any
	// Seed is empty unless the flow sets one.
	Seed string
	Auth *Flow
	// Users holds the login flow of each declared user, nil for one without auth.
	Users map[string]*Flow
	Locks []string
	// Retries is nil unless the flow sets it.
	Retries  *int
	Steps    []*Step
	Teardown []*Step

	node *yamldoc.Node
	// depth counts the levels of subflows below this flow.
	depth int
}

// Settings holds a flow's expandable keys. Nil or empty means that the flow does not set the key.
type Settings struct {
	BaseURL                          string
	Strict, TextFallback, StopOnFail *bool
	TimeoutMS, AutoWaitMS, MaxWaitMS *int64
	// Emulate holds the flow's animations key too.
	Emulate map[string]any
	// UserEmulate holds the emulate key of each declared user that has one.
	UserEmulate map[string]map[string]any
	Dismiss     []map[string]any
	FailOn      []string
	// Ignore holds regexes that regexp.Compile accepts.
	Ignore []string
}
