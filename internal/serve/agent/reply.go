package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// reply is what the API answers, whatever the status.
type reply struct {
	Choices []struct{ Message completion }
	Error   struct {
		Message    string
		Type, Code any // Some providers send a number.
	}
}

// isOutOfCredit tells a 429 that no waiting cures from a rate limit.
func (r reply) isOutOfCredit() bool {
	return r.Error.Type == "insufficient_quota" || r.Error.Code == "insufficient_quota"
}

type completion struct {
	// Content is text, a list of parts, or null.
	Content json.RawMessage
	Refusal string
}

// answer returns the text without the model's reasoning. A refusal is an error.
func (c completion) answer() (string, error) {
	var text string
	var parts []struct{ Type, Text, Refusal string }
	if json.Unmarshal(c.Content, &text) != nil {
		_ = json.Unmarshal(c.Content, &parts) // With no text, the model is asked again.
	}
	for _, part := range parts {
		if part.Type == "text" {
			text += part.Text
		}
		c.Refusal = cmp.Or(c.Refusal, part.Refusal)
	}
	if c.Refusal != "" {
		return "", fmt.Errorf("%w: the model refused: %.300s", ErrNotDone, c.Refusal)
	}
	return withoutReasoning(text), nil
}

var reasoningTag = regexp.MustCompile(`(?i)^(?:<(/?)(?:think|thinking|thought|reasoning)>|\[(/?)think\])`)

// withoutReasoning drops what a model thinks aloud, where it tries out commands that it does not mean.
// The opening tag may have been part of the prompt, and the closing one cut off.
func withoutReasoning(text string) string {
	var kept strings.Builder
	for thinking := false; text != ""; {
		size := 1
		var object json.RawMessage
		if tag := reasoningTag.FindStringSubmatch(text); tag != nil {
			closes := tag[1]+tag[2] != ""
			if closes && !thinking {
				kept.Reset()
			}
			thinking, text = !closes, text[len(tag[0]):]
			continue
		}
		if !thinking {
			// A tag inside a command is text to type.
			if text[0] == '{' && json.NewDecoder(strings.NewReader(text)).Decode(&object) == nil {
				size = len(object)
			}
			kept.WriteString(text[:size])
		}
		text = text[size:]
	}
	return strings.TrimSpace(kept.String())
}
