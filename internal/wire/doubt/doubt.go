// Package doubt names the passes that the manual allows but that probably checked nothing.
package doubt

import (
	"fmt"
	"regexp"
	"strings"
)

// The codes are stable: flows name them under ignore.
const (
	HiddenText     = "hidden_text"
	MissingScope   = "missing_scope"
	ProseSelector  = "prose_selector"
	Boxless        = "boxless"
	WrongSubject   = "wrong_subject"
	TextFallback   = "text_fallback"
	EmptyValue     = "empty_value"
	FoldedText     = "folded_text"
	ShadowedVar    = "shadowed_var"
	UnknownUser    = "unknown_user"
	SkippedSubflow = "skipped_subflow"
	ServerError    = "server_error"
	NeverLoaded    = "never_loaded"
)

// Codes lists every code.
var Codes = []string{
	HiddenText, MissingScope, ProseSelector, Boxless, WrongSubject, TextFallback, EmptyValue, FoldedText,
	ShadowedVar, UnknownUser, SkippedSubflow, ServerError, NeverLoaded,
}

// Doubt is one such pass.
type Doubt struct {
	Code string `json:"code"`
	// Text says what happened, and what to write instead.
	Text string `json:"text"`
	// Status is that of the page, for ServerError.
	Status int `json:"status,omitempty"`
}

// String is the step's warning.
func (d Doubt) String() string { return "doubt(" + d.Code + "): " + d.Text }

// Parse reads a warning that String wrote.
func Parse(warning string) (Doubt, bool) {
	rest, isDoubt := strings.CutPrefix(warning, "doubt(")
	code, text, complete := strings.Cut(rest, "): ")
	return Doubt{Code: code, Text: text}, isDoubt && complete
}

// Is reports whether a step's warning is a doubt.
func Is(warning string) bool {
	_, ok := Parse(warning)
	return ok
}

// ExemptedBy reports whether a regex under ignore lets the doubt pass. It must name the code, so that one
// meant for a fault cannot exempt a doubt by chance.
func (d Doubt) ExemptedBy(pattern *regexp.Regexp) bool {
	return strings.Contains(pattern.String(), d.Code) && (pattern.MatchString(d.Code) || pattern.MatchString(d.String()))
}

// Shadowed is the doubt about a subflow's default that hides the value from a source such as "row".
func Shadowed(subflow, name, source string) Doubt {
	return Doubt{Code: ShadowedVar, Text: fmt.Sprintf(
		`the default of the subflow %q for %[2]s hides the value from the caller's %[3]s; pass it on with vars: { %[2]s: "${vars.%[2]s}" }`, subflow, name, source)}
}
