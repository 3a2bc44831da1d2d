package recorder

import (
	"maps"

	"github.com/flowctl/flowctl/internal/author/flowtext"
)

// Recording is what has been recorded so far.
type Recording struct {
	// BaseURL is the origin of the first page, to which the steps' addresses are relative.
	BaseURL string `json:"base_url"`
	Steps   []flowtext.Step
	// Ended is set once the person has pressed stop or closed every tab.
	Ended bool
}

// YAML returns the flow file.
func (r Recording) YAML() []byte {
	flow := flowtext.Flow{Keys: flowtext.Map{}}
	if r.BaseURL != "" {
		flow.Keys["base_url"] = r.BaseURL
	}
	for _, step := range r.Steps {
		step.Keys = withPassword(step.Keys)
		if answer, isMap := step.Keys["dialog"].(flowtext.Map); isMap {
			step.Keys["dialog"] = withPassword(answer)
		}
		flow.Steps = append(flow.Steps, step)
	}
	return flowtext.Marshal(flow)
}

// withPassword returns a copy in which the extension's mark for a password has become the text to enter.
func withPassword(keys flowtext.Map) flowtext.Map {
	keys = maps.Clone(keys)
	if keys["password"] == true {
		delete(keys, "password")
		keys["text"] = flowtext.Password
	}
	return keys
}
