package wire

import (
	"encoding/json"

	"github.com/flowctl/flowctl/internal/wire/doubt"
)

// Locator holds the locator keys of the flow language. Nested locators are maps too, never CSS
// strings, and "frame" is always a list.
type Locator = map[string]any

// Command is one request to a session.
type Command struct {
	Action string `json:"action"`
	// Args holds the action's own keys, expanded.
	Args   map[string]any `json:"args,omitempty"`
	Target Locator        `json:"target,omitempty"`
	// WaitMS is how long the target may take to become usable; 0 is one try.
	WaitMS int64 `json:"wait_ms"`
	// MaxMS is how long a navigation, a script, an expectation or a checkbox's new state may take.
	MaxMS int64 `json:"max_ms"`
	// Lenient takes the first of several equal matches.
	Lenient bool `json:"lenient,omitempty"`
	// TextFallback allows the target's text alone once its selector has matched nothing.
	TextFallback bool `json:"text_fallback,omitempty"`
	// Dismiss lists what to click when the target is blocked.
	Dismiss []Locator `json:"dismiss,omitempty"`
	// Dialog answers dialogs until the next command arrives; nil gives the default answers.
	Dialog *DialogAnswer `json:"dialog,omitempty"`
	// Vars is in scope for eval and js.
	Vars map[string]any `json:"vars,omitempty"`
	// Begins marks an action whose input opens a new event window: request, dialog, console and download expectations look no further back.
	Begins bool `json:"begins,omitempty"`
	// Secret keeps what the page makes of the typed text out of the reply, as the runner could not mask it.
	Secret bool `json:"secret,omitempty"`
	// FatalDoubts holds the codes that would fail the step. An expectation waits for such doubts to clear.
	FatalDoubts []string `json:"fatal_doubts,omitempty"`
	// Trace holds lines to write to the page's console first.
	Trace []string `json:"trace,omitempty"`
}

// DialogAnswer is the reply to an alert, confirm, prompt or leave-page dialog.
type DialogAnswer struct {
	Accept bool    `json:"accept"`
	Text   *string `json:"text,omitempty"`
}

// Reply is the outcome of a command.
type Reply struct {
	Data json.RawMessage `json:"data,omitempty"`
	// URL is the current tab's address afterwards.
	URL      string        `json:"url"`
	Warnings []string      `json:"warnings,omitempty"`
	Doubts   []doubt.Doubt `json:"doubts,omitempty"`
	// Window is the number of the event window afterwards.
	Window int `json:"window,omitempty"`
	// Password reports that the command typed, or tried to type, into a password field.
	Password bool `json:"password,omitempty"`
	// Faults holds what went wrong in the page since the last reply, of the kinds asked for.
	Faults  []Fault  `json:"faults,omitempty"`
	Failure *Failure `json:"failure,omitempty"`
}

// FaultOverflow is the kind of fault that stands for those which could not be kept.
const FaultOverflow = "overflow"

// Fault is a page_error, console_error, http_5xx or request_failed.
type Fault struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
	URL  string `json:"url,omitempty"`
}

// Failure says why a command failed.
type Failure struct {
	// Message is one line.
	Message  string `json:"message"`
	Expected string `json:"expected,omitempty"`
	Seen     string `json:"seen,omitempty"`
	// Details holds further lines: the candidates of an ambiguous target, a stack, a hint.
	Details []string `json:"details,omitempty"`
	// Check and Key name the part of an expectation that failed: its index in the list, and its key.
	Check int    `json:"check,omitempty"`
	Key   string `json:"key,omitempty"`
}

// Revision goes up when commands gain a key that an older extension would pass over, and so pass a broken page.
const Revision = 2
