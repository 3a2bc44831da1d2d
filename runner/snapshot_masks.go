package runner

import (
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strings"
)

// snapshotMasks hide secrets in what a trace keeps of a page. A short one is hidden only in what a person
// could read, since it would also match parts of styles, shapes and addresses.
type snapshotMasks struct{ all, long func(string) string }

// resourceBody is a Resource as the extension gives it.
type resourceBody struct {
	URLs       []string
	Type, Text string
	IsBase64   bool
}

var readableAttribute = regexp.MustCompile(`^(aria-|data-|value$|title$|alt$|placeholder$|label$|action$)`)

func (m snapshotMasks) contentOf(file resourceBody) []byte {
	content := []byte(file.Text)
	if file.IsBase64 {
		content, _ = base64.StdEncoding.DecodeString(file.Text) // What is cut short shows as a broken image.
	}
	if file.Type == "text/css" || file.Type == "image/svg+xml" {
		return []byte(m.long(string(content)))
	}
	return content
}

// snapshots takes and returns the JSON of one step's. It returns nil if there are none.
func (m snapshotMasks) snapshots(text []byte) []byte {
	var step map[string]any
	if json.Unmarshal(text, &step) != nil || step == nil {
		return nil
	}
	for _, part := range keys(step).child("parts") {
		if part, _ := part.([]any); len(part) >= 3 {
			m.part(part)
		}
	}
	masked, _ := json.Marshal(m.everywhere(step)) // It has just been read.
	return masked
}

func (m snapshotMasks) part(part []any) {
	attributes, _ := part[1].([]any)
	for i := 1; i < len(attributes); i += 2 {
		if name, _ := attributes[i-1].(string); readableAttribute.MatchString(name) || name == "href" && part[0] == "a" {
			attributes[i] = m.readable(attributes[i])
		}
	}
	if children, _ := part[2].([]any); part[0] != "#text" {
		for i := range children {
			children[i] = m.readable(children[i])
		}
	}
	if shown, _ := part[len(part)-1].(map[string]any); shown["value"] != nil {
		shown["value"] = m.readable(shown["value"])
	}
}

func (m snapshotMasks) readable(value any) any {
	if text, isText := value.(string); isText {
		return m.all(text)
	}
	return value
}

// everywhere masks the long secrets in all the texts of a value, in place.
func (m snapshotMasks) everywhere(value any) any {
	switch value := value.(type) {
	case string:
		if !strings.HasPrefix(value, "data:image/png;base64,") && !strings.HasPrefix(value, "data:image/jpeg;base64,") {
			return m.long(value)
		}
	case []any:
		for i := range value {
			value[i] = m.everywhere(value[i])
		}
	case map[string]any:
		for key := range value {
			value[key] = m.everywhere(value[key])
		}
	}
	return value
}

// maskBodies masks what a page or a server has written, in place.
func (t *Trace) maskBodies(mask func(string) string) {
	for _, request := range t.Requests {
		for _, side := range []*HTTPMessage{request.Sent, request.Received} {
			if side != nil {
				side.Body = mask(side.Body)
			}
		}
	}
	for i := range t.Messages {
		t.Messages[i].Text = mask(t.Messages[i].Text)
	}
	t.Saved = maskValues(t.Saved, mask)
}
