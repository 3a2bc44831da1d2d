package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
)

// keys is a map of the flow language, expanded and typed by the schema.
type keys map[string]any

// arg is one key of an action. generated.go has a struct of them for each action.
type arg[T any] struct {
	name  string
	value T
	given bool
}

func argOf[T any](k keys, name string) arg[T] {
	value, typed := k[name].(T)
	if text, isText := any(&value).(*string); isText && !typed {
		*text = k.text(name)
	}
	return arg[T]{name, value, k.has(name)}
}

func (a arg[T]) or(fallback T) T {
	if a.given {
		return a.value
	}
	return fallback
}

func (k keys) has(name string) bool {
	_, ok := k[name]
	return ok
}

func (k keys) text(name string) string {
	if k[name] == nil {
		return ""
	}
	return textOf(k[name])
}

func (k keys) flag(name string) bool { return k[name] == true }

func (k keys) number(name string, fallback int64) int64 {
	if n, ok := k[name].(float64); ok {
		return int64(n)
	}
	return fallback
}

func (k keys) child(name string) keys {
	child, _ := k[name].(map[string]any)
	return child
}

func (k keys) list(name string) []any {
	list, _ := k[name].([]any)
	return list
}

func (k keys) only(names ...string) keys {
	picked := keys{}
	for _, name := range names {
		if k.has(name) {
			picked[name] = k[name]
		}
	}
	return picked
}

func (k keys) without(names ...string) keys {
	rest := make(keys, len(k))
	for name, value := range k {
		rest[name] = value
	}
	for _, name := range names {
		delete(rest, name)
	}
	return rest
}

// textOf returns text as it is, and anything else as JSON.
func textOf(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return jsonOf(value)
}

func jsonOf(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// decodeJSON keeps the spelling of numbers, so that a long id survives being saved.
func decodeJSON(data []byte, into any) error {
	if !json.Valid(data) {
		return errors.New("not JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// mapText returns a copy of a value with change applied to each text in it.
func mapText(value any, change func(string) string) any {
	switch value := value.(type) {
	case string:
		return change(value)
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = mapText(item, change)
		}
		return list
	case map[string]any:
		fields := make(map[string]any, len(value))
		for name, item := range value {
			fields[name] = mapText(item, change)
		}
		return fields
	}
	return value
}

// leaves returns each text and number in a value.
func leaves(value any) []string {
	var found []string
	switch value := value.(type) {
	case nil, bool:
	case []any:
		for _, item := range value {
			found = append(found, leaves(item)...)
		}
	case map[string]any:
		for _, item := range value {
			found = append(found, leaves(item)...)
		}
	default:
		found = append(found, textOf(value))
	}
	return found
}

func millis(ms int64) time.Duration { return time.Duration(ms) * time.Millisecond }

// msUntil is never negative.
func msUntil(deadline time.Time) int64 { return max(time.Until(deadline).Milliseconds(), 0) }

func pause(ctx context.Context, duration time.Duration) *failure {
	if duration <= 0 {
		return nil
	}
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ended(ctx)
	}
}
