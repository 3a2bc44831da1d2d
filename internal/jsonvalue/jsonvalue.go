// Package jsonvalue encodes, decodes and walks the values that flows and commands hold: text, numbers, []any and map[string]any.
package jsonvalue

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// Marshal writes one line, and leaves <, > and & as they are.
func Marshal(value any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), err
}

// Literal returns a value as JSON or, if it has no JSON form, as fmt would print it.
func Literal(value any) string {
	data, err := Marshal(value)
	if err != nil {
		return fmt.Sprint(value)
	}
	return string(data)
}

// Text returns a value as it appears in expanded text: a string as it is, anything else as JSON.
func Text(value any) string {
	if text, ok := Plain(value).(string); ok {
		return text
	}
	return Literal(value)
}

// Unmarshal keeps the spelling of numbers, so that a long id survives being saved.
func Unmarshal(data []byte, into any) error {
	if !json.Valid(data) {
		return errors.New("not JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// Plain returns a Go value in the types that encoding/json decodes to, or nil if it has no JSON form.
// It does not look inside a []any or a map[string]any.
func Plain(value any) any {
	switch value.(type) {
	case nil, string, bool, float64, json.Number, []any, map[string]any:
		return value
	}
	var plain any
	if data, err := json.Marshal(value); err == nil {
		_ = Unmarshal(data, &plain) // Marshal wrote it.
	}
	return plain
}
